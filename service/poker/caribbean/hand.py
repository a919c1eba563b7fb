"""Questions about one hand: with or without the upcard, in suits or by ranks alone.

The dealer's chances depend on the player's suits only through the ranks that the player holds in
the upcard's suit, since the dealer can make a flush in no other. So a hand given by ranks needs
one count for each such lane (31 at most), not one for each of its 1,020 suitings.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from service.poker.caribbean.dealer import HAND_SIZE, OUTCOMES, ROW_LENGTH, count_dealer_hands
from service.poker.core.arrays import IntRows, Ints
from service.poker.core.cards import (
    CARD_SLOTS,
    FULL_DECK,
    LANE_BITS,
    RANKS,
    SUITS,
    cards_in,
    lanes_of_each,
    make_card,
    mask_of,
)
from service.poker.core.evaluator import evaluator_for
from service.poker.core.variants import HOLDEM, Category


def strength_of(hand: int) -> int:
    return evaluator_for(HOLDEM).strength(hand)


def category_of(hand: int) -> Category:
    return evaluator_for(HOLDEM).category(strength_of(hand))


def count_against(hand: int, seen: list[int], dead: int) -> Ints:
    """A row of counts for each set of dealer cards in `seen`."""
    return count_dealer_hands(*np.array([[hand] * len(seen), seen, [dead] * len(seen)]))


def possible_upcards(hand: int, dead: int) -> list[int]:
    return cards_in(FULL_DECK & ~(hand | dead))


def forget_upcard(rows: Ints, shares_a_rank: list[bool]) -> Ints:
    """The row for five hidden cards, from the rows for each upcard.

    Each dealer hand is in five of those rows, and an upcard that shares a rank with the player
    is one more shared card once it is hidden.
    """
    sharing = rows[shares_a_rank].sum(axis=0)
    total: Ints = rows.sum(axis=0)
    total[OUTCOMES:] += np.roll(sharing[OUTCOMES:], 1) - sharing[OUTCOMES:]
    return total // HAND_SIZE


class RankCounts(NamedTuple):
    by_rank: IntRows  # a row for each upcard rank, over all the suitings
    by_lane: IntRows  # each lane's outcomes, over the upcards of those ranks that it leaves


class Suitings:
    """Every way to give suits to five ranks, flushes aside."""

    def __init__(self, ranks: tuple[int, ...]) -> None:
        hands = np.zeros(1, np.int64)
        for rank in sorted(set(ranks), reverse=True):
            suits = combinations(range(SUITS), ranks.count(rank))
            picks = [mask_of(make_card(rank, suit) for suit in chosen) for chosen in suits]
            hands = (hands[:, None] | np.array(picks)).ravel()
        flushes = mask_of(ranks) << np.arange(0, CARD_SLOTS, LANE_BITS)
        self.hands: Ints = hands[(hands != flushes[:, None]).all(axis=0)]
        self.lanes, self._first_seen, places, self._lane_ways = np.unique(
            lanes_of_each(self.hands).ravel().astype(np.int16),  # short keys sort by radix
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        self._lanes_by_suit = places.reshape(-1, SUITS).T.astype(np.uint8)

    def example(self, lane: int, upcard_rank: int) -> tuple[int, int]:
        """A hand, and an upcard in whose suit it holds the `lane`th set of ranks."""
        hand, suit = divmod(int(self._first_seen[lane]), SUITS)
        return int(self.hands[hand]), make_card(upcard_rank, suit)

    def sum_by_hand(self, by_lane: Ints) -> Ints:
        totals: Ints = by_lane.take(self._lanes_by_suit, axis=0).sum(axis=0)
        return totals

    def count(self, upcard_ranks: list[int]) -> RankCounts:
        ranks = np.array(upcard_ranks)
        leaves_the_upcard = (self.lanes >> ranks[:, None]) & 1 == 0
        columns, lanes = np.nonzero(leaves_the_upcard)
        examples, suits = np.divmod(self._first_seen[lanes], SUITS)
        upcards = 1 << (suits * LANE_BITS + ranks[columns])
        rows = np.zeros((len(self.lanes), len(ranks), ROW_LENGTH), np.int64)
        none_dead = np.zeros_like(upcards)
        rows[lanes, columns] = count_dealer_hands(self.hands[examples], upcards, none_dead)
        return RankCounts(
            by_rank=np.tensordot(self._lane_ways, rows, 1), by_lane=rows.sum(axis=1)[:, :OUTCOMES]
        )


@lru_cache(maxsize=256)
def suitings_of(ranks: tuple[int, ...]) -> Suitings:
    return Suitings(ranks)


def possible_upcard_ranks(ranks: tuple[int, ...]) -> list[int]:
    return [rank for rank in reversed(range(RANKS)) if ranks.count(rank) < SUITS]
