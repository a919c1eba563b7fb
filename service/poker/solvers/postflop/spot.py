"""A spot to solve: a board, two ranges, the trees, and any play that is fixed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from service.poker.betting.state import Play
from service.poker.betting.tree import Line
from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.symmetry import RENAMINGS, rename
from service.poker.core.variants import Rules
from service.poker.core.vectors import padded
from service.poker.holdem.holes import RENAMED_HOLES
from service.poker.solvers.postflop.plan import TreePlan


class Lock(NamedTuple):
    line: Line
    play: Play
    weights: Floats  # by hole. NaN for a hand that is free to take the action or not


@dataclass(frozen=True, eq=False)
class PostflopSpot:
    """The first player acts first. No range holds a card of the board."""

    rules: Rules
    board: int
    weights: Sequence[Floats]  # for each player, by hole
    plan: TreePlan
    locks: Sequence[Lock] = ()
    is_fast: bool = False  # whether the river is played by groups of hands
    guests: tuple[Sequence[int], Sequence[int]] = ((), ())  # holes to value, in no range
    merges_suits: bool = True

    @cached_property
    def symmetries(self) -> list[int]:
        """The places in `RENAMINGS` of those that change nothing. The first is the identity."""
        tables = *self.weights, *(lock.weights for lock in self.locks)
        return [
            place
            for place, renaming in enumerate(RENAMINGS if self.merges_suits else RENAMINGS[:1])
            if rename(self.board, renaming) == self.board
            and all(np.array_equal(each[RENAMED_HOLES[place]], each, True) for each in tables)
        ]

    @cached_property
    def holes(self) -> list[Ints]:
        """Each player's hands. A hand's place here is its lane in every table."""
        holes = []
        for weights, guests in zip(self.weights, self.guests, strict=True):
            is_held: Array = weights > 0
            if len(guests):
                is_held[RENAMED_HOLES[np.ix_(self.symmetries, guests)]] = True
            holes.append(np.flatnonzero(is_held))
        return holes

    @cached_property
    def lanes(self) -> list[int]:
        """Each player's hands in whole blocks, with at least one lane that holds none."""
        return [padded(len(own) + 1) for own in self.holes]
