"""Accept jobs, say how they stand, and give their results."""

import re
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from service.cache.store import KEY_PREFIX
from service.jobs.errors import JobGoneError, JobsUnavailableError, TooManyJobsError
from service.jobs.folder_store import FolderJobStore
from service.jobs.pieces import COUNTED
from service.jobs.record import (
    LONGEST_WAIT,
    PROGRESS,
    RECORD,
    REQUEST,
    WORK,
    Job,
    Lane,
    Status,
    pack,
    unpack,
    unpack_text,
)
from service.jobs.runner import opening_piece
from service.jobs.store import JobStore, record_of
from service.jobs.workspace import solved_by_job
from service.runtime.folders import usual_cache_folder
from service.runtime.settings import Settings
from service.workspace.work import SECOND, Limits

_ID = re.compile("[0-9a-f]{32}")
_SECONDS_TO_ARRIVE = 600


class Caller(NamedTuple):
    name: str  # an API key's, or else an address
    owner: str | None  # who alone may see the job
    request_id: str | None  # if they chose one


class Standing(NamedTuple):
    status: Status
    done: int
    total: int


def open_store(settings: Settings, *, is_worker: bool = False) -> JobStore:
    if settings.jobs_url:
        from service.jobs.redis_store import RedisJobStore  # the queue's library is slow to load

        return RedisJobStore(settings.jobs_url, is_worker=is_worker)
    return FolderJobStore(
        settings.jobs_dir or (settings.cache_dir or usual_cache_folder()) / "jobs"
    )


class Jobs:
    def __init__(self, settings: Settings) -> None:
        self._store, self._settings = open_store(settings), settings
        self.limits = Limits(settings.job_seconds * SECOND, settings.job_memory_mb << 20)
        self.most_hands = settings.most_job_hands

    def check(self) -> None:
        self._store.check()

    def submit(
        self,
        caller: Caller,
        path: str,
        body: Any,
        parts: Iterable[tuple[str, bytes]] = (),
        hands: int = 0,
    ) -> Job:
        """`parts` are those of a review that is split. A repeated request gets its first job."""
        store, name = self._store, secrets.token_hex(16)
        digest, pieces = sha256(repr((caller, path)).encode() + (request := pack(body))), 0
        store.create(name, _SECONDS_TO_ARRIVE)
        try:
            for part_name, part in parts:
                store.put(name, {part_name: part})
                digest.update(part)
                pieces += part_name.startswith(f"{WORK}hands.")
            ttl = self._settings.job_ttl_seconds
            job = Job(
                name,
                path,
                caller.owner,
                time.time(),
                ttl,
                *self.limits,
                KEY_PREFIX,
                caller.request_id,
                hands,
                pieces,
            )
            store.put(name, {REQUEST: request, RECORD: job.pack()})
            first = (
                store.link(digest.hexdigest(), name, replace=False) if caller.request_id else name
            )
            if first != name and (earlier := record_of(store, first)):
                store.delete(name)
                return self._admit(earlier, caller) if self._was_cut_short(earlier) else earlier
            return self._admit(job, caller)
        except BaseException:
            with suppress(JobsUnavailableError, OSError):
                store.delete(name)
            raise

    def find(self, name: str, owner: str | None) -> Job | None:
        job = record_of(self._store, name) if _ID.fullmatch(name) else None
        return job if job and job.owner == owner else None

    def standing_of(self, job: Job) -> Standing:
        """Progress is in hands, a batch's items, or the solver's iterations."""
        if job.has_ended:
            total = job.hands or 1
            return Standing(Status(job.status), total * (job.status == Status.DONE), total)
        progress = self._store.get(job.id, PROGRESS)
        done, total = unpack(progress) if progress else (0, 1)
        if job.pieces:
            done, total = sum(map(unpack, self._store.parts(job.id, COUNTED).values())), job.hands
        return Standing(Status.RUNNING if progress else Status.QUEUED, min(done, total), total)

    def part_of(self, job: Job, name: str) -> str:
        if (part := self._store.get(job.id, name)) is None:
            raise JobGoneError
        return unpack_text(part)

    def list_of(self, job: Job, key: str) -> Iterator[list[str]]:
        """Yield its values as JSON, some at a time."""
        for number in range((job.lists or {}).get(key, 0)):
            yield self.part_of(job, f"{key}.{number}").split("\n")

    def delete(self, job: Job) -> None:
        self._store.delete(job.id)

    def solution(self, key: str) -> bytes | None:
        with suppress(JobsUnavailableError, OSError):
            return solved_by_job(self._store, key)
        return None

    def unfinished(self) -> list[tuple[Job, Status]]:
        jobs = filter(None, (record_of(self._store, each) for each in self._store.waiting()))
        return [
            (job, Status.RUNNING if self._store.get(job.id, PROGRESS) else Status.QUEUED)
            for job in jobs
        ]

    def _admit(self, job: Job, caller: Caller) -> Job:
        """It joins the caller's jobs before they are counted, so no burst can pass the limit."""
        self._store.admit(job.id, caller.name, LONGEST_WAIT)
        if [*self._store.waiting().values()].count(caller.name) > self._settings.most_waiting_jobs:
            self._store.delete(job.id)
            raise TooManyJobsError(self._settings.most_waiting_jobs)
        self._store.send(Lane.SHORT, job.id, opening_piece(job))
        return job

    def _was_cut_short(self, job: Job) -> bool:
        """Whether its server died before admitting it, which may be why the request came again."""
        return not job.has_ended and job.id not in self._store.waiting()
