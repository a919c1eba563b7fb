"""`oddsmith review`: review files, folders and zip archives of hand histories, with no server."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from service.api.plain import to_plain
from service.commands.chart_file import write_chart
from service.commands.cores import run_in_order
from service.commands.mistakes_output import tables_of_mistakes
from service.commands.review_output import (
    CSV_COLUMNS,
    hand_as_csv,
    hand_as_json,
    tables_of_results,
)
from service.commands.tables import csv_row, paragraphs
from service.commands.terminal import reading_hands, say
from service.review.reading.options import ReviewOptions
from service.review.records.hand import ReviewedHand
from service.review.reviewing import Review
from service.web.winnings import draw_winnings
from service.workspace.work import LocalWorkspace

_WRITERS: dict[str, Callable[[ReviewedHand], str]] = {
    "table": lambda _: "",
    "jsonl": hand_as_json,
    "csv": hand_as_csv,
}


def print_review(
    paths: Sequence[Path], options: ReviewOptions, output_format: str, chart: Path | None, jobs: int
) -> bool:
    """Return whether any hand was reviewed."""
    review = Review(LocalWorkspace(), options, _WRITERS[output_format], keeps_winnings=bool(chart))
    run = partial(run_in_order, jobs)
    with reading_hands(paths, output_format) as reading:
        if output_format == "csv":
            sys.stdout.write(csv_row(CSV_COLUMNS))
        hands = review.hands(reading.files(), run, reading.scratch)
        sys.stdout.writelines(map(str, reading.sound(hands)))
    findings = review.findings
    if output_format == "table":
        summary = list(map(to_plain, review.summary()))
        mistakes = tables_of_mistakes(findings) if options.has_decisions else ()
        parts = *mistakes, *tables_of_results(summary), reading.table_of_skips()
        sys.stdout.write(paragraphs(reading.first_line("reviewed"), *parts))
    if (
        advice := findings.missing_player(options.whose)
        if reading.hands
        else "No hand was reviewed."
    ):
        say(advice)
    if chart and findings.totals:
        write_chart(chart, draw_winnings(*findings.winnings.running_totals(), options.whose.player))
    return bool(reading.hands)
