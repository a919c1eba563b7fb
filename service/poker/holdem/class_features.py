"""What a learnt estimate knows of each of the 169 classes."""

from functools import cache

import numpy as np

from service.poker.core.arrays import Array
from service.poker.core.cards import ACE, TEN
from service.poker.holdem.class_matchups import CLASSES, equities_against
from service.poker.holdem.holes import HOLES_OF_CLASS


@cache
def class_features() -> Array:
    """Return [class, feature]."""
    high, low, is_suited = np.array(list(HOLES_OF_CLASS), np.int64).T
    is_pair, gap = high == low, high - low
    straights = sum(
        np.isin(high, ranks) & np.isin(low, ranks) & ~is_pair
        for ranks in (np.arange(start, start + 5) % (ACE + 1) for start in range(-1, TEN + 1))
    )
    columns = [high / 6 - 1, low / 6 - 1, is_suited, is_pair, gap == 1, straights / 2]
    columns += [is_pair * high / ACE, is_pair * (high / ACE) ** 4, best_pairs()]
    columns += [high == ACE, high == ACE - 1, is_suited * (high / ACE) ** 8, low >= TEN]
    columns += [(low / ACE) ** 8, 6 * (equities_against(np.ones(CLASSES)) - 0.6)]
    return np.array(columns, np.float32).T


def best_pairs() -> Array:
    """Return 1 for aces, a third for kings, a tenth for queens, and next to 0 for the rest."""
    high, low, _ = np.array(list(HOLES_OF_CLASS), np.int64).T
    return np.where(high == low, (high / ACE) ** 12, 0)
