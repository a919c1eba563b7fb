"""Play one hand against one range, on many boards.

Without a flush a holding's strength depends only on its two ranks, so a board needs 91 look-ups
and not 1,081, and boards with the same ranks share them. The holdings that use a newly dealt card
are then taken off, and those that make a flush are corrected one by one. Weights are whole numbers
whose sums fit a double, so each of these subtractions is exact.
"""

from typing import Any, NamedTuple

import numpy as np

from service.poker.core.arrays import ByteRows, FloatRows, Floats, IntRows, Ints
from service.poker.core.cards import CARD_SLOTS, LANE, LANE_BITS, RANKS, SUITS
from service.poker.core.compiled import count_bits, kernel, lowest_bit, routine, step
from service.poker.core.contest import DEALT, SHARES, WINS, BoardResults
from service.poker.core.evaluator import Tables, evaluate, flush_shift
from service.poker.core.multisets import ADD, FIRST, FIRST_PAIR, FIRST_SIX, multiset_of
from service.poker.core.tally import POT
from service.poker.holdem.holes import HOLE_CARDS, HOLE_MASKS, HOLE_RANKS

WORK_PER_BOARD = 170
_RANK_PAIRS = int(FIRST[3]) - FIRST_PAIR
_PAIR_OF_RANKS = (ADD[ADD[0]] - FIRST_PAIR).astype(np.uint8)  # [rank, rank]


class _Sums(NamedTuple):
    """A range's weights, added up in the ways that a board needs."""

    by_ranks: Floats  # [pair of ranks]
    by_card: FloatRows  # [card, the other card's rank]
    by_cards: FloatRows  # [card, card]
    by_suit: IntRows  # [suit]: places in the range, those with most cards of the suit first
    suit_ends: IntRows  # [suit, n]: how many of those have n or more cards of it


class _Score(NamedTuple):
    """The weight that the hand meets, beats, and beats or ties."""

    dealt: float
    beaten: float
    matched: float


@kernel
def play_one_range(
    hand: int, known: int, boards: Ints, holes: Ints, weights: Floats, tables: Tables
) -> BoardResults:
    """Return the results on `boards`. The range is clear of `hand` and of the `known` board."""
    sums = _add_up(holes, weights)
    masks, ranks = HOLE_MASKS[holes], HOLE_RANKS[holes]
    # For each multiset of ranks: the hand's strength when it was last met, and what followed.
    met_with = np.zeros(FIRST_SIX, np.uint16)
    outcomes = np.empty((FIRST_SIX, _RANK_PAIRS), np.uint8)
    scores = np.empty((FIRST_SIX, 3))
    results = np.empty((3, len(boards)))
    for index, board in enumerate(boards):
        ours, multiset = evaluate(hand | board, tables), np.uint16(multiset_of(board))
        if met_with[multiset] != ours:
            met_with[multiset] = ours
            by_ranks = _score_ranks(ours, multiset, sums, tables, outcomes)
            scores[multiset, 0], scores[multiset, 1], scores[multiset, 2] = by_ranks
        blocked = _score_blocked(board & ~known, multiset, sums, outcomes)
        dealt = scores[multiset, 0] - blocked.dealt
        beaten = scores[multiset, 1] - blocked.beaten
        matched = scores[multiset, 2] - blocked.matched

        shift = flush_shift(board)
        suit, suited = shift // LANE_BITS, count_bits((board >> shift) & LANE)
        for place in range(sums.suit_ends[suit, 5 - suited] if suited >= 3 else 0):
            held = np.uint64(sums.by_suit[suit, place])
            flush = tables.by_flush[((masks[held] | board) >> shift) & LANE]
            weight = weights[held] * (masks[held] & board == 0)
            outcome = outcomes[multiset, ranks[held]]
            beaten -= weight * ((outcome == 2) & (flush >= ours))
            matched -= weight * ((outcome >= 1) & (flush > ours))
        results[DEALT, index], results[WINS, index] = dealt, beaten
        results[SHARES, index] = (beaten + matched) * (POT // 2)
    return results


@routine
def _add_up(holes: Ints, weights: Floats) -> _Sums:
    sums = _Sums(
        np.zeros(_RANK_PAIRS),
        np.zeros((CARD_SLOTS, RANKS)),
        np.zeros((CARD_SLOTS, CARD_SLOTS)),
        np.empty((SUITS, len(holes)), np.int64),
        np.empty((SUITS, 3), np.int64),
    )
    for place, hole in enumerate(holes):
        sums.by_ranks[HOLE_RANKS[hole]] += weights[place]
        for side in range(2):
            card, other = HOLE_CARDS[hole, side], HOLE_CARDS[hole, 1 - side]
            sums.by_card[card, other % LANE_BITS] += weights[place]
            sums.by_cards[card, other] = weights[place]
    for suit in range(SUITS):
        listed = 0
        for cards in range(2, -1, -1):
            for place, hole in enumerate(holes):
                if count_bits((HOLE_MASKS[hole] >> (suit * LANE_BITS)) & LANE) == cards:
                    sums.by_suit[suit, listed] = place
                    listed += 1
            sums.suit_ends[suit, cards] = listed
    return sums


@step
def _score_ranks(
    ours: int, multiset: Any, sums: _Sums, tables: Tables, outcomes: ByteRows
) -> _Score:
    """Score the whole range by ranks alone. An outcome is 2 for a win, 1 for a tie, else 0."""
    dealt = beaten = matched = 0.0
    for pair in range(_RANK_PAIRS):
        theirs, weight = tables.with_hole[pair, multiset], sums.by_ranks[pair]
        outcomes[multiset, pair] = (ours > theirs) + (ours >= theirs)
        dealt += weight
        beaten += weight * (ours > theirs)
        matched += weight * (ours >= theirs)
    return _Score(dealt, beaten, matched)


@step
def _score_blocked(cards: int, multiset: Any, sums: _Sums, outcomes: ByteRows) -> _Score:
    """Score the holdings that use any of `cards`, by ranks alone."""
    dealt = beaten = matched = 0.0
    while cards:
        card = np.uint64(lowest_bit(cards))
        rank = card & np.uint64(LANE_BITS - 1)
        for other in range(RANKS):
            weight = sums.by_card[card, other]
            outcome = outcomes[multiset, _PAIR_OF_RANKS[rank, other]]
            dealt += weight
            beaten += weight * (outcome == 2)
            matched += weight * (outcome >= 1)
        cards &= cards - 1
        later = cards
        while later:  # a holding of two of the cards would be counted for both
            second = np.uint64(lowest_bit(later))
            weight = sums.by_cards[card, second]
            outcome = outcomes[multiset, _PAIR_OF_RANKS[rank, second & np.uint64(LANE_BITS - 1)]]
            dealt -= weight
            beaten -= weight * (outcome == 2)
            matched -= weight * (outcome >= 1)
            later &= later - 1
    return _Score(dealt, beaten, matched)
