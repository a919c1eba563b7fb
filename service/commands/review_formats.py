"""How `oddsmith review` prints: a table for people, and JSON lines or CSV for programs."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from service.queries.review import HandReview
from service.queries.review_summary import own_result
from service.web.text import printable

CSV_COLUMNS = (
    "file", "line", "id", "room", "played_at", "game", "currency", "big_blind", "board", "pot",
    "rake", "player", "cards", "put_in", "won", "net", "ev_net", "all_in", "calls", "debt", "loss",
    "hit", "repaid",
)  # fmt: skip
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class CostlyCall(NamedTuple):
    loss_bb: float  # so that stakes and currencies compare
    cells: tuple[str, ...]


def json_line(hand: HandReview, file: str) -> str:
    return _to_json({"file": file, **hand}) + "\n"


def csv_line(hand: HandReview, file: str) -> str:
    """The figures from `player` on are those of the player under review."""
    own = own_result(hand)
    row: dict[str, Any] = {**hand, **(own or {}), **(hand["draw"] or {}), "file": file}
    row["board"], row["cards"] = " ".join(hand["board"]), " ".join(row.get("cards") or ())
    row["all_in"], row["calls"] = hand["all_in"] and hand["all_in"]["street"], len(hand["calls"])
    return csv_row(row.get(column) for column in CSV_COLUMNS)


def csv_row(cells: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(_inert(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet takes a leading apostrophe to mean text, and so runs no formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def costly_calls(hand: HandReview) -> list[CostlyCall]:
    own = own_result(hand) if hand["draw"] else None
    return [
        CostlyCall(
            loss / hand["big_blind"],
            (
                hand["id"],
                " ".join(own["cards"] or ()),
                " ".join(hand["board"][: 3 if call["street"] == "flop" else 4]),
                _words(call["verdict"]),
                str(call["outs"]),
                *(
                    f"{amount:,.2f}"
                    for amount in (call["to_call"], call["pot"], call["debt"], loss)
                ),
                f"{loss / hand['big_blind']:,.1f}",
            ),
        )
        for call in hand["calls"]
        if own and (loss := call["loss"] or 0) > 0
    ]


def report(
    read: int, summary: Sequence[dict[str, Any]], calls: Sequence[CostlyCall], skipped: Counter[str]
) -> str:
    parts = [f"{read:,} hand{'s' * (read != 1)} reviewed, {skipped.total():,} skipped."]
    if summary:
        names = ("hands", "net", "ev_net", "net_bb", "ev_net_bb", "all_ins")
        heads = ("Results", "Hands", "Won", "All-in EV", "Won (bb)", "EV (bb)", "All-ins")
        parts.append(_table(heads, [(row["currency"], *_figures(row, names)) for row in summary]))
        names = ("hands", "hits", "debt", "loss", "repaid", "balance")
        rows = [(row["currency"], *_figures(row["draws"], names)) for row in summary]
        parts.append(_table(("Draws", *map(str.capitalize, names)), rows))
    if calls:
        columns = (
            "Costliest calls",
            "Cards",
            "Board",
            "Verdict",
            "Outs",
            "Call",
            "Pot",
            "Debt",
            "Loss",
            "(bb)",
        )
        parts.append(_table(columns, [call.cells for call in calls], left=4))
    if skipped:
        parts.append(
            _table(
                ("Skipped", "Hands"),
                [(_words(code), f"{count:,}") for code, count in skipped.most_common()],
            )
        )
    return "\n\n".join(parts) + "\n"


def _words(code: str) -> str:
    return code.replace("_", " ")


def _figures(row: dict[str, Any], names: Sequence[str]) -> list[str]:
    return [
        f"{row[name]:,}" if isinstance(row[name], int) else f"{row[name]:z,.2f}" for name in names
    ]


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """The first `left` columns hold words, and the rest numbers."""
    cells = [heads, *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if place < left else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in cells
    )
