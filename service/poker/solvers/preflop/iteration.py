"""Iterate until no seat could gain much, and keep every action's chances and values."""

import struct
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Floats
from service.poker.core.vectors import WIDTH, new_rows
from service.poker.holdem.class_matchups import CLASSES
from service.poker.solvers.preflop.flat_tree import FlatTree
from service.poker.solvers.preflop.flop_values import FlopPot, FlopValues
from service.poker.solvers.preflop.ranges import ROW, SLOT, class_tables, from_rows, in_rows
from service.poker.solvers.preflop.table import Pruning
from service.poker.solvers.preflop.terminals import payouts_for
from service.poker.solvers.preflop.traversal import EXPLOIT, FOLLOW, LEARN, PreflopGame, traverse

LEAST_ITERATIONS, USUAL_ITERATIONS, MOST_ITERATIONS, _STEP = 200, 400, 2000, 100
_AIM = 0.002  # big blinds a deal
_HEAD = struct.Struct("<d5q")


class PreflopSolution(NamedTuple):
    exploitability: float
    iterations: int
    pruning: Pruning
    first_actions: Array  # as in `FlatTree`
    children: Array
    strategy: Array  # [action, class]
    evs: Array  # the same. A fold is worth 0

    def pack(self) -> bytes:
        head = _HEAD.pack(*self[:2], *self.pruning, len(self.first_actions), len(self.children))
        kinds = "<i4", "<i4", "<f4", "<f4"
        return head + b"".join(map(np.ndarray.tobytes, map(np.asarray, self[3:], kinds)))

    @classmethod
    def unpack(cls, packed: bytes) -> "PreflopSolution":
        exploitability, iterations, players, raises, nodes, actions = _HEAD.unpack_from(packed)
        places = np.frombuffer(packed, "<i4", nodes + actions, _HEAD.size)
        strategy, evs = np.frombuffer(packed, "<f4", -1, _HEAD.size + places.nbytes).reshape(
            2, actions, CLASSES
        )
        tables = places[:nodes], places[nodes:], strategy, evs
        return cls(exploitability, iterations, Pruning(players, raises), *tables)


class Subgame(NamedTuple):
    tree: FlatTree
    pots: list[FlopPot]
    ranges: Array  # [seat, class], at the root
    settled: Mapping[int, Floats]  # the values of the root's actions that were solved before
    pruning: Pruning


def solve(
    subgame: Subgame,
    values: FlopValues,
    most_iterations: int,
    watch: Callable[[int, int], None] = lambda *_: None,
) -> PreflopSolution:
    tree, done = subgame.tree, 0
    links, sizes = (subgame.pruning, tree.first_actions, tree.children), np.diff(tree.first_actions)
    if not sizes.any():  # all are all-in by posting
        return PreflopSolution(0.0, 0, *links, np.zeros((0, CLASSES)), np.zeros((0, CLASSES)))
    put_in = tree.put_in[np.arange(len(sizes)), tree.seats[:-1]].repeat(sizes)[:, None]
    game = _lay_out(subgame, values, sizes, put_in)
    while True:
        watch(done, max(done + _STEP, USUAL_ITERATIONS))
        traverse(game, LEARN, done, done := min(done + _STEP, most_iterations))
        if done >= min(USUAL_ITERATIONS, most_iterations):
            strategy = from_rows(game.averages) + 1e-30
            totals = np.add.reduceat(strategy, tree.first_actions[:-1][sizes > 0])
            strategy /= totals.repeat(sizes[sizes > 0], axis=0)
            published = game._replace(strategy=in_rows(strategy))
            gains = _totals(published, EXPLOIT) - _totals(published, FOLLOW)
            if gains.max() <= _AIM or done == most_iterations:
                evs = from_rows(game.evs) + put_in
                return PreflopSolution(max(0.0, float(gains.max())), done, *links, strategy, evs)


def _lay_out(subgame: Subgame, values: FlopValues, sizes: Array, put_in: Array) -> PreflopGame:
    tree, pots, ranges, settled, _ = subgame
    seats, slots, actions = len(ranges), int(tree.slots.max()) + 1, len(tree.children)
    evs = np.zeros((actions, CLASSES), np.float32)
    for action, known in settled.items():
        evs[action] = known
    game = PreflopGame(
        tree,
        class_tables(),
        payouts_for(values, pots, seats),
        strategy=in_rows((1 / sizes.repeat(sizes)).astype(np.float32).repeat(CLASSES)),
        regrets=new_rows(actions * ROW + 1),
        averages=new_rows(actions * ROW + 1),
        evs=in_rows(evs - put_in),
        slots=new_rows(slots * SLOT),
        values=new_rows(slots * seats * ROW),
        totals=np.zeros(seats),
    )
    game.slots.reshape(slots, SLOT * WIDTH)[:seats, :CLASSES] = ranges
    return game


def _totals(game: PreflopGame, mode: int) -> Floats:
    game.totals[:] = 0
    traverse(game, mode, 0, 1)
    return game.totals.copy()
