"""`oddsmith stats`: each player's habits and results, with no server."""

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from service.api.plain import to_plain
from service.commands.cores import run_in_order
from service.commands.tables import csv_row, figure, json_line, paragraphs, table, words
from service.commands.terminal import reading_hands, say
from service.review.reports.counts import COUNTS
from service.review.reports.statistics import Statistics
from service.workspace.work import LocalWorkspace

_RESULTS = "name", "room", "hands", "net_bb", "bb_per_100", "ev_bb_per_100", "std_error"
_RATES = *COUNTS, "aggression"
_WHERE = "kind", "game", "limit", "site"
_PARTS = "times", "chances", "rate"
_HEADS = (
    "Player", "Room", "Hands", "bb/100", "+/-", "EV bb/100",
    "VPIP", "PFR", "3-bet", "F3B", "C-bet", "FCB", "WTSD", "WSD", "Agg",
)  # fmt: skip
_KEY = (
    "+/- is one standard error. Rates are in per cent. F3B and FCB: folds to a 3-bet and to a\n"
    "c-bet. WTSD and WSD: went to, and won at, showdown. Agg: bets and raises after the flop."
)


def print_statistics(
    paths: Sequence[Path], most_players: int, output_format: str, jobs: int
) -> bool:
    """Return whether any hand was counted. The pools come first, and have no name."""
    statistics = Statistics()
    with reading_hands(paths, output_format) as reading:
        run = partial(run_in_order, jobs)
        hands = statistics.count(LocalWorkspace(), reading.files(), run, reading.scratch)
        deque(reading.sound(hands), maxlen=0)
    pools, players = statistics.report(most_players)
    rows = [to_plain(each) for each in (*pools, *players)]
    if output_format == "jsonl":
        sys.stdout.writelines(map(json_line, rows))
    elif output_format == "csv":
        rates = (f"{rate}_{part}" for rate in _RATES for part in _PARTS)
        sys.stdout.write(csv_row((*_RESULTS, *rates, *_WHERE)))
        sys.stdout.writelines(map(_as_csv, rows))
    else:
        parts = *_tables(rows), _KEY * bool(rows), reading.table_of_skips()
        sys.stdout.write(paragraphs(reading.first_line("counted"), *parts))
    if not pools:
        say("No hand was counted.")
    return bool(pools)


def _tables(rows: list[dict[str, Any]]) -> Iterator[str]:
    """Yield a table for each format, under its name."""
    formats: dict[str, list[list[str]]] = {}
    for row in rows:
        name = ", ".join(words(row[field]) for field in ("kind", "game", "limit") if row[field])
        formats.setdefault(name.capitalize(), []).append(_as_cells(row))
    for name, cells in formats.items():
        yield f"{name}:\n{table(_HEADS, cells, left=(0, 1))}"


def _as_csv(row: dict[str, Any]) -> str:
    rates = (row[rate][part] for rate in _RATES for part in _PARTS)
    return csv_row((*(row[name] for name in _RESULTS), *rates, *(row[name] for name in _WHERE)))


def _as_cells(row: dict[str, Any]) -> list[str]:
    results = (row[name] for name in ("hands", "bb_per_100", "std_error", "ev_bb_per_100"))
    rates = (row[name]["rate"] for name in _RATES)
    return [
        "(everyone)" if row["name"] is None else row["name"],
        row["site"] or row["room"] or "",
        *("-" if value is None else figure(value) for value in results),
        *("-" if rate is None else f"{100 * rate:.0f}" for rate in rates),
    ]
