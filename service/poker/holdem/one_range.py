"""Play one hand against one range, on many boards.

Without a flush a holding's strength depends only on its two ranks, so a board needs 91 look-ups
and not 1,081, and boards with the same ranks share them. The holdings that use a newly dealt card
are then taken off, and those that make a flush are corrected. Weights are whole numbers, so each
subtraction is exact, and the compiler is free to add several at once.
"""

from typing import Any, NamedTuple

import numpy as np

from service.poker.core.arrays import ByteRows, Floats, IntRows, Ints
from service.poker.core.cards import CARD_SLOTS, LANE, LANE_BITS, RANKS, SUITS
from service.poker.core.compiled import count_bits, kernel, lowest_bit, routine, step
from service.poker.core.contest import DEALT, SHARES, WINS, BoardResults
from service.poker.core.evaluator import Tables, flush_shift, hole_ranks, look_up
from service.poker.core.multisets import (
    FIRST,
    FIRST_PAIR,
    FIRST_SIX,
    PAIR_OF_RANKS,
    multiset_of,
)
from service.poker.core.tally import POT
from service.poker.holdem.holes import HOLE_CARDS, HOLE_MASKS, HOLE_RANKS

WORK_PER_BOARD = 170
_RANK_PAIRS = int(FIRST[3]) - FIRST_PAIR
_LOSS, _TIE, _WIN = range(3)  # an outcome, for the hand
_HELD, _RANK_SLOTS, _WEIGHT = range(3)  # the rows of a suit's holdings


class _Sums(NamedTuple):
    """A range's weights, added up in the ways that a board needs. A rank's row fills a lane."""

    by_ranks: Ints  # [pair of ranks]
    by_card: IntRows  # [card, the other card's rank]
    off_suit: IntRows  # the same, where the other card is of another suit
    by_cards: IntRows  # [card, card]
    suited: IntRows  # [3 * suit + row]: the holdings with two cards of that suit
    suited_counts: Ints


class Board(NamedTuple):
    cards: int
    newly_dealt: int
    shift: int  # to the lane of the suit that could make a flush
    ours: int  # the hand's strength on it
    row: Any  # of `outcomes`, which holds one for each `rank * LANE_BITS + other rank`


@kernel
def play_one_range(
    hand: int, known: int, boards: Ints, holes: Ints, weights: Floats, tables: Tables
) -> BoardResults:
    """Return the results on `boards`. The range is clear of `hand` and of the `known` board."""
    sums, rows = add_up(holes, weights), min(len(boards), FIRST_SIX) + 1
    # A row for each multiset of ranks: the hand's strength when last met, and what followed.
    row_of, rows_used = np.zeros(FIRST_SIX, np.uint16), 0
    met_with, scores = np.zeros(rows, np.int64), np.empty((rows, 2), np.int64)
    outcomes = np.empty((rows, RANKS * LANE_BITS), np.uint8)
    whole, results = sums.by_ranks.sum(), np.empty((3, len(boards)))
    for index, cards in enumerate(boards):
        multiset = np.uint16(multiset_of(cards))
        if not row_of[multiset]:
            rows_used += 1
            row_of[multiset] = rows_used
        shift, row = flush_shift(cards), row_of[multiset]
        ours = look_up(hand | cards, hole_ranks(hand), multiset, shift, tables)
        board = Board(cards, cards & ~known, shift, ours, row)
        if met_with[row] != ours:
            met_with[row] = ours
            scores[row, 0], scores[row, 1] = score_ranks(board, multiset, sums, tables, outcomes)
        blocked, beaten, matched = _score_blocked(board, sums, outcomes)
        suited = count_bits((cards >> shift) & LANE)
        if suited >= 3:
            wins, ties = lost_to_two_cards(board, sums, tables, outcomes)
            beaten, matched = beaten + wins, matched + ties
        if suited >= 4:
            wins, ties = _lost_to_one_card(board, sums, tables, outcomes)
            beaten, matched = beaten + wins, matched + ties
        if suited == 5 and tables.by_flush[(cards >> shift) & LANE] == ours:
            beaten += _tied_by_the_board(board, holes, weights, outcomes)
        beaten, matched = scores[row, 0] - beaten, scores[row, 1] - matched
        results[DEALT, index], results[WINS, index] = whole - blocked, beaten
        results[SHARES, index] = float(beaten + matched) * (POT // 2)
    return results


@routine
def add_up(holes: Ints, weights: Floats) -> _Sums:
    sums = _Sums(
        np.zeros(_RANK_PAIRS, np.int64),
        np.zeros((CARD_SLOTS, LANE_BITS), np.int64),
        np.zeros((CARD_SLOTS, LANE_BITS), np.int64),
        np.zeros((CARD_SLOTS, CARD_SLOTS), np.int64),
        np.zeros((3 * SUITS, _RANK_PAIRS), np.int64),
        np.zeros(SUITS, np.int64),
    )
    for place, hole in enumerate(holes):
        weight, first, second = int(weights[place]), HOLE_CARDS[hole, 0], HOLE_CARDS[hole, 1]
        suit, is_suited = first // LANE_BITS, first // LANE_BITS == second // LANE_BITS
        sums.by_ranks[HOLE_RANKS[hole]] += weight
        for card, other in ((first, second), (second, first)):
            sums.by_card[card, other % LANE_BITS] += weight
            sums.off_suit[card, other % LANE_BITS] += weight * (not is_suited)
            sums.by_cards[card, other] = weight
        if is_suited:
            column = sums.suited_counts[suit]
            sums.suited[3 * suit + _HELD, column] = HOLE_MASKS[hole] >> (suit * LANE_BITS)
            sums.suited[3 * suit + _RANK_SLOTS, column] = slot_of(first, second)
            sums.suited[3 * suit + _WEIGHT, column] = weight
            sums.suited_counts[suit] += 1
    return sums


@step
def slot_of(card: int, other: int) -> Any:
    return np.uint64((card % LANE_BITS) * LANE_BITS + other % LANE_BITS)


@step
def score_ranks(
    board: Board, multiset: Any, sums: _Sums, tables: Tables, outcomes: ByteRows
) -> tuple[int, int]:
    """Return the weight that the hand beats, and beats or ties, by ranks alone."""
    beaten = matched = 0
    for rank in range(RANKS):
        for other in range(rank + 1):
            pair = PAIR_OF_RANKS[rank, other]
            theirs, weight = tables.with_hole[pair, multiset], sums.by_ranks[pair]
            outcome = (board.ours > theirs) + (board.ours >= theirs)
            outcomes[board.row, slot_of(rank, other)] = outcome
            outcomes[board.row, slot_of(other, rank)] = outcome
            beaten += weight * (outcome == _WIN)
            matched += weight * (outcome != _LOSS)
    return beaten, matched


@step
def score_row(
    board: Board, card: int, weights: IntRows, outcomes: ByteRows
) -> tuple[int, int, int]:
    """Return the weight of the holdings with this card, and what of it is beaten and matched."""
    dealt = beaten = matched = 0
    first = slot_of(card, 0)
    for other in range(np.uint64(LANE_BITS)):  # the spare slots weigh nothing
        weight, outcome = weights[np.uint64(card), other], outcomes[board.row, first + other]
        dealt += weight
        beaten += weight if outcome == _WIN else 0
        matched += weight if outcome != _LOSS else 0
    return dealt, beaten, matched


@step
def _score_blocked(board: Board, sums: _Sums, outcomes: ByteRows) -> tuple[int, int, int]:
    """The same for all the holdings that use a newly dealt card, by ranks alone."""
    dealt = beaten = matched = 0
    cards = board.newly_dealt
    while cards:
        card = lowest_bit(cards)
        weight, wins, ties = score_row(board, card, sums.by_card, outcomes)
        dealt, beaten, matched = dealt + weight, beaten + wins, matched + ties
        cards &= cards - 1
        later = cards
        while later:  # a holding of two of the cards would be counted for both
            second = lowest_bit(later)
            weight = sums.by_cards[np.uint64(card), np.uint64(second)]
            outcome = outcomes[board.row, slot_of(card, second)]
            dealt -= weight
            beaten -= weight * (outcome == _WIN)
            matched -= weight * (outcome != _LOSS)
            later &= later - 1
    return dealt, beaten, matched


@step
def lost_to_two_cards(
    board: Board, sums: _Sums, tables: Tables, outcomes: ByteRows
) -> tuple[int, int]:
    """Return the weight that is no longer beaten, and matched, for a flush with both its cards."""
    suit, lane = np.uint64(board.shift // LANE_BITS), (board.cards >> board.shift) & LANE
    first, beaten, matched = np.uint64(3 * suit), 0, 0
    for column in range(np.uint64(sums.suited_counts[suit])):
        held = sums.suited[first + np.uint64(_HELD), column]
        outcome = outcomes[
            board.row, np.uint64(sums.suited[first + np.uint64(_RANK_SLOTS), column])
        ]
        weight = sums.suited[first + np.uint64(_WEIGHT), column] * (held & lane == 0)
        flush = tables.by_flush[np.uint64(held | lane)]
        beaten += weight * ((outcome == _WIN) & (flush >= board.ours))
        matched += weight * ((outcome != _LOSS) & (flush > board.ours))
    return beaten, matched


@step
def _lost_to_one_card(
    board: Board, sums: _Sums, tables: Tables, outcomes: ByteRows
) -> tuple[int, int]:
    """The same for a flush with one hole card. The other counts only by its rank."""
    lane, beaten, matched = (board.cards >> board.shift) & LANE, 0, 0
    blockers = board.newly_dealt & ~(LANE << board.shift)  # one card at most
    for rank in range(RANKS):
        flush, card = tables.by_flush[lane | 1 << rank], board.shift + rank
        if lane >> rank & 1 or flush < board.ours:
            continue
        _, wins, ties = score_row(board, card, sums.off_suit, outcomes)
        if blockers:
            blocker = lowest_bit(blockers)
            outcome = outcomes[board.row, slot_of(card, blocker)]
            wins -= sums.by_cards[card, blocker] * (outcome == _WIN)
            ties -= sums.by_cards[card, blocker] * (outcome != _LOSS)
        beaten += wins
        matched += ties * (flush > board.ours)
    return beaten, matched


@step
def _tied_by_the_board(board: Board, holes: Ints, weights: Floats, outcomes: ByteRows) -> int:
    """Return the weight with no card of the suit, when the hand plays the board's own flush."""
    tied = 0
    for place, hole in enumerate(holes):
        is_off_suit = (HOLE_MASKS[hole] >> board.shift) & LANE == 0
        outcome = outcomes[board.row, slot_of(HOLE_CARDS[hole, 0], HOLE_CARDS[hole, 1])]
        tied += int(weights[place]) * (is_off_suit & (outcome == _WIN))
    return tied
