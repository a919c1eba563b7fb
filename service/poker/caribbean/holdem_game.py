"""Caribbean Hold'em as a whole, exactly.

On each of the 134,459 classes of finished board, every hole's result against all the dealer's
hands is one sweep in order of strength. That result is added to each of the board's ten flops.
"""

from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from service.poker.caribbean.dealer import LOSE, NOT_QUALIFIED, WIN
from service.poker.caribbean.exchange import each_card
from service.poker.caribbean.paytables import FOLD, TableRules
from service.poker.core.arrays import FloatRows, Floats, IntRows, Ints
from service.poker.core.cards import CARD_SLOTS, FULL_DECK
from service.poker.core.compiled import kernel, step
from service.poker.core.evaluator import (
    LEVEL_SHIFT,
    Tables,
    evaluator_for,
    flush_shift,
    hole_ranks,
    look_up,
)
from service.poker.core.multisets import multiset_of
from service.poker.core.runouts import every_runout
from service.poker.core.symmetry import RENAMINGS, hand_classes, rename
from service.poker.core.variants import BOARD_SIZE, HOLDEM, Category

_FLOP, _HOLES_ON_A_BOARD, _DEALER_HANDS = 3, comb(47, 2), comb(45, 2)
_SITUATIONS, _ENDINGS = comb(52, 2) * comb(50, _FLOP), comb(47, 2) * _DEALER_HANDS
DEALS = _SITUATIONS * _ENDINGS
_HOLE_BITS = 11  # an entry is a strength above a hole's number
_MASK, _RANKS, _FIRST, _SECOND = range(4)  # the rows of the holes' table


class HoldemReturns(NamedTuple):
    house_edge: float
    call_rate: float


def play_every_deal(table: TableRules) -> HoldemReturns:
    holes, flops = every_runout(FULL_DECK, 2), every_runout(FULL_DECK, _FLOP)
    renamed_holes = holes.searchsorted([rename(holes, each) for each in RENAMINGS])  # type: ignore[arg-type]
    renamed_flops = np.array([rename(flops, each) for each in RENAMINGS])  # type: ignore[arg-type]
    classes, class_of, sizes = np.unique(
        renamed_flops.max(0), return_inverse=True, return_counts=True
    )
    boards, ways = hand_classes(BOARD_SIZE)
    cards = each_card(boards)
    picks = [
        flops.searchsorted(cards[:, each].sum(1)) for each in combinations(range(BOARD_SIZE), _FLOP)
    ]
    targets = (class_of * len(RENAMINGS) + renamed_flops.argmax(0))[np.stack(picks, axis=1)]
    slots = np.bitwise_count(each_card(holes) - 1).T
    pays = np.array([table.payouts(category) for category in Category], float)
    nets = np.zeros((len(classes), len(holes)))
    described = np.array([holes, 0 * holes, *slots])
    qualifier, tables = table.game.qualifier, evaluator_for(HOLDEM).tables
    _add_boards(boards, ways, targets, described, renamed_holes, pays, qualifier, tables, nets)

    # Holes that a flop cannot tell apart were given unequal parts of their sum.
    shared, alike = np.zeros_like(nets), np.zeros(len(classes))
    for place, renaming in enumerate(RENAMINGS):
        is_same = rename(classes, renaming) == classes  # type: ignore[arg-type]
        shared[is_same] += nets[is_same][:, renamed_holes[place]]
        alike += is_same
    values = shared / (alike * sizes * _ENDINGS)[:, None]
    situations = sizes[:, None] * (classes[:, None] & holes == 0) / _SITUATIONS
    return HoldemReturns(
        -float((values.clip(FOLD) * situations).sum()), float(situations[values >= FOLD].sum())
    )


@kernel
def _add_boards(
    boards: Ints,
    ways: Ints,
    targets: IntRows,
    holes: IntRows,
    renamed_holes: IntRows,
    pays: FloatRows,
    qualifier: int,
    tables: Tables,
    nets: FloatRows,
) -> None:
    """A board's `targets` hold each flop's class, and the renaming that leads to it."""
    entries, spare = np.empty(holes.shape[1], np.int64), np.empty(holes.shape[1], np.int64)
    starts, held = np.empty(256, np.int64), np.empty((2, CARD_SLOTS), np.int64)
    results = np.empty(_HOLES_ON_A_BOARD)
    for hole in range(holes.shape[1]):
        holes[_RANKS, hole] = hole_ranks(holes[_MASK, hole])
    for index, board in enumerate(boards):
        multiset, shift, count = np.uint16(multiset_of(board)), flush_shift(board), np.uint64(0)
        for hole in range(holes.shape[1]):
            if not holes[_MASK, hole] & board:
                ranks = np.uint64(holes[_RANKS, hole])
                strength = look_up(holes[_MASK, hole] | board, ranks, multiset, shift, tables)  # type: ignore[arg-type]
                entries[count], count = strength << _HOLE_BITS | hole, count + np.uint64(1)
        _sort_by_byte(entries, spare, _HOLE_BITS, starts)
        _sort_by_byte(spare, entries, _HOLE_BITS + 8, starts)
        _sweep(entries, holes, pays, qualifier, held, results)
        for place in range(_HOLES_ON_A_BOARD):
            spare[place], results[place] = _hole_of(entries[place]), results[place] * ways[index]
        for target in targets[index]:
            row, renaming = (
                np.uint64(target // len(renamed_holes)),
                np.uint64(target % len(renamed_holes)),
            )
            for place in range(_HOLES_ON_A_BOARD):
                nets[row, np.uint64(renamed_holes[renaming, np.uint64(spare[place])])] += results[
                    place
                ]


@step
def _hole_of(entry: int) -> int:
    return entry & (1 << _HOLE_BITS) - 1


@step
def _sort_by_byte(entries: Ints, ordered: Ints, shift: int, starts: Ints) -> None:
    """A counting sort, which keeps the order of equals."""
    for byte in range(len(starts)):
        starts[byte] = 0
    for place in range(_HOLES_ON_A_BOARD):
        starts[np.uint64(entries[place] >> shift & 0xFF)] += 1
    total = 0
    for byte in range(len(starts)):
        starts[byte], total = total, total + starts[byte]
    for place in range(_HOLES_ON_A_BOARD):
        key = np.uint64(entries[place] >> shift & 0xFF)
        ordered[np.uint64(starts[key])] = entries[place]
        starts[key] += 1


@step
def _sweep(
    entries: Ints, holes: IntRows, pays: FloatRows, qualifier: int, held: IntRows, results: Floats
) -> None:
    """Fill in each entry's net. `held` counts by card the unqualified hands, and those passed."""
    for card in range(CARD_SLOTS):
        held[0, card] = 0
    weak = 0
    while weak < _HOLES_ON_A_BOARD and entries[weak] >> _HOLE_BITS < qualifier:
        hole, weak = np.uint64(_hole_of(entries[weak])), weak + 1
        held[0, np.uint64(holes[_FIRST, hole])] += 1
        held[0, np.uint64(holes[_SECOND, hole])] += 1
    for card in range(CARD_SLOTS):
        held[1, card] = held[0, card]
    start = 0
    while start < _HOLES_ON_A_BOARD:
        strength, end = entries[start] >> _HOLE_BITS, start
        level = strength >> LEVEL_SHIFT
        not_qualified, win, lose = pays[level, NOT_QUALIFIED], pays[level, WIN], pays[level, LOSE]
        is_weak = start < weak
        while end < _HOLES_ON_A_BOARD and entries[end] >> _HOLE_BITS == strength:
            hole = np.uint64(_hole_of(entries[np.uint64(end)]))
            first, second = np.uint64(holes[_FIRST, hole]), np.uint64(holes[_SECOND, hole])
            # A hand that is itself counted is taken off for both its cards, so once too often.
            unqualified = weak - held[0, first] - held[0, second] + is_weak
            beaten = unqualified if is_weak else start - held[1, first] - held[1, second]
            results[np.uint64(end)], end = (
                unqualified * not_qualified + (beaten - unqualified) * win,
                end + 1,
            )
        for place in range(start, start if is_weak else end):
            hole = np.uint64(_hole_of(entries[np.uint64(place)]))
            held[1, np.uint64(holes[_FIRST, hole])] += 1
            held[1, np.uint64(holes[_SECOND, hole])] += 1
        for place in range(start, end):
            hole = np.uint64(_hole_of(entries[np.uint64(place)]))
            passed = (
                max(end, weak)
                + 1
                - held[1, np.uint64(holes[_FIRST, hole])]
                - held[1, np.uint64(holes[_SECOND, hole])]
            )
            results[np.uint64(place)] += (_DEALER_HANDS - passed) * lose
        start = end
