"""Exact equity before the flop: for each seating, count the boards instead of dealing them.

The 6,175 rank multisets settle every board as if there were no flushes. Then, suit by suit, the
boards on which somebody's flush is best are moved to that flush. Two suits never compete, as a
flush needs three of the five board cards.
"""

from math import comb

import numpy as np

from service.poker.core.arrays import Array, FloatRows, Floats, Ints, ShortRows, Shorts
from service.poker.core.cards import LANE, LANE_BITS, SUITS
from service.poker.core.compiled import count_bits, kernel, routine, step
from service.poker.core.evaluator import LEVEL_SHIFT, LEVELS, Tables, evaluator_for
from service.poker.core.multisets import (
    COMPLETIONS,
    FIRST,
    FIRST_FIVE,
    FIRST_UNPAIRED,
    FIVES,
    RANK_LANE,
    UNPAIRED,
    multiset_ways,
)
from service.poker.core.variants import BOARD_SIZE
from service.poker.holdem.equity.spot import Combos, Counts, HoldemSpot


def count_by_seating(spot: HoldemSpot, seatings: ShortRows, *, with_levels: bool) -> Counts:
    tables = evaluator_for(spot.rules).tables
    dealt, won, levels = _count_seatings(seatings, spot.combos, spot.unseen, with_levels, tables)
    boards = comb(spot.unseen.bit_count() - 2 * len(spot.players), BOARD_SIZE)
    return Counts(dealt, won, levels, len(seatings) * boards)


@routine
def _settle_by_ranks(ranks: Array, with_hole: ShortRows) -> tuple[Array, Array]:
    """For each five-card multiset: the best strength, and a bit for each player who has it."""
    best, winners = np.zeros(FIVES, np.uint16), np.zeros(FIVES, np.uint16)
    for player in range(len(ranks)):
        strengths, seat = with_hole[ranks[player], FIRST_FIVE:], np.uint16(1 << player)
        for board in range(FIVES):
            kept = winners[board] if strengths[board] <= best[board] else np.uint16(0)
            winners[board] = kept | seat if strengths[board] >= best[board] else kept
            best[board] = max(best[board], strengths[board])
    return best, winners


@step
def _best_flush(masks: Ints, shift: int, suited: int, by_flush: Shorts) -> tuple[int, int]:
    best = winners = 0
    for player in range(len(masks)):
        flush = by_flush[(masks[player] >> shift) & LANE | suited]
        winners = (winners * (flush <= best)) | ((flush >= best) << player)
        best = max(best, flush)
    return best, winners


@step
def _take_boards(
    place: int, others: int, flush: int, best: Array, other_ways: Array, ways: Array
) -> int:
    """Take out of `ways` the boards that `flush` wins, given their cards in its suit."""
    taken = 0
    for rest in range(np.uint64(FIRST[others]), np.uint64(FIRST[others + 1])):
        board = COMPLETIONS[place, rest]
        won = other_ways[rest] * (flush > best[board])
        ways[board] -= won
        taken += won
    return taken


@routine
def count_boards(masks: Ints, ranks: Array, unseen: int, tables: Tables, by_level: bool) -> Ints:
    """Boards by the set of winners or, with `by_level`, by the level of the best hand."""
    counts = np.zeros(LEVELS if by_level else 1 << len(masks), np.int64)
    ways = multiset_ways(unseen, BOARD_SIZE)[FIRST_FIVE:]
    best, winners = _settle_by_ranks(ranks, tables.with_hole)
    for suit in range(SUITS):
        shift, most_held = suit * LANE_BITS, 0
        for mask in masks:
            most_held = max(most_held, count_bits((mask >> shift) & LANE))
        other_ways = multiset_ways(unseen & ~(LANE << shift), 2)
        for place in range(FIRST_UNPAIRED[BOARD_SIZE - most_held], len(UNPAIRED)):
            suited = RANK_LANE[UNPAIRED[place]]
            if not suited & ~(unseen >> shift):
                flush, holders = _best_flush(masks, shift, suited, tables.by_flush)
                others = BOARD_SIZE - count_bits(suited)
                taken = _take_boards(place, others, flush, best, other_ways, ways)
                counts[flush >> LEVEL_SHIFT if by_level else holders] += taken
    for board in range(FIVES):
        if ways[board]:
            counts[best[board] >> LEVEL_SHIFT if by_level else winners[board]] += ways[board]
    return counts


@kernel
def _count_seatings(
    seatings: ShortRows, combos: Combos, unseen: int, with_levels: bool, tables: Tables
) -> tuple[Floats, FloatRows, FloatRows]:
    """The arrays of `Counts`."""
    masks, ranks, weights, starts = combos
    players = len(starts) - 1
    dealt, won = np.zeros(len(masks)), np.zeros((len(masks), players))
    levels = np.zeros((players, LEVELS))
    held, held_ranks = np.empty(players, np.int64), np.empty(players, np.uint8)
    for seating in seatings:
        left, weight = unseen, 1.0
        for player, combo in enumerate(seating):
            held[player], held_ranks[player] = masks[combo], ranks[combo]
            left, weight = left & ~masks[combo], weight * weights[combo]
        counts = count_boards(held, held_ranks, left, tables, by_level=False)
        for winners in range(1, len(counts)):
            for player, combo in enumerate(seating):
                dealt[combo] += weight * counts[winners]
                if (winners >> player) & 1:
                    won[combo, count_bits(winners) - 1] += weight * counts[winners]
        if not with_levels:
            continue
        for player in range(players):
            alone = slice(player, player + 1)
            counts = count_boards(held[alone], held_ranks[alone], left, tables, by_level=True)
            for level in range(LEVELS):
                levels[player, level] += weight * counts[level]
    return dealt, won, levels
