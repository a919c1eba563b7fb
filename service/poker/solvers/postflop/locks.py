"""Check the locks, and write them as tables."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from service.poker.betting.tree import place_among
from service.poker.core.arrays import Array
from service.poker.core.errors import Cause, InputError
from service.poker.solvers.postflop.spot import PostflopSpot

_ROUNDING = 1e-6


class Locked(NamedTuple):
    """One player's first street, by sequence and lane."""

    fixed: Array  # the share of the hand's play that a lock sends there
    is_free: Array


def lock_tables(spot: PostflopSpot) -> Sequence[Locked]:
    """Return nothing without locks. Raises `InputError`."""
    if not spot.locks:
        return ()
    shapes = [
        (int(own.starts[-1]), lanes)
        for own, lanes in zip(spot.plan.streets[0].players, spot.lanes, strict=True)
    ]
    tables = [Locked(np.zeros(shape, np.float32), np.ones(shape, bool)) for shape in shapes]
    decisions = []
    for index, (line, play, weights) in enumerate(spot.locks):
        node = spot.plan.root.after(line)
        seat, rows = node.state.seat, spot.plan.actions_of(node)
        if np.isnan(weights[spot.weights[seat] > 0]).all():
            detail = f"Binds no hand of the player to act there, who has `ranges/{seat}`."
            raise InputError(detail, "locks", index, "range")
        own, action = weights[spot.holes[seat]], place_among(node.plays, play)
        fixed, is_free = (each[rows, : len(own)] for each in tables[seat])
        fixed[action] += np.nan_to_num(own)
        is_free[action] &= np.isnan(own)
        if (total := fixed.sum(axis=0).max()) > 1 + _ROUNDING:
            detail = f"With this lock, a hand's actions add up to {total:g}, over 1."
            raise InputError(detail, "locks", index, "range", cause=Cause.OUT_OF_RANGE)
        decisions.append((fixed, is_free))
    for fixed, is_free in decisions:
        if (fixed.sum(axis=0)[~is_free.any(axis=0)] < 1 - _ROUNDING).any():
            raise InputError("A hand has every action locked, but they add up to under 1.", "locks")
    return tables
