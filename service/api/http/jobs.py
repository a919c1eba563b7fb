"""Turn a request into a job, and answer for jobs."""

import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from tempfile import TemporaryFile
from typing import Any

from flask import Flask, Request, Response, request

from service.api.calculation import JSON, NDJSON, Calculation
from service.api.catalogue import CALCULATIONS
from service.api.http.access import KEY_NAME, client_address
from service.api.http.body import discard_after_replying, read_request
from service.api.http.compression import compressed
from service.api.http.observation import chosen_request_id
from service.api.http.problems import PROBLEM_JSON, ProblemError
from service.api.http.streaming import json_line, read_many_hands, wants_stream
from service.api.replies import Reply, count, open_set, part, text, to_json
from service.api.resources.hands.answering import as_one_reply, fields_as_json
from service.cache.store import Cache
from service.histories.spool import BATCH_SIZE
from service.jobs.board import Caller, Jobs
from service.jobs.errors import JobsUnavailableError, TooLongHereError
from service.jobs.pieces import split
from service.jobs.record import RESULT, Job, Status
from service.jobs.workspace import JobWorkspace, Watcher
from service.review.reading.passes import Progress, Reading
from service.runtime.settings import Settings
from service.workspace.keeping import KeepingWorkspace
from service.workspace.served import HEAVY_WORK, ServedWorkspace
from service.workspace.work import SECOND

JOB_PATH, RESULT_PATH = "/v1/jobs/<id>", "/v1/jobs/<id>/result"
PREFERENCE = "respond-async"
_WORK_PER_PIECE, _MOST_BATCHES_IN_A_PIECE = SECOND, 12
_GAP = "\0"  # no JSON holds it
_PRIVATE = {"Cache-Control": "no-store"}
_LISTS = {each.path: each.over_hands.lists for each in CALCULATIONS if each.over_hands}


class JobProgress(Reply):
    done = count("Of `total`.")
    total = count("Hands, a batch's items, or the solver's iterations. It can change.")


class JobReply(Reply):
    id = text("It cannot be guessed. Where there are API keys, only its own key sees the job.")
    status = open_set(Status, "A job that is deleted is gone at once, so none stays `cancelled`.")
    progress = part(JobProgress, "How far it has come.")
    created_at = text("In RFC 3339.")
    expires_at = text("When its result is removed. Until it ends: the soonest that this can be.")


def wants_job(request: Request) -> bool:
    preferences = request.environ.get("HTTP_PREFER", "").lower().split(",")
    return PREFERENCE in (each.partition(";")[0].strip() for each in preferences)


def start_job(
    calculation: Calculation,
    request: Request,
    workspace: ServedWorkspace,
    cache: Cache,
    jobs: Jobs,
    settings: Settings,
) -> Response:
    key = request.environ.get(KEY_NAME)
    caller = Caller(
        key or client_address(request.environ, settings), key, chosen_request_id(request.environ)
    )
    try:
        jobs.check()
    except JobsUnavailableError:
        discard_after_replying(request)
        raise
    with ExitStack() as held:
        if calculation.over_hands:
            body = read_many_hands(calculation, request, workspace, jobs.most_hands, held)
            job = _split_hands(calculation, body, cache, jobs, caller)
        else:
            held.callback(workspace.close)
            _, parse = read_request(request, None)
            workspace.take_slot()
            body = parse()
            with suppress(TooLongHereError):  # all that comes before the real work refuses now
                calculation.answer(body, JobWorkspace(cache, jobs.limits, HEAVY_WORK, Watcher()))
            job = jobs.submit(caller, calculation.path, body)
    response = _described(jobs, job)
    response.status_code = 202
    response.headers.update({"Location": f"/v1/jobs/{job.id}", "Preference-Applied": PREFERENCE})
    return response


def _split_hands(
    calculation: Calculation, body: Any, cache: Cache, jobs: Jobs, caller: Caller
) -> Job:
    assert calculation.over_hands
    workspace = KeepingWorkspace(cache, jobs.limits.work, "Split them into several jobs.")
    files = calculation.over_hands.files(
        calculation.read(body, workspace), jobs.most_hands, Progress()
    )
    options = {name: value for name, value in body.items() if name != "hands"} | {"history": ""}
    with TemporaryFile() as scratch:
        reading = Reading(workspace, files, scratch=scratch)
        found = calculation.prepare(options, reading).study.find()
        assert reading.survey
        hands = found.contents.count
        in_each = _WORK_PER_PIECE * hands // (BATCH_SIZE * max(1, workspace.expected))
        parts = split(
            reading.survey, found.batches(), min(_MOST_BATCHES_IN_A_PIECE, max(1, in_each))
        )
        return jobs.submit(caller, calculation.path, options, parts, hands)


def add_jobs(app: Flask, jobs: Jobs) -> None:
    def own_job(name: str) -> Job:
        if job := jobs.find(name, request.environ.get(KEY_NAME)):
            return job
        raise ProblemError(
            "not_found", "There is no such job. It may have expired, or been deleted."
        )

    @app.get(JOB_PATH)
    def job(id: str) -> Response:
        return _described(jobs, own_job(id))

    @app.delete(JOB_PATH)
    def delete_job(id: str) -> Response:
        jobs.delete(own_job(id))
        return Response(status=204)

    @app.get(RESULT_PATH)
    def job_result(id: str) -> Response:
        if not (job := own_job(id)).has_ended:
            detail = "The job has not ended. Ask again once its `status` is `done` or `failed`."
            raise ProblemError("not_finished", detail, {"Retry-After": "1"})
        result = jobs.part_of(job, RESULT)
        if job.lists is None:
            kind = JSON if job.status == Status.DONE else PROBLEM_JSON
            return compressed(Response(result, job.http_status, _PRIVATE, content_type=kind))
        write, kind = (_as_lines, NDJSON) if wants_stream(request) else (_as_one_reply, JSON)
        return compressed(Response(write(jobs, job, result), headers=_PRIVATE, content_type=kind))


def _described(jobs: Jobs, job: Job) -> Response:
    status, done, total = jobs.standing_of(job)
    expires = (job.ended_at or job.created_at) + job.ttl_seconds
    reply = {
        "id": job.id,
        "status": status,
        "progress": {"done": done, "total": total},
        "created_at": _instant(job.created_at),
        "expires_at": _instant(expires if job.has_ended else max(expires, time.time())),
    }
    headers = _PRIVATE if job.has_ended else _PRIVATE | {"Retry-After": "1"}
    return Response(to_json(reply), headers=headers, content_type=JSON)


def _instant(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _as_lines(jobs: Jobs, job: Job, result: str) -> Iterator[str]:
    for key in _LISTS[job.path]:
        for values in jobs.list_of(job, key):
            yield "".join(json_line(key, value) for value in values)
    yield json_line(RESULT, result)


def _as_one_reply(jobs: Jobs, job: Job, result: str) -> Iterator[str]:
    """The lists are sent a part at a time, into gaps in the rest of the reply."""
    keys = _LISTS[job.path]
    *starts, end = as_one_reply(
        fields_as_json(json.loads(result)), {key: [_GAP] for key in keys}
    ).split(_GAP)
    for start, key in zip(starts, keys, strict=True):
        yield start
        for number, values in enumerate(jobs.list_of(job, key)):
            yield "," * bool(number) + ",".join(values)
    yield end
