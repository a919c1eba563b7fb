"""What two hole cards are worth on a board. A hand is worth the best of its twos."""

from functools import cache
from typing import NamedTuple

import numpy as np

from service.poker.core import multisets
from service.poker.core.arrays import Array, Ints, ShortRows, Shorts
from service.poker.core.cards import LANE, LANE_BITS, RANKS
from service.poker.core.compiled import count_bits, kernel, lowest_bit, signed, step
from service.poker.core.evaluator import evaluator_for, flush_shift
from service.poker.core.multisets import (
    ADD,
    ADD_ANY,
    FIRST_PAIR,
    FIRST_SIX,
    RANK_LANE,
    RANK_LIST,
    multiset_of,
)
from service.poker.core.variants import HOLDEM

_LOW_RANKS, _ACE_TO_EIGHT = 8, 0b1_0000_0111_1111
# TWO[rank, rank] numbers the 91 twos of ranks.
TWO = (ADD[ADD[0]] - FIRST_PAIR).astype(np.uint8)


class Tables(NamedTuple):
    """Strengths, where 0 is no hand. Boards have three to five cards."""

    plain: ShortRows  # [the board's multiset, two]
    flush: ShortRows  # [the multiset of the board's cards in one suit, two of that suit]
    low: ShortRows  # as `plain`; all 0 in a game with no low
    plain_by_two: ShortRows  # [two, place among the multisets of five]
    low_by_two: ShortRows


class BoardRows(NamedTuple):
    """Where a board stands in the tables."""

    ranks: int
    suited: int
    shift: int  # to the lane of its suited cards
    has_low: bool


@cache
def tables_for(has_low: bool) -> Tables:
    if not has_low:
        with_low = tables_for(True)
        none, none_by_two = (
            np.zeros(each.shape, np.uint16) for each in (with_low.low, with_low.low_by_two)
        )
        return with_low._replace(low=none, low_by_two=none_by_two)
    evaluator = evaluator_for(HOLDEM)
    twos, threes = multisets.of_size(2), multisets.of_size(3)
    first, second = RANK_LIST[twos, :2].T
    fives = ADD_ANY[ADD_ANY[threes][:, first], second]
    lanes = RANK_LANE[threes, None] | RANK_LANE[twos]
    plain, flush, low = map(
        _for_every_board,
        (evaluator.by_ranks[fives], evaluator.by_flush[lanes], _low_strengths(lanes)),
    )
    finished = multisets.of_size(5)
    return Tables(plain, flush, low, plain[finished].T.copy(), low[finished].T.copy())


def _low_strengths(lanes: Array) -> Array:
    """With the ace as the lowest bit, the smaller of two lows is the smaller number."""
    ranks = ((lanes << 1) | (lanes >> (RANKS - 1))) & ((1 << _LOW_RANKS) - 1)
    strengths: Array = np.where(np.bitwise_count(ranks) == 5, (1 << _LOW_RANKS) - ranks, 0)
    return strengths


def _for_every_board(on_three_cards: Array) -> ShortRows:
    """A longer board is worth the best of the boards one card shorter."""
    table = np.zeros((FIRST_SIX, on_three_cards.shape[1]), np.uint16)
    table[multisets.of_size(3)] = on_three_cards
    for size in (3, 4):
        shorter = multisets.of_size(size)
        for rank in range(RANKS):
            longer = ADD[shorter, rank]
            table[longer] = np.maximum(table[longer], table[shorter])
    table[0] = 0  # where impossible additions lead
    return table


@step
def rows_for(board: int) -> BoardRows:
    ranks, shift = multiset_of(board), flush_shift(board)
    has_low = count_bits(RANK_LANE[ranks] & _ACE_TO_EIGHT) >= 3
    return BoardRows(signed(ranks), signed(multiset_of((board >> shift) & LANE)), shift, has_low)


@step
def best_two(cards: int, row: Shorts) -> int:
    best = 0
    while cards:
        first = lowest_bit(cards) & (LANE_BITS - 1)
        others = cards = cards & (cards - 1)
        while others:
            best = max(best, row[TWO[first, lowest_bit(others) & (LANE_BITS - 1)]])
            others &= others - 1
    return best


@step
def high_strength(hand: int, rows: BoardRows, tables: Tables) -> int:
    flush = best_two((hand >> rows.shift) & LANE, tables.flush[rows.suited])
    return max(flush, best_two(hand, tables.plain[rows.ranks]))


@kernel
def high_strengths(hands: Ints, boards: Ints, tables: Tables) -> Ints:
    strengths = np.empty(len(hands), np.int64)
    for index, hand in enumerate(hands):
        strengths[index] = high_strength(hand, rows_for(boards[index]), tables)
    return strengths
