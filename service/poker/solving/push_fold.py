"""The equilibrium of push or fold at one table.

When all have folded to a player, that player goes all-in or folds. Each later player calls or
folds, and after one call the rest fold. A fold leads to the next seat's game, so the seats are
solved from the small blind backward.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import FloatRows, Floats
from service.poker.solving.all_in_stacks import ShortTable
from service.poker.solving.class_matchups import CLASS_CHANCES
from service.poker.solving.push_solver import PushSolver, Report, Stakes

Worth = Callable[[list[float]], list[float]]  # from stacks to what they are worth
DEEPEST_PUSH = 20  # big blinds: with more, players seldom open all-in
_FIRST_STEP, _MOST_ITERATIONS = 16, 6000
_WORK_PER_ITERATION = 6000  # for each caller
_USUAL_ITERATIONS = 800


class Push(NamedTuple):
    """Rows go by player, from the pusher to the big blind, and columns by class."""

    frequencies: list[list[float]]
    gains: list[list[float]]


class Equilibrium(NamedTuple):
    pushes: list[Push]  # for each seat but the last
    exploitability: float


def work_to_solve(players: int) -> int:
    return players * (players - 1) // 2 * _USUAL_ITERATIONS * _WORK_PER_ITERATION


def solve_table(table: ShortTable, worth: Worth, tolerance: float) -> Equilibrium:
    """Stop once no seat could gain more than `tolerance` a deal by changing its own play."""
    players = len(table.stacks)
    # Values are changes from a walk: small differences of large sums would lose their digits.
    walk = np.array(worth(table.after_steal(players - 1)))
    if_folded, regrets, pushes = np.zeros(players), np.zeros(players), []
    for seat in reversed(range(players - 1)):
        showdowns, steal = (each - walk for each in _outcomes(table, worth, seat))
        solver = PushSolver(Stakes(showdowns[:, seat:].copy(), steal[seat:], if_folded[seat]))
        strategy, own_regrets = converge(solver, tolerance)
        pushes.append(Push(strategy.tolist(), solver.gains().tolist()))
        pushed, chances = strategy[0] @ CLASS_CHANCES, solver.chances_of_showdowns()
        if_folded = (
            (1 - pushed) * if_folded + chances @ showdowns + (pushed - chances.sum()) * steal
        )
        regrets *= 1 - pushed
        regrets[seat:] += own_regrets
    return Equilibrium(pushes[::-1], max(0.0, float(regrets.max())))


def solve_first_seat(table: ShortTable, tolerance: float) -> FloatRows:
    """Return the first seat's strategy in chips, where what a fold costs needs no other game."""
    showdowns, steal = _outcomes(table, list, 0)
    if_folded = table.stacks[0] - table.antes[0] - table.blinds[0]
    return converge(PushSolver(Stakes(showdowns, steal, if_folded)), tolerance).strategy


def converge(solver: PushSolver, tolerance: float) -> Report:
    """A seat's regrets add up over its own push and every push before it.

    Those pushes exclude each other. So half the tolerance goes to its own push, and the other
    half is shared by how often each push is made.
    """
    while True:
        report = solver.step(max(_FIRST_STEP, solver.iterations // 4))
        pushers, *callers = report.regrets.tolist()
        pushed = max(1e-6, report.strategy[0] @ CLASS_CHANCES)
        if 2 * max(pushers, max(callers) / pushed) <= tolerance:
            return report
        if solver.iterations >= _MOST_ITERATIONS:
            return report


def _outcomes(table: ShortTable, worth: Worth, pusher: int) -> tuple[FloatRows, Floats]:
    callers = range(pusher + 1, len(table.stacks))
    showdowns = [worth(stacks) for caller in callers for stacks in table.after_call(pusher, caller)]
    return np.array(showdowns), np.array(worth(table.after_steal(pusher)))
