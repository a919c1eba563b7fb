"""`oddsmith review`, as a whole command, beside pokerkit merely reading the same hands."""

import io
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from contextlib import redirect_stderr
from pathlib import Path
from typing import NamedTuple

from pokerkit import HandHistory

from benchmarks.report import MEGABYTE, Row, costs, duration, seconds, times
from service.commands.main import usable_cores
from service.histories.reading import find_hands, read_hands
from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.servers import ROOT, environment_with

FEW, MANY, FOR_THE_PEER = 20_000, 200_000, 2000
_SHOVING = 0.045  # makes about one hand in ten an all-in


class Run(NamedTuple):
    seconds: float
    peak_bytes: int


def _write_hands(folder: Path) -> tuple[list[str], float]:
    """Returns the peer's share of them, and the part that is all-in."""
    texts, all_ins = [], 0
    for number in range(1, MANY + 1):
        record = deal_hand(number, shoving=_SHOVING, seats=6)
        texts.append(rooms.write(record))
        all_ins += record.all_in_street is not None
    for count in (FEW, MANY):
        (folder / str(count)).write_text("".join(texts[:count]))
    return texts[:FOR_THE_PEER], all_ins / MANY


def _review(file: Path, jobs: int, cache_folder: Path) -> Run:
    command = [sys.executable, "-m", "service", "review", str(file), "--jobs", str(jobs)]
    started, peak = time.perf_counter(), 0
    environment = environment_with(cache_dir=cache_folder)
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            _, _, rest = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")
            peak = 1024 * int(rest.split()[0]) if rest else peak
            time.sleep(0.02)
        assert process.stdout.read().startswith(f"{int(file.name):,} hands reviewed, 0".encode())
    return Run(time.perf_counter() - started, peak)


def _peers_rate(texts: list[str]) -> float:
    def read() -> None:
        assert len(list(HandHistory.from_pokerstars("".join(texts)))) > 0.95 * len(texts)

    # It prints a traceback for each of the few hands that it gives up on.
    with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
        return len(texts) / seconds(read)


def _long_line(characters: int) -> float:
    hand = rooms.write(deal_hand(1))
    texts = [
        hand.replace("*** HOLE", filler * (characters // len(filler)) + "\n*** HOLE")
        for filler in ("9", "Seat 1: (", "PokerStars Hand #1:", "Winamax Poker - ", "{ ")
    ]
    return sum(min(seconds(list, read_hands(find_hands(text))) for _ in range(3)) for text in texts)


def measure(cache_folder: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sample, all_ins = _write_hands(folder)
        few = min(_review(folder / str(FEW), 1, cache_folder) for _ in range(2))
        before = _peers_rate(sample)  # and after, since the machine's speed drifts
        many = _review(folder / str(MANY), 1, cache_folder)
        theirs = (before + _peers_rate(sample)) / 2
        shared = _review(folder / str(MANY), 2, cache_folder)
    ours = (MANY - FEW) / (many.seconds - few.seconds)  # neither side's start is counted
    yield Row(
        f"{MANY:,} hands, {all_ins:.0%} all-in, one job",
        f"{ours:,.0f} a second",
        f"pokerkit reads {theirs:,.0f}",
        times(ours / theirs),
        "20",
        ours >= 20 * theirs,
    )
    gain, has_two = many.seconds / shared.seconds, usable_cores() > 1
    figures = duration(shared.seconds), f"one job: {duration(many.seconds)}", times(gain)
    yield Row("The same, two jobs", *figures, "1.6", gain >= 1.6 or not has_two)
    yield costs(f"Time for {MANY:,} hands", many.seconds, few.seconds, f"{FEW:,} hands", 10)
    each = (many.peak_bytes - few.peak_bytes) / (MANY - FEW)
    yield Row(
        f"Peak memory for {MANY:,} hands",
        f"{many.peak_bytes / MEGABYTE:.0f} MB: {each:.0f} bytes for each further id",
        f"{FEW:,} hands: {few.peak_bytes / MEGABYTE:.0f} MB",
        times(many.peak_bytes / few.peak_bytes),
        "at most 1.25",
        many.peak_bytes <= 1.25 * few.peak_bytes,
    )
    yield costs("Five lines of a megabyte", _long_line(10**6), _long_line(10**5), "a tenth", 15)
