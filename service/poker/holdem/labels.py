"""What players call a hand on a board: top pair, a set, and so on."""

from enum import IntEnum
from functools import cache

import numpy as np

from service.poker.core.arrays import Floats, Ints
from service.poker.core.cards import ACE, EVERY_SUIT, LANE_BITS, ranks_in
from service.poker.core.compiled import brief_kernel, count_bits, lowest_bit, step
from service.poker.core.evaluator import LEVEL_SHIFT, Tables, evaluate, evaluator_for
from service.poker.core.variants import BOARD_SIZE, Category, Rules
from service.poker.holdem.holes import HOLE_MASKS
from service.poker.holdem.ranges.model import Range


class Label(IntEnum):
    NOTHING = 0
    ACE_HIGH = 1
    LOW_PAIR = 2
    SECOND_PAIR = 3
    UNDERPAIR = 4
    TOP_PAIR = 5
    OVERPAIR = 6
    TWO_PAIR = 7
    TRIPS = 8
    SET = 9
    STRAIGHT = 10
    FLUSH = 11
    FULL_HOUSE = 12
    FOUR_OF_A_KIND = 13
    STRAIGHT_FLUSH = 14

    @property
    def label(self) -> str:
        return self.name.lower()


_BY_CATEGORY = {
    Category.STRAIGHT: Label.STRAIGHT,
    Category.FLUSH: Label.FLUSH,
    Category.FULL_HOUSE: Label.FULL_HOUSE,
    Category.FOUR_OF_A_KIND: Label.FOUR_OF_A_KIND,
    Category.STRAIGHT_FLUSH: Label.STRAIGHT_FLUSH,
    Category.ROYAL_FLUSH: Label.STRAIGHT_FLUSH,
}


def label_hands(hands: Ints, board: int, rules: Rules) -> Ints:
    """The value of each hand's `Label`."""
    return _label_hands(
        hands, board, ranks_in(board), _by_level(rules), evaluator_for(rules).tables
    )


def label_shares(hands: Range, board: int, rules: Rules) -> Floats:
    """Return each label's share of a range that is clear of the board."""
    labels = label_hands(HOLE_MASKS.take(hands.holes), board, rules)
    weights = np.bincount(labels, hands.weights, len(Label))
    shares: Floats = weights / weights.sum()
    return shares


@cache
def _by_level(rules: Rules) -> Ints:
    return np.array([_BY_CATEGORY.get(category, 0) for category in rules.order], np.int64)


@brief_kernel
def _label_hands(hands: Ints, board: int, board_ranks: int, by_level: Ints, tables: Tables) -> Ints:
    boards_own = evaluate(board, tables) if count_bits(board) == BOARD_SIZE else 0
    labels = np.empty(len(hands), np.int64)
    for index, hand in enumerate(hands):
        first, second = lowest_bit(hand) % LANE_BITS, lowest_bit(hand & (hand - 1)) % LANE_BITS
        strength = evaluate(hand | board, tables)
        label = by_level[strength >> LEVEL_SHIFT] if strength > boards_own else 0
        most_of_a_hole_rank = max(_copies(hand | board, first), _copies(hand | board, second))
        if not label or (label == Label.FOUR_OF_A_KIND.value and most_of_a_hole_rank < 4):
            label = _label_by_ranks(
                max(first, second), min(first, second), board, board_ranks
            ).value
        labels[index] = label
    return labels


@step
def _copies(cards: int, rank: int) -> int:
    return count_bits(cards & (EVERY_SUIT << rank))


@step
def _label_by_ranks(high: int, low: int, board: int, board_ranks: int) -> Label:
    with_high, with_low = _copies(board, high), _copies(board, low)
    if high == low:
        if with_high:
            return Label.SET
        return Label.UNDERPAIR if board_ranks >> high else Label.OVERPAIR
    if max(with_high, with_low) > 1:
        return Label.TRIPS
    if with_high and with_low:
        return Label.TWO_PAIR
    if not (with_high or with_low):
        return Label.ACE_HIGH if high == ACE else Label.NOTHING
    ranks_above = count_bits(board_ranks >> ((high if with_high else low) + 1))
    if ranks_above > 1:
        return Label.LOW_PAIR
    return Label.SECOND_PAIR if ranks_above else Label.TOP_PAIR
