"""What a table pays, and what a call is worth there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from service.poker.rules import Category

Paytable = Mapping[Category, float]

CALL_BET = 2  # in antes
FOLD = -1
LOSS = -(1 + CALL_BET)


def _paytable(*odds: int) -> Paytable:
    """Odds from the royal flush down to two pair; the rest pay even money."""
    return dict(zip(reversed(Category), (*odds, 1, 1), strict=True))


DEFAULT_PAYTABLE = "us"
PAYTABLES = {
    "us": _paytable(100, 50, 20, 7, 5, 4, 3, 2),
    "canberra": _paytable(250, 50, 20, 7, 5, 4, 3, 2),
    "evolution": _paytable(100, 50, 25, 10, 7, 5, 3, 2),
    "microgaming": _paytable(999, 199, 99, 14, 9, 5, 3, 1),
}


@dataclass(frozen=True)
class TableRules:
    paytable: Paytable
    ante: float = 1.0
    max_payout: float | None = None

    def gain(self, category: Category) -> float:
        """Antes won by beating a qualified dealer."""
        winnings = CALL_BET * self.paytable[category]
        if self.max_payout is not None:
            winnings = min(winnings, self.max_payout / self.ante)
        return 1.0 + winnings

    @property
    def gains(self) -> list[float]:
        return [self.gain(category) for category in Category]


def call_net(not_qualified: int, wins: int, losses: int, gain: float) -> float:
    """Antes won by calling, summed over the dealer hands counted."""
    return not_qualified + gain * wins + LOSS * losses


def call_value(outcomes: Sequence[int], gain: float) -> float:
    """The mean of a call in antes, from the counts of the four outcomes."""
    not_qualified, wins, ties, losses = outcomes[:4]
    return call_net(not_qualified, wins, losses, gain) / (not_qualified + wins + ties + losses)
