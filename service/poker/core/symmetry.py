"""Suit symmetry: spots that differ only by a renaming of suits are one class.

A spot is a sequence of groups of cards (a hand, a board, the dead cards). In its canonical form
the suits are sorted by what they hold in the first group, then in the second, and so on.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations

import numpy as np

from service.poker.core.arrays import Ints
from service.poker.core.cards import LANE, LANE_BITS, SUITS, lanes_of

Renaming = tuple[int, ...]  # the suit that moves into each place

RENAMINGS: list[Renaming] = list(permutations(range(SUITS)))


def rename(mask: int, renaming: Renaming) -> int:
    lanes = lanes_of(mask)
    first, second, third, fourth = renaming
    return lanes[first] | (lanes[second] << 16) | (lanes[third] << 32) | (lanes[fourth] << 48)


def undo_renaming(mask: int, renaming: Renaming) -> int:
    return rename(mask, tuple(map(renaming.index, range(SUITS))))


def canonical(groups: Sequence[int]) -> tuple[tuple[int, ...], Renaming]:
    """The canonical form, and a renaming that leads to it."""
    holdings = list(zip(*map(lanes_of, groups), strict=True))
    renaming = tuple(sorted(range(SUITS), key=holdings.__getitem__, reverse=True))
    return tuple([rename(group, renaming) for group in groups]), renaming


def canonical_renamings(groups: Sequence[int]) -> list[int]:
    """The places in `RENAMINGS` of all that give the canonical form: suits may tie."""
    holdings = list(zip(*map(lanes_of, groups), strict=True))
    return _renamings_that_sort(tuple(map(sorted(holdings).index, holdings)))


@cache
def _renamings_that_sort(holdings: tuple[int, ...]) -> list[int]:
    return [
        index
        for index, (first, second, third, fourth) in enumerate(RENAMINGS)
        if holdings[first] >= holdings[second] >= holdings[third] >= holdings[fourth]
    ]


@cache
def hand_classes(size: int) -> tuple[Ints, Ints]:
    """Every canonical hand of `size` cards, and the number of hands that each stands for."""
    all_lanes = np.arange(LANE + 1)
    lane_sizes = np.bitwise_count(all_lanes)
    hands, last_lane = np.zeros(1, np.int64), np.array([LANE + 1])
    equal_lanes, repeats = np.zeros(1, np.int64), np.ones(1, np.int64)
    for suit in range(SUITS):
        room = size - np.bitwise_count(hands).astype(np.int64)
        shorter_parts, lane_parts = [], []
        for cards in range(size + 1):
            fitting = np.flatnonzero(room >= cards if suit < SUITS - 1 else room == cards)
            lanes = all_lanes[lane_sizes == cards]
            rows, columns = np.nonzero(last_lane[fitting, None] >= lanes)
            shorter_parts.append(fitting[rows])
            lane_parts.append(lanes[columns])
        shorter, lane = np.concatenate(shorter_parts), np.concatenate(lane_parts)
        # Renamings that only swap equal lanes give the same hand again.
        equal_lanes = np.where(lane == last_lane[shorter], equal_lanes[shorter] + 1, 1)
        repeats = repeats[shorter] * equal_lanes
        hands, last_lane = hands[shorter] | (lane << (suit * LANE_BITS)), lane
    return hands, len(RENAMINGS) // repeats
