"""`oddsmith review`: review files, folders and zip archives of hand histories, with no server."""

import sys
from collections.abc import Sequence
from pathlib import Path

from service.api.plain import to_plain
from service.commands.chart_file import write_chart
from service.commands.leaks import largest_leaks
from service.commands.mistakes_output import tables_of_mistakes
from service.commands.plays_output import tables_of_plays
from service.commands.review_output import (
    CSV_COLUMNS,
    hand_as_csv,
    hand_as_json,
    tables_of_results,
)
from service.commands.tables import csv_row, paragraphs
from service.commands.terminal import reading_hands
from service.review.leaks.finding import report_leaks
from service.review.reading.filters import Filters
from service.review.reading.options import ReviewOptions
from service.review.reviewing import Review
from service.web.winnings import draw_winnings

_WRITERS = {"jsonl": hand_as_json, "csv": hand_as_csv}
_LEAKS_SHOWN = 3


def print_review(
    paths: Sequence[Path],
    options: ReviewOptions,
    filters: Filters,
    output_format: str,
    chart: Path | None,
    jobs: int,
) -> bool:
    """Return whether any hand was reviewed."""
    with reading_hands(paths, output_format, filters, jobs) as terminal:
        review = Review(terminal.reading, options, _WRITERS.get(output_format))
        if output_format == "csv":
            sys.stdout.write(csv_row(CSV_COLUMNS))
        sys.stdout.writelines(terminal.sound(review.lines()))
    findings = review.kept
    if output_format == "table":
        has_leaks = options.with_leaks and findings.reviewed
        parts = (
            *(largest_leaks(report_leaks(findings.leaks), _LEAKS_SHOWN) if has_leaks else ()),
            *(tables_of_plays(findings) if options.has_plays else tables_of_mistakes(findings)),
            *tables_of_results(list(map(to_plain, review.summary()))),
        )
        sys.stdout.write(
            paragraphs(terminal.first_line("reviewed"), *parts, terminal.table_of_skips())
        )
    has_hands = terminal.finish("reviewed", findings.missing_player(options.whose))
    if chart and findings.totals:
        write_chart(chart, draw_winnings(*findings.winnings.running_totals(), options.whose.player))
    return has_hands
