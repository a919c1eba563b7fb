"""Count the dealer's possible hands against one player's hand, without dealing them."""

from typing import NamedTuple

import numpy as np

from service.poker.caribbean.paytables import STUD
from service.poker.core.arrays import Array, IntRows, Ints
from service.poker.core.cards import CARD_SLOTS, FULL_DECK, LANE, LANE_BITS
from service.poker.core.compiled import brief_kernel, count_bits, kernel, step
from service.poker.core.evaluator import Tables, evaluate, evaluator_for
from service.poker.core.multisets import (
    FIRST,
    FIRST_UNPAIRED,
    RANK_LANE,
    UNPAIRED,
    joined_with,
    multiset_of,
    multiset_ways,
)
from service.poker.core.variants import HOLDEM

HAND_SIZE = 5
NOT_QUALIFIED, WIN, TIE, LOSE = range(4)  # in the order of `Outcomes`
OUTCOMES = 4
# A row of counts holds the four outcomes, then the non-qualifying hands by shared ranks, 0 to 5.
ROW_LENGTH = OUTCOMES + HAND_SIZE + 1


class _Showdown(NamedTuple):
    """What each of the dealer's hands is held against."""

    player: int  # a strength
    qualifier: int
    held_ranks: int


def count_dealer_hands(hands: Ints, seen: Ints, dead: Ints) -> IntRows:
    """A row of counts for each hand, with the dealer's cards seen and the cards dead beside it."""
    return _count_rows(hands, seen, dead, STUD.qualifier, evaluator_for(HOLDEM).tables)


@step
def outcome_against(dealer: int, player: int, qualifier: int) -> int:
    """NOT_QUALIFIED, WIN, TIE or LOSE, from the two strengths."""
    return (dealer >= qualifier) * (1 + (dealer >= player) + (dealer > player))


@brief_kernel
def outcome_of(dealer: int, player: int, qualifier: int) -> int:
    return outcome_against(dealer, player, qualifier)


@kernel
def _count_rows(hands: Ints, seen: Ints, dead: Ints, qualifier: int, tables: Tables) -> IntRows:
    """Shape (hands, ROW_LENGTH). No count passes C(47, 5)."""
    rows = np.zeros((len(hands), ROW_LENGTH), np.int64)
    by_ranks_alone, counted_for = np.empty(ROW_LENGTH, np.int64), (-1, -1, -1, -1)
    for index, hand in enumerate(hands):
        hidden = HAND_SIZE - count_bits(seen[index])
        unseen = FULL_DECK & ~(hand | seen[index] | dead[index])
        held, shown = multiset_of(hand), multiset_of(seen[index])
        showdown = _Showdown(evaluate(hand, tables), qualifier, RANK_LANE[held])
        # Only an unpaired hand can be a flush, or fail to qualify.
        unpaired = UNPAIRED[FIRST_UNPAIRED[hidden] : FIRST_UNPAIRED[hidden + 1]]
        # Rows that differ only in suits share the count by ranks.
        if (held, shown, dead[index], showdown.player) != counted_for:
            counted_for = held, shown, dead[index], showdown.player
            ways, dealers = multiset_ways(unseen, hidden), joined_with(shown, hidden)
            first = FIRST[hidden]
            _count_by_ranks(ways[first:], dealers[first:], showdown, tables, by_ranks_alone)
            _count_unqualified(unpaired, ways, dealers, showdown, tables, by_ranks_alone)
        for column in range(ROW_LENGTH):
            rows[index, column] = by_ranks_alone[column]
        _move_flushes(unpaired, dealers, seen[index], unseen, showdown, tables, rows[index])
    return rows


@step
def _count_by_ranks(
    ways: Array, dealers: Array, showdown: _Showdown, tables: Tables, row: Ints
) -> None:
    """Count the outcomes as if there were no flushes."""
    player, qualifier, _ = showdown
    total = qualified = not_beaten = winning = 0
    lowest_tie, lowest_win = max(qualifier, player), max(qualifier, player + 1)
    for drawn in range(len(ways)):
        dealer = tables.by_ranks[dealers[drawn]]
        total += ways[drawn]
        qualified += ways[drawn] * (dealer >= qualifier)
        not_beaten += ways[drawn] * (dealer >= lowest_tie)
        winning += ways[drawn] * (dealer >= lowest_win)
    row[NOT_QUALIFIED] = total - qualified
    row[WIN] = qualified - not_beaten
    row[TIE] = not_beaten - winning
    row[LOSE] = winning


@step
def _count_unqualified(
    unpaired: Array, ways: Array, dealers: Array, showdown: _Showdown, tables: Tables, row: Ints
) -> None:
    """Count the non-qualifying hands by shared ranks, as if there were no flushes."""
    row[OUTCOMES:].fill(0)
    for drawn in unpaired:
        if tables.by_ranks[dealers[drawn]] < showdown.qualifier:
            row[OUTCOMES + count_bits(RANK_LANE[drawn] & showdown.held_ranks)] += ways[drawn]


@step
def _move_flushes(
    unpaired: Array,
    dealers: Array,
    seen: int,
    unseen: int,
    showdown: _Showdown,
    tables: Tables,
    row: Ints,
) -> None:
    """Move each flush that the dealer can make from the outcome of its ranks to its own."""
    player, qualifier, held_ranks = showdown
    for shift in range(0, CARD_SLOTS, LANE_BITS):
        if seen & ~(LANE << shift):
            continue
        for drawn in unpaired:
            ranks = RANK_LANE[drawn]
            if ranks & ~(unseen >> shift):
                continue
            plain = outcome_against(tables.by_ranks[dealers[drawn]], player, qualifier)
            row[plain] -= 1
            row[outcome_against(tables.by_flush[ranks | (seen >> shift)], player, qualifier)] += 1
            if plain == NOT_QUALIFIED:
                row[OUTCOMES + count_bits(ranks & held_ranks)] -= 1
