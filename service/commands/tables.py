"""Tables for people, and JSON lines and CSV for programs. Users' text stays text in each."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from tabulate import tabulate

from service.web.text import printable

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_INNERMOST = re.compile(r"\[[^\[\]{}\"]*\]|\{[^\[\]{}]*\}")

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def json_line(value: object) -> str:
    return _to_json(value) + "\n"


def json_of_numbers(numbers: object) -> str:
    """Return JSON with a line for each row."""
    return (
        _INNERMOST.sub(lambda row: " ".join(row[0].split()), json.dumps(numbers, indent=1)) + "\n"
    )


def csv_row(cells: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(_inert(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet takes a leading apostrophe to mean text, and so runs no formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def table(heads: Sequence[str], rows: Sequence[Sequence[str]], left: Iterable[int] = (0,)) -> str:
    """Return nothing if there are no rows. The columns in `left` hold words, the rest numbers."""
    if not rows:
        return ""
    sides = ["left" if place in left else "right" for place in range(len(heads))]
    cells = [[printable(cell) for cell in row] for row in (heads, *rows)]
    return tabulate(cells, tablefmt="plain", colalign=sides, disable_numparse=True)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def figure(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:z,.2f}"


def words(code: str) -> str:
    return code.replace("_", " ")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def when(started_at: str | None) -> str:
    return (started_at or "-")[:16].replace("T", " ")
