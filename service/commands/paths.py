"""The files behind the paths that a command is given. None is passed over without a word."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from service.histories.files import Source, is_clutter


def list_sources(paths: Sequence[Path]) -> list[Source]:
    """A folder stands for every file under it, by name, but hidden files. Links are followed."""
    visited: set[str] = set()
    sources: list[Source] = []
    for path in paths:
        is_folder = os.path.isdir(path)  # noqa: PTH112, since Path's raises where access is denied
        sources += _under(path, visited) if is_folder else [Source(str(path), partial(_open, path))]
    return sources


def size_of(source: Source) -> int:
    with suppress(OSError):  # it is reported when its turn comes
        return Path(source.name or "").stat().st_size
    return 0


def _under(folder: Path, visited: set[str]) -> Iterator[Source]:
    if (real := os.path.realpath(folder)) in visited:
        return
    visited.add(real)
    try:
        inside = sorted(
            each for each in folder.iterdir() if not is_clutter(PurePosixPath(each.name))
        )
        folders = {each for each in inside if each.is_dir()}
    except OSError as error:
        yield Source(str(folder), partial(_fail, error))
        return
    for path in inside:
        if path in folders:
            yield from _under(path, visited)
        elif not path.name.startswith("."):
            yield Source(str(path), partial(_open_plain, path))


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_plain(path: Path) -> IO[bytes]:
    if path.exists() and not path.is_file():  # a pipe that nobody named would wait for ever
        raise OSError(0, "not a plain file")
    return path.open("rb")


def _fail(error: OSError) -> IO[bytes]:
    raise error
