"""What a solution says at one node: who gets there with what, and each hand's play and values."""

from typing import NamedTuple

import numpy as np

from service.poker.betting.state import FOLD
from service.poker.betting.tree import Line, Node, place_among
from service.poker.core.arrays import Array, Floats
from service.poker.holdem.holes import HOLES
from service.poker.solvers.postflop.blockers import unblocked
from service.poker.solvers.postflop.solution import Solution
from service.poker.solvers.postflop.spot import PostflopSpot


class RangeView(NamedTuple):
    """One player at a node. Arrays go by hole."""

    reach: Floats  # the weight that gets there
    deals: Floats  # that, times the opponent's weight which it does not block
    ev: float  # what the player takes from the pot from here on, less what they still put in

    def mean(self, by_hole: Array) -> Array:
        mean: Array = by_hole @ self.deals / self.deals.sum()
        return mean


class NodeView(NamedTuple):
    node: Node
    players: list[RangeView]
    frequencies: Array  # [action, hole], for the player to act
    evs: Array


def view_after(spot: PostflopSpot, solution: Solution, line: Line) -> NodeView:
    node, reach = spot.plan.root, list(spot.weights)
    for play in line:
        seat, action = node.state.seat, place_among(node.plays, play)
        shares = solution.players[seat].strategy[spot.plan.actions_of(node)][action]
        reach[seat], node = reach[seat] * by_hole(spot, seat, shares), node.children[action]
    players, below = [], spot.plan.terminals_below(node)
    for player, played in enumerate(solution.players):
        total, deals = (
            float(each[below].sum(dtype=float)) for each in (played.totals, played.deals)
        )
        ev = total / (deals or np.inf) + node.state.bets[player]
        players.append(RangeView(reach[player], reach[player] * unblocked(reach[1 - player]), ev))
    if not node.plays:
        return NodeView(node, players, *np.zeros((2, 0, HOLES)))
    seat, rows = node.state.seat, spot.plan.actions_of(node)
    strategy, evs, *_ = solution.players[seat]
    from_here = evs[rows] + node.state.bets[seat]
    if node.plays[0] == FOLD:
        from_here[0] = 0  # with no rounding error
    frequencies = by_hole(spot, seat, strategy[rows])
    return NodeView(node, players, frequencies, by_hole(spot, seat, from_here))


def by_hole(spot: PostflopSpot, player: int, by_lane: Array) -> Array:
    own, table = spot.holes[player], np.zeros((*by_lane.shape[:-1], HOLES))
    table[..., own] = by_lane[..., : len(own)]
    return table
