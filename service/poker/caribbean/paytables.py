"""What a table pays, and what a call is worth there."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from service.poker.core.card_reader import read_cards
from service.poker.core.cards import mask_of
from service.poker.core.evaluator import evaluator_for
from service.poker.core.variants import HOLDEM, Category

Paytable = Mapping[Category, float]
Value = TypeVar("Value")

FOLD = -1


@dataclass(frozen=True)
class CaribbeanGame:
    weakest_qualifier: str
    call_bet: int  # in antes
    odds_are_on_ante: bool  # or else on the call bet
    pays_odds_unqualified: bool = False  # or else even money, when the dealer does not qualify

    @cached_property
    def qualifier(self) -> int:
        """The least strength with which the dealer plays."""
        return evaluator_for(HOLDEM).strength(mask_of(read_cards(self.weakest_qualifier)))


STUD = CaribbeanGame("AsKh4d3c2s", call_bet=2, odds_are_on_ante=False)
CARIBBEAN_HOLDEM = CaribbeanGame("4s4h5d3c2s", call_bet=2, odds_are_on_ante=True)
HOLDEM_RULES = {
    "caribbean": CARIBBEAN_HOLDEM,
    "casino": replace(CARIBBEAN_HOLDEM, pays_odds_unqualified=True),
}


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
HOLDEM_PAYTABLE = _paytable(100, 20, 10, 3, 2, 1, 1, 1)


@dataclass(frozen=True)
class TableRules:
    paytable: Paytable
    ante: float = 1.0
    max_payout: float | None = None
    exchange_fee: float | None = None  # in antes. With one, the game is Oasis Poker
    game: CaribbeanGame = STUD

    def payouts(self, category: Category) -> Outcomes[float]:
        """In antes, for a hand that has called."""
        odds, call_bet = self.paytable[category], self.game.call_bet
        on_ante, winnings = (
            (odds, call_bet * 1.0) if self.game.odds_are_on_ante else (1, call_bet * odds)
        )
        if self.max_payout is not None:
            winnings = min(winnings, self.max_payout / self.ante)
        unqualified = on_ante if self.game.pays_odds_unqualified else 1
        return Outcomes(unqualified, win=float(on_ante + winnings), tie=0, lose=-(1 + call_bet))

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
