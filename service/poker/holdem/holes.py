"""The 1,326 two-card hands ("holes"), numbered in reading order, and their 169 classes."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Ints
from service.poker.core.cards import (
    FULL_DECK,
    RANK_NAMES,
    card_name,
    cards_in,
    mask_of,
    rank_of,
    suit_of,
)
from service.poker.core.multisets import ADD, FIRST_PAIR
from service.poker.core.symmetry import RENAMINGS, rename


class HoleClass(NamedTuple):
    high: int
    low: int
    suited: bool

    @property
    def name(self) -> str:
        kind = "" if self.high == self.low else "s" if self.suited else "o"
        return RANK_NAMES[self.high] + RANK_NAMES[self.low] + kind


def _class_of(cards: tuple[int, int]) -> HoleClass:
    first, second = cards
    return HoleClass(rank_of(first), rank_of(second), suit_of(first) == suit_of(second))


_CARDS = sorted(combinations(cards_in(FULL_DECK), 2), key=_class_of, reverse=True)

HOLES = len(_CARDS)
HOLE_CARDS = np.array(_CARDS, np.uint8)
HOLE_MASKS = np.array([mask_of(cards) for cards in _CARDS])
HOLE_NAMES = [[card_name(card) for card in cards] for cards in _CARDS]
HOLE_CLASSES = [_class_of(cards) for cards in _CARDS]
HOLE_OF_MASK = {mask_of(cards): hole for hole, cards in enumerate(_CARDS)}
# Each hole's row in the evaluator's `with_hole` table.
HOLE_RANKS = np.array(
    [ADD[ADD[0, high], low] - FIRST_PAIR for high, low, _ in HOLE_CLASSES], np.uint8
)
# Shape (renamings, holes): what each hole becomes.
RENAMED_HOLES = np.array(
    [[HOLE_OF_MASK[rename(mask, renaming)] for mask in HOLE_OF_MASK] for renaming in RENAMINGS]
)


def _group_by_class() -> dict[HoleClass, Ints]:
    groups: dict[HoleClass, list[int]] = {}
    for hole, hole_class in enumerate(HOLE_CLASSES):
        groups.setdefault(hole_class, []).append(hole)
    return {hole_class: np.array(holes) for hole_class, holes in groups.items()}


HOLES_OF_CLASS = _group_by_class()
CLASS_SIZES = np.array([len(holes) for holes in HOLES_OF_CLASS.values()])
CLASS_STARTS = np.array([holes[0] for holes in HOLES_OF_CLASS.values()])
CLASS_OF_HOLE = np.arange(len(CLASS_SIZES)).repeat(CLASS_SIZES)


def holes_within(deck: int) -> Ints:
    return np.flatnonzero(HOLE_MASKS & ~deck == 0)
