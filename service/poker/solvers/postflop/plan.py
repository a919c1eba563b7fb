"""The trees of a spot, numbered and flattened. No cards: one plan serves every board and range."""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from service.poker.betting.state import BettingState
from service.poker.core.variants import Street
from service.poker.solvers.postflop.layout import NO_TREES, Forest, Numbering, Payoffs, flatten
from service.poker.solvers.postflop.tree import Line, Node, Sizes, grow

MOST_NODES = 20_000  # on each street


class Terms(NamedTuple):
    """Money is in pots."""

    street: Street
    stack: float
    sizes: Sizes
    river_sizes: Sizes  # after a turn
    rake_rate: float = 0.0
    rake_cap: float = inf
    added: tuple[Line, ...] = ()  # lines that the sizes lack
    locked: tuple[Line, ...] = ()  # those that lead to a lock


@dataclass(frozen=True, eq=False)
class Plan:
    terms: Terms
    first: Numbering
    rivers: Numbering  # a tree for each way in which a turn can end with both players in

    @property
    def size(self) -> int:
        return sum(len(each.endings) + len(each.decisions) for each in (self.first, self.rivers))

    @cached_property
    def largest_pot(self) -> float:
        return max(ending.state.pot for ending in self.first.endings + self.rivers.endings)

    @cached_property
    def forests(self) -> tuple[Forest, Forest]:
        locked = list(map(self.node_after, self.terms.locked))
        rivers = flatten(self.rivers, self._payoffs) if self.rivers.roots else NO_TREES
        return flatten(self.first, self._payoffs, locked), rivers

    @cached_property
    def rows(self) -> dict[int, int]:
        return self.first.rows()

    def node_after(self, line: Line) -> Node:
        [node] = self.first.roots
        for play in line:
            node = node.child(play)
        return node

    def _payoffs(self, ending: Node) -> Payoffs:
        """What each player wins, less what they have put in since the first street began."""
        state = ending.state
        if _goes_on(ending):
            return (0, 0), (0, 0)
        whole = state.pot - (max(state.bets) - min(state.bets))  # an uncalled bet goes back
        put_in = (whole - 1) / 2
        prize = whole - min(self.terms.rake_rate * whole, self.terms.rake_cap)
        if len(state.live) == 2:
            return (-put_in, prize / 2), (-put_in, prize / 2)
        return (prize * (0 in state.live) - put_in, 0), (prize * (1 in state.live) - put_in, 0)


@cached(LRUCache(MOST_NODES // 2, getsizeof=lambda plan: plan.size), lock=Lock())
def plan_for(terms: Terms) -> Plan:
    """Raises `TooManyNodesError`."""
    opening = BettingState.opening(terms.street, 1.0, (terms.stack, terms.stack))
    first = Numbering.of([grow(opening, terms.sizes, MOST_NODES, terms.added)])
    roots, room = [], MOST_NODES
    for ending in filter(_goes_on, first.endings):
        behind = min(ending.state.stacks)
        state = BettingState.opening(Street.RIVER, ending.state.pot, (behind, behind))
        roots.append(grow(state, terms.river_sizes, room))
        room -= sum(1 for _ in roots[-1].nodes())
    return Plan(terms, first, Numbering.of(roots))


def _goes_on(ending: Node) -> bool:
    return ending.state.street is Street.TURN and len(ending.state.live) == 2
