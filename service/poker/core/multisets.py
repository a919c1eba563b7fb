"""Rank multisets: hands with the suits forgotten.

Outside flushes a hand's strength depends on its ranks alone, so kernels walk multisets and weight
each by the ways left to pick its cards: 6,175 multisets stand for all 2,598,960 five-card hands.
Multisets are numbered by size, from the empty one (0) up to seven cards.
"""

from math import comb

import numpy as np

from service.poker.core.arrays import Array, Ints
from service.poker.core.cards import EVERY_SUIT, LANE_BITS, RANKS, SUITS
from service.poker.core.compiled import count_bits, lowest_bit, routine, step

MOST_CARDS = 7
_SHIFTS = 3 * np.arange(RANKS)  # a key has three bits for the copies of each rank


def _copies(keys: Ints) -> Ints:
    return (keys[:, None] >> _SHIFTS) & 7


def _grow() -> tuple[Ints, Ints, Ints]:
    """Every multiset's key, where each size starts, and the multiset one card on from each."""
    keys, additions, first = [np.zeros(1, np.int64)], [], [0, 1]
    for _ in range(MOST_CARDS):
        possible = _copies(keys[-1]) < SUITS
        grown = (keys[-1][:, None] + (1 << _SHIFTS))[possible]
        distinct, place = np.unique(grown, return_inverse=True)
        addition = np.zeros(possible.shape, np.int64)
        addition[possible] = first[-1] + place
        keys.append(distinct)
        additions.append(addition)
        first.append(first[-1] + len(distinct))
    return np.concatenate(keys), np.array(first), np.concatenate(additions)


# FIRST[n] is the first multiset of n cards. ADD_ANY[multiset, rank] has one more card; a fifth
# copy of a rank leads to 0, which is harmless because there are no ways to pick it.
_KEYS, FIRST, ADD_ANY = _grow()
FIRST_PAIR, FIRST_FIVE, FIRST_SIX = int(FIRST[2]), int(FIRST[5]), int(FIRST[6])
FIVES = FIRST_SIX - FIRST_FIVE


def copies_in(multisets: slice) -> Ints:
    """Shape (multisets, ranks)."""
    return _copies(_KEYS[multisets])


def of_size(size: int) -> slice:
    return slice(FIRST[size], FIRST[size + 1])


def _find(keys: Ints) -> Array:
    order = np.argsort(_KEYS[:FIRST_SIX])
    return order[np.searchsorted(_KEYS[order], keys)].astype(np.uint16)


# The tables below stop at five cards, which keeps them small enough to compile into kernels.
# They are unsigned, which spares each look-up Numba's check for a negative index.
_COPIES = copies_in(slice(FIRST_SIX))
_TOP = np.where(_COPIES > 0, np.arange(RANKS), 0).max(axis=1)
_TOP_COPIES = _COPIES[np.arange(FIRST_SIX), _TOP]

ADD = ADD_ANY[:FIRST_FIVE].astype(np.uint16)
PAIR_OF_RANKS = (ADD[ADD[0]] - FIRST_PAIR).astype(np.uint8)  # [rank, rank]
RANK_LANE = ((_COPIES > 0) @ (1 << np.arange(RANKS))).astype(np.uint16)
# RANK_LIST[multiset, n] is the rank of its nth lowest card.
RANK_LIST = (_COPIES.cumsum(axis=1)[:, None, :] <= np.arange(5)[:, None]).sum(2).astype(np.uint8)
# The multisets with no rank repeated, which alone can be of one suit, and where each size starts.
UNPAIRED = np.flatnonzero(_COPIES.max(axis=1) <= 1).astype(np.uint16)
FIRST_UNPAIRED = np.searchsorted(UNPAIRED, FIRST[:7])

CHOOSE = np.array([[comb(cards, picks) for picks in range(5)] for cards in range(5)], np.int32)
_WITHOUT_TOP_RANK = _find(_KEYS[:FIRST_SIX] - (_TOP_COPIES << (3 * _TOP)))
_WITHOUT_TOP_CARD = _find(_KEYS[:FIRST_SIX] - (1 << (3 * _TOP)))
_TOP_RANK = _TOP.astype(np.uint8)
_TOP_RUN = (5 * _TOP + _TOP_COPIES).astype(np.uint8)


def _completions() -> Array:
    table = np.zeros((len(UNPAIRED), FIRST[3]), np.uint16)
    for others in range(3):
        suited = slice(FIRST_UNPAIRED[5 - others], FIRST_UNPAIRED[6 - others])
        rest = slice(FIRST[others], FIRST[others + 1])
        boards = UNPAIRED[suited, None].astype(np.int64)
        for place in range(others):
            boards = ADD_ANY[boards, RANK_LIST[rest, place]]
        table[suited, rest] = boards - FIRST_FIVE
    return table


# For a board with three or more of one suit: COMPLETIONS[their place in UNPAIRED, the multiset of
# its other cards] is its place among the multisets of five.
COMPLETIONS = _completions()


@step
def multiset_of(cards: int) -> int:
    """The multiset of up to five cards."""
    multiset = 0
    while cards:
        multiset = ADD[multiset, lowest_bit(cards) % LANE_BITS]
        cards &= cards - 1
    return multiset


@routine
def joined_with(start: int, size: int) -> Array:
    """For each multiset of up to `size` cards, its union with `start`: five cards at most."""
    joined = np.empty(FIRST[size + 1], np.uint16)
    joined[0] = start
    for multiset in range(1, len(joined)):
        joined[multiset] = ADD[joined[_WITHOUT_TOP_CARD[multiset]], _TOP_RANK[multiset]]
    return joined


@routine
def multiset_ways(cards: int, size: int) -> Array:
    """For each multiset of up to `size` cards, the ways to pick it from `cards`."""
    run_ways = np.empty(5 * RANKS, np.int32)
    for rank in range(RANKS):
        left = count_bits(cards & (EVERY_SUIT << rank))
        for copies in range(5):
            run_ways[5 * rank + copies] = CHOOSE[left, copies]
    ways = np.empty(FIRST[size + 1], np.int32)
    ways[0] = 1
    for multiset in range(1, len(ways)):
        ways[multiset] = ways[_WITHOUT_TOP_RANK[multiset]] * run_ways[_TOP_RUN[multiset]]
    return ways
