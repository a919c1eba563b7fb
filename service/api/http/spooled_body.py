"""Keep a large body in a temporary file, so that memory stays flat."""

import io
import os
from collections.abc import Iterator
from typing import IO, Any

from flask import Request

from service.api.calculation import FORM, Upload
from service.api.http.body import (
    check_media_type,
    chunks_of,
    cut_short,
    discard_after_replying,
)
from service.api.http.forms import form_fields, options_in
from service.api.http.problems import ProblemError
from service.review.reading.limits import COMMAND_HINT, SentFile, stream_limits


class _Part(io.RawIOBase):
    """A stretch of a file, read as if it were the whole."""

    def __init__(self, file: IO[bytes], start: int, size: int) -> None:
        self._descriptor, self._start, self._size, self._place = file.fileno(), start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._place = max(0, offset + (0, self._place, self._size)[whence])
        return self._place

    def readinto(self, buffer: Any) -> int:
        wanted = max(0, min(len(buffer), self._size - self._place))
        data = os.pread(self._descriptor, wanted, self._start + self._place)
        buffer[: len(data)] = data
        self._place += len(data)
        return len(data)


def spool_request(request: Request, upload: Upload, file: IO[bytes], most_hands: int) -> Any:
    """Return the fields of a form, or of a file sent as the body."""
    check_media_type(request, upload)
    limits = stream_limits(most_hands)
    chunks, options = _chunks(request, limits.bytes), options_in(request.args, upload)

    def part(name: str | None, start: int, size: int) -> SentFile:
        return SentFile(name, size, lambda: io.BufferedReader(_Part(file, start, size)))

    if request.mimetype == FORM:
        upload = upload._replace(most_files=limits.files)
        fields = form_fields(request, chunks, upload, file, part)
    else:
        file.writelines(chunks)
        fields = upload.as_fields([part(None, 0, file.tell())])
    file.flush()
    return options | fields


def _chunks(request: Request, most_bytes: int) -> Iterator[bytes]:
    size, stated = 0, request.content_length or 0
    if stated <= most_bytes:
        try:
            for chunk in chunks_of(request.stream):
                if (size := size + len(chunk)) > most_bytes:
                    break
                yield chunk
        except Exception:  # each server has errors of its own for a broken stream
            raise cut_short() from None
    if max(size, stated) > most_bytes:
        discard_after_replying(request)
        raise ProblemError(
            "too_large", f"A stream takes {most_bytes:,} bytes at most. {COMMAND_HINT}"
        )
    if size < stated:
        raise cut_short()
