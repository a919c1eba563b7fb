"""What a table pays, and what a call is worth there."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from service.poker.core.variants import Category

Paytable = Mapping[Category, float]
Value = TypeVar("Value")

CALL_BET = 2  # in antes
FOLD = -1


class Outcomes(NamedTuple, Generic[Value]):
    """A value for each way that a call can end: a count, an array of counts, or a payout."""

    dealer_not_qualified: Value
    win: Value
    tie: Value
    lose: Value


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

    def payouts(self, category: Category) -> Outcomes[float]:
        """In antes, for a hand that has called."""
        winnings = CALL_BET * self.paytable[category]
        if self.max_payout is not None:
            winnings = min(winnings, self.max_payout / self.ante)
        return Outcomes(dealer_not_qualified=1, win=1.0 + winnings, tie=0, lose=-(1 + CALL_BET))

    def net(self, outcomes: Outcomes[Any], category: Category) -> Any:
        """Antes won by calling, summed over the dealer hands counted."""
        pays = self.payouts(category)
        return (
            outcomes.dealer_not_qualified * pays.dealer_not_qualified
            + outcomes.win * pays.win
            + outcomes.lose * pays.lose
        )

    def call_value(self, outcomes: Outcomes[Any], category: Category) -> Any:
        """The mean of a call, in antes."""
        return self.net(outcomes, category) / sum(outcomes)

    @property
    def name(self) -> str:
        """The same for tables that pay the same in antes."""
        return ",".join(repr(self.payouts(category).win) for category in Category)
