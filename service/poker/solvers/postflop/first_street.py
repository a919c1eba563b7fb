"""Read the first street out of a game's tables, and take clear errors out of its average play."""

from collections.abc import Sequence
from copy import copy
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, SingleRows, Singles
from service.poker.core.compiled import brief_kernel
from service.poker.core.vectors import WIDTH
from service.poker.solvers.postflop.blockers import met_by_lane
from service.poker.solvers.postflop.game import in_blocks
from service.poker.solvers.postflop.locks import Locked
from service.poker.solvers.postflop.sequences import Sequences, count_actions, terminal_places
from service.poker.solvers.postflop.spot import PostflopSpot
from service.poker.solvers.postflop.tables import Round

CLEARLY_BEHIND, RARELY = 0.05, 0.05  # in pots, and as a share of a hand's play
_MARGIN = 0.8  # of those, since values move a little once the other player's errors are gone
_SELDOM, _COMMONLY = 0.05, 0.5  # of a hand's weight, and of a range's
_LEFT_OF_AN_ERROR = 1e-4  # so that every line can still be followed


class Drop(Enum):
    """Where errors are dropped. Elsewhere a play that loses may be what keeps the opponent away."""

    RARE = auto()  # where the hand seldom goes
    RARE_OR_COMMON = auto()  # there, and where most of the opponent's range does


class Played(NamedTuple):
    """One player's first street. Tables go by sequence and lane."""

    strategy: Array
    evs: Array  # what the player takes from the pot, less all that they put in on this street
    totals: Array  # by terminal: its value, summed over the deals that get there
    deals: Array  # by terminal: their weight


class FirstStreet:
    def __init__(self, spot: PostflopSpot, street: Round, locks: Sequence[Locked]) -> None:
        self._spot, self._street, self._locks = spot, street, locks
        self._places = terminal_places(spot.plan.first.kinds)
        self._starts = [own.starts.astype(np.int64) for own in street.trees.players]
        self._sizes, self._parents = spot.plan.first.sizes, spot.plan.first.parents
        self._strategies = [self._average(player) for player in range(2)]
        self._find_reach()

    def by_terminal(self, tiles: Singles, player: int) -> Array:
        """Return [terminal, lane] of one player's numbers."""
        rows = tiles.reshape(self._street.trees.tiles, -1, WIDTH, WIDTH).copy()
        swept = rows[self._street.first_swept :]
        swept[:] = swept.swapaxes(2, 3)
        by_terminal = rows.swapaxes(1, 2).reshape(len(rows) * WIDTH, -1)
        return by_terminal[self._places, : self._spot.lanes[player]]

    def terminal_reach(self, player: int) -> Array:
        reach: Array = self._reaches[player][self._spot.plan.first.of_terminals[player]]
        return reach

    def met(self, their_reach: Array, player: int) -> Array:
        holes = self._spot.holes
        return met_by_lane(their_reach, holes[1 - player], holes[player], self._spot.lanes[player])

    def played(self, player: int, values: Array) -> Played:
        """Return the street, given its terminals' values."""
        strategy, met, own = (
            self._strategies[player],
            self._met[player],
            self.terminal_reach(player),
        )
        sums, _ = self._back_up(player, strategy, values, np.full_like(met[1:], np.inf))
        deals = (own * self.met(self.terminal_reach(1 - player), player)).sum(axis=1)
        evs = sums / np.where(met > 0, met, np.inf).repeat([1, *self._sizes[player]], axis=0)
        return Played(strategy, evs, (own * values).sum(axis=1), deals)

    def without_errors(self, values: Sequence[Array], drop: Drop) -> "FirstStreet":
        """An average remembers early iterations. Return this very street if it has no errors."""
        cleaned, dropped = copy(self), 0
        cleaned._strategies = [each.copy() for each in self._strategies]
        for player, (reach, met) in enumerate(zip(self._reaches, self._met, strict=True)):
            is_open = reach[self._parents[player]] <= _SELDOM * reach[0]
            if drop is Drop.RARE_OR_COMMON:
                is_open |= (met[1:].sum(axis=1) > _COMMONLY * met[0].sum())[:, None]
            margins = np.where(is_open, _MARGIN * CLEARLY_BEHIND * met[1:], np.inf)
            dropped += self._back_up(player, cleaned._strategies[player], values[player], margins)[
                1
            ]
        return cleaned if dropped else self

    def write_back(self) -> None:
        """Make these strategies the game's average play, and the one that values are met with."""
        self._find_reach()
        tables = [each[1:] for each in self._strategies]
        if self._locks:
            tables = [t - locked.fixed[1:] for t, locked in zip(tables, self._locks, strict=True)]
        self._street.averages[:] = np.concatenate(list(map(in_blocks, tables)))

    def _back_up(
        self, player: int, strategy: Array, values: Array, margins: Array
    ) -> tuple[Array, int]:
        """Return each sequence's value, and the number of errors dropped from `strategy`."""
        sums, own = np.zeros_like(strategy), self._street.trees.players[player]
        is_free = self._locks[player].is_free if self._locks else np.ones_like(strategy)
        own = own._replace(of_terminals=own.of_terminals[self._places])
        values, is_free = (np.ascontiguousarray(each, np.float32) for each in (values, is_free))
        return sums, _back_up(own, strategy, is_free, values, margins, sums)

    def _find_reach(self) -> None:
        self._reaches = reaches = [self._reach(player) for player in range(2)]
        faced = self._spot.plan.faced
        self._met = [self.met(reaches[1 - player][faced[player]], player) for player in range(2)]

    def _reach(self, player: int) -> Array:
        """Return [sequence, lane], from a largest weight of 1."""
        reach, own = self._strategies[player].copy(), self._spot.holes[player]
        weights, starts = self._spot.weights[player], self._starts[player].tolist()
        reach[0], reach[0, : len(own)] = 0, weights[own] / weights.max()
        for decision, parent in enumerate(self._parents[player].tolist()):
            reach[starts[decision] : starts[decision + 1]] *= reach[parent]
        return reach

    def _average(self, player: int) -> Array:
        actions, lanes = count_actions(self._street.trees), self._spot.lanes
        start, size = actions[0] * lanes[0] * player, actions[player] * lanes[player]
        strategy = np.ones((1 + actions[player], lanes[player]), np.float32)
        if not size:
            return strategy
        blocks = self._street.averages[start : start + size].reshape(-1, actions[player], WIDTH)
        strategy[1:] = blocks.swapaxes(0, 1).reshape(actions[player], -1).clip(1e-20)
        if self._locks:
            strategy *= self._locks[player].is_free
        strategy[1:] /= self._by_decision(player, strategy).clip(1e-30)
        if self._locks:
            fixed = self._locks[player].fixed
            strategy[1:] = fixed[1:] + strategy[1:] * (1 - self._by_decision(player, fixed)).clip(0)
        return strategy

    def _by_decision(self, player: int, table: Array) -> Array:
        """Return, for each action, the sum over all of its decision's."""
        sums = np.add.reduceat(table, self._starts[player][:-1])
        return sums.repeat(self._sizes[player], axis=0)


@brief_kernel
def _back_up(
    own: Sequences,
    strategy: SingleRows,
    is_free: SingleRows,
    values: SingleRows,
    margins: SingleRows,
    sums: SingleRows,
) -> int:
    """An action that is behind by more than its margin gives its share to the best free one."""
    lanes, dropped = strategy.shape[1], 0
    for terminal, leading in enumerate(own.of_terminals):
        for lane in range(lanes):
            sums[leading, lane] += values[terminal, lane]
    for decision in range(len(own.parents) - 1, -1, -1):
        first, end = own.starts[decision], own.starts[decision + 1]
        for lane in range(lanes):
            if margins[decision, lane] == np.inf:
                continue
            best, most = first, -np.inf
            for row in range(first, end):
                if is_free[row, lane] and sums[row, lane] > most:
                    best, most = row, sums[row, lane]
            for row in range(first, end):
                is_behind = is_free[row, lane] and sums[row, lane] < most - margins[decision, lane]
                if is_behind and strategy[row, lane] > _MARGIN * RARELY:
                    strategy[best, lane] += strategy[row, lane] * (1 - _LEFT_OF_AN_ERROR)
                    strategy[row, lane] *= _LEFT_OF_AN_ERROR
                    dropped += 1
        parent = own.parents[decision]
        for row in range(first, end):
            for lane in range(lanes):
                sums[parent, lane] += strategy[row, lane] * sums[row, lane]
    return dropped
