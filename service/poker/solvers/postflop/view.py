"""What a solution says at one node: who gets there with what, and each hand's play and values."""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Floats
from service.poker.holdem.holes import HOLES
from service.poker.solvers.postflop.best_response import unblocked
from service.poker.solvers.postflop.solution import Solution
from service.poker.solvers.postflop.tree import Line, Node, place_among


class Side(NamedTuple):
    """One player at a node. Arrays go by hole."""

    reach: Floats  # the weight that gets there
    deals: Floats  # that, times the opponent's weight which it does not block
    evs: Floats  # what the player takes from the pot from here on, less what they still put in

    def mean(self, by_hole: Array) -> Array:
        mean: Array = by_hole @ self.deals / self.deals.sum()
        return mean


class NodeView(NamedTuple):
    node: Node
    sides: list[Side]
    frequencies: Array  # [action, hole], for the player to act
    evs: Array


def view_after(solution: Solution, line: Line) -> NodeView:
    spot, node = solution.spot, solution.spot.plan.node_after(())
    reach = list(spot.weights)
    for play in line:
        seat, action = node.state.seat, place_among(node.plays, play)
        reach[seat] = reach[seat] * solution.strategy(node)[action]
        node = node.children[action]
    sides, frequencies, evs = [], *np.zeros((2, 0, HOLES))
    for player in range(2):
        met, acts = unblocked(reach[1 - player]), bool(node.plays) and node.state.seat == player
        scale = spot.weights[1 - player].max() / np.where(met > 0, met, np.inf)
        values = solution.values([node, *node.children * acts], player) * scale
        values += node.state.bets[player]
        sides.append(Side(reach[player], reach[player] * met, values[0]))
        if acts:
            frequencies, evs = solution.strategy(node), values[1:]
    return NodeView(node, sides, frequencies, evs)
