"""Exact equity before the flop: for each seating, count the boards instead of dealing them.

The 6,175 rank multisets settle every board as if there were no flushes. Then, suit by suit, the
boards on which somebody's flush is best are moved to that flush. Two suits never compete, as a
flush needs three of the five board cards.
"""

from math import comb

import numpy as np

from service.poker.cards import LANE, LANE_BITS, SUITS
from service.poker.compiled import Array, Floats, Ints, Strengths, count_bits, kernel, routine, step
from service.poker.evaluator import LEVEL_SHIFT, LEVELS, TABLE_TYPES, evaluator_for
from service.poker.holdem.equity.seatings import SEATINGS_TYPE
from service.poker.holdem.equity.spot import COMBO_TYPES, Spot, Tally
from service.poker.multisets import (
    ADD_ANY,
    FIRST,
    FIRST_FIVE,
    FIRST_SIX,
    FIRST_UNPAIRED,
    RANK_LANE,
    RANK_LIST,
    UNPAIRED,
    multiset_ways,
)
from service.poker.rules import BOARD_SIZE

_FIVES = FIRST_SIX - FIRST_FIVE


def _completions() -> Array:
    """`[place in UNPAIRED, multiset of the other suits' cards]`: the board's place among fives."""
    table = np.zeros((len(UNPAIRED), FIRST[3]), np.uint16)
    for others in range(3):
        suited = slice(FIRST_UNPAIRED[5 - others], FIRST_UNPAIRED[6 - others])
        rest = slice(FIRST[others], FIRST[others + 1])
        boards = UNPAIRED[suited, None].astype(np.int64)
        for place in range(others):
            boards = ADD_ANY[boards, RANK_LIST[rest, place]]
        table[suited, rest] = boards - FIRST_FIVE
    return table


_COMPLETIONS = _completions()


def count_by_seating(spot: Spot, seatings: Array, *, with_levels: bool) -> Tally:
    tables = evaluator_for(spot.rules).tables
    outcomes, levels = _count_seatings(seatings, *spot.combos, spot.unseen, with_levels, *tables)
    boards = comb(spot.unseen.bit_count() - 2 * len(spot.players), BOARD_SIZE)
    return Tally(outcomes, levels, len(seatings) * boards)


@routine
def _settle_by_ranks(ranks: Array, with_hole: Strengths) -> tuple[Array, Array]:
    """For each five-card multiset: the best strength, and a bit for each player who has it."""
    best, winners = np.zeros(_FIVES, np.uint16), np.zeros(_FIVES, np.uint16)
    for player in range(len(ranks)):
        strengths, seat = with_hole[ranks[player], FIRST_FIVE:], np.uint16(1 << player)
        for board in range(_FIVES):
            kept = winners[board] if strengths[board] <= best[board] else np.uint16(0)
            winners[board] = kept | seat if strengths[board] >= best[board] else kept
            best[board] = max(best[board], strengths[board])
    return best, winners


@step
def _best_flush(masks: Ints, shift: int, suited: int, by_flush: Strengths) -> tuple[int, int]:
    best = winners = 0
    for player in range(len(masks)):
        flush = by_flush[masks[player] >> shift & LANE | suited]
        winners = winners * (flush <= best) | (flush >= best) << player
        best = max(best, flush)
    return best, winners


@step
def _take_boards(
    place: int, others: int, flush: int, best: Array, other_ways: Array, ways: Array
) -> int:
    """Take out of `ways` the boards that `flush` wins, given their cards in its suit."""
    taken = 0
    for rest in range(np.uint64(FIRST[others]), np.uint64(FIRST[others + 1])):
        board = _COMPLETIONS[place, rest]
        won = other_ways[rest] * (flush > best[board])
        ways[board] -= won
        taken += won
    return taken


@routine
def count_boards(
    masks: Ints,
    ranks: Array,
    unseen: int,
    by_level: bool,
    with_hole: Strengths,
    by_flush: Strengths,
) -> Ints:
    """Boards by the set of winners or, with `by_level`, by the level of the best hand."""
    counts = np.zeros(LEVELS if by_level else 1 << len(masks), np.int64)
    ways = multiset_ways(unseen, BOARD_SIZE)[FIRST_FIVE:]
    best, winners = _settle_by_ranks(ranks, with_hole)
    for suit in range(SUITS):
        shift, most_held = suit * LANE_BITS, 0
        for mask in masks:
            most_held = max(most_held, count_bits(mask >> shift & LANE))
        other_ways = multiset_ways(unseen & ~(LANE << shift), 2)
        for place in range(FIRST_UNPAIRED[BOARD_SIZE - most_held], len(UNPAIRED)):
            suited = RANK_LANE[UNPAIRED[place]]
            if not suited & ~(unseen >> shift):
                flush, holders = _best_flush(masks, shift, suited, by_flush)
                others = BOARD_SIZE - count_bits(suited)
                taken = _take_boards(place, others, flush, best, other_ways, ways)
                counts[flush >> LEVEL_SHIFT if by_level else holders] += taken
    for board in range(_FIVES):
        if ways[board]:
            counts[best[board] >> LEVEL_SHIFT if by_level else winners[board]] += ways[board]
    return counts


@kernel(SEATINGS_TYPE, *COMBO_TYPES, "int64", "boolean", *TABLE_TYPES)
def _count_seatings(
    seatings: Array,
    masks: Ints,
    ranks: Array,
    weights: Floats,
    starts: Ints,
    unseen: int,
    with_levels: bool,
    with_hole: Strengths,
    by_flush: Strengths,
) -> tuple[Floats, Floats]:
    """The arrays of a `Tally`."""
    players = len(starts) - 1
    outcomes, levels = np.zeros((len(masks), players + 1)), np.zeros((players, LEVELS))
    held, held_ranks = np.empty(players, np.int64), np.empty(players, np.uint8)
    for seating in seatings:
        left, weight = unseen, 1.0
        for player, combo in enumerate(seating):
            held[player], held_ranks[player] = masks[combo], ranks[combo]
            left, weight = left & ~masks[combo], weight * weights[combo]
        counts = count_boards(held, held_ranks, left, False, with_hole, by_flush)
        for winners in range(1, len(counts)):
            for player, combo in enumerate(seating):
                outcomes[combo, 0] += weight * counts[winners]
                outcomes[combo, count_bits(winners)] += (
                    weight * counts[winners] * (winners >> player & 1)
                )
        for player in range(players * with_levels):
            alone = slice(player, player + 1)
            counts = count_boards(held[alone], held_ranks[alone], left, True, with_hole, by_flush)
            for level in range(LEVELS):
                levels[player, level] += weight * counts[level]
    return outcomes, levels
