"""From files and zip archives to hands. Each file is decoded alone, and has a report of its own."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from itertools import chain
from pathlib import PurePosixPath
from typing import IO, NamedTuple, cast

from service.histories.other_files import SPREADSHEET, describe_other_file, is_another_rooms
from service.histories.room import Found
from service.histories.splitting import find_hands
from service.poker.core.errors import InputError

MOST_SWELLING = 200  # times an archive's own size. Hand histories shrink by about 10
_ALWAYS_ALLOWED_BYTES = 16 << 20
_STREAMED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack without a bound
_LONGEST_NAME = 200  # a sent file's name is repeated for each of its hands
_OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype"}
_BLOCK = 1 << 16  # characters: small enough that no search through one holds up other threads
_READ_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)
_ZIP_STARTS, _ZIP_ENTRY = (b"PK\x03\x04", b"PK\x05\x06"), b"PK\x01\x02"
_CLUTTER = {"__MACOSX", ".DS_Store", ".git"}

# What mail programs make of spaces and dashes, and how one of partypoker's clients ends a line.
_PLAIN_FORMS = {"\xa0": " ", " \u2013 ": " - ", " \u2014 ": " - ", "\n\x00": "\n"}
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_AS_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("windows-1252", "replace") for byte in range(128, 256)
}


class Source(NamedTuple):
    name: str | None
    open: Callable[[], IO[bytes]]


@dataclass(slots=True, eq=False)
class FileReport:
    name: str | None
    hands: int = 0
    skipped: int = 0
    problem: str | None = None

    def account(self) -> dict[str, object]:
        """Return the fields. A file whose every hand was skipped has that for its problem."""
        all_skipped = "Every hand in it was skipped. See each one's cause."
        return asdict(self) | {"problem": self.problem or (None if self.hands else all_skipped)}


class Meter:
    """Hears how much is read. The command shows progress with it, and a request keeps to limits."""

    def lists(self, entries: int) -> None:
        """An archive's directory is about to be loaded. Folders and clutter have entries too."""

    def unpacks(self, size: int, packed_size: int, members: int) -> None:
        """An archive is about to be read."""

    def has_read(self, text: str) -> None:
        """So much more was read."""


FileHands = tuple[FileReport, Iterator[Found]]


def open_files(sources: Iterable[Source], meter: Meter) -> Iterator[FileHands]:
    """Yield each file, or member of an archive. Read its hands before asking for the next."""
    for source in sources:
        try:
            with source.open() as opened:
                file = io.BufferedReader(cast(io.RawIOBase, opened))
                if file.peek(4).startswith(_ZIP_STARTS):
                    yield from _open_members(source.name, file, meter)
                else:
                    yield read_text(source.name, decode(file), meter)
        except _READ_ERRORS as error:
            yield FileReport(source.name, problem=_not_read(error)), iter(())


def decode(file: "io.BufferedReader[io.RawIOBase]") -> Iterator[str]:
    """Yield a file's text in blocks, with plain line ends.

    Without a byte order mark it is UTF-8, and any byte that cannot be is Windows-1252. So one
    stray byte changes no other character.
    """
    encoding = json.detect_encoding(file.peek(4)[:4])
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    with io.TextIOWrapper(file, encoding, errors) as reader:
        while text := reader.read(_BLOCK) + reader.readline(_BLOCK // 32):
            yield _mend(text)


def _mend(text: str) -> str:
    is_clean = text.isascii() or not _STRAY_BYTE.search(text)
    return text if is_clean else text.translate(_AS_WINDOWS_1252)


def short_name(name: str) -> str:
    """Cut the middle out of a name that is too long, since both of its ends tell files apart."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"


def blocks_of(text: str) -> Iterator[str]:
    """The same for text that is decoded already."""
    reader = io.StringIO(text, newline=None)
    while block := reader.read(_BLOCK) + reader.readline(_BLOCK // 32):
        yield block


def read_text(name: str | None, blocks: Iterator[str], meter: Meter) -> FileHands:
    report = FileReport(name)

    def plain_blocks() -> Iterator[str]:
        """A fault ends the file early."""
        try:
            for block in blocks:
                meter.has_read(block)
                for odd, plain in _PLAIN_FORMS.items():
                    block = block.replace(odd, plain)
                yield block
        except InputError:  # the request's own
            raise
        except _READ_ERRORS as error:
            report.problem = _not_read(error)

    def hands() -> Iterator[Found]:
        text = plain_blocks()
        first, has_hands = next(text, ""), False
        is_foreign = is_another_rooms(first)
        for found in find_hands(chain([first], text), name):
            if found.room or not is_foreign:
                has_hands = True
                yield found
        if not (has_hands or report.problem):
            report.problem = describe_other_file(first)

    return report, hands()


def is_clutter(path: PurePosixPath) -> bool:
    """Whether macOS or git left it there. Other dot folders, such as `.wine`, may hold hands."""
    return path.name.startswith("._") or not _CLUTTER.isdisjoint(path.parts)


def _count_entries(archive: IO[bytes]) -> int:
    """The count that an archive states may be false, and zipfile loads every entry regardless."""
    return sum(block.count(_ZIP_ENTRY) for block in iter(partial(archive.read, _BLOCK), b""))


def _open_members(
    name: str | None, file: "io.BufferedReader[io.RawIOBase]", meter: Meter
) -> Iterator[FileHands]:
    meter.lists(_count_entries(file))
    with zipfile.ZipFile(file) as archive:
        if _OFFICE_MEMBERS.intersection(archive.namelist()):
            yield FileReport(name, problem=SPREADSHEET), iter(())
            return
        members = [
            each
            for each in sorted(archive.infolist(), key=lambda member: member.filename)
            if not (each.filename.endswith("/") or is_clutter(PurePosixPath(each.filename)))
        ]
        # zipfile never gives more than a member's stated size.
        size = sum(member.file_size for member in members)
        packed_size = file.seek(0, io.SEEK_END)
        meter.unpacks(size, packed_size, len(members))
        if size > max(_ALWAYS_ALLOWED_BYTES, MOST_SWELLING * packed_size):
            raise ValueError(
                f"it would swell to {size:,} bytes, over {MOST_SWELLING} times its size"
            )
        if not members:
            raise ValueError("the archive is empty")
        for member in members:
            path = f"{name}/" * bool(name) + short_name(member.filename)
            yield read_text(path, _decode_member(archive, member), meter)


def _decode_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[str]:
    if member.flag_bits & 1:
        raise ValueError("it has a password")
    if member.compress_type not in _STREAMED_METHODS:
        raise ValueError("it is not packed with zip's usual method, deflate")
    # Its checksum comes last, and no hand may be believed before that has been seen.
    with archive.open(member) as trial:
        while trial.read(_BLOCK):
            pass
    yield from decode(io.BufferedReader(cast(io.RawIOBase, archive.open(member))))


def _not_read(error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "It could not be read: a name in the archive is damaged. Unpack it."
    if isinstance(error, OSError) and error.strerror:
        return (
            f"It could not be read: {error.strerror.lower()}. Check the path and who may read it."
        )
    return f"It could not be read: {str(error).rstrip('.')}. Unpack it, or export it again."
