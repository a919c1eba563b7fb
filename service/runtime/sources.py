"""Name a version of the code by its sources, so that nobody has to remember to raise a number."""

import re
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^ *from service((?:\.\w+)*) import (\([^)]*\)|.*)", re.MULTILINE)


def digest_of_package() -> str:
    """Return a hash of all the code and fitted numbers, any of which may shape a result."""
    return _digest([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.json")])


@cache
def digest_of_module(module: str) -> str:
    """Return a hash of a module, all that it imports at any depth, and the data beside them."""
    files: set[Path] = set()
    waiting = {_PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")}
    while waiting:
        files |= waiting
        waiting = {needed for file in waiting for needed in _needs_of(file)} - files
    return _digest(files)


@cache
def _needs_of(file: Path) -> list[Path]:
    if file.suffix != ".py":
        return []
    needs = list(file.parent.glob("*.json"))
    for path, names in _IMPORT.findall(file.read_text("utf-8")):
        source = _PACKAGE.joinpath(*path.split("."))
        if source.is_dir():
            needs += [source / f"{name}.py" for name in re.findall(r"\w+", names)]
        else:
            needs.append(source.with_suffix(".py"))
    return [needed for needed in needs if needed.is_file()]


def _digest(files: Iterable[Path]) -> str:
    return sha256(b"".join(map(_digest_of_file, sorted(files, key=str)))).hexdigest()[:16]


@cache
def _digest_of_file(file: Path) -> bytes:
    return sha256(file.read_bytes()).digest()
