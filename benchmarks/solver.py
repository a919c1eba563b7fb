"""Whole solves, beside a plain NumPy twin that is given its showdowns ready made."""

import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.answers import BUDGET, asking, within_the_budget
from benchmarks.equity import A
from benchmarks.report import MEGABYTE, Row, duration, faster, seconds
from service.api.resources.solver.reply import solve
from service.poker.core.card_reader import read_cards
from service.poker.core.cards import card_name, mask_of
from service.poker.core.variants import Game
from service.poker.holdem.holes import HOLE_NAMES
from service.poker.holdem.ranges.reader import read_player
from tests.support.solver_twin import PlainSolver

_SPOT = {"ranges": ["25%", A], "pot": 100, "stack": 400}
_SPOTS = {
    "A river": _SPOT | {"board": "Td9d6hQc2s", "bets": [0.33, 0.75, 1.5]},
    "A default turn": _SPOT | {"board": "Td9d6hQc", "bets": [0.66]},
    "A turn with two sizes": _SPOT | {"board": "Td9d6hQc", "bets": [0.4, 1]},
}
_FULL = {"board": "Td9d6hQc", "ranges": ["random", "random"], "pot": 100, "stack": 2000}


def _twin(body: dict[str, Any]) -> PlainSolver:
    board = read_cards(body["board"])
    ranges = (read_player(text, Game.HOLDEM).without(mask_of(board)) for text in body["ranges"])
    hands = [{tuple(HOLE_NAMES[hole]): 1 for hole in each.holes} for each in ranges]
    return PlainSolver(list(map(card_name, board)), hands, body["pot"], body["stack"], body["bets"])


def _peak_megabytes(body: dict[str, Any]) -> float:
    tracemalloc.start()
    asking(solve)(body)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / MEGABYTE


def measure(_: Path) -> Iterator[Row]:
    for name, body in _SPOTS.items():
        ours = min(seconds(asking(solve), body) for _ in range(3))
        row = faster(name, ours, seconds(_twin(body).solve, 0.005), "plain NumPy", 5)
        yield row._replace(ours=f"{row.ours}, {_peak_megabytes(body):.0f} MB")
    peak, elapsed = _peak_megabytes(_FULL), within_the_budget(solve, _FULL)
    figures = f"{duration(elapsed)}, {peak:.0f} MB"
    yield Row(
        "A default turn, two full ranges, 20 pots deep",
        figures,
        BUDGET,
        "",
        "under 100 MB",
        peak < 100,
    )
