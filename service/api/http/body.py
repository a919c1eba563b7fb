"""Read a request's body, within stated limits: JSON, a file, or a form with files."""

import io
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from socket import socket
from time import monotonic
from typing import IO, Any

from flask import Request, Response, after_this_request
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.sansio.multipart import Field, File

from service.api.calculation import FILE_TYPES, FORM, JSON, Upload
from service.api.http.forms import parts_of
from service.api.http.json_body import parse_json
from service.api.http.problems import ProblemError
from service.histories.files import text_of
from service.poker.core.errors import InputError, quote

MOST_BODY_BYTES = 1 << 20
_BYTES_PER_PART = 400  # for a form's own lines around each file
_BYTES_AT_ONCE = 1 << 16
_DISCARD_SECONDS = 2
_PEEK_SECONDS, _PEEK_BYTES = 0.2, 1024
_FLAGS = {"true": True, "1": True, "false": False, "0": False}


def read_request(request: Request, upload: Upload | None) -> tuple[int, Callable[[], Any]]:
    """Return the body's size, and a function that parses it, which can itself be heavy work."""
    media_type = request.mimetype
    if not (request.is_json or (upload and media_type in (*FILE_TYPES, FORM))):
        sent = f"not {quote(media_type)}" if media_type else "which is missing"
        accepted = " or ".join((JSON, FORM, *FILE_TYPES)) if upload else JSON
        raise ProblemError("unsupported_media_type", f"Send Content-Type: {accepted}, {sent}.")
    body = _read_bytes(request, upload)

    def parse() -> Any:
        options = _options(request.args, upload) if upload else {}
        if upload and media_type == FORM:
            return options | _form_fields(request, body, upload)
        if upload and not request.is_json:
            return options | upload.as_fields([(None, body)])
        value = parse_json(body, request.environ.get("HTTP_CONTENT_ENCODING", ""))
        return options | value if options and isinstance(value, dict) else value

    return len(body), parse


def _options(texts: MultiDict[str, str], upload: Upload) -> dict[str, Any]:
    options: dict[str, Any] = texts.to_dict()
    for name, kind in upload.options.items():
        if name in texts and kind == "boolean":
            options[name] = _FLAGS.get(texts[name].lower(), texts[name])
        elif name in texts and kind == "array":
            options[name] = list(filter(None, ",".join(texts.getlist(name)).split(",")))
    return options


def _form_fields(request: Request, body: bytes, upload: Upload) -> dict[str, Any]:
    most_parts = upload.most_files + len(upload.options)
    chunks = iter(partial(io.BytesIO(body).read, _BYTES_AT_ONCE), b"")
    parts: list[tuple[Field | File, bytearray]] = []
    try:
        for piece in parts_of(chunks, request.mimetype_params.get("boundary", ""), most_parts):
            if isinstance(piece, bytes):
                parts[-1][1].extend(piece)
            else:
                parts.append((piece, bytearray()))
    except RequestEntityTooLarge:
        detail = f"The form may hold {upload.most_files:,} files at most. {upload.hint(b'')}"
        raise ProblemError("too_large", detail) from None
    except ValueError as error:
        raise ProblemError("bad_request", f"The form is malformed: {error}.") from None
    files = [(part, data) for part, data in parts if isinstance(part, File)]
    texts = MultiDict((p.name, text_of(bytes(data))) for p, data in parts if isinstance(p, Field))
    if {part.name for part, _ in files} != {"files"} or "files" in texts or None in texts:
        raise InputError("Send each file as a part named `files`, with its file name.", "files")
    sent = ((part.filename or "unnamed", bytes(data)) for part, data in files)
    return _options(texts, upload) | upload.as_fields(sent)


def _read_bytes(request: Request, upload: Upload | None) -> bytes:
    stated = most_bytes = upload.most_bytes if upload else MOST_BODY_BYTES
    if upload and request.mimetype == FORM:
        most_bytes += upload.most_files * _BYTES_PER_PART
    # One byte more, since Werkzeug cuts a chunked body off at the limit without a word.
    request.max_content_length = most_bytes + 1
    try:
        # A join lets other threads run while it copies, which `get_data` does not.
        body = b"".join(iter(partial(request.stream.read, _BYTES_AT_ONCE), b""))
    except RequestEntityTooLarge:
        body = None
    except Exception:  # each server has errors of its own for a broken stream
        raise _cut_short() from None
    if body is None or len(body) > most_bytes:
        _discard_after_replying(request.input_stream, request.environ.get("gunicorn.socket"))
        detail = f"The body may be {stated:,} bytes ({stated >> 20} MiB) at most."
        if upload:
            detail += f" {upload.hint(_start_of_file(request, body))}"
        raise ProblemError("too_large", detail)
    if len(body) < (request.content_length or 0):
        raise _cut_short()
    return body


def _start_of_file(request: Request, body: bytes | None) -> bytes:
    """Return what has come of a body that is too large. Its sender may be waiting for a reply."""
    start, connection = body or b"", request.environ.get("gunicorn.socket")
    with suppress(Exception):
        if connection:
            connection.settimeout(_PEEK_SECONDS)
        start = start[:_PEEK_BYTES] or request.input_stream.read(_PEEK_BYTES)
    return start.partition(b"\r\n\r\n")[2] if request.mimetype == FORM else start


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


def _cut_short() -> ProblemError:
    return ProblemError("invalid_json", "The body was cut short, or its chunks are malformed.")
