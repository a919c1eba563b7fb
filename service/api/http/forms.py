"""Read a form with files. They are written one after another to one file."""

import io
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import IO, Any, cast

from flask import Request
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import FormDataParser

from service.api.calculation import FORM, Upload
from service.api.http.problems import ProblemError
from service.poker.core.errors import InputError
from service.review.reading.limits import SentFile

BYTES_PER_PART = 400  # for a form's own lines around each file
_LONGEST_FIELD = 1 << 14
_MOST_BESIDE_FILES = 1 << 20  # bytes. The parser holds them in memory
_FLAGS = {"true": True, "1": True, "false": False, "0": False}


class _Transfer(io.RawIOBase):
    """What the parser reads the body from, and writes every file to."""

    def __init__(self, chunks: Iterator[bytes], kept: IO[bytes]) -> None:
        self.starts: list[int] = []
        self._chunks, self._kept, self._size = chunks, kept, 0

    def start_file(self, *_: object, **__: object) -> IO[bytes]:
        self.starts.append(self._kept.tell())
        return cast(IO[bytes], self)

    def read(self, size: int = -1) -> bytes:
        if self._size - self._kept.tell() > _MOST_BESIDE_FILES + BYTES_PER_PART * len(self.starts):
            raise ValueError("too much of it is in no file. Check its boundary")
        self._size += len(chunk := next(self._chunks, b""))
        return chunk

    def write(self, data: Any) -> int:
        return self._kept.write(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return 0


def options_in(texts: MultiDict[str, str], upload: Upload) -> dict[str, Any]:
    options: dict[str, Any] = texts.to_dict()
    for name, kind in upload.options.items():
        if name in texts and kind == "boolean":
            options[name] = _FLAGS.get(texts[name].lower(), texts[name])
        elif name in texts and kind == "array":
            items = map(str.strip, ",".join(texts.getlist(name)).split(","))
            options[name] = list(filter(None, items))
    return options


def form_fields(
    request: Request,
    chunks: Iterator[bytes],
    upload: Upload,
    kept: IO[bytes],
    file_at: Callable[[str | None, int, int], SentFile],
) -> dict[str, Any]:
    """Write the files to `kept`. `file_at` takes a file's name, start and size there."""
    transfer, most_parts = _Transfer(chunks, kept), upload.most_files + len(upload.options)
    parser = FormDataParser(transfer.start_file, max_form_parts=most_parts, silent=False)
    try:
        _, texts, parts = parser.parse(
            cast(IO[bytes], transfer), FORM, None, request.mimetype_params
        )
    except RequestEntityTooLarge:
        detail = f"The form may hold {upload.most_files:,} files at most. {upload.hint(b'')}"
        raise ProblemError("too_large", detail) from None
    except UnicodeDecodeError:
        raise ProblemError("bad_request", "A name in the form is not UTF-8. Rename it.") from None
    except ValueError as error:
        raise ProblemError("bad_request", f"The form is malformed: {error}.") from None
    if list(parts) != ["files"] or "files" in texts or None in texts:
        raise InputError("Send each file as a part named `files`, with its file name.", "files")
    for name, text in texts.items(multi=True):
        if len(text) > _LONGEST_FIELD:
            raise InputError(f"May hold {_LONGEST_FIELD:,} characters at most.", name)
    places = pairwise([*transfer.starts, kept.tell()])
    return options_in(texts, upload) | upload.as_fields(
        file_at(part.filename or "unnamed", start, end - start)
        for part, (start, end) in zip(parts.getlist("files"), places, strict=True)
    )
