"""Read a request's JSON body, within stated limits."""

import json
from collections import Counter
from contextlib import suppress
from socket import socket
from time import monotonic
from typing import IO, Any, NoReturn

from flask import Response, after_this_request
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import ClientDisconnected
from werkzeug.wrappers import Request
from werkzeug.wsgi import get_content_length

from service.api.problems import ProblemError
from service.poker.errors import quote

MOST_BODY_BYTES = 1 << 20
MOST_NESTING = 16
_DISCARD_SECONDS = 2


def read_body(request: Request) -> bytes:
    media_type = request.environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    if media_type != "application/json" and not media_type.endswith("+json"):
        sent = f"not {quote(media_type)}" if media_type else "which is missing"
        raise ProblemError(
            "unsupported_media_type", f"Send Content-Type: application/json, {sent}."
        )
    return _read_bytes(request)


def parse_json(body: bytes) -> Any:
    """Takes UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    if not body.strip():
        raise _invalid("The body is empty. Send a JSON object, even if only {}.")
    try:
        value = _decode(body.decode(json.detect_encoding(body)))
    except UnicodeDecodeError:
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


def _read_bytes(request: Request) -> bytes:
    """A chunked body states no length, so it is read to one byte past the limit."""
    body = bytearray()
    declared = get_content_length(request.environ) or 0
    # gunicorn ends the stream with the body, which saves Werkzeug's slower wrapper.
    is_bounded = "wsgi.input_terminated" in request.environ
    stream = request.environ["wsgi.input"] if is_bounded else request.stream
    try:
        while max(declared, len(body)) <= MOST_BODY_BYTES:
            chunk = stream.read((declared or MOST_BODY_BYTES + 1) - len(body))
            body += chunk
            if not chunk and len(body) < declared:
                raise ClientDisconnected
            if not chunk or len(body) == declared:
                return bytes(body)
    except (OSError, ClientDisconnected, ParseException):
        raise _invalid("The body was cut short, or its chunks are malformed.") from None
    _discard_after_replying(stream, request.environ.get("gunicorn.socket"))
    raise ProblemError("too_large", f"The body may be {MOST_BODY_BYTES:,} bytes (1 MiB) at most.")


def _discard_after_replying(stream: IO[bytes], connection: socket | None) -> None:
    """Most clients send the whole body before they read, and would see only a broken pipe."""
    if connection is None:
        return

    def discard() -> None:
        deadline = monotonic() + _DISCARD_SECONDS
        with suppress(OSError, ParseException):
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


def _too_deep() -> ProblemError:
    return _invalid(f"The JSON is nested more than {MOST_NESTING} levels deep.")


def _invalid(detail: str) -> ProblemError:
    return ProblemError("invalid_json", detail)


_decode = json.JSONDecoder(
    object_pairs_hook=_object_without_repeats, parse_constant=_refuse_constant
).decode
