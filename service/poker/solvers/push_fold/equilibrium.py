"""The equilibrium of push or fold at one table.

When all have folded to a player, that player goes all-in or folds. Each later player calls or
folds, and after one call the rest fold. A fold leads to the next seat's game, so the seats are
solved from the small blind backward.

A seat that is all-in by posting stays in with a random hand. The chance that it is beaten goes by
the pusher's class, or by a usual calling hand if the caller wins. So such a table is an estimate.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, FloatRows, Floats
from service.poker.holdem.class_matchups import CLASS_CHANCES, CLASSES, against_random_hands
from service.poker.solvers.push_fold.iteration import PushSolver, Report, Stakes
from service.poker.solvers.push_fold.short_table import Outcomes, ShortTable

Worth = Callable[[list[float]], list[float]]  # from stacks to what they are worth
DEEPEST_PUSH = 20  # big blinds: with more, players seldom open all-in
_FIRST_STEP, _MOST_ITERATIONS = 16, 6000
_WORK_PER_ITERATION = 6000  # for each caller
_USUAL_ITERATIONS = 800
_READ_ITERATIONS, _WORK_PER_READ_CALLER = 48, 500_000
_USUAL_CALLS = 50  # classes, from the best down


class Push(NamedTuple):
    """Rows go by player, from the pusher to the big blind, and columns by class.

    A seat with no choice always goes on, and gains nothing.
    """

    frequencies: list[list[float]]
    gains: list[list[float]]


class Equilibrium(NamedTuple):
    pushes: list[Push]  # for each seat but the last
    exploitability: float


def work_to_solve(players: int) -> int:
    return players * (players - 1) // 2 * _USUAL_ITERATIONS * _WORK_PER_ITERATION


def solve_table(table: ShortTable, worth: Worth, tolerance: float) -> Equilibrium:
    """Stop once no seat could gain more than `tolerance` a deal by changing its own play."""
    players, forced = len(table.stacks), table.all_in_by_posting
    # Values are changes from a walk: small differences of large sums would lose their digits.
    walk = _mean_worth(table.after_walk(), worth)
    if_folded, regrets = np.zeros(players), np.zeros(players)
    plays = np.zeros((players, 2, players, CLASSES))  # [pusher, frequency or gain, seat]
    plays[:, 0] = 1
    for seat in reversed(range(players - 1)):
        if seat in forced:  # the next seats face what they would if it had folded
            plays[seat, :, seat + 1 :] = plays.diagonal(0, 0, 2).swapaxes(1, 2)[:, seat + 1 :]
            continue
        seats = [each for each in range(seat, players) if each not in forced]
        showdowns, steal = (each - walk[:, None] for each in _outcomes(table, worth, seats))
        solver = PushSolver(Stakes.among(seats, showdowns, steal, if_folded[seat]))
        strategy, own_regrets = converge(solver, tolerance)
        plays[seat, 0, seats], plays[seat, 1, seats] = strategy, solver.gains()
        pushed, chances = strategy[0] * CLASS_CHANCES, solver.chances_of_showdowns()
        if_folded = (1 - pushed.sum()) * if_folded + steal @ (pushed - chances.sum(axis=0))
        if_folded += np.einsum("rc,rpc->p", chances, showdowns)
        regrets *= 1 - pushed.sum()
        regrets[seats] += own_regrets
    pushes = [Push(*plays[seat, :, seat:].tolist()) for seat in range(players - 1)]
    return Equilibrium(pushes, max(0.0, float(regrets.max())))


def work_to_read(players: int) -> int:
    return (players - 1) * _WORK_PER_READ_CALLER


@lru_cache(maxsize=256)
def read_first_seat(table: ShortTable) -> FloatRows:
    """Return the first seat's push and the calls, in chips, as nearly as a read needs them."""
    seats = [seat for seat in range(len(table.stacks)) if seat not in table.all_in_by_posting]
    strategy = np.ones((len(table.stacks), CLASSES))
    if seats[:1] == [0]:
        stakes = Stakes.among(seats, *_outcomes(table, list, seats), table.after_fold(0))
        strategy[seats] = PushSolver(stakes).step(_READ_ITERATIONS).strategy
    return strategy


def converge(solver: PushSolver, tolerance: float) -> Report:
    """A seat's regrets add up over its own push and every push before it.

    Those pushes exclude each other. So half the tolerance goes to its own push, and the other
    half is shared by how often each push is made.
    """
    while True:
        report = solver.step(max(_FIRST_STEP, solver.iterations // 4))
        pushers, *callers = report.regrets.tolist()
        pushed = max(1e-6, report.strategy[0] @ CLASS_CHANCES)
        if 2 * max(pushers, max(callers, default=0) / pushed) <= tolerance:
            return report
        if solver.iterations >= _MOST_ITERATIONS:
            return report


def _outcomes(table: ShortTable, worth: Worth, seats: list[int]) -> tuple[Array, Array]:
    """Return the showdowns and the steal of the first seat's push, as `Stakes` holds them."""
    pusher, *callers = seats
    alone = by_pusher = by_caller = np.ones(CLASSES)
    if forced := len(table.all_in_by_posting):
        shares = against_random_hands()
        alone, by_pusher = shares[forced], shares[forced + 1] / shares[1]
        by_caller = by_caller * by_pusher[np.argsort(-shares[1])[:_USUAL_CALLS]].mean()

    def value(entered: list[int], best: list[int], holds: Floats) -> Array:
        held, *lost = (_mean_worth(each, worth) for each in table.after_showdown(entered, best))
        return np.outer(held, holds) + (np.outer(lost[0], 1 - holds) if lost else 0)

    showdowns = [
        value([pusher, caller], best, holds)
        for caller in callers
        for best, holds in (
            ([pusher], by_pusher),
            ([pusher, caller], by_pusher),
            ([caller], by_caller),
        )
    ]
    shape = -1, len(table.stacks), CLASSES
    return np.array(showdowns).reshape(shape), value([pusher], [pusher], alone)


def _mean_worth(outcomes: Outcomes, worth: Worth) -> Floats:
    chances, stacks = zip(*outcomes, strict=True)
    mean: Floats = np.array(chances) @ np.array(list(map(worth, stacks)))
    return mean
