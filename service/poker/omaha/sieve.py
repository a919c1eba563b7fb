"""Exact equity after the flop against one wide range, whose hands are counted and never listed.

A hand stays within a strength if each of its twos does. So on each board, a mask for each card
holds the cards that it can join without passing that strength. The range is kept as *stems*: all
of a hand but its last card, with a mask of the last cards that may follow. A few ANDs and one
count of bits then settle every hand of a stem.
"""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import IntRows, Ints
from service.poker.core.cards import CARD_SLOTS, EVERY_SUIT, LANE_BITS, RANKS, SUITS
from service.poker.core.compiled import count_bits, kernel, lowest_bit, routine, step
from service.poker.core.contest import BoardResults
from service.poker.core.evaluator import LEVEL_SHIFT, LEVELS
from service.poker.omaha.showdown import (
    Leaders,
    Seatings,
    Totals,
    cards_of,
    credit,
    find_leaders,
    note_first_player,
)
from service.poker.omaha.tables import TWO, BoardRows, Tables, rows_for

_ANY = 1 << 16
_BELOW, _LEVEL_WITH, _ABOVE = range(3)


class Stems(NamedTuple):
    cards: Ints
    last_cards: Ints
    weights: Ints


class Sieving(NamedTuple):
    stems: Stems
    has_low: bool
    with_levels: bool


class _Scratch(NamedTuple):
    partners: Ints  # by card
    within: IntRows  # [high, low]: the weight no better than `_BELOW`, `_LEVEL_WITH` or `_ABOVE`


@kernel
def sieve(
    boards: Ints,
    seatings: Seatings,
    sieving: Sieving,
    tables: Tables,
    totals: Totals,
    results: BoardResults,
) -> int:
    """`seatings` holds every player but the last. Returns the number of deals."""
    scratch, deals = _Scratch(np.zeros(CARD_SLOTS, np.int64), np.zeros((3, 3), np.int64)), 0
    for index, board in enumerate(boards):
        rows = rows_for(board)
        for seating, hands in enumerate(seatings.hands):
            if cards_of(hands) & board:
                continue
            taken, weight = board | cards_of(hands), seatings.weights[seating]
            met, count = _weigh_all(sieving.stems, taken)
            deals += count
            leaders = find_leaders(hands, rows, sieving.has_low, tables, weight * met, totals)
            _weigh_against(leaders, met, taken, rows, tables, sieving, scratch)
            _credit_cells(leaders, 1 << len(hands), weight, scratch.within, totals, results, index)
            below = 0
            for level in range(LEVELS if sieving.with_levels else 0):
                limit = ((level + 1) << LEVEL_SHIFT) - 1
                within = _weigh_within(
                    limit, _ANY, taken, rows, tables, sieving.stems, scratch.partners
                )
                totals.levels[len(hands), level] += weight * (within - below)
                below = within
    return deals


@step
def _weigh_all(stems: Stems, taken: int) -> tuple[int, int]:
    weight = count = 0
    for index in range(len(stems.cards)):
        hands = count_bits(stems.last_cards[index] & ~taken) * (stems.cards[index] & taken == 0)
        weight, count = weight + hands * stems.weights[index], count + hands
    return weight, count


@step
def _weigh_against(
    leaders: Leaders,
    met: int,
    taken: int,
    rows: BoardRows,
    tables: Tables,
    sieving: Sieving,
    scratch: _Scratch,
) -> None:
    is_low_possible = sieving.has_low and rows.has_low
    for high in range(3):
        for low in range(3):
            high_limit = _ANY if high == _ABOVE else leaders.high - (high == _BELOW)
            low_limit = _ANY if low == _ABOVE else leaders.low - (low == _BELOW)
            if low_limit < 0:
                weight = 0
            elif high == _ABOVE and (low == _ABOVE or not is_low_possible):
                weight = met
            elif low == _ABOVE and not is_low_possible:
                weight = scratch.within[high, _LEVEL_WITH]
            else:
                weight = _weigh_within(
                    high_limit, low_limit, taken, rows, tables, sieving.stems, scratch.partners
                )
            scratch.within[high, low] = weight


@routine
def _weigh_within(
    high: int, low: int, taken: int, rows: BoardRows, tables: Tables, stems: Stems, partners: Ints
) -> int:
    """The weight of the free hands that are no better than both strengths."""
    _find_partners(high, low, taken, rows, tables, partners)
    weight = 0
    for index in range(len(stems.cards)):
        stem = cards = stems.cards[index]
        allowed = -1
        while cards:
            allowed &= partners[lowest_bit(cards)]
            cards &= cards - 1
        hands = count_bits(stems.last_cards[index] & allowed) * (stem & ~allowed == 0)
        weight += hands * stems.weights[index]
    return weight


@step
def _find_partners(
    high: int, low: int, taken: int, rows: BoardRows, tables: Tables, partners: Ints
) -> None:
    """A card is its own partner, unless it is taken."""
    plain, lows, flush = tables.plain[rows.ranks], tables.low[rows.ranks], tables.flush[rows.suited]
    for rank in range(RANKS):
        by_ranks = flushing = 0
        for other in range(RANKS):
            two = TWO[rank, other]
            by_ranks |= (EVERY_SUIT << other) * (plain[two] <= high and lows[two] <= low)
            flushing |= (flush[two] > high) << (rows.shift + other)
        for suit in range(SUITS):
            card = suit * LANE_BITS + rank
            allowed = by_ranks & ~flushing if suit * LANE_BITS == rows.shift else by_ranks
            partners[card] = (allowed | (1 << card)) & ~taken


@step
def _credit_cells(
    leaders: Leaders,
    seat: int,
    weight: float,
    within: IntRows,
    totals: Totals,
    results: BoardResults,
    board: int,
) -> None:
    """`seat` is the range's bit among the winners."""
    for high in range(3):
        for low in range(3):
            hands = within[high, low] - (within[high - 1, low] if high else 0)
            if low:
                hands -= within[high, low - 1] - (within[high - 1, low - 1] if high else 0)
            if hands:
                high_winners = _winners(high, leaders.high_winners, seat)
                share = credit(
                    high_winners, _winners(low, leaders.low_winners, seat), weight * hands, totals
                )
                note_first_player(results, board, share, weight * hands)


@step
def _winners(standing: int, leaders: int, seat: int) -> int:
    if standing == _ABOVE:
        return seat
    return leaders | seat if standing == _LEVEL_WITH and leaders else leaders


@kernel
def list_stems(slots: IntRows, weights: Ints, most: int) -> Stems:
    """From `OmahaRange.slots`. Neighbours that differ only in the last card merge."""
    stems = Stems(np.empty(most, np.int64), np.empty(most, np.int64), np.empty(most, np.int64))
    last, found = slots.shape[1] - 1, 0
    choices, held = np.empty(last + 1, np.int64), np.zeros(last + 1, np.int64)
    for row in range(len(slots)):
        slot, choices[0] = 0, slots[row, 0]
        while slot >= 0:
            if not choices[slot]:
                slot -= 1
            elif slot < last:
                card = choices[slot] & -choices[slot]
                choices[slot] ^= card
                held[slot + 1] = held[slot] | card
                # The cards of one group are picked in rising order.
                is_same_group = slots[row, slot + 1] == slots[row, slot]
                choices[slot + 1] = choices[slot] if is_same_group else slots[row, slot + 1]
                slot += 1
            else:
                if not (
                    found
                    and stems.cards[found - 1] == held[last]
                    and stems.weights[found - 1] == weights[row]
                ):
                    stems.cards[found], stems.last_cards[found], stems.weights[found] = (
                        held[last],
                        0,
                        weights[row],
                    )
                    found += 1
                stems.last_cards[found - 1] |= choices[last]
                choices[last] = 0
    return Stems(stems.cards[:found], stems.last_cards[:found], stems.weights[:found])
