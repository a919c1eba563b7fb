"""ICM, push or fold, and drills."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.answers import BUDGET, asking, within_the_budget
from benchmarks.plain_solver import PlainSolver
from benchmarks.report import Row, faster, race, timed
from service.api.resources.drills import drills
from service.api.resources.tournament.icm import icm
from service.api.resources.tournament.push_fold import push_fold
from service.poker.money.icm import prize_equities
from service.poker.solvers.push_fold.equilibrium import Equilibrium, Worth, solve_table
from service.poker.solvers.push_fold.short_table import ShortTable
from service.queries.drills.quiz import DrillKind
from service.queries.push_fold import TOLERANCE_IN_BIG_BLINDS, TOLERANCE_IN_PRIZE_POOLS
from tests.support.twins import icm_by_recursion

_NINE = [10, 15, 7, 22, 9, 13, 4, 18, 12]
_PRIZES = [0.4, 0.25, 0.15, 0.12, 0.08]


def _field(players: int, places: int) -> dict[str, Any]:
    return {
        "stacks": [1000 + 137 * player for player in range(players)],
        "payouts": [round(1000 / place, 2) for place in range(1, places + 1)],
    }


@cache
def _prize_money(stacks: tuple[float, ...]) -> list[float]:
    """Both sides share these, so that the solvers alone are timed."""
    equities = iter(prize_equities([stack for stack in stacks if stack], _PRIZES))
    return [next(equities) if stack else 0.0 for stack in stacks]


def _solver(work: str, tables: list[ShortTable], worth: Worth, tolerance: float) -> Row:
    ours = partial(solve_table, worth=worth, tolerance=tolerance)
    for table in tables:
        found = ours(table)
        with patch("service.poker.solvers.push_fold.equilibrium.PushSolver", PlainSolver):
            plain: Equilibrium = ours(table)
        assert max(found.exploitability, plain.exploitability) <= tolerance
        shares = [np.mean(each.pushes[0].frequencies[0]) for each in (found, plain)]
        assert abs(shares[0] - shares[1]) < 0.01

    timings = []
    for _ in range(5):
        with patch("service.poker.solvers.push_fold.equilibrium.PushSolver", PlainSolver):
            theirs = race(ours, len, tables, 1)[0]
        timings.append((race(ours, len, tables, 3)[0], theirs))
    return faster(work, *np.min(timings, axis=0), "plain NumPy", 10)


def measure(_: Path) -> Iterator[Row]:
    timings = race(asking(icm), lambda body: icm_by_recursion(**body), [_field(12, 6)], 3)
    yield faster("ICM, 12 players and 6 places", *timings, "plain recursion", 100)
    large = _field(1000, 150) | {"all_in": {"caller": 0, "raiser": 1}}
    yield timed("ICM, 1,000 players, 150 places and a call", within_the_budget(icm, large), BUDGET)

    heads_up = [ShortTable([depth, depth], 0.5, 1) for depth in (5, 8, 10, 12, 15, 20)]
    yield _solver("Push or fold, heads-up", heads_up, list, TOLERANCE_IN_BIG_BLINDS)
    nine = [ShortTable(_NINE, 0.5, 1, 0.1)]
    yield _solver(
        "Push or fold, nine players with ICM",
        nine,
        lambda stacks: _prize_money(tuple(stacks)),
        TOLERANCE_IN_PRIZE_POOLS,
    )
    body = {"stacks": _NINE, "ante": 0.1, "payouts": _PRIZES}
    yield timed("The same, as a whole answer", within_the_budget(push_fold, body), BUDGET)
    for kind in DrillKind:
        bodies = ({"kind": kind, "count": 50, "close": True, "seed": seed} for seed in range(3))
        slowest = max(within_the_budget(drills, body) for body in bodies)
        yield timed(f"50 close drills of `{kind}`, slowest of 3", slowest, BUDGET)
