"""Whole solves, beside a plain NumPy twin that is given its showdowns ready made."""

import json
import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.answers import BUDGET, asking, within_the_budget
from benchmarks.equity import A
from benchmarks.report import MEGABYTE, Row, costs, duration, faster, seconds, timed
from service.api.calculation import Calculation
from service.api.resources.solver.reply import solve
from service.api.resources.solver.request import question_of
from service.poker.core.card_reader import read_cards
from service.poker.core.cards import card_name, mask_of
from service.poker.core.variants import Game
from service.poker.holdem.holes import HOLE_NAMES
from service.poker.holdem.ranges.reader import read_player
from service.poker.solvers.postflop.boards import deal_boards
from service.queries.solve.canonical import canonical_spot
from service.workspace.work import LocalWorkspace
from tests.support.solver_twin import PlainSolver

_SPOT = {"ranges": ["25%", A], "pot": 100, "stack": 400}
_SPOTS = {
    "A river": _SPOT | {"board": "Td9d6hQc2s", "bets": [0.33, 0.75, 1.5]},
    "A default turn": _SPOT | {"board": "Td9d6hQc", "bets": [0.66]},
    "A turn with two sizes": _SPOT | {"board": "Td9d6hQc", "bets": [0.4, 1]},
}
_FULL = {"board": "Td9d6hQc", "ranges": ["random", "random"], "pot": 100, "stack": 2000}
DEFAULT_FLOP = {"board": "Td9s6h", "ranges": ["40%", "40%"], "pot": 5.5, "stack": 97.5}
_SMALL = {"ranges": ["6%", "9%"], "pot": 100, "stack": 200, "bets": [0.7], "method": "exact"}


def _twin(body: dict[str, Any]) -> PlainSolver:
    board = read_cards(body["board"])
    ranges = (read_player(text, Game.HOLDEM).without(mask_of(board)) for text in body["ranges"])
    hands = [{tuple(HOLE_NAMES[hole]): 1 for hole in each.holes} for each in ranges]
    return PlainSolver(list(map(card_name, board)), hands, body["pot"], body["stack"], body["bets"])


def best_time(body: dict[str, Any], route: Calculation = solve) -> float:
    return min(seconds(asking(route), body) for _ in range(3))


def peak_megabytes(body: dict[str, Any], route: Calculation = solve) -> float:
    tracemalloc.start()
    asking(route)(body)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / MEGABYTE


def in_the_budget(name: str, body: dict[str, Any], most: int, route: Calculation = solve) -> Row:
    peak, elapsed = peak_megabytes(body, route), within_the_budget(route, body)
    figures = f"{duration(elapsed)}, {peak:.0f} MB"
    return Row(name, figures, BUDGET, "", f"under {most} MB", peak < most)


def _time_per_river(board: str) -> float:
    """For one iteration, and each of the river's decisions on each board."""
    body = _SMALL | {"board": board}
    spot = canonical_spot(LocalWorkspace(), question_of(solve.read(body, LocalWorkspace()))).spot
    decisions = sum(len(own.parents) for own in spot.plan.streets[-1].players)
    iterations = json.loads(asking(solve)(body))["iterations"]
    return best_time(body) / (iterations * decisions * len(deal_boards(spot)[-1].masks))


def measure(_: Path) -> Iterator[Row]:
    for name, body in _SPOTS.items():
        row = faster(name, best_time(body), seconds(_twin(body).solve, 0.005), "plain NumPy", 5)
        yield row._replace(ours=f"{row.ours}, {peak_megabytes(body):.0f} MB")
    yield in_the_budget("A default turn, two full ranges, 20 pots deep", _FULL, 100)
    yield faster(
        "The same, `fast`", best_time(_FULL | {"method": "fast"}), best_time(_FULL), "exact", 4
    )
    yield timed("A default flop, two ranges of 40%", best_time(DEFAULT_FLOP))
    yield in_the_budget(
        "A default flop, two full ranges, 20 pots deep", _FULL | {"board": "Td9s6h"}, 150
    )
    per_river = map(_time_per_river, ("Ks7d2c", "Ks7d2cTh"))
    yield costs("An exact flop, for each decision on a river", *per_river, "a turn", 1)
    one_suit, rainbow = (best_time(_SMALL | {"board": board}) for board in ("Ks7s2s", "Ks7d2c"))
    yield costs("An exact flop of one suit", one_suit, rainbow, "a rainbow", 0.5)
