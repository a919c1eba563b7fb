"""Exact equity after the flop: for each run-out, rank every hand once, then sweep.

The two widest ranges are never paired off. Their hands are sorted by strength and swept upward
with running totals of weight, overall and for each card; taking out the totals of a hand's own two
cards leaves the opposing hands that it can meet and beat. Any other players are *seated*: the
sweep is repeated for each seating of theirs.
"""

from math import comb

import numpy as np

from service.poker.core.arrays import FloatRows, Ints, ShortRows
from service.poker.core.cards import CARD_SLOTS, LANE_BITS, lanes_of_each
from service.poker.core.evaluator import evaluator_for
from service.poker.core.runouts import every_runout
from service.poker.core.symmetry import RENAMINGS, canonical_renamings
from service.poker.holdem.equity.ranking import sort_keys
from service.poker.holdem.equity.spot import Counts, HoldemSpot
from service.poker.holdem.equity.sweep import (
    Boards,
    Swept,
    SweptDeals,
    sweep_runouts,
    weigh_runouts,
)
from service.poker.holdem.holes import HOLE_CARDS, HOLE_MASKS, HOLE_RANKS, HOLES, RENAMED_HOLES


def _first_swept_combo(spot: HoldemSpot) -> int:
    return sum(map(len, spot.players[:-2]))


def swept_holes(spot: HoldemSpot) -> Ints:
    held = np.zeros(HOLES, np.bool_)
    held[spot.holes[_first_swept_combo(spot) :]] = True
    return np.flatnonzero(held)


def count_by_runout(spot: HoldemSpot, seatings: ShortRows, *, with_levels: bool) -> Counts:
    """`spot` is canonical, and `seatings` are those of all the players but the last two."""
    sweep = _Sweep(spot, seatings)
    finished = _distinct_boards(spot, sweep.symmetries)
    so_far = Boards(np.array([spot.board]), np.ones(1, np.int64))
    boards_each = comb(spot.unseen.bit_count() - 2 * len(spot.players), spot.cards_to_come)
    by_level = sweep.by_level(finished if with_levels else so_far)
    return Counts(
        dealt=by_level.sum(axis=1) * (1 if with_levels else boards_each),
        won=sweep.won(finished),
        levels=np.add.reduceat(by_level, spot.combos.starts[:-1]),
        deals=sweep.count_seatings(so_far) * boards_each,
    )


class _Sweep:
    """Lays a spot out for the kernels, and turns their sums into a row for each combo."""

    def __init__(self, spot: HoldemSpot, seatings: ShortRows) -> None:
        self._seatings, self._combos = seatings, spot.combos
        self._tables = evaluator_for(spot.rules).tables
        self._first = _first_swept_combo(spot)
        holes = swept_holes(spot)
        hands = np.searchsorted(holes, spot.holes[self._first :])
        sides = np.arange(2).repeat([len(player) for player in spot.players[-2:]])
        weights = np.zeros((len(holes), 2))
        weights[hands, sides] = spot.combos.weights[self._first :]
        self._swept = Swept(HOLE_MASKS[holes], HOLE_RANKS[holes], HOLE_CARDS[holes], weights)
        self._opposing = 2 * hands + 1 - sides
        self.symmetries = _symmetries(spot)
        self._mirrors = _mirrored_combos(spot, self.symmetries)

    def won(self, boards: Boards) -> FloatRows:
        sums = sweep_runouts(boards, self._seatings, self._combos, self._swept, self._tables)
        return self._by_combo(sums)

    def by_level(self, boards: Boards) -> FloatRows:
        sums = weigh_runouts(boards, self._seatings, self._combos, self._swept, self._tables)
        return self._by_combo(sums)

    def count_seatings(self, boards: Boards) -> int:
        """Of all the players, with every weight taken as 1."""
        seated = self._combos._replace(weights=np.sign(self._combos.weights))
        swept = self._swept._replace(weights=np.sign(self._swept.weights))
        opposed = weigh_runouts(boards, self._seatings, seated, swept, self._tables).of_swept
        return int(opposed.reshape(-1, len(swept.masks), 2)[:, swept.weights[:, 0] > 0, 1].sum())

    def _by_combo(self, sums: SweptDeals) -> FloatRows:
        rows = sums.of_seated
        opposed = sums.of_swept.reshape(-1, 2 * len(self._swept.masks)).take(self._opposing, axis=1)
        rows[self._first :] = (opposed * self._combos.weights[self._first :]).T
        # One board stood for all its renamings, so a combo's deals are spread over its own.
        spread: FloatRows = rows.take(self._mirrors, axis=0).mean(axis=0)
        return spread


def _symmetries(spot: HoldemSpot) -> list[int]:
    """The renamings of suits that leave a canonical spot as it is."""
    ranges = np.array([player.weight_of_every_hole() for player in spot.players])
    candidates = canonical_renamings([spot.board, spot.dead])
    return [
        each for each in candidates if (ranges.take(RENAMED_HOLES[each], axis=1) == ranges).all()
    ]


def _mirrored_combos(spot: HoldemSpot, symmetries: list[int]) -> Ints:
    """Shape (symmetries, combos): the combo of the same player that each becomes."""
    offsets = HOLES * np.arange(len(spot.players)).repeat(np.diff(spot.combos.starts))
    mirrored: Ints = offsets + RENAMED_HOLES[symmetries][:, spot.holes]
    return (offsets + spot.holes).searchsorted(mirrored)


def _distinct_boards(spot: HoldemSpot, symmetries: list[int]) -> Boards:
    """One finished board from each set that the symmetries join, and the size of that set."""
    lanes = lanes_of_each(every_runout(spot.unseen, spot.cards_to_come) | spot.board)
    renamed = lanes[:, np.array(RENAMINGS)[symmetries]] << np.arange(0, CARD_SLOTS, LANE_BITS)
    boards, repeats = np.unique(renamed.sum(axis=2).min(axis=1), return_counts=True)
    order = sort_keys(boards).argsort(kind="stable")
    return Boards(boards[order], repeats[order])
