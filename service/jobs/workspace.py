"""The workspace of a solve or a batch that runs as a job."""

from collections.abc import Callable
from hashlib import sha256
from typing import cast

from service.cache.store import KEY_PREFIX, Cache
from service.jobs.errors import TooLongHereError
from service.jobs.record import Job
from service.jobs.store import JobStore
from service.review.reading.passes import Progress
from service.workspace.keeping import KeepingWorkspace
from service.workspace.work import MOST_WORK, Limits, Value

_WORTH_KEEPING = MOST_WORK // 2
_SOLUTION = "solution."


class Watcher(Progress):
    """Hears of work that is not on hands, too."""

    def reach(self, done: int, total: int) -> None:
        pass


class JobWorkspace(KeepingWorkspace):
    """Before it would do more than `patience` in all, it raises `TooLongHereError`."""

    def __init__(self, cache: Cache, limits: Limits, patience: int, watcher: Watcher) -> None:
        super().__init__(cache, limits.work, "Split it into several jobs.")
        self.limits, self._patience, self._watcher = limits, patience, watcher
        self._is_batch = False

    def start_item(self, number: int, items: int) -> None:
        self._is_batch = True
        self._watcher.reach(number, items)
        self._watcher.checkpoint()

    def watch(self, done: int, total: int) -> None:
        if not self._is_batch:
            self._watcher.reach(done, total)
        self._watcher.checkpoint()

    def spend(self, work: int) -> None:
        super().spend(work)
        if self.spent > self._patience:
            raise TooLongHereError


class SolvingWorkspace(JobWorkspace):
    """A large solution is kept with its job, so that its other lines are plain requests."""

    def __init__(
        self, store: JobStore, job: Job, cache: Cache, patience: int, watcher: Watcher
    ) -> None:
        super().__init__(cache, Limits(job.most_work, job.most_memory), patience, watcher)
        self._store, self._job = store, job.id

    def fetch(
        self, key: str, work: int, compute: Callable[[], Value], *, needs_slot: bool = True
    ) -> Value:
        if work < _WORTH_KEEPING or not key.startswith("solve:"):
            return super().fetch(key, work, compute)
        solution = solved_by_job(self._store, key) or cast(bytes, super().fetch(key, work, compute))
        self._store.put(self._job, {_name_of(key): solution})
        self._store.link(_name_of(key), self._job, replace=True)
        return cast(Value, solution)


def solved_by_job(store: JobStore, key: str) -> bytes | None:
    job = store.follow(_name_of(key))
    return store.get(job, _name_of(key)) if job else None


def _name_of(key: str) -> str:
    return _SOLUTION + sha256((KEY_PREFIX + key).encode()).hexdigest()[:32]
