"""A probability that remembers the counts behind it."""

from fractions import Fraction
from typing import NamedTuple


class Chance(NamedTuple):
    """`hits` in `total`. Weights, samples and split pots make figures that are not counts."""

    hits: Fraction | float
    total: Fraction | float
    is_count: bool = True

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.hits) / Fraction(self.total)
