"""Play one hand against two ranges, on many boards, without pairing the ranges off.

On a board each holding is below the hand, level with it, or above it. The weight of the legal
pairs from two such sets is the product of their weights, less the pairs that share a card, plus
those that share both cards and so were taken off twice.
"""

import numpy as np

from service.poker.core.arrays import Array, FloatRows, Ints
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import kernel, step
from service.poker.core.contest import DEALT, SHARES, WINS, BoardResults
from service.poker.core.evaluator import Tables, evaluate, flush_shift, look_up
from service.poker.core.multisets import multiset_of
from service.poker.core.tally import POT
from service.poker.holdem.holes import HOLE_CARDS, HOLE_MASKS, HOLE_RANKS

WORK_PER_BOARD, WORK_PER_HOLDING = 500, 5
_ABOVE, _LEVEL, _BELOW, _ANY = range(4)
_NOISE = 1e-14  # of a product of weights: what the subtraction leaves where no pair is legal


@kernel
def play_two_ranges(
    hand: int, boards: Ints, holes: Ints, weights: FloatRows, tables: Tables
) -> BoardResults:
    """Return the results on `boards`. `weights` is [place in `holes`, range]."""
    masks, ranks, cards = HOLE_MASKS[holes], HOLE_RANKS[holes], HOLE_CARDS[holes]
    by_card = np.empty((_ANY + 1, CARD_SLOTS, 2))  # [set, card, range]
    in_both = np.empty(_ANY + 1)
    results = np.empty((3, len(boards)))
    for index, board in enumerate(boards):
        ours = evaluate(hand | board, tables)
        multiset, shift = np.uint16(multiset_of(board)), flush_shift(board)
        by_card.fill(0)
        in_both.fill(0)
        for place in range(len(holes)):
            if masks[place] & board:
                continue
            theirs = look_up(masks[place] | board, ranks[place], multiset, shift, tables)
            row = np.uint64((ours > theirs) + (ours >= theirs))
            first, second = weights[place, 0], weights[place, 1]
            in_both[row] += first * second
            for side in range(2):
                by_card[row, cards[place, side], 0] += first
                by_card[row, cards[place, side], 1] += second
        for standing in range(_ANY):
            in_both[_ANY] += in_both[standing]
            for card in range(CARD_SLOTS):
                by_card[_ANY, card, 0] += by_card[standing, card, 0]
                by_card[_ANY, card, 1] += by_card[standing, card, 1]
        wins = _legal_pairs(by_card, _BELOW, _BELOW, in_both[_BELOW])
        halves = _legal_pairs(by_card, _LEVEL, _BELOW, 0.0) + _legal_pairs(
            by_card, _BELOW, _LEVEL, 0.0
        )
        thirds = _legal_pairs(by_card, _LEVEL, _LEVEL, in_both[_LEVEL])
        results[DEALT, index] = _legal_pairs(by_card, _ANY, _ANY, in_both[_ANY])
        results[WINS, index] = wins
        results[SHARES, index] = wins * POT + halves * (POT // 2) + thirds * (POT // 3)
    return results


@step
def _legal_pairs(by_card: Array, first: int, second: int, in_both: float) -> float:
    """Return the weight of pairs from set `first` of one range and set `second` of the other."""
    one = other = sharing = 0.0
    for card in range(CARD_SLOTS):
        one += by_card[first, card, 0]
        other += by_card[second, card, 1]
        sharing += by_card[first, card, 0] * by_card[second, card, 1]
    every = one * other / 4  # each holding was added under both its cards
    legal = every - sharing + in_both
    return legal if legal > _NOISE * every else 0.0
