"""Caribbean Hold'em: count every turn, river and dealer's hand behind one hand and flop.

Without a flush, the dealer's two cards count only by their ranks. So 91 look-ups serve all the
boards with the same ranks, and the holdings that make a flush are then moved to their own outcome.
"""

import numpy as np

from service.poker.caribbean.dealer import OUTCOMES, outcome_against
from service.poker.caribbean.paytables import CARIBBEAN_HOLDEM
from service.poker.core.arrays import IntRows, Ints
from service.poker.core.cards import EVERY_SUIT, FULL_DECK, LANE, LANE_BITS, RANKS, SUITS
from service.poker.core.compiled import brief_kernel, count_bits, lowest_bit, step
from service.poker.core.evaluator import (
    LEVEL_SHIFT,
    LEVELS,
    Tables,
    evaluator_for,
    flush_shift,
    hole_ranks,
    look_up,
)
from service.poker.core.multisets import ADD, PAIR_OF_RANKS, multiset_of
from service.poker.core.variants import HOLDEM

_FIELD = 16  # bits: a board's four counts are packed into one number, so that each is one addition


def count_showdowns(hand: int, flop: int, dead: int) -> IntRows:
    """Return [the player's final category, outcome]."""
    unseen, tables = FULL_DECK & ~(hand | flop | dead), evaluator_for(HOLDEM).tables
    return _count(hand, flop, unseen, CARIBBEAN_HOLDEM.qualifier, tables)


@brief_kernel
def _count(hand: int, flop: int, unseen: int, qualifier: int, tables: Tables) -> IntRows:
    counts, left = np.zeros((LEVELS, OUTCOMES), np.int64), np.empty(RANKS, np.int64)
    ones = np.empty(RANKS * LANE_BITS, np.int64)  # by two ranks: a 1 in their outcome's field
    for rank in range(RANKS):
        left[rank] = count_bits(unseen & EVERY_SUIT << rank)
    own_ranks, flop_ranks = hole_ranks(hand), multiset_of(flop)
    for high in range(RANKS):
        for low in range(high + 1):
            left[high] -= 1
            left[low] -= 1
            multiset, counted_for, moved_for = ADD[ADD[flop_ranks, high], low], -1, -1
            by_ranks = moved = 0
            for suits in range(SUITS * SUITS):
                turn, river = (
                    1 << suits // SUITS * LANE_BITS + high,
                    1 << suits % SUITS * LANE_BITS + low,
                )
                if not (unseen & turn and unseen & river) or (high == low and turn <= river):
                    continue
                board = flop | turn | river
                shift = flush_shift(board)
                ours, lane = (
                    look_up(hand | board, own_ranks, multiset, shift, tables),
                    board >> shift & LANE,
                )
                if ours != counted_for:
                    counted_for, moved_for = ours, -1
                    by_ranks = _by_ranks(left, multiset, ours, qualifier, tables, ones)
                packed = by_ranks
                if count_bits(lane) >= 3:
                    if moved_for != lane << shift:
                        moved_for, suited = lane << shift, (unseen & ~board) >> shift & LANE
                        moved = _flushes(lane, suited, left, ours, qualifier, tables, ones)
                    packed += moved
                for outcome in range(OUTCOMES):
                    counts[ours >> LEVEL_SHIFT, outcome] += packed >> outcome * _FIELD & 0xFFFF
            left[high] += 1
            left[low] += 1
    return counts


@step
def _by_ranks(
    left: Ints, multiset: int, ours: int, qualifier: int, tables: Tables, ones: Ints
) -> int:
    packed = 0
    for rank in range(RANKS):
        for other in range(rank + 1):
            theirs = tables.with_hole[PAIR_OF_RANKS[rank, other], multiset]
            one = 1 << outcome_against(theirs, ours, qualifier) * _FIELD
            ones[np.uint64(rank * LANE_BITS + other)] = ones[
                np.uint64(other * LANE_BITS + rank)
            ] = one
            ways = left[rank] * left[other] if other < rank else left[rank] * (left[rank] - 1) // 2
            packed += ways * one
    return packed


@step
def _flushes(
    lane: int, suited: int, left: Ints, ours: int, qualifier: int, tables: Tables, ones: Ints
) -> int:
    """Return what flushes change. `lane` is the board's part of the suit, `suited` the deck's."""
    moved, others = 0, suited
    while others:
        rank = lowest_bit(others)
        others &= others - 1
        later = others
        while later:
            other = lowest_bit(later)
            later &= later - 1
            flush = tables.by_flush[np.uint64(lane | 1 << rank | 1 << other)]
            moved += _move(ones[np.uint64(rank * LANE_BITS + other)], flush, ours, qualifier)
        for other in range(RANKS if count_bits(lane) > 3 else 0):
            move = _move(
                ones[rank * LANE_BITS + other], tables.by_flush[lane | 1 << rank], ours, qualifier
            )
            moved += move * (left[other] - (suited >> other & 1))
    for rank in range(RANKS if count_bits(lane) > 4 else 0):
        free = left[rank] - (suited >> rank & 1)
        for other in range(rank + 1):
            ways = (
                free * (left[other] - (suited >> other & 1))
                if other < rank
                else free * (free - 1) // 2
            )
            moved += ways * _move(
                ones[rank * LANE_BITS + other], tables.by_flush[lane], ours, qualifier
            )
    return moved


@step
def _move(by_ranks: int, flush: int, ours: int, qualifier: int) -> int:
    """Outcomes rise with the dealer's strength, and a hand is worth the better of the two."""
    return max(by_ranks, 1 << outcome_against(flush, ours, qualifier) * _FIELD) - by_ranks
