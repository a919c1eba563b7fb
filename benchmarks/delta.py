"""Delta odds with its advice, beside the same spot's equity."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import baseline
from benchmarks.answers import asking, random_spots
from benchmarks.equity import A
from benchmarks.report import Row, costs, race, seconds
from service.api.resources.delta.reply import delta_odds
from service.api.resources.odds.equity import equity
from tests.support.servers import Service

_TWO, _MONEY = ["15%", "40%"], {"stack": 2000}


def _call(spot: tuple[str, str], opponents: list[str] | None) -> dict[str, Any]:
    hand, board = spot
    streets = [{"street": "flop" if board else "preflop", "bet": 50}]
    return {"hand": hand, "board": board, "opponents": opponents, "pot": 100, "streets": streets}


def _beside_its_equity(name: str, opponents: list[str]) -> Row:
    call = asking(delta_odds, lambda spot: _call(spot, opponents))
    alone = asking(equity, lambda spot: {"players": [spot[0], *opponents], "board": spot[1]})
    timings = race(call, alone, random_spots(12, 3), 5)
    return costs(f"A flop call against {name}", *timings, "its equity", 3)


def _beside_the_baseline(cache_folder: Path) -> Iterator[Row]:
    """Each spot is asked once of each server, so neither has it cached."""

    def answer(service: Service, spot: tuple[str, str]) -> None:
        assert service.post("/v1/delta-odds", _call(spot, None) | _MONEY).status == 200

    with (
        Service(cache_dir=cache_folder) as ours,
        Service(cache_dir=baseline.baseline_cache(), folder=baseline.baseline_folder()) as theirs,
    ):
        timings = [
            [
                seconds(answer, *each)
                for each in ((ours, spot), (theirs, spot), (ours, (spot[0], "")))
            ]
            for spot in random_spots(300, 3)
        ]
    flop, old, preflop = map(median, zip(*timings, strict=True))
    yield costs("A flop call against the typical player, over HTTP", flop, old, baseline.NAME, 1)
    yield costs("The same before the flop", preflop, old, f"a flop in {baseline.NAME}", 2)


def measure(cache_folder: Path) -> Iterator[Row]:
    yield _beside_its_equity("A", [A])
    yield _beside_its_equity("`15%` and `40%`", _TWO)
    yield from _beside_the_baseline(cache_folder)
