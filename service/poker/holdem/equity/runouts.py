"""Exact equity after the flop: for each run-out, rank every hand once, then sweep.

The two widest ranges are never paired off. Their hands are sorted by strength and swept upward
with running totals of weight, overall and for each card; taking out the totals of a hand's own two
cards leaves the opposing hands that it can meet and beat. Any other players are *seated*: the
sweep is repeated for each seating of theirs.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from service.poker.cards import subsets
from service.poker.compiled import Array, Floats, Ints
from service.poker.evaluator import evaluator_for
from service.poker.holdem.equity.spot import Spot, Tally
from service.poker.holdem.equity.sweep import sort_keys, sweep_runouts, weigh_runouts
from service.poker.holdem.holes import HOLE_CARDS, HOLE_MASKS, HOLE_RANKS, HOLES


class _Swept(NamedTuple):
    """The hands that either of the two widest ranges holds."""

    masks: Ints
    ranks: Array
    cards: Array
    weights: Floats  # a column for each of the two ranges


def swept_holes(spot: Spot) -> Ints:
    held = np.zeros(HOLES, np.bool_)
    held[spot.holes[spot.combos.starts[-3] :]] = True
    return np.flatnonzero(held)


def count_by_runout(spot: Spot, seatings: Array, *, with_levels: bool) -> Tally:
    """`seatings` are those of all the players but the last two."""
    combos, tables = spot.combos, evaluator_for(spot.rules).tables
    first_swept = combos.starts[-3]
    holes = swept_holes(spot)
    entries = np.searchsorted(holes, spot.holes[first_swept:])
    sides = np.arange(2).repeat(np.diff(combos.starts[-3:]))
    weights = np.zeros((len(holes), 2))
    weights[entries, sides] = combos.weights[first_swept:]
    swept = _Swept(HOLE_MASKS[holes], HOLE_RANKS[holes], HOLE_CARDS[holes], weights)

    def by_combo(of_seated: Floats, of_swept: Floats) -> Floats:
        of_seated[first_swept:] = of_swept[entries, sides] * combos.weights[first_swept:, None]
        return of_seated

    boards = subsets(spot.unseen, spot.cards_to_come) | spot.board
    boards = boards[sort_keys(boards).argsort(kind="stable")]
    boards_each = comb(spot.unseen.bit_count() - 2 * len(spot.players), spot.cards_to_come)
    so_far = np.array([spot.board])
    seated = seatings, combos.masks, combos.ranks, combos.weights

    outcomes = by_combo(*sweep_runouts(boards, *seated, *swept, *tables))
    weighed = by_combo(*weigh_runouts(boards if with_levels else so_far, *seated, *swept, *tables))
    outcomes[:, 0] = weighed.sum(axis=1) * (1 if with_levels else boards_each)

    present = np.sign(weights)
    _, opposed = weigh_runouts(
        so_far, *seated[:3], np.sign(combos.weights), *swept[:3], present, *tables
    )
    deals = int(opposed[:, 0].sum(axis=1) @ present[:, 0]) * boards_each
    return Tally(outcomes, np.add.reduceat(weighed, combos.starts[:-1]), deals)
