"""Count the dealer's possible hands against one player's hand, without dealing them."""

from functools import cache

import numpy as np

from service.poker.card_reader import read_cards
from service.poker.cards import CARD_SLOTS, FULL_DECK, LANE, LANE_BITS, mask_of
from service.poker.compiled import Array, Ints, Strengths, count_bits, kernel, step
from service.poker.evaluator import evaluator_for
from service.poker.multisets import (
    FIRST,
    FIRST_UNPAIRED,
    RANK_LANE,
    UNPAIRED,
    joined_with,
    multiset_of,
    multiset_ways,
)
from service.poker.rules import HOLDEM

HAND_SIZE = 5
NOT_QUALIFIED, WIN, TIE, LOSE = range(4)
OUTCOMES = 4
# A row of counts holds the four outcomes, then the non-qualifying hands by shared ranks, 0 to 5.
ROW_LENGTH = OUTCOMES + HAND_SIZE + 1


@cache
def weakest_qualifier() -> int:
    return evaluator_for(HOLDEM).strength(mask_of(read_cards("AsKh4d3c2s")))


def count_dealer_hands(hands: Ints, seen: Ints, dead: int, strength: int) -> Ints:
    """A row of counts for each hand, all of one `strength`, and the dealer cards seen with it."""
    evaluator = evaluator_for(HOLDEM)
    tables = evaluator.by_ranks, evaluator.by_flush
    return _count_rows(hands, seen, dead, strength, weakest_qualifier(), *tables)


@step
def outcome_against(dealer: int, player: int, qualifier: int) -> int:
    """NOT_QUALIFIED, WIN, TIE or LOSE, from the two strengths."""
    return (dealer >= qualifier) * (1 + (dealer >= player) + (dealer > player))


@step
def _count_by_ranks(
    ways: Array, dealers: Array, player: int, qualifier: int, by_ranks: Strengths, row: Ints
) -> None:
    """Count the outcomes as if there were no flushes."""
    total = qualified = not_beaten = winning = 0
    lowest_tie, lowest_win = max(qualifier, player), max(qualifier, player + 1)
    for drawn in range(len(ways)):
        dealer = by_ranks[dealers[drawn]]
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
    unpaired: Array,
    ways: Array,
    dealers: Array,
    held_ranks: int,
    qualifier: int,
    by_ranks: Strengths,
    row: Ints,
) -> None:
    """Count the non-qualifying hands by shared ranks, as if there were no flushes."""
    for drawn in unpaired:
        if by_ranks[dealers[drawn]] < qualifier:
            row[OUTCOMES + count_bits(RANK_LANE[drawn] & held_ranks)] += ways[drawn]


@kernel("int64[::1]", "int64[::1]", "int64", "int64", "int64", "uint16[::1]", "uint16[::1]")
def _count_rows(
    hands: Ints,
    seen_cards: Ints,
    dead: int,
    player: int,
    qualifier: int,
    by_ranks: Strengths,
    by_flush: Strengths,
) -> Ints:
    """Shape (hands, ROW_LENGTH). No count passes C(47, 5)."""
    rows = np.zeros((len(hands), ROW_LENGTH), np.int64)
    by_ranks_alone, counted_for = np.empty(ROW_LENGTH, np.int64), (-1, -1)
    for index, hand in enumerate(hands):
        row, seen = rows[index], seen_cards[index]
        hidden = HAND_SIZE - count_bits(seen)
        unseen = FULL_DECK & ~(hand | seen | dead)
        held, shown = multiset_of(hand), multiset_of(seen)
        # Only an unpaired hand can be a flush, or fail to qualify.
        unpaired = UNPAIRED[FIRST_UNPAIRED[hidden] : FIRST_UNPAIRED[hidden + 1]]
        held_ranks = RANK_LANE[held]
        if (held, shown) != counted_for:  # rows that differ only in suits share this part
            counted_for = held, shown
            ways, dealers = multiset_ways(unseen, hidden), joined_with(shown, hidden)
            first = FIRST[hidden]
            by_ranks_alone.fill(0)
            _count_by_ranks(
                ways[first:], dealers[first:], player, qualifier, by_ranks, by_ranks_alone
            )
            _count_unqualified(
                unpaired, ways, dealers, held_ranks, qualifier, by_ranks, by_ranks_alone
            )
        for column in range(ROW_LENGTH):
            row[column] = by_ranks_alone[column]

        for shift in range(0, CARD_SLOTS, LANE_BITS):
            if seen & ~(LANE << shift):
                continue
            for drawn in unpaired:
                ranks = RANK_LANE[drawn]
                if ranks & ~(unseen >> shift):
                    continue
                plain = outcome_against(by_ranks[dealers[drawn]], player, qualifier)
                row[plain] -= 1
                row[outcome_against(by_flush[ranks | seen >> shift], player, qualifier)] += 1
                if plain == NOT_QUALIFIED:
                    row[OUTCOMES + count_bits(ranks & held_ranks)] -= 1
    return rows
