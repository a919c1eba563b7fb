"""`oddsmith stats`: each player's habits and results, with no server."""

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from service.api.plain import to_plain
from service.commands.tables import csv_row, figure, json_line, paragraphs, table, words
from service.commands.terminal import reading_hands
from service.review.reading.filters import Filters
from service.review.reports.counts import COUNTS
from service.review.reports.statistics import Counting, Listing

_RESULTS = "name", "room", "hands", "net_bb", "bb_per_100", "ev_bb_per_100", "std_error"
# Programs may count on the places of columns, so later counts go at the end.
_RATES, _LATER = (*COUNTS[: COUNTS.index("steal")], "aggression"), COUNTS[COUNTS.index("steal") :]
_WHERE = "kind", "game", "limit", "site"
_PARTS = "times", "chances", "rate"
_HEADS = (
    "Player", "Room", "Hands", "bb/100", "+/-", "EV bb/100",
    "VPIP", "PFR", "3-bet", "F3B", "C-bet", "FCB", "WTSD", "WSD", "Agg",
)  # fmt: skip
_LATER_HEADS = (
    "Player", "Room", "No showdown (bb)", "Steal", "FSteal", "Limp", "Cold call", "Squeeze",
    "4-bet", "Turn c-bet", "Check-raise",
)  # fmt: skip
_KEY = (
    "+/- is one standard error. Rates are in per cent. F3B, FCB and FSteal: folds to a 3-bet, a\n"
    "c-bet and a steal. WTSD and WSD: went to, and won at, showdown. Agg: bets and raises after\n"
    "the flop."
)


def print_statistics(
    paths: Sequence[Path], listing: Listing, filters: Filters, output_format: str, jobs: int
) -> bool:
    """Return whether any hand was counted. The pools come first, and have no name."""
    with reading_hands(paths, output_format, filters, jobs) as terminal:
        counting = Counting(terminal.reading)
        deque(terminal.sound(counting.lines()), maxlen=0)
    statistics = counting.kept
    pools, players, players_count = statistics.report(listing)
    rows = [to_plain(each) for each in (*pools, *players)]
    if output_format == "jsonl":
        sys.stdout.writelines(map(json_line, rows))
    elif output_format == "csv":
        rates, later = (
            [f"{r}_{part}" for r in each for part in _PARTS] for each in (_RATES, _LATER)
        )
        sys.stdout.write(csv_row((*_RESULTS, *rates, *_WHERE, *later, "non_showdown_bb")))
        sys.stdout.writelines(map(_as_csv, rows))
    else:
        cut = f"{len(players):,} of {players_count:,} players are listed: see --most-players."
        parts = *_tables(rows), _KEY * bool(rows), cut * (len(players) < players_count)
        sys.stdout.write(
            paragraphs(terminal.first_line("counted"), *parts, terminal.table_of_skips())
        )
    return terminal.finish("counted", statistics.missing_names(listing))


def _tables(rows: list[dict[str, Any]]) -> Iterator[str]:
    """Yield the tables of each format, under its name."""
    formats: dict[str, list[dict[str, Any]]] = {}
    for row in rows:
        name = ", ".join(words(row[field]) for field in ("kind", "game", "limit") if row[field])
        formats.setdefault(name.capitalize(), []).append(row)
    for name, own in formats.items():
        results = "hands", "bb_per_100", "std_error", "ev_bb_per_100"
        yield f"{name}:\n{table(_HEADS, [_cells(row, results, _RATES) for row in own], (0, 1))}"
        yield table(_LATER_HEADS, [_cells(row, ["non_showdown_bb"], _LATER) for row in own], (0, 1))


def _as_csv(row: dict[str, Any]) -> str:
    results, where = ([row[name] for name in each] for each in (_RESULTS, _WHERE))
    rates, later = ([row[r][part] for r in each for part in _PARTS] for each in (_RATES, _LATER))
    return csv_row((*results, *rates, *where, *later, row["non_showdown_bb"]))


def _cells(row: dict[str, Any], results: Sequence[str], rates: Sequence[str]) -> list[str]:
    return [
        "(everyone)" if row["name"] is None else row["name"],
        row["site"] or row["room"] or "",
        *("-" if row[name] is None else figure(row[name]) for name in results),
        *("-" if row[name]["rate"] is None else f"{100 * row[name]['rate']:.0f}" for name in rates),
    ]
