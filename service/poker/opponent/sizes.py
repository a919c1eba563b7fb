"""What the size of a bet says, where the data has next to none.

The model knows three sizes, and bets of up to about two pots. A bet of s pots is called by about
1 / (1 + s) of hands, so the larger it is, the fewer hands can make it for value.
"""

from functools import cache
from itertools import count

import numpy as np

from service.poker.core.arrays import Floats, Ints
from service.poker.core.variants import Game
from service.poker.holdem.equity.matchups import classes_by_strength
from service.poker.holdem.holes import CLASS_OF_HOLE, CLASS_SIZES
from service.poker.opponent.balance import TIER_EDGES
from service.poker.opponent.choices import (
    LARGEST_SEEN,
    LARGEST_SEEN_BEFORE_FLOP,
    SIZES_AFTER_FLOP,
    SMALL_RAISE,
)
from service.poker.opponent.hand_features import STEPS

LEAST_VALUE_STEP = round(TIER_EDGES[1] * STEPS)
_BIG_BLINDS_PER_POWER, _DEEPEST = 6, 150  # however deep, nobody shoves aces alone
_BLEND = 0.07  # in pots, on each side of the border between two sizes
_NARROWING, _NARROWEST = 14, 40  # the fastest that the power grows for each pot, and its most


def nearest_sizes(size: float) -> list[tuple[int, float]]:
    """Return the moves that a bet lies between, with their shares, so that a read never jumps."""
    end, move = min(zip(SIZES_AFTER_FLOP, count(SMALL_RAISE)), key=lambda each: abs(each[0] - size))
    larger = min(1.0, max(0.0, 0.5 + (size - end) / (2 * _BLEND)))
    return [each for each in ((move, 1 - larger), (move + 1, larger)) if each[1]]


def narrowed(weights: Floats, steps: Ints, size: float) -> Floats:
    """Return the range of a very large bet, from that of the largest seen."""
    is_value = steps >= LEAST_VALUE_STEP
    value = weights * is_value
    # Value hands beat half of those that call. The power 4s + 2 leaves hands as strong on average.
    power = min(4 * size + 2, _NARROWING * (size - LARGEST_SEEN), _NARROWEST)
    top = value * (steps / STEPS) ** power
    bluffs = (weights - value) * (LARGEST_SEEN / size)  # few players risk so much on a bluff
    found: Floats = top * (value.sum() / max(1e-300, top.sum())) + bluffs
    return found


def narrowed_before_flop(likelihoods: Floats, size: float, big_blinds: float) -> Floats:
    """Return each class's likelihood for a very large raise, from that for the largest seen.

    The model reraises with bluffs such as A5s, which few players stake a stack on. So it counts
    for less, and a hand's all-in strength counts for more, the more is at stake.
    """
    beyond = min(1.0, size - LARGEST_SEEN_BEFORE_FLOP)  # so that a read never jumps
    power = beyond * min(big_blinds, _DEEPEST) / _BIG_BLINDS_PER_POWER
    found: Floats = likelihoods ** (1 - beyond / 2) * _class_standings() ** power
    return found


@cache
def _class_standings() -> Floats:
    """Return the share of all hands that each class outranks, with half of its own."""
    holes, _ = classes_by_strength(Game.HOLDEM)
    totals = np.bincount(CLASS_OF_HOLE[holes], np.linspace(1, 0, len(holes)))
    standings: Floats = totals / CLASS_SIZES
    return standings
