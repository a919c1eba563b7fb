"""`oddsmith leaks`: what a player does too often or too seldom, with no server."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from service.api.plain import to_plain
from service.commands.tables import csv_row, json_line, paragraphs, plural, table, when, words
from service.commands.terminal import reading_hands, say
from service.review.leaks.finding import report_leaks
from service.review.reading.filters import Filters
from service.review.reading.options import ReviewOptions, Solving, Whose
from service.review.records.leak import ANSWERS, Leak, LeakReport
from service.review.reviewing import Review

# Programs may count on these places, so a new column goes at the end.
_CSV_COLUMNS = (
    "street", "spot", "position", "action", "rate", "expected", "chances", "std_error",
    "description", "hands", "cost_bb_per_100", "cost_std_error",
)  # fmt: skip
_EXAMPLE_HEADS = "Hand", "Cards", "Board", "Did", "Reference", "Played", "File", "Instead", "After"


def print_leaks(
    paths: Sequence[Path],
    whose: Whose,
    solve: Solving,
    filters: Filters,
    output_format: str,
    jobs: int,
) -> bool:
    """Return whether any hand was read."""
    with reading_hands(paths, output_format, filters, jobs) as terminal:
        options = ReviewOptions(whose, solve=solve, with_results=False, with_leaks=True)
        review = Review(terminal.reading, options)
        sys.stdout.writelines(terminal.sound(review.lines()))
    report = report_leaks(review.kept.leaks)
    if output_format == "table":
        parts = *tables_of_leaks(report), _table_of_spots(report), terminal.table_of_skips()
        sys.stdout.write(paragraphs(terminal.first_line("read"), *parts))
    else:
        rows = list(map(to_plain, report.leaks))
        if output_format == "csv":
            cells = ([row[column] for column in _CSV_COLUMNS] for row in rows)
            sys.stdout.writelines(map(csv_row, (_CSV_COLUMNS, *cells)))
        else:
            sys.stdout.writelines(map(json_line, rows))
        say(report.note)
    return terminal.finish("read", review.kept.missing_player(whose))


def largest_leaks(report: LeakReport, most: int) -> Iterator[str]:
    if report.leaks:
        lines = [
            f"{place}. {_sentences(leak)}" for place, leak in enumerate(report.leaks[:most], 1)
        ]
        lead = f"{plural(len(report.leaks), 'leak')} in {plural(report.decisions, 'decision')}."
        first = "The dearest" if report.leaks[0].cost_bb_per_100 else "The largest"
        yield "\n".join([f"{lead} `oddsmith leaks` has examples. {first}:", *lines])
    yield report.note


def _sentences(leak: Leak) -> str:
    if leak.cost_bb_per_100 is None:
        return leak.description
    return (
        f"{leak.description} That costs {leak.cost_bb_per_100:.2f} big blinds a hundred hands, "
        f"give or take {leak.cost_std_error:.2f}."
    )


def tables_of_leaks(report: LeakReport) -> Iterator[str]:
    left_out = ", ".join(f"{each.hands:,} for {words(each.reason)}" for each in report.left_out)
    compared = f"{plural(report.decisions, 'decision')} compared with the reference."
    yield f"{compared} Hands left out: {left_out}." if left_out else compared
    yield report.note
    for place, leak in enumerate(report.leaks, 1):
        lines = [f"{place}. {_sentences(leak)} ({plural(leak.chances, 'chance')})"]
        lines += [f"Most of all with {leak.hands}"] * bool(leak.hands)
        yield "\n".join([*lines, _table_of_examples(leak)]).strip()


def _table_of_examples(leak: Leak) -> str:
    rows = [
        (
            each.id,
            "".join(each.cards),
            "".join(each.board) or "-",
            each.action,
            f"{each.expected:.0%}",
            when(each.started_at),
            PurePath(each.file or "").name,
            each.instead,
            each.line or "-",
        )
        for each in leak.examples
    ]
    return table(_EXAMPLE_HEADS, rows, (0, 1, 2, 3, 5, 6, 7, 8))


def _table_of_spots(report: LeakReport) -> str:
    rows = [
        (
            spot.street,
            f"{words(spot.spot)} {spot.position or ''}",
            f"{spot.chances:,}",
            *(f"{spot.rates[name]:.0%} ({spot.expected[name]:.0%})" for name in ANSWERS),
        )
        for spot in report.spots
    ]
    heads = "Street", "Spot", "Chances", "Fold (ref.)", "Call or check", "Raise or bet"
    return table(heads, rows, (0, 1))
