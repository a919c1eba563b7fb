"""One evaluator for five to seven cards, in every game and order of hands.

A strength is `level << 12 | place within the level`; higher wins. A hand is worth the greater of
its ranks and its best suit. Only five-card hands are scored: a longer hand's entry is the best of
the entries one card shorter.
"""

from functools import cache, cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from service.poker.core import multisets
from service.poker.core.arrays import Ints, ShortRows, Shorts
from service.poker.core.cards import LANE, LANE_BITS, RANKS, SUITS, cards_in, mask_of, rank_of
from service.poker.core.compiled import brief_kernel, count_bits, kernel, lowest_bit, step
from service.poker.core.multisets import ADD_ANY, FIRST_PAIR, FIRST_SIX, RANK_LIST, multiset_of
from service.poker.core.variants import Category, Rules

LEVEL_SHIFT = 12
LEVELS = len(Category)

_CATEGORY_BY_SHAPE = {  # keyed by the sum of the squares of each rank's copies
    5: Category.HIGH_CARD,
    7: Category.PAIR,
    9: Category.TWO_PAIR,
    11: Category.THREE_OF_A_KIND,
    13: Category.FULL_HOUSE,
    17: Category.FOUR_OF_A_KIND,
}


class Tables(NamedTuple):
    """Shorts, as kernels look them up."""

    by_ranks: Shorts  # [multiset of five to seven cards]
    by_flush: Shorts  # [lane]
    with_hole: ShortRows  # [ranks of two cards, multiset of the other three to five]


class Evaluator:
    """The look-up tables for one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.by_ranks, self.by_flush = _score_five_cards(rules)
        _extend_to_seven_cards(self.by_ranks, self.by_flush)

    @cached_property
    def tables(self) -> Tables:
        holes = RANK_LIST[multisets.of_size(2), :2]
        rows = [self.by_ranks[ADD_ANY[ADD_ANY[:FIRST_SIX, low], high]] for low, high in holes]
        return Tables(self.by_ranks, self.by_flush, np.array(rows))

    def strength(self, hand: int) -> int:
        return _strength(hand, self.tables)

    def strengths(self, hands: Ints) -> Ints:
        return _strengths(hands, self.tables)

    def category(self, strength: int) -> Category:
        return self.rules.order[strength >> LEVEL_SHIFT]

    def best_five(self, hand: int) -> list[int]:
        """The five cards that play, most telling first."""
        five = max(combinations(cards_in(hand), 5), key=lambda cards: self.strength(mask_of(cards)))
        ranks = [rank_of(card) for card in five]
        if mask_of(ranks) == self.rules.game.straights[0]:
            return [*five[1:], five[0]]
        return sorted(five, key=lambda card: -ranks.count(rank_of(card)))


@cache
def evaluator_for(rules: Rules) -> Evaluator:
    return Evaluator(rules)


def _score_five_cards(rules: Rules) -> tuple[Shorts, Shorts]:
    fives = multisets.of_size(5)
    copies, lanes = multisets.copies_in(fives), multisets.RANK_LANE[fives]
    shapes = (copies**2).sum(axis=1).tolist()
    plain = np.array([_CATEGORY_BY_SHAPE[shape] for shape in shapes])
    unpaired = plain == Category.HIGH_CARD
    suited = np.full_like(plain, Category.FLUSH)
    # One lane for each number of copies: a repeated rank outweighs every kicker.
    tiebreak = np.where(copies > 0, 1 << (RANKS * (copies - 1).clip(0) + np.arange(RANKS)), 0).sum(
        1
    )
    for height, run in enumerate(rules.game.straights):
        plain[lanes == run] = Category.STRAIGHT
        suited[lanes == run] = Category.STRAIGHT_FLUSH
        tiebreak[lanes == run] = height
    suited[lanes == rules.game.straights[-1]] = Category.ROYAL_FLUSH

    by_ranks = np.zeros(multisets.FIRST[-1], np.uint16)
    by_ranks[fives] = _number_in_order(plain, tiebreak, rules)
    by_flush = np.zeros(LANE + 1, np.uint16)
    by_flush[lanes[unpaired]] = _number_in_order(suited[unpaired], tiebreak[unpaired], rules)
    return by_ranks, by_flush


def _number_in_order(categories: Ints, tiebreak: Ints, rules: Rules) -> Ints:
    strengths = np.zeros_like(tiebreak)
    for level, category in enumerate(rules.order):
        chosen = categories == category
        strengths[chosen] = (level << LEVEL_SHIFT) + 1 + tiebreak[chosen].argsort().argsort()
    return strengths


def _extend_to_seven_cards(by_ranks: Shorts, by_flush: Shorts) -> None:
    lanes = np.arange(LANE + 1)
    for size in (5, 6):
        shorter = multisets.of_size(size)
        flushes = lanes[np.bitwise_count(lanes) == size]
        for rank in range(RANKS):
            longer = ADD_ANY[shorter, rank]
            by_ranks[longer] = np.maximum(by_ranks[longer], by_ranks[shorter])
            longer = flushes | (1 << rank)
            by_flush[longer] = np.maximum(by_flush[longer], by_flush[flushes])
    by_ranks[0] = 0  # where impossible additions lead


@step
def hole_ranks(hole: int) -> int:
    """The row of `with_hole` for two cards."""
    return multiset_of(hole) - FIRST_PAIR


@step
def flush_shift(board: int) -> int:
    """The shift to the one lane in which two more cards could make a flush; else to lane 0."""
    shift = 0
    for suit in range(1, SUITS):
        shift += suit * LANE_BITS * (count_bits((board >> (suit * LANE_BITS)) & LANE) >= 3)
    return shift


@step
def look_up(cards: int, hole_row: int, multiset: Any, shift: int, tables: Tables) -> int:
    """Return the strength of `cards`, which are two hole cards and a board.

    The board's `multiset` and flush `shift` are arguments, so that a loop finds them only once.
    """
    plain: int = tables.with_hole[hole_row, multiset]
    flush: int = tables.by_flush[(cards >> shift) & LANE]
    return max(plain, flush)


@step
def evaluate(hand: int, tables: Tables) -> int:
    hole = (1 << lowest_bit(hand)) | (1 << lowest_bit(hand & (hand - 1)))
    board = hand ^ hole
    return look_up(hand, hole_ranks(hole), multiset_of(board), flush_shift(board), tables)


@brief_kernel
def _strength(hand: int, tables: Tables) -> int:
    return evaluate(hand, tables)


@kernel
def _strengths(hands: Ints, tables: Tables) -> Ints:
    strengths = np.empty(len(hands), np.int64)
    for index, hand in enumerate(hands):
        strengths[index] = evaluate(hand, tables)
    return strengths
