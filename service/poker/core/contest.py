"""A game's way to play one hand against its opponents on any boards."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from service.poker.core.arrays import FloatRows, Ints
from service.poker.core.compiled import step
from service.poker.core.shuffling import LOW_HALF, random_bits

LARGEST_POOL = 200_000  # seatings drawn for a sample
ROUNDING = 1e-12  # sums of huge weights can miss an exact share by this much
_WORK_PER_BOARD = 70

# The hand's weighted deals on each of some boards, which may be unfinished: a column for each
# board, and these rows. Shares are in parts of `POT`.
BoardResults = FloatRows
DEALT, WINS, SHARES = range(3)

Play = Callable[[Ints], BoardResults]


class Contest(NamedTuple):
    work: int
    plays: Sequence[Play]  # one when exact; for a sample, its two independent halves
    pool: int = 0  # the seatings that a sample draws on; 0 when exact
    # Before the flop, a quicker way through most boards. It returns those that are left to play.
    add_up_by_flop: Callable[[FloatRows], Ints] | None = None


def contest_work(boards: int, seatings: int, work_per_seating: int) -> int:
    return boards * (_WORK_PER_BOARD + seatings * work_per_seating)


def seatings_within(work: int, boards: int, work_per_seating: int) -> int:
    """Return how many can be played on each board."""
    return max(1, (work // boards - _WORK_PER_BOARD) // work_per_seating)


def sample_work(boards: int, trials: int, work_per_seating: int) -> int:
    """Return the work of both halves. The boards one card on take as many deals again."""
    return 2 * contest_work(boards, ceil(trials / boards), work_per_seating)


def deals_per_board(trials: int, boards: int, seatings: int) -> int:
    """Return how many of its `seatings` one half of a sample plays on each of `boards`."""
    return min(seatings, ceil(trials / (2 * boards)))


@step
def first_seating(board: int, seatings: int, per_board: int) -> Any:
    """In a sample, each board plays a stretch of the pool that starts at a place of its own."""
    _, bits = random_bits(np.uint64(board))
    return np.uint64(((bits & LOW_HALF) * (seatings - per_board + 1)) >> 32)
