"""What it costs to price every action, on hands that the reference player dealt itself."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import baseline
from benchmarks.report import Row, costs, seconds, timed
from benchmarks.solver import DEFAULT_FLOP, best_time
from tests.support.reference_player import play_hand
from tests.support.servers import ROOT, App, environment_with

_HANDS, _SOLVED_HANDS = 8000, 400


def _review(file: Path, cache: Path, *options: str, source: Path = ROOT) -> bytes:
    command = [sys.executable, "-m", "service", "review", str(file), "--jobs=1", *options]
    return subprocess.check_output(command, cwd=source, env=environment_with(cache_dir=cache))


def _with_tables_kept(file: Path, cache: Path) -> Iterator[Row]:
    runs = (
        lambda: _review(file, cache, "--solve=preflop"),
        lambda: _review(file, cache, "--solve=none"),
        lambda: _review(file, baseline.baseline_cache(), source=baseline.baseline_folder()),
    )
    rounds = [list(map(seconds, runs)) for _ in range(3)]  # the first fills the caches
    preflop, none, old = map(min, zip(*rounds, strict=True))
    yield costs(f"{_HANDS:,} hands, `--solve preflop`", preflop, none, "`none`", 1.25)
    yield costs("The same, `--solve none`", none, old, baseline.NAME, 1)


def _every_bet(file: Path, cache: Path) -> Row:
    hands = map(json.loads, _review(file, cache, "--format=jsonl").splitlines())
    flops = sum(
        any(play["street"] == "flop" and play["ungraded"] == "not_solved" for play in hand["plays"])
        for hand in hands
    )
    added = seconds(_review, file, cache, "--solve=all") - seconds(_review, file, cache)
    name = f"`--solve all`, for each of {flops} flops with its turn and river"
    return costs(name, added / flops, best_time(DEFAULT_FLOP), "a default flop", 0.5)


def _steps_of_a_hand() -> Iterator[Row]:
    app, body = App(), {"seed": 2, "start": "flop", "position": "BB"}
    yield timed("`/v1/play`, a first answer", seconds(app.post, "/v1/play", body))
    yield timed("Its next step", seconds(app.post, "/v1/play", body | {"actions": ["check"]}))


def measure(cache_folder: Path) -> Iterator[Row]:
    texts = [play_hand(number) for number in range(1, _HANDS + 1)]
    with tempfile.TemporaryDirectory() as folder:
        (many := Path(folder, "many")).write_text("".join(texts))
        (few := Path(folder, "few")).write_text("".join(texts[:_SOLVED_HANDS]))
        yield from _with_tables_kept(many, cache_folder)
        yield _every_bet(few, cache_folder)
    yield from _steps_of_a_hand()
