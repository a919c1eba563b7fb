"""`oddsmith review` and `stats`, as whole commands, beside pokerkit reading the same hands."""

import io
import re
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

from benchmarks import baseline
from benchmarks.answers import BUDGET, within_the_budget
from benchmarks.report import MEGABYTE, Row, costs, duration, seconds, timed, times
from service.api.calculation import NDJSON
from service.api.resources.hands.review import review_hands
from service.commands.cores import usable_cores
from service.review.reading.limits import MOST_HANDS
from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.servers import ROOT, Service, environment_with, send

FEW, MANY, FOR_THE_PEER = 10_000, 100_000, 2000
_SHOVING, _CAUTION = 0.045, 0.1  # as in real files, half see a flop and a seventh have a decision


class Run(NamedTuple):
    seconds: float
    peak_bytes: int


class Files(NamedTuple):
    few: Path
    many: Path
    texts: list[str]  # as many as a request takes


def _write_hands(folder: Path) -> Files:
    hands = (
        deal_hand(number, shoving=_SHOVING, seats=6, caution=_CAUTION)
        for number in range(1, MANY + 1)
    )
    texts = list(map(rooms.write, hands))
    for count in (FEW, MANY):
        (folder / str(count)).write_text("".join(texts[:count]))
    return Files(folder / str(FEW), folder / str(MANY), texts[:MOST_HANDS])


def _run(words: list[str], file: Path, jobs: int, cache_folder: Path, source: Path = ROOT) -> Run:
    command = [sys.executable, "-m", "service", *words, str(file), "--jobs", str(jobs)]
    started, peak = time.perf_counter(), 0
    environment = environment_with(cache_dir=cache_folder)
    with subprocess.Popen(command, cwd=source, env=environment, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            _, _, rest = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")
            peak = 1024 * int(rest.split()[0]) if rest else peak
            time.sleep(0.02)
        assert re.match(f"{int(file.name):,} hands \\w+, 0 skipped", process.stdout.read().decode())
    return Run(time.perf_counter() - started, peak)


def _peers_rate(texts: list[str]) -> float:
    def read() -> None:
        assert len(list(HandHistory.from_pokerstars("".join(texts)))) > 0.95 * len(texts)

    # It prints a traceback for each of the few hands that it gives up on.
    with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
        return len(texts) / seconds(read)


def _rows(name: str, command: list[str], target: int, files: Files, cache: Path) -> Iterator[Row]:
    few = min(_run(command, files.few, 1, cache) for _ in range(2))
    before = _peers_rate(files.texts[:FOR_THE_PEER])  # and after, since the machine's speed drifts
    many = _run(command, files.many, 1, cache)
    theirs = (before + _peers_rate(files.texts[:FOR_THE_PEER])) / 2
    ours = (MANY - FEW) / (many.seconds - few.seconds)  # neither side's start is counted
    figures = f"{ours:,.0f} a second", f"pokerkit reads {theirs:,.0f}", times(ours / theirs)
    yield Row(f"{name}, one job", *figures, str(target), ours >= target * theirs)
    shared = _run(command, files.many, 2, cache)
    gain, has_two = many.seconds / shared.seconds, usable_cores() > 1
    figures = duration(shared.seconds), f"one job: {duration(many.seconds)}", times(gain)
    yield Row("The same, two jobs", *figures, "1.6", gain >= 1.6 or not has_two)
    yield costs(f"Time for {MANY:,} hands", many.seconds, few.seconds, f"{FEW:,} hands", 10)
    yield compare_memory(few, many)


def compare_memory(few: Run, many: Run, few_hands: int = FEW, many_hands: int = MANY) -> Row:
    each = (many.peak_bytes - few.peak_bytes) / (many_hands - few_hands)
    return Row(
        f"Peak memory for {many_hands:,} hands",
        f"{many.peak_bytes / MEGABYTE:.0f} MB: {each:.0f} bytes for each further id",
        f"{few_hands:,} hands: {few.peak_bytes / MEGABYTE:.0f} MB",
        times(many.peak_bytes / few.peak_bytes),
        "at most 1.25",
        many.peak_bytes <= 1.25 * few.peak_bytes,
    )


def _beside_the_baseline(file: Path, cache: Path) -> Row:
    old = (
        ["review", "--no-decisions"],
        file,
        1,
        baseline.baseline_cache(),
        baseline.baseline_folder(),
    )
    rounds = [(_run(["review", "--no-decisions"], file, 1, cache), _run(*old)) for _ in range(3)]
    ours, theirs = (min(runs).seconds for runs in zip(*rounds, strict=True))
    return costs(f"Results of {FEW:,} PokerStars hands", ours, theirs, baseline.NAME, 1)


def _stream(file: Path, cache: Path) -> Run:
    with Service(cache_dir=cache) as service:
        [worker] = service.workers()
        headers = {"Content-Type": "text/plain", "Accept": NDJSON}
        body, started = file.read_bytes(), time.perf_counter()
        reply = send(service.port, "POST", "/v1/hands/stats", body, headers)
        assert f'"hands":{file.name},"skipped":0'.encode() in reply.body
        peak = Path(f"/proc/{worker.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
        return Run(time.perf_counter() - started, 1024 * int(peak))


def _pokernow_streams(folder: Path, cache: Path) -> Row:
    folder.mkdir()
    hands = (deal_hand(number, ["no rake"], seats=6) for number in range(1, MANY + 1))
    texts = [rooms.write(hand, "pokernow") for hand in hands]
    for count in (FEW, MANY):
        (folder / str(count)).write_text(rooms.join(texts[:count], "pokernow"))
    row = compare_memory(*(_stream(folder / str(count), cache) for count in (FEW, MANY)))
    return row._replace(work=f"{row.work} of a PokerNow log, streamed")


def _streams(files: Files, cache: Path) -> Iterator[Row]:
    few, many = _stream(files.few, cache), _stream(files.many, cache)
    yield costs(f"A stream of {MANY:,} hands", many.seconds, few.seconds, f"{FEW:,} hands", 10)
    yield compare_memory(few, many)


def measure(cache_folder: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        files = _write_hands(Path(name))
        yield from _rows("Results", ["review", "--no-decisions"], 20, files, cache_folder)
        yield _beside_the_baseline(files.few, cache_folder)
        name, unsolved = "One player's leaks and decisions", "--solve=none"
        yield from _rows(name, ["review", unsolved], 8, files, cache_folder)
        yield from _rows("Leaks", ["leaks", unsolved], 8, files, cache_folder)
        yield from _rows("Statistics", ["stats"], 20, files, cache_folder)
        yield from _streams(files, cache_folder)
        yield _pokernow_streams(Path(name, "pokernow"), cache_folder)
    body = {"history": "".join(files.texts), "include": ["decisions"]}
    yield timed(
        f"A request of {MOST_HANDS:,} hands, with decisions",
        within_the_budget(review_hands, body),
        BUDGET,
    )
