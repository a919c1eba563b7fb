"""What each class wins where the betting before the flop ends."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Singles
from service.poker.core.compiled import count_bits, stage, step
from service.poker.core.vectors import (
    WIDTH,
    Vector,
    add_lanes,
    if_above,
    load,
    new_rows,
    spread,
    store,
)
from service.poker.solvers.preflop.flat_tree import NO_PLAY, FlatTree
from service.poker.solvers.preflop.flop_values import (
    BOTH_EDGES,
    EVEN,
    EXPECTED,
    HALF_EXPECTED,
    HAND_EDGE,
    HAND_SQUARED,
    RANGE_EDGE,
    RANGE_SQUARED,
    SUMMARIES,
    SUMMARY,
    TERMS,
    FlopPot,
    FlopValues,
    crowd_weights,
    pot_features,
)
from service.poker.solvers.preflop.ranges import EQUITY, REACH, ROW, SCALARS, SLOT, TOTAL, in_rows

_POTS_AT_ONCE = 64
_ODDS, _LEAST, _EQUITIES, _REALIZED, _BY_SEAT = range(0, 5 * ROW, ROW)  # scratch rows


class Payouts(NamedTuple):
    weights: Singles  # [kind of pot, term]
    crowding: Singles
    crowding_slope: float
    scratch: Singles


def payouts_for(values: FlopValues, pots: Sequence[FlopPot], seats: int) -> Payouts:
    weights = new_rows(len(pots) * TERMS * ROW)
    for first in range(0, len(pots), _POTS_AT_ONCE):
        rows = in_rows(values.weights(pot_features(pots[first : first + _POTS_AT_ONCE])).mT)
        weights[first * TERMS * ROW * WIDTH :][: len(rows) - WIDTH] = rows[:-WIDTH]
    by_class, slope = crowd_weights(values.crowding)
    return Payouts(weights, in_rows(by_class), slope, new_rows(_BY_SEAT + seats * ROW))


@stage
def value_terminal(
    tree: FlatTree,
    node: int,
    slots: Singles,
    chances: Singles,
    payouts: Payouts,
    values: Singles,
    start: int,
) -> None:
    """Fill in a row of `values` for each seat that is valued: what it wins, less all it put in."""
    seats, valued, scratch = tree.slots.shape[1], tree.valued[node], payouts.scratch
    for seat in range(seats):
        for block in range(ROW * (valued >> seat & 1)):
            store(values, start + seat * ROW + block, spread(-tree.put_in[node, seat]))
    for pot in range(tree.first_pots[node], tree.first_pots[node + 1]):
        eligible, total = tree.eligible[pot], 0.0
        for seat in range(seats):
            if eligible >> seat & 1:
                total += _find_shares(tree, node, pot, seat, slots, chances, payouts)
        # Nobody solves a flop for three, so their shares are at least made to add up.
        amount = spread(tree.amounts[pot] / (total if count_bits(eligible) > 2 else 1.0))
        for seat in range(seats):
            if (eligible & valued) >> seat & 1:
                for block in range(ROW):
                    row, won = (
                        start + seat * ROW + block,
                        load(scratch, _BY_SEAT + seat * ROW + block),
                    )
                    store(values, row, load(values, row) + amount * won)


@stage
def _find_shares(
    tree: FlatTree,
    node: int,
    pot: int,
    seat: int,
    slots: Singles,
    chances: Singles,
    payouts: Payouts,
) -> float:
    """Fill in one seat's shares of one pot. Return their mean, if three or more can win it."""
    seats, scratch, own = tree.slots.shape[1], payouts.scratch, tree.slots[node, seat] * SLOT
    others, target = tree.eligible[pot] ^ 1 << seat, _BY_SEAT + seat * ROW
    count, one = count_bits(others), spread(1)
    for block in range(ROW):
        store(scratch, target + block, one)
        store(scratch, _LEAST + block, one)
        for row in (_ODDS, _EQUITIES, _REALIZED):
            store(scratch, row + block, spread(0))
    for other in range(seats):
        if others >> other & 1:
            theirs, kind = tree.slots[node, other] * SLOT, tree.kinds[pot, seat * seats + other]
            _heads_up(slots, own, theirs, kind, chances, payouts, target)
            for block in range(ROW * (count > 1)):
                equity = load(slots, theirs + EQUITY + block)
                _add(scratch, _ODDS + block, (one - equity) / equity)
                _add(scratch, _EQUITIES + block, equity)
                _add(scratch, _REALIZED + block, load(scratch, target + block) / equity)
                least = load(scratch, _LEAST + block)
                store(scratch, _LEAST + block, if_above(least, equity, equity, least))
    if count < 2:
        return 1.0
    mean, per_opponent = spread(0), spread(1 / count)
    for block in range(ROW):
        apart = one / (one + load(scratch, _ODDS + block))
        slope = spread(payouts.crowding_slope) * per_opponent
        part = load(payouts.crowding, block) + slope * load(scratch, _EQUITIES + block)
        equity = apart + part * (load(scratch, _LEAST + block) - apart)
        share = equity * load(scratch, _REALIZED + block) * per_opponent
        store(scratch, target + block, share)
        mean += share * load(slots, own + REACH + block) * load(chances, block)
    return _per_hand(mean, slots, own) + 1e-9


@step
def _heads_up(
    slots: Singles,
    own: int,
    theirs: int,
    kind: int,
    chances: Singles,
    payouts: Payouts,
    target: int,
) -> None:
    """`FlopValues.shares`, with the weights ready made."""
    scratch, weights, first, mean = payouts.scratch, payouts.weights, kind * TERMS * ROW, spread(0)
    for block in range(ROW):
        equity = load(slots, theirs + EQUITY + block)
        store(scratch, target + block, equity)
        mean += equity * load(slots, own + REACH + block) * load(chances, block)
    if kind == NO_PLAY:
        return
    whole, four = spread(_per_hand(mean, slots, own) - EVEN), spread(4)
    half = spread(HALF_EXPECTED * slots[(own + SCALARS) * WIDTH + TOTAL] + 1e-30)
    for block in range(ROW):
        equity, row = load(scratch, target + block), first + block
        hand, reach = equity - spread(EVEN), load(slots, own + REACH + block)
        by_hand = load(weights, row + HAND_SQUARED * ROW) * hand
        by_hand += load(weights, row + BOTH_EDGES * ROW) * whole
        by_range = load(weights, row + RANGE_SQUARED * ROW) * whole
        share = equity + load(weights, row)
        share += (load(weights, row + HAND_EDGE * ROW) + four * by_hand) * hand
        other = (load(weights, row + RANGE_EDGE * ROW) + four * by_range) * whole
        other += load(weights, row + EXPECTED * ROW) * (reach - half) / (reach + half)
        for summary in range(SUMMARIES):
            row = first + (SUMMARY + summary) * ROW + block
            share += load(weights, row) * _summary(slots, own, summary)
            other += load(weights, row + SUMMARIES * ROW) * _summary(slots, theirs, summary)
        share += other
        store(scratch, target + block, if_above(share, spread(0), share, spread(0)))


@step
def _per_hand(sums: Vector, slots: Singles, start: int) -> float:
    mean: float = add_lanes(sums) / (slots[(start + SCALARS) * WIDTH + TOTAL] + 1e-30)
    return mean


@step
def _summary(slots: Singles, start: int, summary: int) -> Vector:
    return spread(slots[np.uint64((start + SCALARS) * WIDTH + summary)])


@step
def _add(rows: Singles, row: int, more: Vector) -> None:
    store(rows, row, load(rows, row) + more)
