"""`oddsmith review`: review files, folders and zip archives of hand histories, with no server."""

import gc
import heapq
import io
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from service.commands.review_formats import CSV_COLUMNS, CostlyCall, csv_row, report
from service.commands.review_sources import (
    READ_ERRORS,
    Source,
    list_files,
    sources_in,
    unpacked_size,
)
from service.commands.review_work import Reviewed, Task, run_in_order
from service.histories.files import read_in_parts
from service.histories.reading import ROOM_NAMES, Skipped, hand_starts
from service.queries.review import ReviewOptions, SeenHands, nobody_reviewed
from service.queries.review_summary import Summary, Winnings
from service.runtime.prepare import Family, is_prepared, prepare
from service.web.text import printable
from service.web.winnings import draw_winnings

_COSTLIEST_CALLS = 10


class Order(NamedTuple):
    paths: Sequence[Path]
    options: ReviewOptions
    format: str
    chart: Path | None
    jobs: int
    cache_folder: Path


def review(order: Order) -> int:
    """Returns the exit code: 0 if any hand was reviewed."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # CSV is always UTF-8. A table suits the terminal, which may lack a name's letters.
        sys.stdout.reconfigure(
            encoding="utf-8" if order.format == "csv" else None, errors="backslashreplace"
        )
    if not is_prepared(Family.HOLDEM, order.cache_folder):
        _say("The first review compiles its kernels, which takes about half a minute.")
    prepare(Family.HOLDEM, order.cache_folder)
    gc.freeze()  # or each full collection would search all of Numba
    gc.set_threshold(100_000)  # hands make many small objects, and no cycles

    files, tally = list_files(order.paths), _Tally(keeps_winnings=order.chart is not None)
    if order.format == "csv":
        sys.stdout.write(csv_row(CSV_COLUMNS))
    tqdm.monitor_interval = 0  # its thread would not survive the fork
    size = sum(map(unpacked_size, files))
    with tqdm(total=size, unit="B", unit_scale=True, disable=None, leave=False) as progress:
        for done in run_in_order(_tasks(files, order), order.jobs):
            sys.stdout.write("".join(tally.add(hand, done.file) for hand in done.hands))
            progress.update(done.size)
    return _finish(tally, order)


class _Tally:
    def __init__(self, *, keeps_winnings: bool) -> None:
        self.read, self.skipped = 0, Counter[str]()
        self.summary, self.winnings = Summary(), Winnings() if keeps_winnings else None
        self.calls: list[CostlyCall] = []
        self._seen = SeenHands()

    def add(self, hand: Reviewed | Skipped, file: str) -> str:
        """Returns the hand's line of output."""
        if isinstance(hand, Reviewed):
            hand = self._seen.repeat(hand.key, hand.id, hand.line) or hand
        if not isinstance(hand, Reviewed):
            self.skipped[hand["code"]] += 1
            cause = f"({hand['code']}): {hand['detail']}"
            _say(f"{file}:{hand['line']}: skipped #{hand['id'] or '?'} {cause}")
            return ""
        self.read += 1
        if hand.sums:
            self.summary.add(hand.sums)
            if self.winnings:
                self.winnings.add(hand.sums)
        if hand.calls:
            self.calls = heapq.nlargest(_COSTLIEST_CALLS, self.calls + hand.calls)
        return hand.text


def _tasks(files: Sequence[Path], order: Order) -> Iterator[Task]:
    """One bad file never costs the rest."""
    for path in files:
        try:
            for source in sources_in(path):
                yield from _tasks_in(source, order)
        except READ_ERRORS as error:
            _say(f"{path}: not read: {error}")


def _tasks_in(source: Source, order: Order) -> Iterator[Task]:
    has_hands, reported = False, 0
    with source.open() as file:
        for part in read_in_parts(file):
            has_hands = has_hands or any(hand_starts(part.text))
            place = file.tell() if not file.closed and file.seekable() else source.size
            yield Task(
                source.name, part, place - reported, order.options, order.format, order.cache_folder
            )
            reported = place
    if not has_hands:
        _say(f"{source.name}: holds no hand of {ROOM_NAMES.replace(' and ', ' or ')}.")


def _finish(tally: _Tally, order: Order) -> int:
    totals = tally.summary.by_currency()
    if order.format == "table":
        sys.stdout.write(report(tally.read, totals, tally.calls, tally.skipped))
    if not totals:
        _say(nobody_reviewed(order.options) if tally.read else "No hand was reviewed.")
    elif order.chart and tally.winnings:
        chart = draw_winnings(tally.winnings.net, tally.winnings.ev_net, order.options.player)
        order.chart.write_text(chart, "utf-8")
    return 0 if tally.read else 1


def _say(message: str) -> None:
    tqdm.write(printable(message), sys.stderr)
