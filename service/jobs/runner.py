"""Run one piece of a job, and queue what follows it. A piece may be delivered more than once."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from service.cache.store import KEY_PREFIX, Cache
from service.jobs.errors import JobFailedError, JobGoneError, StoppedError, TooLongHereError
from service.jobs.pieces import COUNTED, FIRST, GATHER, MERGE, SECOND, SplitReview
from service.jobs.record import (
    PROGRESS,
    RECORD,
    REQUEST,
    RESULT,
    WORK,
    Job,
    Lane,
    Status,
    pack,
    pack_text,
    unpack,
)
from service.jobs.routes import Route
from service.jobs.store import JobStore, record_of
from service.jobs.watchdog import Watchdog
from service.jobs.workspace import SolvingWorkspace
from service.runtime.logs import request_id
from service.workspace.keeping import KeepingWorkspace
from service.workspace.work import MOST_WORK

_WHOLE, _WHOLE_AND_LONG = "whole", "long"
_SENT, _TRIED, _FINISHED = (f"{WORK}{mark}." for mark in ("sent", "tried", "finished"))
_MOST_TRIES, _SHORT_WORK = 3, 2 * MOST_WORK
_OK = 200

logger = logging.getLogger(__name__)


def opening_piece(job: Job) -> str:
    return f"{FIRST}.0" if job.pieces else _WHOLE


def lane_of(piece: str) -> Lane:
    return Lane.LONG if piece == _WHOLE_AND_LONG else Lane.SHORT


def unfinished_pieces(store: JobStore) -> Iterator[tuple[str, str]]:
    """Yield each that was queued, with its job, the oldest first."""
    jobs = filter(None, (record_of(store, each) for each in store.waiting()))
    for job in sorted(jobs, key=lambda each: each.created_at):
        sent = (name.removeprefix(_SENT) for name in store.parts(job.id, _SENT))
        for piece in (opening_piece(job), *sent):
            if store.get(job.id, _FINISHED + piece) is None:
                yield job.id, piece


class Runner:
    """One for each process. `problem_of` gives an error's HTTP status, and its body."""

    def __init__(
        self,
        store: JobStore,
        cache: Cache,
        routes: Mapping[str, Route],
        problem_of: Callable[[Exception], tuple[int, str]],
    ) -> None:
        self._store, self._cache, self._routes, self._problem_of = store, cache, routes, problem_of
        self.watchdog = Watchdog(store)
        self._review: SplitReview | None = None

    def run_piece(self, job_id: str, piece: str) -> None:
        job = record_of(self._store, job_id)
        if job is None or self._store.get(job_id, _FINISHED + piece) is not None:
            return
        if job.has_ended:  # its worker may have died before removing all of the upload
            self._store.close(job.id, {RECORD: job.pack()}, job.ttl_seconds)
            return
        request_id.set(job.request_id)
        try:
            with suppress(JobGoneError, StoppedError):
                with self.watchdog.watching(job, self._count_a_try(job, piece)):
                    self._work(job, piece)
                self._store.put(job.id, {_FINISHED + piece: b""})
        except Exception as error:
            problem = self._problem_of(error)
            try:
                self._end(job, *problem)
            except OSError:  # the disk was full, and the first try has made room
                self._end(job, *problem)

    def _count_a_try(self, job: Job, piece: str) -> str:
        """Return its mark. A worker that is asked to stop empties that, and the try is free."""
        tries = self._store.parts(job.id, f"{_TRIED}{piece}.")
        if sum(map(bool, tries.values())) >= _MOST_TRIES:
            raise JobFailedError(
                f"{_MOST_TRIES} workers died on the same piece of this job, perhaps for lack of "
                "memory. Ask for less, or give the workers more."
            )
        if job.pieces and job.code != KEY_PREFIX:
            raise JobFailedError("The service was upgraded while this job waited. Send it again.")
        mark = f"{_TRIED}{piece}.{len(tries)}"
        self._store.put(job.id, {mark: b"1", PROGRESS: pack((0, 1))})
        return mark

    def _work(self, job: Job, piece: str) -> None:
        if not job.pieces:
            self._answer(job, piece)
            return
        if not self._review or self._review.job.id != job.id:
            route, workspace = self._routes[job.path], KeepingWorkspace(self._cache)
            self._review = SplitReview(self._store, job, route, workspace, self.watchdog)
        review, (stage, _, number) = self._review, piece.partition(".")
        if stage == GATHER:
            review.gather()
            self._send(job, f"{SECOND}.0")
        elif stage == MERGE:
            self._review = None
            self._end(job, _OK, *review.merge())
        else:
            # One at a time, so that jobs take turns, and any idle worker joins in.
            if int(number) + 1 < job.pieces:
                self._send(job, f"{stage}.{int(number) + 1}")
            (review.first if stage == FIRST else review.second)(int(number))
            if len(self._store.parts(job.id, f"{COUNTED}{stage}.")) == job.pieces:
                self._send(job, GATHER if stage == FIRST and review.has_second_pass else MERGE)

    def _answer(self, job: Job, piece: str) -> None:
        """It starts in the short lane, and moves once it proves long."""
        patience = _SHORT_WORK if piece == _WHOLE else job.most_work
        workspace = SolvingWorkspace(self._store, job, self._cache, patience, self.watchdog)
        if (request := self._store.get(job.id, REQUEST)) is None:
            raise JobGoneError
        try:
            self._end(job, _OK, self._routes[job.path].answer(unpack(request), workspace))
        except TooLongHereError:
            self._store.put(job.id, {PROGRESS: b""})
            self._send(job, _WHOLE_AND_LONG)

    def _send(self, job: Job, piece: str) -> None:
        """Marked after it is sent: a piece may be queued twice, but is never lost."""
        if self._store.get(job.id, _SENT + piece) is None:
            self._store.send(lane_of(piece), job.id, piece)
            self._store.put(job.id, {_SENT + piece: b""})

    def _end(self, job: Job, status: int, result: str, lists: dict[str, int] | None = None) -> None:
        ended = job._replace(
            status=Status.DONE if status == _OK else Status.FAILED,
            ended_at=time.time(),
            http_status=status,
            lists=lists,
        )
        self._store.close(
            job.id, {RESULT: pack_text(result), RECORD: ended.pack()}, job.ttl_seconds
        )
        fields = {
            "path": job.path,
            "status": status,
            "duration_ms": round(1000 * (time.time() - job.created_at)),
        }
        logger.info("job", extra={"fields": fields})
