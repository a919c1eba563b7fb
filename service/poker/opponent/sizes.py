"""What the size of a bet says, where the data has next to none.

The model knows three sizes, and bets of up to about two pots. A bet of s pots is called by about
1 / (1 + s) of hands, so the larger it is, the fewer hands can make it for value.
"""

from itertools import count
from math import log

import numpy as np

from service.poker.core.arrays import Floats, Ints
from service.poker.opponent.balance import TIER_EDGES
from service.poker.opponent.choices import SIZES_AFTER_FLOP, SMALL_RAISE
from service.poker.opponent.hand_features import STEPS

LARGEST_SEEN, LARGEST_SEEN_BEFORE_FLOP = 2.0, 3.0  # in pots
LEAST_VALUE_STEP = round(TIER_EDGES[1] * STEPS)
_CLASSES_THAT_STAY = 3  # however large the raise, nobody makes it with aces alone
_BLEND = 0.07  # in pots, on each side of the border between two sizes
_NARROWING, _NARROWEST = 14, 80  # the power of a value hand's standing, for each further pot


def nearest_sizes(size: float) -> list[tuple[int, float]]:
    """Return the moves that a bet lies between, with their shares, so that a read never jumps."""
    end, move = min(zip(SIZES_AFTER_FLOP, count(SMALL_RAISE)), key=lambda each: abs(each[0] - size))
    larger = min(1.0, max(0.0, 0.5 + (size - end) / (2 * _BLEND)))
    return [each for each in ((move, 1 - larger), (move + 1, larger)) if each[1]]


def narrowed(weights: Floats, steps: Ints, size: float) -> Floats:
    """Return the range of a very large bet, from that of the largest seen."""
    is_value = steps >= LEAST_VALUE_STEP
    value = weights * is_value
    top = value * (steps / STEPS) ** min(_NARROWEST, _NARROWING * (size - LARGEST_SEEN))
    bluffs = (weights - value) * (LARGEST_SEEN / size)  # few players risk so much on a bluff
    found: Floats = top * (value.sum() / max(1e-300, top.sum())) + bluffs
    return found


def narrowed_before_flop(likelihoods: Floats, size: float) -> Floats:
    """The hands that always raise stay, and those that sometimes do thin out."""
    power = 1 + log(min(size, 30) / LARGEST_SEEN_BEFORE_FLOP)
    always = np.sort(likelihoods)[-_CLASSES_THAT_STAY]
    found: Floats = np.power((likelihoods / always).clip(max=1), power) * always
    return found
