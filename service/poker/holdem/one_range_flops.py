"""Play one hand against one range before the flop, and add the results up by flop.

Boards are taken by their ranks. All that `one_range` works out for a board then serves up to 1,024
of them, and each costs a few additions. Two suits are mostly alike to both players, and then only
one of each two mirrored boards is played.
"""

from itertools import combinations
from math import comb

import numpy as np

from service.poker.core.arrays import ByteRows, FloatRows, Floats, IntRows, Ints
from service.poker.core.cards import EVERY_SUIT, LANE, LANE_BITS, RANKS, SUITS
from service.poker.core.compiled import count_bits, kernel, lowest_bit, signed, step
from service.poker.core.evaluator import Tables, hole_ranks
from service.poker.core.multisets import FIRST_FIVE, FIRST_SIX, RANK_LIST
from service.poker.core.outlook import THREES, TWOS
from service.poker.core.symmetry import RENAMINGS, rename
from service.poker.core.tally import POT
from service.poker.core.variants import BOARD_SIZE
from service.poker.holdem.holes import HOLES, RENAMED_HOLES
from service.poker.holdem.one_range import (
    Board,
    add_up,
    lost_to_two_cards,
    score_ranks,
    score_row,
    slot_of,
)

WORK_PER_BOARD = 35
_CARDS = RANKS * SUITS  # here numbered by rank first, so that a board's cards come in order
_SLOTS = np.array([card % SUITS * LANE_BITS + card // SUITS for card in range(_CARDS)])
_FLOPS, _MOST_LEFT = comb(_CARDS, 3), 250_000


def add_up_by_flop(
    hand: int, unseen: int, holes: Ints, weights: Floats, tables: Tables, by_flop: FloatRows
) -> Ints:
    """Add each flop's deals and shares to `by_flop`, and return the boards that are left out.

    Those have four of a suit, or give the hand a flush.
    """
    alike = _alike_suits(hand, unseen, holes, weights)
    return _add_up_by_flop(hand, unseen, holes, weights, tables, by_flop, *alike)


def _alike_suits(hand: int, unseen: int, holes: Ints, weights: Floats) -> tuple[int, int]:
    """Return two suits that could trade places, or else one suit twice."""
    by_hole = np.bincount(holes, weights, HOLES)
    for one, other in combinations(range(SUITS), 2):
        swap = tuple({one: other, other: one}.get(suit, suit) for suit in range(SUITS))
        keeps_cards = (rename(hand, swap), rename(unseen, swap)) == (hand, unseen)
        if keeps_cards and (by_hole[RENAMED_HOLES[RENAMINGS.index(swap)]] == by_hole).all():
            return one, other
    return 0, 0


@kernel
def _add_up_by_flop(
    hand: int,
    unseen: int,
    holes: Ints,
    weights: Floats,
    tables: Tables,
    by_flop: FloatRows,
    one: int,
    other: int,
) -> Ints:
    sums, left, boards_left = add_up(holes, weights), np.empty(_MOST_LEFT, np.int64), 0
    outcomes, totals = np.empty((1, RANKS * LANE_BITS), np.uint8), np.zeros((_FLOPS, 2), np.int64)
    blocked, cards = np.empty((_CARDS, 2), np.int64), np.empty(BOARD_SIZE, np.int64)
    lost_to_flush, pairs = np.empty((SUITS, LANE + 1), np.int64), np.empty(6, np.int64)
    counted_for = np.zeros((SUITS, LANE + 1), np.int64)
    whole = sums.by_ranks.sum()
    for multiset in range(FIRST_FIVE, FIRST_SIX):
        ranks, ours = RANK_LIST[multiset], int(tables.with_hole[hole_ranks(hand), multiset])
        plain = Board(0, 0, 0, ours, np.uint16(0))
        beaten, matched = score_ranks(plain, np.uint16(multiset), sums, tables, outcomes)
        for place in range(BOARD_SIZE * SUITS):
            card = ranks[place // SUITS] * SUITS + place % SUITS
            weight, wins, ties = score_row(plain, _SLOTS[card], sums.by_card, outcomes)
            blocked[card, 0], blocked[card, 1] = weight, wins + ties

        for suits in range(SUITS**4):  # of the four highest cards
            mask, dealt, halves, above = 0, whole, beaten + matched, _CARDS
            for place in range(BOARD_SIZE - 1, 0, -1):
                card = cards[place] = ranks[place] * SUITS + (suits >> 2 * place - 2) % SUITS
                if card >= above or not unseen >> _SLOTS[card] & 1:
                    break
                mask, above = mask | 1 << _SLOTS[card], card
            else:
                higher = mask & EVERY_SUIT * (LANE >> ranks[0] + 1 << ranks[0] + 1)
                mirror = _mirrored(higher, one, other)
                if higher < mirror:
                    continue
                copies = 1 + (higher > mirror)
                for place in range(1, BOARD_SIZE):
                    more, won = _change(place, cards, blocked, sums.by_cards, outcomes)
                    dealt, halves = dealt + more, halves + won
                pair = all_dealt = all_halves = 0
                for high in range(2, BOARD_SIZE):
                    for middle in range(1, high):
                        pairs[pair], pair = THREES[cards[high]] + TWOS[cards[middle]], pair + 1
                for card in range(ranks[0] * SUITS, min(above, (ranks[0] + 1) * SUITS)):
                    if not unseen >> _SLOTS[card] & 1:
                        continue
                    cards[0], board = card, mask | 1 << _SLOTS[card]
                    more, won = _change(0, cards, blocked, sums.by_cards, outcomes)
                    suit = _suit_of_three(board)
                    if suit >= 0:
                        shift = suit * LANE_BITS
                        lane = board >> shift & LANE
                        if count_bits(lane) > 3 or count_bits(hand >> shift & LANE) > 1:
                            left[boards_left] = board
                            left[boards_left + 1] = _mirrored(board, one, other)
                            boards_left += copies
                            continue
                        if counted_for[suit, lane] != multiset:
                            suited = Board(board, 0, shift, ours, np.uint16(0))
                            wins, ties = lost_to_two_cards(suited, sums, tables, outcomes)
                            counted_for[suit, lane], lost_to_flush[suit, lane] = (
                                multiset,
                                wins + ties,
                            )
                        won -= lost_to_flush[suit, lane]
                    more, won = copies * (dealt + more), copies * (halves + won)
                    all_dealt, all_halves = all_dealt + more, all_halves + won
                    for pair in range(len(pairs)):
                        flop = np.uint64(pairs[pair] + card)
                        totals[flop, 0] += more
                        totals[flop, 1] += won
                for pair, low in ((2, 1), (4, 1), (5, 1), (5, 2)):  # the flops without the lowest
                    totals[pairs[pair] + cards[low], 0] += all_dealt
                    totals[pairs[pair] + cards[low], 1] += all_halves
    _add_halves_by_slots(totals, by_flop, 0, 0)
    _add_halves_by_slots(totals, by_flop, one, other)
    return left[:boards_left]


@step
def _change(
    place: int, cards: Ints, blocked: IntRows, by_cards: IntRows, outcomes: ByteRows
) -> tuple[int, int]:
    """Return what a card does to the deals and the half pots won, once the higher ones are out."""
    card = np.uint64(cards[place])
    dealt, halves, slot = -blocked[card, 0], -blocked[card, 1], np.uint64(_SLOTS[card])
    for higher in range(place + 1, BOARD_SIZE):  # a holding of both was taken off twice
        other = np.uint64(_SLOTS[np.uint64(cards[higher])])
        dealt += by_cards[slot, other]
        halves += by_cards[slot, other] * outcomes[0, slot_of(signed(slot), signed(other))]
    return dealt, halves


@step
def _mirrored(cards: int, one: int, other: int) -> int:
    differing = (cards >> one * LANE_BITS ^ cards >> other * LANE_BITS) & LANE
    return cards ^ differing << one * LANE_BITS ^ differing << other * LANE_BITS


@step
def _suit_of_three(board: int) -> int:
    """Return -1 if there is none."""
    found = -1
    for suit in range(SUITS):
        found += (suit + 1) * (count_bits(board >> suit * LANE_BITS & LANE) >= 3)
    return found


@step
def _add_halves_by_slots(totals: IntRows, by_flop: FloatRows, one: int, other: int) -> None:
    """Add half of each total to its flop, as it is once those two suits trade places."""
    flop = 0
    for high in range(_CARDS):
        for middle in range(high):
            for low in range(middle):
                cards = _mirrored(
                    1 << _SLOTS[high] | 1 << _SLOTS[middle] | 1 << _SLOTS[low], one, other
                )
                upper = cards & cards - 1
                row = (
                    THREES[lowest_bit(upper & upper - 1)]
                    + TWOS[lowest_bit(upper)]
                    + lowest_bit(cards)
                )
                by_flop[row, 0] += totals[flop, 0] / 2
                by_flop[row, 1] += totals[flop, 1] / 2 * (POT // 2)
                flop += 1
