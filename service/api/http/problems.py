"""Every error, as RFC 9457 problem details."""

import errno
import logging
from collections.abc import Iterator, Mapping, Sequence
from http import HTTPStatus
from itertools import islice
from typing import Any

from flask import Flask, Response, request
from marshmallow import ValidationError
from marshmallow.exceptions import SCHEMA
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.routing import WebsocketMismatch

from service.api.replies import Json, to_json
from service.jobs.errors import JobFailedError, JobGoneError, JobsUnavailableError, TooManyJobsError
from service.poker.core.errors import Cause, InputError, Path, quote, shorten
from service.workspace.served import BudgetExhaustedError, OverloadedError
from service.workspace.work import JOB_HINT

PROBLEM_JSON = "application/problem+json"
MOST_ERRORS = 100
_ERRORS_IN_DETAIL = 3
_LONGEST_HTTP_DETAIL = 200
REQUIRED = "This field is required."
_RETRY_SOON, _RETRY_LATER = {"Retry-After": "1"}, {"Retry-After": "5"}

STATUS_OF_CODE = {
    "invalid_json": 400,
    "bad_request": 400,
    "unauthorized": 401,
    "not_found": 404,
    "method_not_allowed": 405,
    "not_finished": 409,
    "too_large": 413,
    "uri_too_long": 414,
    "unsupported_media_type": 415,
    "invalid_request": 422,
    "not_a_draw": 422,
    "needs_opponent": 422,
    "no_legal_deal": 422,
    "too_expensive": 422,
    "unknown_format": 422,
    "rate_limited": 429,
    "too_many_jobs": 429,
    "headers_too_large": 431,
    "internal_error": 500,
    "job_failed": 500,
    "overloaded": 503,
    "jobs_unavailable": 503,
    "batch_budget_exhausted": 503,
    "out_of_space": 507,
}

_Fault = tuple[Path, str, str]  # the field, the code and the detail

logger = logging.getLogger(__name__)


class ProblemError(Exception):
    def __init__(
        self,
        code: str,
        detail: str,
        headers: Mapping[str, str] | None = None,
        errors: Sequence[Json] = (),
        status: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = status or STATUS_OF_CODE[code]
        self.headers = headers
        self.body: Json = {
            "type": "about:blank",
            "title": _title(self.status),
            "status": self.status,
            "detail": detail,
            "code": code,
        }
        if errors:
            self.body["errors"] = errors

    def response(self) -> Response:
        return Response(to_json(self.body), self.status, self.headers, content_type=PROBLEM_JSON)


def answer_errors_as_problems(app: Flask) -> None:
    def answer(error: Exception) -> Response | HTTPException:
        # A static file's 412 and 416 are part of HTTP's conditional requests, not faults.
        if isinstance(error, HTTPException) and error.code in (412, 416):
            return error
        return problem_for(error).response()

    app.register_error_handler(Exception, answer)


def problem_for(error: Exception) -> ProblemError:
    match error:
        case ProblemError():
            return error
        case ValidationError():
            return _unprocessable("invalid_request", _faults(error.messages, ()))
        case InputError():
            return _unprocessable(error.code, _faults(error, ()))
        case OverloadedError():
            detail = "Every slot for heavy work is taken. Try again shortly."
            return ProblemError("overloaded", detail, _RETRY_SOON)
        case BudgetExhaustedError():
            detail = "The batch has used up its work budget. Send this item again in another."
            return ProblemError("batch_budget_exhausted", f"{detail} {JOB_HINT}", _RETRY_SOON)
        case TooManyJobsError():
            detail = f"You have {error} jobs that have not ended. Wait for one, or delete one."
            return ProblemError("too_many_jobs", detail, _RETRY_LATER)
        case JobsUnavailableError():
            logger.warning("The jobs' store is out of use (%s)", error)
            detail = "The store of jobs is down or full. Plain requests still work."
            return ProblemError("jobs_unavailable", detail, _RETRY_LATER)
        case JobGoneError():
            return ProblemError("not_found", "The job has just expired, or been deleted.")
        case JobFailedError():
            return ProblemError("job_failed", str(error))
        case OSError(errno=errno.ENOSPC | errno.EDQUOT | errno.EFBIG):
            logger.error("No room for a temporary file: %s", error.strerror)
            detail = "The server's disk is full. Send fewer hands, or try again later."
            return ProblemError("out_of_space", detail)
        case NotFound():
            return ProblemError(
                "not_found", f"There is nothing at {quote(request.path)}. See /docs."
            )
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return ProblemError(
                "method_not_allowed", f"This path takes {allowed}.", {"Allow": allowed}
            )
        case WebsocketMismatch():
            return http_problem(400, "The service has no WebSocket. Leave out the Upgrade header.")
        case HTTPException(code=int(status)) if status < 500:
            return http_problem(status, error.description or "")
    logger.error("Unexpected error", exc_info=error)
    return ProblemError("internal_error", "The service failed. Its log has this X-Request-ID.")


def problem_as_text(error: Exception) -> tuple[int, str]:
    problem = problem_for(error)
    return problem.status, to_json(problem.body)


def http_problem(status: int, message: str) -> ProblemError:
    """For a request that is refused before it reaches a route."""
    codes = {414: "uri_too_long", 431: "headers_too_large", 500: "internal_error"}
    detail = message[:_LONGEST_HTTP_DETAIL] or f"{_title(status)}."
    return ProblemError(codes.get(status, "bad_request"), detail, status=status)


def _title(status: int) -> str:
    # Python renames these in 3.13, and a reply should not depend on the interpreter.
    renamed = {413: "Content Too Large", 414: "URI Too Long", 422: "Unprocessable Content"}
    return renamed.get(status) or HTTPStatus(status).phrase


def _unprocessable(code: str, faults: Iterator[_Fault]) -> ProblemError:
    errors = [
        {"pointer": _pointer(path), "code": cause, "detail": detail}
        for path, cause, detail in islice(faults, MOST_ERRORS)
    ]
    summary = (
        f"{error['pointer'] or 'Body'}: {error['detail']}" for error in errors[:_ERRORS_IN_DETAIL]
    )
    return ProblemError(code, " ".join(summary), errors=errors)


def _faults(messages: Any, path: Path) -> Iterator[_Fault]:
    """Walk marshmallow's nested messages, among which an `InputError` carries a path of its own."""
    if isinstance(messages, InputError):
        has_own_code = messages.code != InputError.code
        cause = messages.code if has_own_code else messages.cause or Cause.CONFLICT
        yield path + messages.path, cause, messages.detail
    elif isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _faults(inner, path if key == SCHEMA else (*path, key))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, path)
    else:
        yield path, Cause.MISSING if messages == REQUIRED else Cause.WRONG_TYPE, str(messages)


def _pointer(path: Path) -> str:
    return "".join("/" + shorten(str(part)).replace("~", "~0").replace("/", "~1") for part in path)
