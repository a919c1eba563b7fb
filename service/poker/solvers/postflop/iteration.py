"""Iterate until neither player could gain much, and keep the first street's solution."""

from math import ceil

from service.poker.solvers.postflop.best_response import Referee
from service.poker.solvers.postflop.game import PostflopSpot, lay_out
from service.poker.solvers.postflop.solution import pack
from service.poker.solvers.postflop.walk import FOLLOW, LEARN, walk

USUAL_TARGET = 0.005
_USUAL_ITERATIONS, _FIRST_CHECK, _LEAST_STEP = 70, 36, 3
_CONVERGENCE = 1.7  # exploitability falls about as this power of the iterations


def usual_iterations(target: float) -> int:
    return max(
        _FIRST_CHECK, ceil(_USUAL_ITERATIONS * (USUAL_TARGET / target) ** (1 / _CONVERGENCE))
    )


def solve(spot: PostflopSpot, target: float, most_iterations: int) -> bytes:
    """Return a packed `Solution`.

    A check costs most of an iteration, so each is put where the target should be met.
    """
    game, done, planned = lay_out(spot), 0, min(_FIRST_CHECK, most_iterations)
    referee = Referee(spot, game)
    while True:
        walk(game, LEARN, done + 1, planned)
        done, reached = planned, referee.exploitability()
        if reached <= target or done >= most_iterations:
            break
        needed = ceil(done * min(3, (reached / target) ** (1 / _CONVERGENCE)))
        planned = min(most_iterations, max(needed, done + max(_LEAST_STEP, done // 20)))
    referee.total_value(FOLLOW)  # which records each node's values
    return pack(reached, done, game.first)
