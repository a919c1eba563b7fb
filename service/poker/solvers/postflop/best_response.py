"""How much each player could gain by answering the other's average play as well as can be."""

import numpy as np

from service.poker.core.arrays import Floats
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import brief_kernel
from service.poker.core.vectors import WIDTH
from service.poker.holdem.holes import HOLE_CARDS
from service.poker.solvers.postflop.game import PostflopSpot
from service.poker.solvers.postflop.walk import EXPLOIT, FOLLOW, Game, walk


@brief_kernel
def unblocked(weights: Floats) -> Floats:
    """Return, for each hole, the weight that shares no card with it."""
    by_card, left, total = np.zeros(CARD_SLOTS), np.zeros(len(weights)), 0.0
    for hole, weight in enumerate(weights):
        by_card[HOLE_CARDS[hole, 0]] += weight
        by_card[HOLE_CARDS[hole, 1]] += weight
        total += weight
    for hole, weight in enumerate(weights):
        clear = total + weight - by_card[HOLE_CARDS[hole, 0]] - by_card[HOLE_CARDS[hole, 1]]
        left[hole] = clear if clear >= 1e-12 * total else 0
    return left


class Referee:
    def __init__(self, spot: PostflopSpot, game: Game) -> None:
        first, second = (weights / weights.max() for weights in spot.weights)
        self._game, self._is_raked = game, bool(spot.plan.terms.rake_rate)
        self._weights = game.weights[::WIDTH] / (first @ unblocked(second))

    def exploitability(self) -> float:
        """Return the mean of the two gains, in pots."""
        followed = self.total_value(FOLLOW) if self._is_raked else 1.0
        return max(0.0, (self.total_value(EXPLOIT) - followed) / 2)

    def total_value(self, mode: int) -> float:
        """Return the sum of both players' values."""
        self._game.results[:] = 0
        walk(self._game, mode, 1, 1)
        return float(self._game.results[::WIDTH] @ self._weights)
