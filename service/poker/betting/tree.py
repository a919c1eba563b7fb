"""The tree of one street's betting. It knows nothing of cards."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import isclose
from typing import NamedTuple

from service.poker.betting.state import BettingState, Play

Line = tuple[Play, ...]
Menu = Callable[[BettingState], list[Play]]  # the plays on offer, in the order of `in_order`


class Node(NamedTuple):
    state: BettingState
    plays: list[Play]  # none once the street is over
    children: list["Node"]

    def child(self, play: Play) -> "Node":
        return self.children[place_among(self.plays, play)]

    def after(self, line: Iterable[Play]) -> "Node":
        node = self
        for play in line:
            node = node.child(play)
        return node

    def nodes(self) -> Iterator["Node"]:
        """Yield this node and all below it, each before its children."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)


class TooManyNodesError(Exception):
    pass


def is_same(play: Play, other: Play) -> bool:
    return play.move is other.move and isclose(play.total, other.total)


def place_among(plays: Sequence[Play], play: Play) -> int:
    """Return -1 if it is none of them."""
    return next((place for place, each in enumerate(plays) if is_same(each, play)), -1)


def in_order(state: BettingState, plays: Sequence[Play]) -> list[Play]:
    """Return each play once: fold, then check or call, then the sizes in rising order."""
    ordered, all_in = [each for each in state.passive_plays() if each in plays], state.all_in_total
    for move, total in sorted([each for each in plays if each.total]):
        play = Play(move, all_in if isclose(total, all_in) else total)
        if not (ordered and is_same(play, ordered[-1])):
            ordered.append(play)
    return ordered


def grow(state: BettingState, menu: Menu, most_nodes: int, lines: Sequence[Line] = ()) -> Node:
    """Return the tree from any point of a street. It holds the `lines` too, on the menu or not."""
    nodes = 0

    def node_at(state: BettingState, lines: Sequence[Line]) -> Node:
        nonlocal nodes
        if (nodes := nodes + 1) > most_nodes:
            raise TooManyNodesError
        if not state.waiting:
            return Node(state, [], [])
        plays = menu(state)
        if lines := [line for line in lines if line]:
            plays = in_order(state, [*plays, *(line[0] for line in lines)])
        children = [
            node_at(state.after(play), [each[1:] for each in lines if is_same(each[0], play)])
            for play in plays
        ]
        return Node(state, plays, children)

    return node_at(state, lines)
