"""A street's trees as flat arrays, in sequence form.

A player's *sequence* is their last action on the way to a node, or the tree's root if they have yet
to act. Each has a row: first the roots, and then each decision's actions, parents first. A player's
reach and values depend on their own sequences alone, so a pass visits only their own decisions.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from service.poker.betting.tree import Node
from service.poker.core.arrays import Array, Places, Singles
from service.poker.core.vectors import WIDTH, padded

# For each player: what a terminal pays against any hand, and what a tie adds. A win adds double.
Payoffs = tuple[float, float, float, float]


class Sequences(NamedTuple):
    """One player's."""

    starts: Places  # by decision, and one more: the row of its first action
    parents: Places  # by decision: the row that leads to it
    of_terminals: Places  # by terminal: the row that leads to it. Padding leads to a spare last row


class Trees(NamedTuple):
    """A tree for each way in which the street before can go on.

    Terminals are numbered in whole tiles of 16: those that go on, in the order of the next street's
    roots, and then showdowns, and then folds.
    """

    roots: int
    onward_tiles: int
    showdown_tiles: int  # of those that follow
    tiles: int
    players: tuple[Sequences, Sequences]
    payoffs: Singles  # [tile, player, any hand or tie, terminal]
    terminal_roots: Places


class FlatTree(NamedTuple):
    """One tree. Rows count from its root, which is row 0."""

    decisions: tuple[list[Node], list[Node]]
    terminals: list[Node]
    sizes: tuple[Array, Array]  # by player and decision: its actions
    parents: tuple[Array, Array]
    of_terminals: Array  # [player, terminal]
    payoffs: Array  # [terminal, Payoffs]
    kinds: Array  # by terminal

    @property
    def size(self) -> int:
        return len(self.terminals) + sum(map(len, self.decisions))


ONWARD, SHOWDOWN, FOLDED = range(3)


def flatten(root: Node, payoffs_of: Callable[[Node], Payoffs]) -> FlatTree:
    decisions: tuple[list[Node], list[Node]] = [], []
    parents: tuple[list[int], list[int]] = [], []
    terminals, of_terminals, rows, waiting = [], [], [1, 1], [(root, 0, 0)]
    while waiting:
        node, *leading = waiting.pop()
        if not node.plays:
            terminals.append(node)
            of_terminals.append(leading)
            continue
        seat = node.state.seat
        decisions[seat].append(node)
        parents[seat].append(leading[seat])
        for action in reversed(range(len(node.plays))):
            leading[seat] = rows[seat] + action
            waiting.append((node.children[action], leading[0], leading[1]))
        rows[seat] += len(node.plays)
    first, second = (np.array([len(node.plays) for node in each], np.int64) for each in decisions)
    return FlatTree(
        decisions,
        terminals,
        (first, second),
        (np.array(parents[0], np.int64), np.array(parents[1], np.int64)),
        np.array(of_terminals).T,
        np.array(list(map(payoffs_of, terminals)), np.float32),
        np.array([_kind_of(node) for node in terminals]),
    )


def _kind_of(terminal: Node) -> int:
    state = terminal.state
    return ONWARD if state.goes_on else SHOWDOWN if len(state.live) > 1 else FOLDED


def terminal_places(kinds: Array) -> Array:
    """Return each terminal's number."""
    onward = int(np.count_nonzero(kinds == ONWARD))
    places: Array = kinds.argsort(kind="stable").argsort()
    places[kinds != ONWARD] += padded(onward) - onward
    return places


def join(flat: Sequence[FlatTree]) -> Trees:
    kinds, roots = np.concatenate([each.kinds for each in flat]), np.arange(len(flat))
    places, onward = terminal_places(kinds), int(np.count_nonzero(kinds == ONWARD))
    tiles = padded(max(places.max() + 1, onward)) // WIDTH
    terminal_roots = roots.repeat([len(each.kinds) for each in flat])

    def by_terminal(values: Array, padding: float = 0) -> Array:
        table = np.full((tiles * WIDTH, *values.shape[1:]), padding, values.dtype)
        table[places] = values
        return table

    def sequences(player: int) -> Sequences:
        sizes = np.concatenate([each.sizes[player] for each in flat])
        starts = np.append(0, sizes.cumsum()) + len(flat)
        decisions = np.array([len(each.sizes[player]) for each in flat])
        shifts = starts[decisions.cumsum() - decisions] - 1

        def renumbered(rows: Sequence[Array], trees: Array) -> Array:
            joined = np.concatenate(rows)
            return np.where(joined, joined + shifts[trees], trees).astype(np.uint32)

        leading = renumbered([each.of_terminals[player] for each in flat], terminal_roots)
        return Sequences(
            starts.astype(np.uint32),
            renumbered([each.parents[player] for each in flat], roots.repeat(decisions)),
            by_terminal(leading, starts[-1]),
        )

    payoffs = by_terminal(np.concatenate([each.payoffs for each in flat]))
    return Trees(
        roots=len(flat),
        onward_tiles=padded(onward) // WIDTH,
        showdown_tiles=padded(int(np.count_nonzero(kinds == SHOWDOWN))) // WIDTH,
        tiles=int(tiles),
        players=(sequences(0), sequences(1)),
        payoffs=payoffs.reshape(-1, WIDTH, 4).swapaxes(1, 2).ravel(),
        terminal_roots=by_terminal(terminal_roots.astype(np.uint32)),
    )


def count_actions(trees: Trees) -> tuple[int, int]:
    first, second = (int(each.starts[-1]) - trees.roots for each in trees.players)
    return first, second
