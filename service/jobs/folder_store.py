"""Jobs in a folder, for one machine. Each is a folder of its own, with a file for each part."""

import errno
import fcntl
import os
import shutil
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from service.jobs.errors import JobGoneError, JobsUnavailableError
from service.jobs.record import WORK, Lane
from service.jobs.store import LINKS

if TYPE_CHECKING:
    from dramatiq import Broker

_EXPIRES, _OPEN, _CALLER = "expires", f"{WORK}open", f"{WORK}caller"


class FolderJobStore:
    """Any number of processes may share it. A named pipe takes each lane's pieces to its worker."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def check(self) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise JobsUnavailableError(error.strerror) from None

    def create(self, job: str, seconds: int) -> None:
        with self._locked():
            (self._folder / job).mkdir()
            self._write(job, {_EXPIRES: _after(seconds), _OPEN: b""})

    def put(self, job: str, parts: Mapping[str, bytes]) -> None:
        with self._locked():
            if self.get(job, _OPEN) is None:
                raise JobGoneError
            self._write(job, parts)

    def get(self, job: str, name: str) -> bytes | None:
        with suppress(FileNotFoundError, NotADirectoryError):
            if float((self._folder / job / _EXPIRES).read_bytes()) > time.time():
                return (self._folder / job / name).read_bytes()
        return None

    def parts(self, job: str, prefix: str) -> dict[str, bytes]:
        names = (path.name for path in (self._folder / job).glob(f"{prefix}*"))
        return {name: part for name in names if (part := self.get(job, name)) is not None}

    def admit(self, job: str, caller: str, seconds: int) -> None:
        self.put(job, {_EXPIRES: _after(seconds), _CALLER: caller.encode()})

    def waiting(self) -> dict[str, str]:
        callers = {job: self.get(job, _CALLER) for job in self._jobs()}
        return {job: caller.decode() for job, caller in callers.items() if caller is not None}

    def close(self, job: str, parts: Mapping[str, bytes], seconds: int) -> None:
        with self._locked():
            if self.get(job, _OPEN) is not None:
                try:
                    self._write(job, {**parts, _EXPIRES: _after(seconds)})
                except OSError:  # make room for the problem that the job will end with
                    self._remove_work(job, keeping=(_OPEN, _CALLER))
                    raise
                self._remove_work(job, keeping=(_OPEN, _CALLER))
                self._remove_work(job)

    def delete(self, job: str) -> None:
        with self._locked():
            self._remove(job)

    def link(self, name: str, job: str, *, replace: bool) -> str:
        with self._locked():
            if (holder := self.follow(name)) and not replace:
                return holder
            if self.get(job, _OPEN) is None:
                raise JobGoneError
            self._write(job, {LINKS + name: b""})
        return job

    def follow(self, name: str) -> str | None:
        holders = (path.parent.name for path in self._folder.glob(f"*/{LINKS}{name}"))
        return next((job for job in holders if self.get(job, _EXPIRES)), None)

    def send(self, lane: Lane, job: str, piece: str) -> None:
        """With no worker there, the piece is found by the next that starts."""
        try:
            pipe = os.open(self._pipe(lane), os.O_WRONLY | os.O_NONBLOCK)
        except OSError as error:
            if error.errno in (errno.ENXIO, errno.ENOENT):
                return
            raise
        with open(pipe, "wb", 0) as writing, suppress(BrokenPipeError):  # noqa: PTH123
            os.set_blocking(pipe, True)
            writing.write(f"{job} {piece}\n".encode())

    def receive(self, lane: Lane) -> Iterator[list[str]]:
        """Wait until no other process serves the lane. Return the pieces sent from then on."""
        self.check()
        with suppress(FileExistsError):
            os.mkfifo(self._pipe(lane), 0o600)
        fcntl.flock(os.open(self._folder / f"{lane}.lock", os.O_CREAT, 0o600), fcntl.LOCK_EX)
        # Opened for writing too, or it would end whenever a sender closes it.
        return map(str.split, open(os.open(self._pipe(lane), os.O_RDWR)))  # noqa: PTH123

    def broker(self) -> "Broker":
        return self._broker

    def remove_expired(self) -> None:
        with self._locked():
            for job in self._jobs():
                if self.get(job, _EXPIRES) is None:
                    self._remove(job)

    @cached_property
    def _broker(self) -> "Broker":
        from dramatiq.brokers.stub import StubBroker  # its queue in memory. Only workers load it

        return StubBroker(middleware=[])

    def _pipe(self, lane: Lane) -> Path:
        return self._folder / f"{lane}.pipe"

    def _jobs(self) -> list[str]:
        return [path.name for path in self._folder.glob("*") if not path.suffix]

    def _remove_work(self, job: str, keeping: Collection[str] = ()) -> None:
        for path in (self._folder / job).glob(f"{WORK}*"):
            if path.name not in keeping:
                path.unlink()

    def _remove(self, job: str) -> None:
        (self._folder / job / _EXPIRES).unlink(missing_ok=True)
        shutil.rmtree(self._folder / job, ignore_errors=True)

    def _write(self, job: str, parts: Mapping[str, bytes]) -> None:
        draft = self._folder / job / ".draft"
        for name, part in parts.items():
            draft.write_bytes(part)
            draft.replace(draft.with_name(name))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self.check()
        folder = os.open(self._folder, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)


def _after(seconds: float) -> bytes:
    return repr(time.time() + seconds).encode()
