"""Write a chart without harming any other file."""

import os
import re
from pathlib import Path

_SVG_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<svg\b")


def fault_in_chart_path(path: Path) -> str | None:
    """`--chart *.txt` would otherwise take a history for the chart's file."""
    if path.is_dir() or not path.parent.is_dir():
        return "must be a file in a folder that exists"
    if not os.access(path.resolve().parent, os.W_OK):
        return "is in a folder that cannot be written to"
    if path.exists() and not (path.is_file() and _is_empty_or_svg(path)):
        return "exists, and is not an SVG. Name a new file, such as winnings.svg"
    return None


def _is_empty_or_svg(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(4096)
    return not start or bool(_SVG_START.match(start))


def write_chart(path: Path, svg: str) -> None:
    """The file appears whole, or not at all."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_text(svg, "utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
