"""Read a request's body, within stated limits: JSON, a file, or a form with files."""

import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import IO, Any

from flask import Request, Response, after_this_request
from werkzeug.exceptions import RequestEntityTooLarge

from service.api.calculation import FILE_TYPES, FORM, JSON, Upload
from service.api.http.forms import BYTES_PER_PART, form_fields, options_in
from service.api.http.json_body import parse_json
from service.api.http.problems import ProblemError
from service.poker.core.errors import quote
from service.review.reading.limits import SentFile

MOST_BODY_BYTES = 1 << 20
_BYTES_AT_ONCE = 1 << 16
_DISCARD_SECONDS = 2
_PEEK_SECONDS, _PEEK_BYTES = 0.2, 1024


def read_request(request: Request, upload: Upload | None) -> tuple[int, Callable[[], Any]]:
    """Return the body's size, and a function that parses it, which can itself be heavy work."""
    check_media_type(request, upload)
    body = _read_bytes(request, upload)

    def parse() -> Any:
        options = options_in(request.args, upload) if upload else {}
        if upload and request.mimetype == FORM:
            chunks, kept = chunks_of(io.BytesIO(body)), io.BytesIO()

            def part(name: str | None, start: int, size: int) -> SentFile:
                return SentFile(name, size, lambda: io.BytesIO(kept.getbuffer()[start:][:size]))

            return options | form_fields(request, chunks, upload, kept, part)
        if upload and not request.is_json:
            return options | upload.as_fields([SentFile(None, len(body), lambda: io.BytesIO(body))])
        value = parse_json(body, request.environ.get("HTTP_CONTENT_ENCODING", ""))
        return options | value if options and isinstance(value, dict) else value

    return len(body), parse


def chunks_of(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, _BYTES_AT_ONCE), b"")


def check_media_type(request: Request, upload: Upload | None) -> None:
    media_type = request.mimetype
    if not (request.is_json or (upload and media_type in (*FILE_TYPES, FORM))):
        sent = f"not {quote(media_type)}" if media_type else "which is missing"
        accepted = " or ".join((JSON, FORM, *FILE_TYPES)) if upload else JSON
        raise ProblemError("unsupported_media_type", f"Send Content-Type: {accepted}, {sent}.")


def _read_bytes(request: Request, upload: Upload | None) -> bytes:
    stated = most_bytes = upload.most_bytes if upload else MOST_BODY_BYTES
    if upload and request.mimetype == FORM:
        most_bytes += upload.most_files * BYTES_PER_PART
    # One byte more, since Werkzeug cuts a chunked body off at the limit without a word.
    request.max_content_length = most_bytes + 1
    try:
        # A join lets other threads run while it copies, which `get_data` does not.
        body = b"".join(chunks_of(request.stream))
    except RequestEntityTooLarge:
        body = None
    except Exception:  # each server has errors of its own for a broken stream
        raise cut_short() from None
    if body is None or len(body) > most_bytes:
        discard_after_replying(request)
        detail = f"The body may be {stated:,} bytes ({stated >> 20} MiB) at most."
        if upload:
            detail += f" {upload.hint(_start_of_file(request, body))}"
        raise ProblemError("too_large", detail)
    if len(body) < (request.content_length or 0):
        raise cut_short()
    return body


def _start_of_file(request: Request, body: bytes | None) -> bytes:
    """Return what has come of a body that is too large. Its sender may be waiting for a reply."""
    start, connection = body or b"", request.environ.get("gunicorn.socket")
    with suppress(Exception):
        if connection:
            connection.settimeout(_PEEK_SECONDS)
        start = start[:_PEEK_BYTES] or request.input_stream.read(_PEEK_BYTES)
    return start.partition(b"\r\n\r\n")[2] if request.mimetype == FORM else start


def discard_after_replying(request: Request) -> None:
    """Most clients send the whole body before they read, and would see only a broken pipe."""
    stream, connection = request.input_stream, request.environ.get("gunicorn.socket")
    if connection is None:
        return

    def discard() -> None:
        deadline = monotonic() + _DISCARD_SECONDS
        with suppress(Exception):
            connection.settimeout(_DISCARD_SECONDS)
            while monotonic() < deadline and stream.read(_BYTES_AT_ONCE):
                pass

    @after_this_request
    def discard_on_close(response: Response) -> Response:
        response.call_on_close(discard)
        return response


def cut_short() -> ProblemError:
    return ProblemError("invalid_json", "The body was cut short, or its chunks are malformed.")
