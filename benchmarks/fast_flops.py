"""What `fast` gives away: its flop play is locked into an exact solve, for each player in turn.

The ten spots come from a seed, and were not used to choose anything. They take half an hour.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.report import Row
from service.api.resources.solver.reply import solve
from service.api.resources.solver.request import question_of
from service.poker.betting.tree import Line
from service.poker.core.cards import FULL_DECK, card_names
from service.poker.solvers.postflop import iteration
from service.poker.solvers.postflop.solution import Solution
from service.poker.solvers.postflop.spot import Lock, PostflopSpot
from service.poker.solvers.postflop.view import view_after
from service.queries.solve.canonical import canonical_spot
from service.workspace.work import LocalWorkspace

_SPOTS, _EXACT_TARGET, _MOST_ITERATIONS = 10, 0.0015, 1000
_POTS = (
    {"ranges": ["TT+,AJs+,KJs+,A5s-A3s,76s,AQo+", "JJ-55,AQs-A9s,KTs+,QTs+,JTs,T9s,98s,AQo"]},
    {"ranges": ["88-22,A9s-A2s,K9s-K6s,Q9s,J9s,T8s+,97s+,86s+,65s,KJo,QJo,JTo", "14%"]},
)


def _spots() -> Iterator[PostflopSpot]:
    rng = random.Random(2027)
    for number in range(_SPOTS):
        body = _POTS[number % 2] | {"board": rng.sample(card_names(FULL_DECK), 3), "pot": 1}
        body |= {"stack": rng.choice([2.5, 4]), "most_raises": 1}
        yield canonical_spot(LocalWorkspace(), question_of(solve.read(body, LocalWorkspace()))).spot


def _locks(spot: PostflopSpot, fast: Solution, player: int, line: Line = ()) -> Iterator[Lock]:
    view = view_after(spot, fast, line)
    for play, shares in zip(view.node.plays, view.frequencies, strict=True):
        if view.node.state.seat == player:
            yield Lock(line, play, np.where(spot.weights[player] > 0, shares, np.nan))
        yield from _locks(spot, fast, player, (*line, play))


def _exact_values(spot: PostflopSpot) -> list[float]:
    solution = iteration.solve(spot, _EXACT_TARGET, _MOST_ITERATIONS)
    return [each.ev for each in view_after(spot, solution, ()).players]


def measure(_: Path) -> Iterator[Row]:
    losses = []
    for spot in _spots():
        fast = iteration.solve(
            replace(spot, is_fast=True), iteration.USUAL_TARGET, _MOST_ITERATIONS
        )
        for player, value in enumerate(_exact_values(spot)):
            locked = replace(spot, locks=list(_locks(spot, fast, player)))
            losses.append(value - _exact_values(locked)[player])
    figures = f"{fmean(losses):.2%} of the pot", f"the worst: {max(losses):.2%}"
    yield Row("Its mean loss to a best answer", *figures, "", "under 0.5%", fmean(losses) < 0.005)
