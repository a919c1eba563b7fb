"""List the ways to pick cards."""

from math import comb

import numpy as np

from service.poker.core.arrays import Ints
from service.poker.core.compiled import kernel


def every_runout(cards: int, size: int) -> Ints:
    """Every way to pick `size` of the cards, as masks in rising order."""
    return _list_picks(cards, size, comb(cards.bit_count(), size))


@kernel
def _list_picks(cards: int, size: int, count: int) -> Ints:
    picks, pick, missing = np.empty(count, np.int64), 0, size
    for index in range(count):
        for _ in range(missing):
            free = cards & ~pick
            pick |= free & -free
        picks[index] = pick
        # Add the lowest card to itself. The carry passes over the slots that hold no card.
        carried = ((pick | ~cards) + (pick & -pick)) & cards
        missing, dropped = -1, pick & ~carried
        while dropped:
            missing, dropped = missing + 1, dropped & (dropped - 1)
        pick = carried
    return picks
