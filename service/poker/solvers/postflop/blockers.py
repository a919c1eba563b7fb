"""The opponent's weight that each hand can meet."""

import numpy as np

from service.poker.core.arrays import Array, FloatRows, Floats, Ints
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import brief_kernel
from service.poker.holdem.holes import HOLE_CARDS, HOLES

_EVERY_HOLE = np.arange(HOLES)


def unblocked(weights: Floats) -> Floats:
    """Return, for each hole, the weight that shares no card with it."""
    met: Floats = _meet(weights[None], _EVERY_HOLE, _EVERY_HOLE)[0]
    return met


def met_by_lane(reach: Array, theirs: Ints, own: Ints, lanes: int) -> Array:
    """The same for each row of `reach`, whose lanes hold `theirs`, in lanes that hold `own`."""
    met = np.zeros((len(reach), lanes), np.float32)
    met[:, : len(own)] = _meet(np.ascontiguousarray(reach, float), theirs, own)
    return met


@brief_kernel
def _meet(reach: FloatRows, theirs: Ints, own: Ints) -> FloatRows:
    met, by_card, same = np.empty((len(reach), len(own))), np.empty(CARD_SLOTS), np.zeros(HOLES)
    for row in range(len(reach)):
        total = 0.0
        for card in range(CARD_SLOTS):
            by_card[card] = 0
        for lane, hole in enumerate(theirs):
            same[hole] = weight = reach[row, lane]
            by_card[HOLE_CARDS[hole, 0]] += weight
            by_card[HOLE_CARDS[hole, 1]] += weight
            total += weight
        for lane, hole in enumerate(own):
            clear = total + same[hole] - by_card[HOLE_CARDS[hole, 0]] - by_card[HOLE_CARDS[hole, 1]]
            met[row, lane] = clear if clear >= 1e-12 * total else 0
    return met
