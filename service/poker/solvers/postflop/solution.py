"""The first street's solution, as the bytes that a cache keeps."""

import struct

import numpy as np

from service.poker.core.arrays import Array
from service.poker.core.vectors import WIDTH
from service.poker.holdem.holes import HOLES
from service.poker.solvers.postflop.game import PostflopSpot, order_of
from service.poker.solvers.postflop.layout import Stage
from service.poker.solvers.postflop.tree import Node

_HEAD = struct.Struct("<dq")
_SINGLE = "<f4"


def pack(exploitability: float, iterations: int, stage: Stage) -> bytes:
    tables = (np.asarray(each, _SINGLE).data for each in (stage.record, stage.averages))
    return b"".join((_HEAD.pack(exploitability, iterations), *tables))


class Solution:
    """Its tables are laid out as in the walk, which the spot alone decides."""

    def __init__(self, spot: PostflopSpot, packed: bytes) -> None:
        self.spot, self._forest, deals = spot, spot.plan.forests[0], spot.deals
        self.exploitability, self.iterations = _HEAD.unpack_from(packed)
        rows = np.frombuffer(packed, _SINGLE, offset=_HEAD.size).reshape(-1, WIDTH)
        recorded = 2 * deals.hands.shape[1] // WIDTH * self._forest.nodes
        self._values = rows[:recorded].reshape(2, -1, self._forest.nodes, WIDTH)
        self._orders = [order_of(deals, player) for player in range(2)]
        self._averages, start = [], recorded
        for order, actions in zip(self._orders, self._forest.block_rows.tolist(), strict=False):
            blocks = -(-len(order) // WIDTH)
            self._averages.append(
                rows[start : start + blocks * actions].reshape(blocks, actions, WIDTH)
            )
            start += blocks * actions

    def values(self, nodes: list[Node], player: int) -> Array:
        """Return [node, hole], weighted by the opponent's reach from a largest weight of 1."""
        rows = [self.spot.plan.rows[id(node)] for node in nodes]
        return self._by_hole(player, self._values[player][:, rows])

    def strategy(self, node: Node) -> Array:
        """Return [action, hole]."""
        seat, decision = (
            node.state.seat,
            self.spot.plan.rows[id(node)] - self._forest.first_decision,
        )
        first = self._forest.slots[decision]
        shares = self._by_hole(seat, self._averages[seat][:, first : first + len(node.plays)])
        shares /= shares.sum(axis=0).clip(1e-300)
        if locked := self.spot.locked.get(id(node)):
            own, free = self.spot.holes[seat], (1 - locked.fixed.sum(axis=0)).clip(0)
            shares[:, own] = locked.fixed + free * shares[:, own]
        return shares

    def _by_hole(self, player: int, blocks: Array) -> Array:
        order, by_hole = self._orders[player], np.zeros((blocks.shape[1], HOLES))
        by_hand = blocks.swapaxes(0, 1).reshape(len(by_hole), -1)
        by_hole[:, self.spot.holes[player][order]] = by_hand[:, : len(order)]
        return by_hole
