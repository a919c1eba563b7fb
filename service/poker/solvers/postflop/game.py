"""A spot to solve, what solving it would cost, and its arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from service.poker.betting.state import Play
from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.errors import Cause, InputError
from service.poker.core.runouts import every_runout
from service.poker.core.variants import Rules, Street
from service.poker.core.vectors import WIDTH, new_rows, padded
from service.poker.solvers.postflop.deals import FIELDS, SOURCE, Deals, sort_hands, width_for
from service.poker.solvers.postflop.layout import (
    NO_LOCK,
    NO_STAGE,
    Stage,
    new_stage,
)
from service.poker.solvers.postflop.plan import Plan
from service.poker.solvers.postflop.tree import Line, place_among
from service.poker.solvers.postflop.walk import Game

_HOLE_CARDS, _BYTES_PER_ENTRY = 4, 4
_WORK_PER_ACTION, _WORK_PER_ENDING = 0.3, 1.1  # for each hand, in one iteration
_ROUNDING = 1e-9


class Lock(NamedTuple):
    line: Line
    play: Play
    weights: Floats  # by hole. A hand with none is free to take the action or not


class Locked(NamedTuple):
    """One node's locks, with a row for each action and a column for each of its actor's hands."""

    fixed: Array
    is_free: Array


@dataclass(frozen=True, eq=False)
class PostflopSpot:
    """The first player acts first. No range holds a card of the board."""

    rules: Rules
    board: int
    weights: Sequence[Floats]  # for each player, by hole
    plan: Plan
    locks: Sequence[Lock] = ()

    @cached_property
    def holes(self) -> list[Ints]:
        return list(map(np.flatnonzero, self.weights))

    @property
    def is_turn(self) -> bool:
        return self.board.bit_count() == Street.TURN.board_cards

    @cached_property
    def river_boards(self) -> Ints:
        if not self.is_turn:
            return np.zeros(0, np.int64)
        return every_runout(self.rules.game.deck & ~self.board, 1) | self.board

    @property
    def river_chance(self) -> float:
        """Of each river, given both hands."""
        return 1 / max(1, len(self.river_boards) - _HOLE_CARDS)

    @cached_property
    def deals(self) -> Deals:
        return sort_hands(self.holes, np.array([self.board]), self.rules)

    @cached_property
    def river_deals(self) -> Deals:
        return sort_hands(self.holes, self.river_boards, self.rules)

    @cached_property
    def locked(self) -> dict[int, Locked]:
        """By the `id` of a node."""
        found: dict[int, Locked] = {}
        for index, (line, play, weights) in enumerate(self.locks):
            node = self.plan.node_after(line)
            own = weights[self.holes[node.state.seat]]
            shape, action = (len(node.plays), len(own)), place_among(node.plays, play)
            fixed, is_free = found.setdefault(
                id(node), Locked(np.zeros(shape), np.ones(shape, bool))
            )
            fixed[action] += own
            is_free[action] &= own == 0
            total = fixed.sum(axis=0)
            if total.max() > 1 + _ROUNDING:
                detail = f"With this lock, a hand's actions add up to {total.max():g}, over 1."
                raise InputError(detail, "locks", index, "range", cause=Cause.OUT_OF_RANGE)
        for node in (self.plan.node_after(lock.line) for lock in self.locks):
            fixed, is_free = found[id(node)]
            if (fixed.sum(axis=0)[~is_free.any(axis=0)] < 1 - _ROUNDING).any():
                raise InputError(
                    "A hand has every action locked, but they add up to under 1.", "locks"
                )
        return found

    @property
    def memory(self) -> int:
        """The bytes of the tables."""
        first, rivers = self.plan.forests
        rows = 4 * (first.endings + rivers.endings) + 4 * first.nodes
        return _BYTES_PER_ENTRY * (2 * self._entries + rows * width_for(self.holes))

    @cached_property
    def work_per_iteration(self) -> int:
        first, rivers = (each.first_decision for each in self.plan.forests)
        endings = (first + rivers * len(self.river_boards)) * sum(map(padded, map(len, self.holes)))
        return int(_WORK_PER_ACTION * self._entries + _WORK_PER_ENDING * endings)

    @cached_property
    def _entries(self) -> int:
        first, rivers = (each.block_rows[:2] for each in self.plan.forests)
        actions = first + len(self.river_boards) * rivers
        return int(actions @ [padded(len(own)) for own in self.holes])


def lay_out(spot: PostflopSpot) -> Game:
    """Each player's largest weight becomes 1."""
    width, (first_trees, river_trees) = width_for(spot.holes), spot.plan.forests
    weights, results = new_rows(4 * width).reshape(2, -1)
    for player, own in enumerate(spot.holes):
        given = spot.weights[player][own]
        weights.reshape(2, width, WIDTH)[player, : len(own), 0] = given / given.max()
    first = new_stage(first_trees, spot.deals, is_first=True)
    rivers = new_stage(river_trees, spot.river_deals, is_first=False) if spot.is_turn else NO_STAGE
    if spot.locks:
        _write_locks(spot, first)
    return Game(first, rivers, spot.river_chance, weights, results)


def order_of(deals: Deals, player: int) -> Array:
    """Return where each of the first street's sorted hands stands in its range."""
    return deals.hands[FIELDS * player + SOURCE, : deals.counts[player]]


def _write_locks(spot: PostflopSpot, stage: Stage) -> None:
    width = width_for(spot.holes)
    rows = np.zeros((stage.forest.block_rows[2], width), np.float32)
    for node, start in zip(spot.plan.first.decisions, stage.forest.locks, strict=True):
        if start != NO_LOCK:
            order = order_of(stage.deals, node.state.seat)
            fixed, is_free = (each[:, order] for each in spot.locked[id(node)])
            own = rows[start : start + 1 + 2 * len(fixed), : len(order)]
            own[0], own[1::2], own[2::2] = (1 - fixed.sum(axis=0)).clip(0), fixed, is_free
    stage.locks[:] = rows.reshape(len(rows), width // WIDTH, WIDTH).swapaxes(0, 1).ravel()
