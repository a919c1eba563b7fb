"""Whole tables before the flop, beside a plain NumPy twin on the same tree."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.answers import asking
from benchmarks.report import Row, costs, faster, seconds
from benchmarks.solver import DEFAULT_FLOP, best_time, in_the_budget, peak_megabytes
from service.api.resources.solver.preflop import solve_preflop
from service.poker.betting.tree import Node, grow
from service.poker.solvers.preflop.iteration import USUAL_ITERATIONS
from service.poker.solvers.preflop.table import USUAL_PRUNING, PreflopTable
from service.queries.solve.preflop import TOLERANCE
from tests.support.preflop_twin import PlainTable, Turn

_TIMED_ITERATIONS = 2


def _turn(node: Node) -> Turn:
    state, actions = node.state, len(node.children)
    turn = Turn(list(state.bets), list(state.live), children=list(map(_turn, node.children)))
    if actions:
        turn.seat, turn.strategy = state.seat, np.full((actions, 169), 1 / actions)
    return turn


def _twins_time(seats: int) -> float:
    """It would take many minutes, so a few iterations are timed and scaled up."""
    table = PreflopTable((100.0,) * seats)
    root = grow(table.dealt, partial(table.plays_at, pruning=USUAL_PRUNING), 10**6)
    twin = PlainTable(_turn(root), table.stacks)
    return USUAL_ITERATIONS * min(seconds(twin.values, "learn") for _ in range(_TIMED_ITERATIONS))


def measure(_: Path) -> Iterator[Row]:
    for seats in (2, 6, 9):
        body = {"stacks": [100] * seats}
        assert json.loads(asking(solve_preflop)(body))["exploitability"] <= TOLERANCE
        ours = best_time(body, solve_preflop)
        row = faster(f"{seats} seats", ours, _twins_time(seats), "plain NumPy, scaled up", 5)
        yield row._replace(ours=f"{row.ours}, {peak_megabytes(body, solve_preflop):.0f} MB")
    timings = best_time({}, solve_preflop), best_time(DEFAULT_FLOP)
    yield costs("Six seats", *timings, "a default flop", 1)
    yield in_the_budget("Nine seats", {"stacks": [100] * 9}, 150, solve_preflop)
