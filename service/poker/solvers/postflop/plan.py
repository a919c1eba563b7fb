"""The trees of a spot, street by street. No cards: one plan serves every board and range."""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from service.poker.betting.sizes import StreetSizes
from service.poker.betting.state import BettingState
from service.poker.betting.tree import Line, Node, TooManyNodesError, grow
from service.poker.core.arrays import Array
from service.poker.core.variants import Street
from service.poker.solvers.postflop.sequences import FlatTree, Payoffs, Trees, flatten, join

MOST_NODES = 20_000  # on each street


class Terms(NamedTuple):
    """Money is in pots."""

    street: Street
    stack: float
    sizes: tuple[StreetSizes, ...]  # from this street to the river
    rake_rate: float = 0.0
    rake_cap: float = inf
    added: tuple[Line, ...] = ()  # lines that the sizes lack

    @property
    def opening(self) -> BettingState:
        return BettingState.opening(self.street, 1.0, (self.stack, self.stack))

    def rake_on(self, pot: float) -> float:
        return min(self.rake_rate * pot, self.rake_cap)

    def payoffs(self, terminal: Node) -> Payoffs:
        """Return what each wins, less what they have put in since the first street began.

        Where another street follows, it is what checking down would pay.
        """
        state = terminal.state
        whole = state.pot - state.uncalled
        put_in, prize = (whole - 1) / 2, whole - self.rake_on(whole)
        if len(state.live) == 2:
            return -put_in, prize / 2, -put_in, prize / 2
        return prize * (0 in state.live) - put_in, 0, prize * (1 in state.live) - put_in, 0


@dataclass(frozen=True, eq=False)
class TreePlan:
    terms: Terms
    root: Node
    first: FlatTree
    streets: list[Trees]
    size: int  # the nodes that were grown
    largest_pot: float

    @cached_property
    def rows(self) -> dict[int, int]:
        """By the `id` of a decision on the first street: the row of its first action."""
        pairs = zip(self.first.decisions, self.streets[0].players, strict=True)
        return {
            id(node): row
            for nodes, own in pairs
            for node, row in zip(nodes, own.starts.tolist(), strict=False)
        }

    @cached_property
    def faced(self) -> list[Array]:
        """By player: the opponent's sequence at the root, and at each of the player's decisions."""
        leading = {id(self.root): (0, 0)}
        for node in self.root.nodes():
            for action, child in enumerate(node.children):
                first, second = leading[id(node)]
                row = self.rows[id(node)] + action
                leading[id(child)] = (first, row) if node.state.seat else (row, second)
        return [
            np.array([0, *(leading[id(node)][1 - player] for node in nodes)])
            for player, nodes in enumerate(self.first.decisions)
        ]

    def terminals_below(self, node: Node) -> slice:
        """They are listed depth first, so those below a node stand together."""
        first = last = node
        while first.plays:
            first = first.children[0]
        while last.plays:
            last = last.children[-1]
        places = list(map(id, self.first.terminals))
        return slice(places.index(id(first)), places.index(id(last)) + 1)

    def actions_of(self, decision: Node) -> slice:
        return slice(row := self.rows[id(decision)], row + len(decision.plays))


@cached(LRUCache(MOST_NODES // 2, getsizeof=lambda plan: plan.size), lock=Lock())
def plan_for(terms: Terms) -> TreePlan:
    """Raises `TooManyNodesError`."""
    root = grow(terms.opening, terms.sizes[0].plays_at, MOST_NODES, terms.added)
    first = flatten(root, terms.payoffs)
    streets, grown = [[first]], [first]
    for sizes in terms.sizes[1:]:
        by_pot: dict[float, FlatTree] = {}  # lines that put in as much lead to the same tree
        trees, room = [], MOST_NODES
        for state in (end.state for tree in streets[-1] for end in tree.terminals):
            if state.goes_on:
                if state.pot not in by_pot:
                    tree = grow(state.next_street(), sizes.plays_at, room)
                    by_pot[state.pot] = flatten(tree, terms.payoffs)
                trees.append(by_pot[state.pot])
                if (room := room - trees[-1].size) < 0:
                    raise TooManyNodesError
        streets.append(trees)
        grown += by_pot.values()
    largest_pot = max(end.state.pot for tree in grown for end in tree.terminals)
    size = sum(tree.size for tree in grown)
    return TreePlan(terms, root, first, list(map(join, streets)), size, largest_pot)
