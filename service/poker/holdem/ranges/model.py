"""A range: two-card hands, each with a weight."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np

from service.poker.core.arrays import Floats, Ints
from service.poker.core.cards import RANKS
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.variants import Game
from service.poker.holdem.holes import (
    HOLE_CLASSES,
    HOLE_MASKS,
    HOLE_OF_MASK,
    HOLES,
    HOLES_OF_CLASS,
    HoleClass,
)

_WORK_PER_COMBO = 300
_FIRST_OF_CLASS = np.array([HOLES_OF_CLASS[hole_class][0] for hole_class in HOLE_CLASSES])


@dataclass(frozen=True, eq=False)
class Range:
    holes: Ints  # rising
    weights: Ints  # all above zero
    named_hand: int = 0  # the two cards, if it was written as exactly one hand
    warnings: tuple[tuple[str, str], ...] = ()  # code and detail, from reading it
    zeroed: tuple[int, ...] = ()  # the holes that it names at a weight of 0

    @staticmethod
    @cache
    def of_hand(hand: int) -> "Range":
        return Range(np.array([HOLE_OF_MASK[hand]]), np.array([FULL_WEIGHT]), hand)

    def __len__(self) -> int:
        return len(self.holes)

    @property
    def is_weighted(self) -> bool:
        return not self.named_hand and bool(np.count_nonzero(self.weights != FULL_WEIGHT))

    @property
    def ignores_suits(self) -> bool:
        """Whether the hands of each class all have one weight."""
        if self.named_hand:
            return False
        weights = self.weight_of_every_hole()
        return bool((weights == weights[_FIRST_OF_CLASS]).all())

    @property
    def weight(self) -> float:
        return int(self.weights.sum()) / FULL_WEIGHT

    @property
    def lowest_weights(self) -> Floats:
        """The weights as the smallest whole numbers, so that sums of them stay exact."""
        if not self.is_weighted:
            return np.ones(len(self.holes))
        lowest: Floats = self.weights / np.gcd.reduce(self.weights)
        return lowest

    def share_of(self, whole: "Range") -> Fraction | None:
        if (self.weight_of_every_hole() > whole.weight_of_every_hole()).any():
            return None
        return Fraction(int(self.weights.sum()), int(whole.weights.sum()))

    @property
    def handling_work(self) -> int:
        return _WORK_PER_COMBO * len(self.holes)

    def without(self, cards: int) -> "Range":
        if not (cards & self.named_hand if self.named_hand else cards):
            return self
        free = (HOLE_MASKS.take(self.holes) & cards == 0).nonzero()[0]
        return Range(self.holes.take(free), self.weights.take(free), self.named_hand, self.warnings)

    def weight_of_every_hole(self) -> Ints:
        weights = np.zeros(HOLES, np.int64)
        weights[self.holes] = self.weights
        return weights

    def grid(self, game: Game) -> list[list[float]]:
        """Each class's mean weight: aces first, suited hands above the diagonal."""
        weights = self.weight_of_every_hole().tolist()
        ranks = range(RANKS - 1, game.lowest_rank - 1, -1)

        def mean(row: int, column: int) -> float:
            holes = HOLES_OF_CLASS[HoleClass(max(row, column), min(row, column), row > column)]
            return float(sum(weights[holes[0] : holes[-1] + 1]) / (len(holes) * FULL_WEIGHT))

        return [[mean(row, column) for column in ranks] for row in ranks]
