"""The hands of one request, within its limits and its work budget."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from service.histories.files import (
    FileHands,
    FileReport,
    Meter,
    Source,
    blocks_of,
    open_files,
    read_text,
)
from service.histories.rooms.ohh import find_objects
from service.poker.core.errors import InputError, TooExpensiveError
from service.workspace.work import Workspace

MOST_BYTES, MOST_HANDS, MOST_FILES = 8 << 20, 5000, 5000
COMMAND_HINT = (
    "For more, use the command `oddsmith review` or `oddsmith stats`, which has no limit."
)
_WORK_PER_BYTE, _WORK_PER_FILE, _WORK_PER_HAND = 30, 100_000, 200_000
_USUAL_LINE, _WORK_PER_LINE = 25, 600  # in characters, and for each line that shorter ones add


class UnknownFormatError(InputError):
    code = "unknown_format"


class TooLargeError(InputError):
    code = "too_large"


class SentFile(NamedTuple):
    name: str | None
    data: bytes


class _PastLimitError(Exception):
    """Not an `InputError`, which would pass for a fault in one file."""


class _Limits(Meter):
    def __init__(self, workspace: Workspace, size: int, files: int) -> None:
        self._workspace = workspace
        self.size, self.files = 0, 0
        self.unpacks(size, 0, files + 1)

    def has_read(self, text: str) -> None:
        self._workspace.spend(_WORK_PER_LINE * max(0, text.count("\n") - len(text) // _USUAL_LINE))

    def unpacks(self, size: int, packed_size: int, members: int) -> None:
        self.size += size - packed_size
        self.files += members - 1
        if self.size > MOST_BYTES:
            raise _PastLimitError(f"May hold {MOST_BYTES:,} bytes (8 MiB) at most, unpacked.")
        if self.files > MOST_FILES:
            raise _PastLimitError(f"May hold {MOST_FILES:,} files at most.")


def hands_of_files(workspace: Workspace, sent: Sequence[SentFile], field: str) -> list[FileHands]:
    sources = [Source(name, partial(io.BytesIO, data)) for name, data in sent]
    size = sum(len(data) for _, data in sent)
    workspace.spend(_WORK_PER_BYTE * size + _WORK_PER_FILE * len(sent))
    try:
        limits = _Limits(workspace, size, len(sent))
        files = _listed(workspace, open_files(sources, limits), field)
    except _PastLimitError as fault:
        raise TooLargeError(f"{fault} {COMMAND_HINT}", field) from None
    workspace.record(_WORK_PER_BYTE * max(0, limits.size - size) + _WORK_PER_FILE * len(files))
    return files


def hands_of_text(workspace: Workspace, text: str) -> list[FileHands]:
    workspace.spend(_WORK_PER_BYTE * len(text))
    return _listed(
        workspace, [read_text(None, blocks_of(text), _Limits(workspace, 0, 1))], "history"
    )


def hands_of_objects(workspace: Workspace, objects: Sequence[Any]) -> list[FileHands]:
    report = FileReport(None, problem=None if objects else "The list holds no hand.")
    return _listed(workspace, [(report, find_objects(objects))], "hands")


def _listed(workspace: Workspace, files: Iterable[FileHands], field: str) -> list[FileHands]:
    """Find every hand before any is read, so that too many are refused at once."""
    listed: list[FileHands] = []
    room_left = MOST_HANDS
    for report, hands in files:
        found = list(islice(hands, room_left + 1))
        room_left -= len(found)
        if room_left < 0:
            raise TooLargeError(f"May hold {MOST_HANDS:,} hands at most. {COMMAND_HINT}", field)
        workspace.spend(_WORK_PER_HAND * len(found))
        listed.append((report, iter(found)))
    # One nameless file is the whole request, so its problem is the request's.
    if room_left == MOST_HANDS and [report.name for report, _ in listed] == [None]:
        raise UnknownFormatError(listed[0][0].problem or "", field)
    return listed


@contextmanager
def naming_the_command(field: str) -> Iterator[None]:
    try:
        yield
    except TooExpensiveError:
        detail = f"These hands would take more than about five seconds. {COMMAND_HINT}"
        raise TooExpensiveError(detail, field) from None
