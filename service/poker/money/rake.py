"""What the house takes from a pot."""

from fractions import Fraction
from typing import NamedTuple


class Rake(NamedTuple):
    rate: Fraction = Fraction(0)
    cap: Fraction | None = None

    def of(self, pot: Fraction) -> Fraction:
        return self.rate * pot if self.cap is None else min(self.rate * pot, self.cap)

    def after(self, pot: Fraction) -> Fraction:
        return pot - self.of(pot) if self.rate else pot


NO_RAKE = Rake()
