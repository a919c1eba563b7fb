"""The price of a call."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Call:
    pot: Fraction  # before this street's betting
    bet: Fraction  # the total to match on this street
    invested: Fraction = Fraction(0)  # the player's own chips already in on this street
    callers: int = 0

    @property
    def to_call(self) -> Fraction:
        return self.bet - self.invested

    @property
    def pot_after(self) -> Fraction:
        return self.pot + self.bet * (2 + self.callers)

    @property
    def pot_odds(self) -> Fraction | None:
        return (self.pot_after - self.to_call) / self.to_call if self.to_call else None

    @property
    def required_equity(self) -> Fraction:
        return self.to_call / self.pot_after if self.to_call else Fraction(0)

    def ev(self, equity: Fraction) -> Fraction:
        """The value of calling, against folding."""
        return equity * self.pot_after - self.to_call

    def max_direct_bet(self, equity: Fraction) -> Fraction | None:
        """The largest bet at which a call does not lose. None if there is no such limit."""
        lost_per_chip = 1 - equity * (2 + self.callers)
        return (equity * self.pot + self.invested) / lost_per_chip if lost_per_chip > 0 else None
