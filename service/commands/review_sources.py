"""The files behind the paths that `oddsmith review` is given."""

import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BufferedReader, RawIOBase
from pathlib import Path
from typing import NamedTuple, cast

MOST_SWELLING = 200  # times an archive's own size. Hand histories shrink by about 10
_ALWAYS_ALLOWED_BYTES = 16 << 20
_STREAMED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack without a bound

READ_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class Source(NamedTuple):
    name: str
    size: int
    open: Callable[[], BufferedReader]


def list_files(paths: Sequence[Path]) -> list[Path]:
    """A folder stands for every file under it that is not hidden, by name."""
    files = []
    for path in paths:
        inside = (
            each
            for each in path.rglob("*")
            if each.is_file() and not _is_hidden(each.relative_to(path))
        )
        files += sorted(inside) if path.is_dir() else [path]
    return files


def sources_in(path: Path) -> Iterator[Source]:
    """The file itself, or each member of an archive. Raises one of `READ_ERRORS`."""
    if not (path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))):
        yield Source(str(path), path.stat().st_size, lambda: path.open("rb"))
        return
    with zipfile.ZipFile(path) as archive:
        members = [
            each
            for each in archive.infolist()
            if not (each.is_dir() or _is_hidden(Path(each.filename)))
        ]
        # zipfile never gives more than a member's stated size.
        swollen = sum(member.file_size for member in members)
        if swollen > max(_ALWAYS_ALLOWED_BYTES, MOST_SWELLING * path.stat().st_size):
            raise ValueError(
                f"it would swell to {swollen:,} bytes, over {MOST_SWELLING} times its size"
            )
        if any(member.compress_type not in _STREAMED_METHODS for member in members):
            raise ValueError("it is not packed with zip's usual method, deflate")
        for member in sorted(members, key=lambda member: member.filename):
            yield Source(
                f"{path}/{member.filename}",
                member.file_size,
                partial(_open_member, archive, member),
            )


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> BufferedReader:
    return BufferedReader(cast(RawIOBase, archive.open(member)))


def unpacked_size(path: Path) -> int:
    try:
        return sum(source.size for source in sources_in(path))
    except READ_ERRORS:
        return 0  # it is reported when its turn comes


def _is_hidden(path: Path) -> bool:
    return any(part == "__MACOSX" or (part.startswith(".") and part != "..") for part in path.parts)
