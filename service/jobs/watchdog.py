"""Beside the work: report its progress, and stop it once its job is gone."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from service.jobs.errors import JobGoneError, JobsUnavailableError, StoppedError
from service.jobs.record import PROGRESS, Job, pack
from service.jobs.store import JobStore
from service.jobs.workspace import Watcher

_LOOK_SECONDS, _GRACE_SECONDS = 0.5, 3


class Watchdog(Watcher):
    def __init__(self, store: JobStore) -> None:
        self._store, self._progress, self._is_gone = store, (0, 1), False
        self._try: tuple[str, str] | None = None  # a job, and the mark of this try

    def reach(self, done: int, total: int) -> None:
        self._progress = done, total

    def checkpoint(self) -> None:
        if self._is_gone:
            raise StoppedError

    @contextmanager
    def watching(self, job: Job, mark: str) -> Iterator[None]:
        self._progress, self._is_gone, self._try = (0, 1), False, (job.id, mark)
        has_ended = threading.Event()
        (watch := threading.Thread(target=self._watch, args=(job.id, has_ended))).start()
        try:
            yield
        finally:
            self._try = None
            has_ended.set()
            watch.join()

    def excuse(self) -> None:
        """The process is about to end, through no fault of the piece in hand."""
        if in_hand := self._try:
            with suppress(JobGoneError, JobsUnavailableError):
                self._store.put(in_hand[0], {in_hand[1]: b""})

    def _watch(self, job: str, has_ended: threading.Event) -> None:
        while not has_ended.wait(_LOOK_SECONDS):
            try:
                with suppress(JobsUnavailableError, OSError):
                    self._store.put(job, {PROGRESS: pack(self._progress)})
            except JobGoneError:
                self._is_gone = True
                if not has_ended.wait(_GRACE_SECONDS):
                    os._exit(0)  # compiled code cannot be interrupted. A new process takes over
