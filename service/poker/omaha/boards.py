"""Exact equity before the flop: for each seating, count the boards instead of dealing them.

The 6,175 rank multisets settle every board as if there were no flushes, and a low depends on
ranks alone. Then, suit by suit, the boards on which a flush is best go to its holder. Two flushes
never tie, as each holds two cards that the other cannot.
"""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Floats, Ints, ShortRows
from service.poker.core.cards import CARD_SLOTS, LANE, LANE_BITS
from service.poker.core.compiled import count_bits, kernel, lowest_bit, routine, signed, step
from service.poker.core.evaluator import LEVEL_SHIFT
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
from service.poker.omaha.showdown import Seatings, Totals, cards_of, credit
from service.poker.omaha.tables import TWO, Tables, best_two


class _ByRanks(NamedTuple):
    """For each five-card multiset: the best strength, and a bit for each player who has it."""

    best: Array
    winners: Array


@kernel
def count_by_seating(
    seatings: Seatings,
    unseen: int,
    has_low: bool,
    with_levels: bool,
    tables: Tables,
    totals: Totals,
) -> None:
    players = seatings.hands.shape[1]
    own, flushes = np.empty(FIVES, np.uint16), np.empty((players, FIVES), np.int32)
    high, low = _new_by_ranks(), _new_by_ranks()
    for index, hands in enumerate(seatings.hands):
        left, weight = unseen & ~cards_of(hands), seatings.weights[index]
        if has_low:
            _settle_by_ranks(hands, tables.low_by_two, own, low)
        # With levels, each player is first counted alone. The last round has them all.
        for alone in range(0 if with_levels else players, players + 1):
            is_alone = alone < players
            playing = hands[alone : alone + 1] if is_alone else hands
            levels = totals.levels[alone if is_alone else 0]
            _settle_by_ranks(playing, tables.plain_by_two, own, high)
            ways = multiset_ways(left, BOARD_SIZE)[FIRST_FIVE:]
            _take_flushes(
                playing, left, high.best, tables, ways, flushes, weight * is_alone, levels
            )
            if is_alone:
                for board in range(FIVES):
                    levels[high.best[board] >> LEVEL_SHIFT] += weight * ways[board]
            else:
                _credit_boards(ways, flushes, high.winners, low.winners, weight, totals)


@routine
def _new_by_ranks() -> _ByRanks:
    return _ByRanks(np.zeros(FIVES, np.uint16), np.zeros(FIVES, np.uint16))


@step
def _settle_by_ranks(hands: Ints, by_two: ShortRows, own: Array, into: _ByRanks) -> None:
    """`own` is scratch. A strength of 0 wins nothing."""
    best, winners = into
    best.fill(1)
    winners.fill(0)
    for player in range(len(hands)):
        own.fill(0)
        cards, seat = hands[player], np.uint16(1 << player)
        while cards:
            first = lowest_bit(cards) % LANE_BITS
            others = cards = cards & (cards - 1)
            while others:
                row = by_two[TWO[first, lowest_bit(others) % LANE_BITS]]
                for board in range(FIVES):
                    own[board] = max(own[board], row[board])
                others &= others - 1
        for board in range(FIVES):
            kept = winners[board] if own[board] <= best[board] else np.uint16(0)
            winners[board] = kept | seat if own[board] >= best[board] else kept
            best[board] = max(best[board], own[board])


@routine
def _take_flushes(
    hands: Ints,
    unseen: int,
    best: Array,
    tables: Tables,
    ways: Array,
    flushes: Array,
    weight: float,
    levels: Floats,
) -> None:
    """Move the boards that a flush wins from `ways` to `flushes[its holder]`, and count levels."""
    flushes.fill(0)
    for shift in range(0, CARD_SLOTS, LANE_BITS):
        other_ways = multiset_ways(unseen & ~(LANE << shift), 2)
        for place in range(FIRST_UNPAIRED[3], len(UNPAIRED)):
            suited = RANK_LANE[UNPAIRED[place]]
            if suited & ~(unseen >> shift):
                continue
            flush, holder = _best_flush(hands, shift, UNPAIRED[place], tables)
            if not flush:
                break  # nobody holds two of this suit
            others, taken = BOARD_SIZE - count_bits(suited), 0
            for rest in range(np.uint64(FIRST[others]), np.uint64(FIRST[others + 1])):
                board = COMPLETIONS[place, rest]
                won = other_ways[rest] * (flush > best[board])
                ways[board] -= won
                flushes[holder, board] += won
                taken += won
            levels[flush >> LEVEL_SHIFT] += weight * taken


@step
def _best_flush(hands: Ints, shift: int, suited: int, tables: Tables) -> tuple[int, int]:
    best = holder = 0
    for player in range(len(hands)):
        flush = best_two((hands[player] >> shift) & LANE, tables.flush[suited])
        if flush > best:
            best, holder = flush, player
    return best, holder


@step
def _credit_boards(
    ways: Array,
    flushes: Array,
    high_winners: Array,
    low_winners: Array,
    weight: float,
    totals: Totals,
) -> None:
    for board in range(FIVES):
        if ways[board]:
            credit(
                signed(high_winners[board]),
                signed(low_winners[board]),
                weight * ways[board],
                totals,
            )
    for holder in range(len(flushes)):
        for board in range(FIVES):
            if flushes[holder, board]:
                credit(
                    1 << holder, signed(low_winners[board]), weight * flushes[holder, board], totals
                )
