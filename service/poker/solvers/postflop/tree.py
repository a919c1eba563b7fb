"""The bets that two players may make on a street. It knows nothing of cards."""

from collections.abc import Iterator, Sequence
from math import isclose
from typing import NamedTuple

from service.poker.betting.state import BettingState, Play

Line = tuple[Play, ...]


class Sizes(NamedTuple):
    """Shares of the pot. All-in is infinity."""

    bets: tuple[float, ...]
    raises: tuple[float, ...]
    most_raises: int

    def plays_at(self, state: BettingState, added: Sequence[Play] = ()) -> list[Play]:
        """Return fold, then check or call, then the sizes in rising order."""
        plays = state.passive_plays()
        if not state.can_raise:
            return plays
        shares = self.raises if state.raises else self.bets
        sized = map(state.raise_by, shares if state.raises <= self.most_raises else ())
        all_in = state.all_in_total
        for move, total in sorted([*sized, *added]):
            play = Play(move, all_in if isclose(total, all_in) else total)
            if total and not is_same(play, plays[-1]):
                plays.append(play)
        return plays


class Node(NamedTuple):
    state: BettingState
    plays: list[Play]  # none once the street is over
    children: list["Node"]

    def child(self, play: Play) -> "Node":
        return self.children[place_among(self.plays, play)]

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


def grow(state: BettingState, sizes: Sizes, most_nodes: int, lines: Sequence[Line] = ()) -> Node:
    """Return the tree from any point of a street. It holds the `lines` too, at any size."""
    nodes = 0

    def node_at(state: BettingState, lines: Sequence[Line]) -> Node:
        nonlocal nodes
        if (nodes := nodes + 1) > most_nodes:
            raise TooManyNodesError
        if state.is_over:
            return Node(state, [], [])
        lines = [line for line in lines if line]
        plays = sizes.plays_at(state, [line[0] for line in lines])
        children = [
            node_at(state.after(play), [each[1:] for each in lines if is_same(each[0], play)])
            for play in plays
        ]
        return Node(state, plays, children)

    return node_at(state, lines)
