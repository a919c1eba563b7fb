"""A tree as flat arrays. A seat with only one play makes no node.

A *slot* holds one range while a pass is below the action that made it. The first slots are the
seats' ranges at the root, and then there is one for each depth.
"""

from collections.abc import Collection, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from service.poker.betting.state import FOLD, BettingState
from service.poker.betting.tree import Node
from service.poker.core.arrays import Floats, IntRows, Ints, SingleRows
from service.poker.money.pots import Pot, make_pots
from service.poker.solvers.preflop.flop_values import FlopPot
from service.poker.solvers.preflop.table import PreflopTable

NO_NODE = NO_PLAY = -1


class FlatTree(NamedTuple):
    """Nodes come before their children. Sets of seats are bits."""

    # By node:
    seats: Ints  # who acts, or -1 at a terminal
    first_actions: Ints  # and one more
    first_pots: Ints  # and one more
    valued: Ints  # the live seats that have had a choice on the way here
    slots: IntRows  # [node, seat]
    put_in: SingleRows  # [node, seat]
    # By action:
    children: Ints
    is_settled: Ints  # whether its value to the player is known without a pass, as a fold's is
    sees_flop: Ints  # whether some terminal needs each hand's equity against its range
    # By pot:
    amounts: Floats  # after the rake
    eligible: Ints
    kinds: IntRows  # [pot, seat * seats + opponent]: a place in the list of `FlopPot`s, or NO_PLAY


class _Flattener:
    def __init__(self, table: PreflopTable, settled: Collection[int]) -> None:
        self._table, self._count, self._settled = table, len(table.stacks), settled
        self.nodes: list[tuple[int, int, int, int]] = []
        self.slots: list[tuple[int, ...]] = []
        self.left: list[tuple[float, ...]] = []
        self.actions: list[list[int]] = []
        self.pots: list[tuple[float, int]] = []
        self.kinds: list[tuple[int, int, int]] = []
        self.flop_pots: dict[FlopPot, int] = {}
        self._path: list[list[int]] = []

    def add(self, node: Node, slots: tuple[int, ...], valued: int) -> int:
        while len(node.plays) == 1:
            [node] = node.children
        state, number, depth = node.state, len(self.nodes), len(self._path)
        seat = state.seat if node.plays else -1
        self.nodes.append((seat, len(self.actions), len(self.pots), valued))
        self.slots.append(slots)
        self.left.append(state.stacks)
        if not node.plays:
            self._add_pots(state, slots)
            return number
        actions = [[NO_NODE, play == FOLD, False] for play in node.plays]
        self.actions += actions
        slots, bit = (*slots[:seat], self._count + depth, *slots[seat + 1 :]), 1 << seat
        for place, (play, child) in enumerate(zip(node.plays, node.children, strict=True)):
            self._path.append(action := actions[place])
            if not depth and place in self._settled:
                action[1] = True
            else:
                action[0] = self.add(child, slots, valued & ~bit if play == FOLD else valued | bit)
            self._path.pop()
        return number

    def _add_pots(self, state: BettingState, slots: Sequence[int]) -> None:
        if len(state.live) == 1:
            self.pots.append((state.pot, 1 << state.live[0]))
            return
        for seat in state.live:
            if slots[seat] >= self._count:
                self._path[slots[seat] - self._count][2] = True
        table, pots = self._table, pots_at(self._table, state)
        contested = sum(amount for amount, eligible in pots if len(eligible) > 1)
        kept, cap = 1 - table.rake_on(contested) / contested, table.rake_cap / contested
        for amount, eligible in pots:
            for seat, other in permutations(eligible, 2):
                if behind := min(state.stacks[seat], state.stacks[other]):
                    in_position = state.live.index(seat) > state.live.index(other)
                    kind = FlopPot.of(in_position, behind / contested, table.rake_rate, cap)
                    place = self.flop_pots.setdefault(kind, len(self.flop_pots))
                    self.kinds.append((len(self.pots), seat * self._count + other, place))
            mask = sum([1 << seat for seat in eligible])
            self.pots.append((amount * kept if len(eligible) > 1 else amount, mask))


def pots_at(table: PreflopTable, state: BettingState) -> list[Pot[float]]:
    antes = [min(stack, table.blinds.ante) for stack in table.stacks]
    staked = [ante + bet for ante, bet in zip(antes, state.bets, strict=True)]
    return make_pots(staked, state.live, max(0.0, state.pot - sum(staked)))


def flatten(
    table: PreflopTable, root: Node, settled: Collection[int] = ()
) -> tuple[FlatTree, list[FlopPot]]:
    """The `settled` actions of the root were solved before, and lead nowhere."""
    flat, count = _Flattener(table, settled), len(table.stacks)
    flat.add(root, tuple(range(count)), 0)
    ends = -1, len(flat.actions), len(flat.pots), 0
    seats, first_actions, first_pots, valued = np.array([*flat.nodes, ends]).T.copy()
    children, is_settled, sees_flop = np.array(flat.actions, np.int64).reshape(-1, 3).T.copy()
    amounts, eligible = zip(*flat.pots, strict=True)
    kinds = np.full((len(amounts), count * count), NO_PLAY)
    pots, pairs, places = np.array(flat.kinds, np.int64).reshape(-1, 3).T
    kinds[pots, pairs] = places
    put_in = (np.array(table.stacks) - flat.left).astype(np.float32)
    by_node = seats, first_actions, first_pots, valued, np.array(flat.slots), put_in
    by_pot = np.array(amounts, float), np.array(eligible), kinds
    return FlatTree(*by_node, children, is_settled, sees_flop, *by_pot), list(flat.flop_pots)
