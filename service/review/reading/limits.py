"""The hands of one request, within its limits and its work budget."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any, NamedTuple

from service.histories.files import (
    FileHands,
    FileReport,
    Meter,
    Source,
    blocks_of,
    open_files,
    read_text,
)
from service.histories.room import Found
from service.histories.rooms.ohh import find_objects
from service.poker.core.errors import InputError, TooExpensiveError
from service.review.reading.passes import Progress
from service.workspace.work import LocalWorkspace, Workspace

MOST_BYTES, MOST_HANDS, MOST_FILES = 8 << 20, 5000, 5000
COMMAND_HINT = (
    "For more, use the command `oddsmith review`, `leaks` or `stats`, which has no limit."
)
STREAM_HINT = (
    "Send `Accept: application/x-ndjson` to stream many more hands, or `Prefer: respond-async` to "
    f"run a job. {COMMAND_HINT}"
)
STREAMED_JSON_HINT = "To stream more, send the hands as a file or a form, and not inside JSON."
_STREAMED_BYTES_PER_HAND = 4096
_ENTRIES_PER_FILE = 3  # in an archive: the file, its folder, and what macOS adds
_WORK_PER_BYTE, _WORK_PER_FILE, _WORK_PER_HAND = 30, 100_000, 200_000
_USUAL_LINE, _WORK_PER_LINE = 25, 600  # in characters, and for each line that shorter ones add


class UnknownFormatError(InputError):
    code = "unknown_format"


class TooLargeError(InputError):
    code = "too_large"


class SentFile(NamedTuple):
    name: str | None
    size: int
    open: Callable[[], IO[bytes]]


class Most(NamedTuple):
    bytes: int
    files: int


def stream_limits(most_hands: int) -> Most:
    most_bytes = max(MOST_BYTES, most_hands * _STREAMED_BYTES_PER_HAND)
    return Most(most_bytes, max(MOST_FILES, most_hands // 5))


class _PastLimitError(Exception):
    """Not an `InputError`, which would pass for a fault in one file."""


_PLAIN = Most(MOST_BYTES, MOST_FILES)


class _Limits(Meter):
    def __init__(self, workspace: Workspace, size: int, files: int, most: Most = _PLAIN) -> None:
        self._workspace, self._most = workspace, most
        self.size, self.files = 0, 0
        self.unpacks(size, 0, files + 1)

    def has_read(self, text: str) -> None:
        self._workspace.spend(_WORK_PER_LINE * max(0, text.count("\n") - len(text) // _USUAL_LINE))

    def lists(self, entries: int) -> None:
        if entries > _ENTRIES_PER_FILE * self._most.files:
            self.unpacks(0, 0, entries)

    def unpacks(self, size: int, packed_size: int, members: int) -> None:
        self.size += size - packed_size
        self.files += members - 1
        most_bytes, most_files = self._most
        if self.size > most_bytes:
            size_text = f"{most_bytes:,} bytes ({most_bytes >> 20} MiB)"
            raise _PastLimitError(f"May hold {size_text} at most, unpacked.")
        if self.files > most_files:
            raise _PastLimitError(f"May hold {most_files:,} files at most.")


class _StreamLimits(_Limits):
    def __init__(self, sent: Sequence[SentFile], most_hands: int, progress: Progress) -> None:
        size = sum(each.size for each in sent)
        super().__init__(LocalWorkspace(), size, len(sent), stream_limits(most_hands))
        self._progress = progress

    def has_read(self, text: str) -> None:
        self._progress.checkpoint()


def hands_of_stream(
    sent: Sequence[SentFile], field: str, most_hands: int, progress: Progress
) -> Iterator[FileHands]:
    """Yield the files one at a time, so that their hands are never all in memory."""
    found, reports = 0, []

    def counted(hands: Iterator[Found]) -> Iterator[Found]:
        nonlocal found
        for hand in hands:
            _check_streamed_count(found := found + 1, most_hands, field)
            yield hand

    sources = [Source(each.name, each.open) for each in sent]
    try:
        for report, hands in open_files(sources, _StreamLimits(sent, most_hands, progress)):
            reports.append(report)
            yield report, counted(hands)
    except _PastLimitError as fault:
        raise TooLargeError(f"{fault} {COMMAND_HINT}", field) from None
    if not found:
        _check_bare_file(reports, field)


def hands_of_files(workspace: Workspace, sent: Sequence[SentFile], field: str) -> list[FileHands]:
    sources = [Source(each.name, each.open) for each in sent]
    size = sum(each.size for each in sent)
    workspace.spend(_WORK_PER_BYTE * size + _WORK_PER_FILE * len(sent))
    try:
        limits = _Limits(workspace, size, len(sent))
        files = _listed(workspace, open_files(sources, limits), field)
    except _PastLimitError as fault:
        raise TooLargeError(f"{fault} {STREAM_HINT}", field) from None
    workspace.record(_WORK_PER_BYTE * max(0, limits.size - size) + _WORK_PER_FILE * len(files))
    return files


def hands_of_text(workspace: Workspace, text: str) -> list[FileHands]:
    workspace.spend(_WORK_PER_BYTE * len(text))
    return _listed(
        workspace, [read_text(None, blocks_of(text), _Limits(workspace, 0, 1))], "history"
    )


def hands_of_objects(workspace: Workspace, objects: Sequence[Any]) -> list[FileHands]:
    return _listed(workspace, [_as_file(objects)], "hands")


def hands_of_streamed_objects(objects: Sequence[Any], most_hands: int) -> list[FileHands]:
    _check_streamed_count(len(objects), most_hands, "hands")
    return [_as_file(objects)]


def _as_file(objects: Sequence[Any]) -> FileHands:
    if not objects:
        raise UnknownFormatError("The list holds no hand.", "hands")
    return FileReport(None), find_objects(objects)


def _check_streamed_count(hands: int, most_hands: int, field: str) -> None:
    if hands > most_hands:
        raise TooLargeError(f"May hold {most_hands:,} hands at most. {COMMAND_HINT}", field)


def _listed(workspace: Workspace, files: Iterable[FileHands], field: str) -> list[FileHands]:
    """Find every hand before any is read, so that too many are refused at once."""
    listed: list[FileHands] = []
    room_left = MOST_HANDS
    for report, hands in files:
        found = list(islice(hands, room_left + 1))
        room_left -= len(found)
        if room_left < 0:
            raise TooLargeError(f"May hold {MOST_HANDS:,} hands at most. {STREAM_HINT}", field)
        workspace.spend(_WORK_PER_HAND * len(found))
        listed.append((report, iter(found)))
    if room_left == MOST_HANDS:
        _check_bare_file([report for report, _ in listed], field)
    return listed


def _check_bare_file(reports: Sequence[FileReport], field: str) -> None:
    """One nameless file with no hand is the whole request, so its problem is the request's."""
    if [report.name for report in reports] == [None]:
        raise UnknownFormatError(reports[0].problem or "", field)


@contextmanager
def naming_other_ways(field: str) -> Iterator[None]:
    try:
        yield
    except TooExpensiveError:
        detail = f"These hands would take more than about five seconds. {STREAM_HINT}"
        raise TooExpensiveError(detail, field) from None
