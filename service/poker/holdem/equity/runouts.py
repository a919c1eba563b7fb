"""Exact equity after the flop: for each run-out, rank every hand once, then sweep.

The two widest ranges are never paired off. Their hands are sorted by strength and swept upward
with running totals of weight, overall and for each card; taking out the totals of a hand's own two
cards leaves the opposing hands that it can meet and beat. Any other players are *seated*: the
sweep is repeated for each seating of theirs.
"""

from collections.abc import Callable
from math import comb
from typing import NamedTuple

import numpy as np

from service.poker.cards import CARD_SLOTS, LANE_BITS, lanes_of_each, subsets
from service.poker.compiled import Array, Floats, Ints
from service.poker.evaluator import evaluator_for
from service.poker.holdem.equity.ranking import sort_keys
from service.poker.holdem.equity.spot import Spot, Tally
from service.poker.holdem.equity.sweep import sweep_runouts, weigh_runouts
from service.poker.holdem.holes import HOLE_CARDS, HOLE_MASKS, HOLE_RANKS, HOLES, RENAMED_HOLES
from service.poker.symmetry import RENAMINGS, canonical_renamings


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
    """`spot` is canonical, and `seatings` are those of all the players but the last two."""
    combos, tables = spot.combos, evaluator_for(spot.rules).tables
    first_swept = combos.starts[-3]
    holes = swept_holes(spot)
    entries = np.searchsorted(holes, spot.holes[first_swept:])
    sides = np.arange(2).repeat(np.diff(combos.starts[-3:]))
    weights = np.zeros((len(holes), 2))
    weights[entries, sides] = combos.weights[first_swept:]
    opposing = 2 * entries + 1 - sides
    swept = _Swept(HOLE_MASKS[holes], HOLE_RANKS[holes], HOLE_CARDS[holes], weights)

    symmetries = _symmetries(spot)
    mirrors = _mirrored_combos(spot, symmetries)

    def by_combo(of_seated: Floats, of_swept: Floats) -> Floats:
        opposed = of_swept.reshape(-1, 2 * len(holes)).take(opposing, axis=1)
        of_seated[first_swept:] = (opposed * combos.weights[first_swept:]).T
        # One board stood for all its renamings, so a combo's deals are spread over its own.
        spread: Floats = of_seated.take(mirrors, axis=0).mean(axis=0)
        return spread

    def run(
        kernel: Callable[..., tuple[Floats, Floats]],
        boards: tuple[Ints, Ints],
        *,
        weighted: bool = True,
    ) -> tuple[Floats, Floats]:
        seated = combos.weights if weighted else np.sign(combos.weights)
        hands = swept if weighted else swept._replace(weights=np.sign(weights))
        return kernel(*boards, seatings, combos.masks, combos.ranks, seated, *hands, *tables)

    finished = _distinct_boards(spot, symmetries)
    so_far = np.array([spot.board]), np.ones(1, np.int64)
    boards_each = comb(spot.unseen.bit_count() - 2 * len(spot.players), spot.cards_to_come)

    outcomes = by_combo(*run(sweep_runouts, finished))
    weighed = by_combo(*run(weigh_runouts, finished if with_levels else so_far))
    outcomes[:, 0] = weighed.sum(axis=1) * (1 if with_levels else boards_each)
    _, opposed = run(weigh_runouts, so_far, weighted=False)
    deals = int(opposed.reshape(-1, len(holes), 2)[:, weights[:, 0] > 0, 1].sum()) * boards_each
    return Tally(outcomes, np.add.reduceat(weighed, combos.starts[:-1]), deals)


def _symmetries(spot: Spot) -> list[int]:
    """The renamings of suits that leave a canonical spot as it is."""
    ranges = np.array([player.weight_of_every_hole() for player in spot.players])
    candidates = canonical_renamings([spot.board, spot.dead])
    return [
        each for each in candidates if (ranges.take(RENAMED_HOLES[each], axis=1) == ranges).all()
    ]


def _mirrored_combos(spot: Spot, symmetries: list[int]) -> Ints:
    """Shape (symmetries, combos): the combo of the same player that each becomes."""
    offsets = HOLES * np.arange(len(spot.players)).repeat(np.diff(spot.combos.starts))
    mirrored: Ints = offsets + RENAMED_HOLES[symmetries][:, spot.holes]
    return (offsets + spot.holes).searchsorted(mirrored)


def _distinct_boards(spot: Spot, symmetries: list[int]) -> tuple[Ints, Ints]:
    """One finished board from each set that the symmetries join, and the size of that set."""
    lanes = lanes_of_each(subsets(spot.unseen, spot.cards_to_come) | spot.board)
    renamed = lanes[:, np.array(RENAMINGS)[symmetries]] << np.arange(0, CARD_SLOTS, LANE_BITS)
    boards, repeats = np.unique(renamed.sum(axis=2).min(axis=1), return_counts=True)
    order = sort_keys(boards).argsort(kind="stable")
    return boards[order], repeats[order]
