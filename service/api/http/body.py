"""Read a request's JSON body, within stated limits."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from socket import socket
from time import monotonic
from typing import IO, Any, NoReturn

from flask import Request, Response, after_this_request
from werkzeug.exceptions import RequestEntityTooLarge

from service.api.calculation import FILE_TYPES, JSON, Upload
from service.api.http.problems import ProblemError
from service.poker.core.errors import quote

MOST_BODY_BYTES = 1 << 20
MOST_NESTING = 16
_DISCARD_SECONDS = 2
_FLAGS = {"true": True, "1": True, "false": False, "0": False}
_GZIP_START = b"\x1f\x8b"


def read_request(request: Request, upload: Upload | None) -> tuple[int, Callable[[], Any]]:
    """The body's size, and a function that parses it, which can itself be heavy work."""
    media_type = request.environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    is_file = upload is not None and media_type in FILE_TYPES
    if not (is_file or media_type == JSON or media_type.endswith("+json")):
        sent = f"not {quote(media_type)}" if media_type else "which is missing"
        accepted = " or ".join((JSON, *FILE_TYPES)) if upload else JSON
        raise ProblemError("unsupported_media_type", f"Send Content-Type: {accepted}, {sent}.")
    body = _read_bytes(
        request, *((upload.most_bytes, upload.hint) if upload else (MOST_BODY_BYTES, ""))
    )

    def parse() -> Any:
        if upload and is_file:
            return _query_options(request, upload) | {upload.field: upload.decode(body)}
        value = parse_json(body, request.environ.get("HTTP_CONTENT_ENCODING", ""))
        return (
            _query_options(request, upload) | value if upload and isinstance(value, dict) else value
        )

    return len(body), parse


def _query_options(request: Request, upload: Upload) -> dict[str, Any]:
    return {
        name: _FLAGS.get(value.lower(), value) if upload.options.get(name) == "boolean" else value
        for name, value in request.args.items()
    }


def _read_bytes(request: Request, most_bytes: int, hint: str) -> bytes:
    # One byte more, since Werkzeug cuts a chunked body off at the limit without a word.
    request.max_content_length = most_bytes + 1
    try:
        body = request.get_data(cache=False)
    except RequestEntityTooLarge:
        body = None
    except Exception:  # each server has errors of its own for a broken stream
        raise _cut_short() from None
    if body is None or len(body) > most_bytes:
        _discard_after_replying(request.input_stream, request.environ.get("gunicorn.socket"))
        size = f"{most_bytes:,} bytes ({most_bytes >> 20} MiB)"
        raise ProblemError("too_large", f"The body may be {size} at most. {hint}".strip())
    if len(body) < (request.content_length or 0):
        raise _cut_short()
    return body


def parse_json(body: bytes, content_encoding: str = "") -> Any:
    """Takes UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    if not body.strip():
        raise _invalid("The body is empty. Send a JSON object, even if only {}.")
    try:
        value = json.loads(
            body, object_pairs_hook=_object_without_repeats, parse_constant=_refuse_constant
        )
    except UnicodeDecodeError:
        if method := "gzip" if body.startswith(_GZIP_START) else content_encoding:
            raise _invalid(f"The body is compressed ({quote(method)}). Send it plain.") from None
        raise _invalid("The body is not text in UTF-8 or UTF-16.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise _invalid(f"The body is not JSON. {error.msg}: {place}.") from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise _invalid("The body holds a number with thousands of digits.") from None
    if body.count(b"[") + body.count(b"{") > MOST_NESTING:
        _check_nesting(value)
    return value


def _discard_after_replying(stream: IO[bytes], connection: socket | None) -> None:
    """Most clients send the whole body before they read, and would see only a broken pipe."""
    if connection is None:
        return

    def discard() -> None:
        deadline = monotonic() + _DISCARD_SECONDS
        with suppress(Exception):
            connection.settimeout(_DISCARD_SECONDS)
            while monotonic() < deadline and stream.read(1 << 16):
                pass

    @after_this_request
    def discard_on_close(response: Response) -> Response:
        response.call_on_close(discard)
        return response


def _check_nesting(value: Any) -> None:
    containers = [value] if isinstance(value, dict | list) else []
    for _ in range(MOST_NESTING):
        containers = [
            inner
            for outer in containers
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    if containers:
        raise _too_deep()


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise _invalid(f"The key {quote(repeated)} appears twice in one object.")
    return members


def _refuse_constant(name: str) -> NoReturn:
    raise _invalid(f"{name} is not JSON. Send a finite number, or null.")


def _cut_short() -> ProblemError:
    return _invalid("The body was cut short, or its chunks are malformed.")


def _too_deep() -> ProblemError:
    return _invalid(f"The JSON is nested more than {MOST_NESTING} levels deep.")


def _invalid(detail: str) -> ProblemError:
    return ProblemError("invalid_json", detail)
