"""The return of the whole game, priced from the counts of its deals."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, sqrt
from typing import Any, NamedTuple

import numpy as np

from service.poker.caribbean.dealer import OUTCOMES
from service.poker.caribbean.enumeration import Deals
from service.poker.caribbean.paytables import FOLD, Outcomes, TableRules
from service.poker.caribbean.strategies import Strategy, calls
from service.poker.core.variants import Category

_DEALER_HANDS = comb(46, 4)  # behind any hand and upcard
DEALS = comb(52, 5) * 47 * _DEALER_HANDS


class Results(NamedTuple):
    """How many deals end in each way, under one strategy."""

    fold: Any  # a whole number, or where it is estimated a fraction
    called: list[Outcomes[Any]]  # by category

    @classmethod
    def from_cache(cls, value: Sequence[Any]) -> "Results":
        fold, called = value
        return cls(fold, [Outcomes(*each) for each in called])

    @property
    def all_called(self) -> Outcomes[Any]:
        return Outcomes(*map(sum, zip(*self.called, strict=True)))

    def plus(self, shares: Sequence[float]) -> "Results":
        """`shares` are of all deals: the folds', and then each category's outcomes'."""
        counts = [self.fold, *(ways for outcomes in self.called for ways in outcomes)]
        return _from_counts([n + Fraction(s) * DEALS for n, s in zip(counts, shares, strict=True)])


def _from_counts(counts: Sequence[Any]) -> Results:
    starts = range(1, len(counts), OUTCOMES)
    return Results(counts[0], [Outcomes(*counts[start : start + OUTCOMES]) for start in starts])


NO_RESULTS = _from_counts([0] * (1 + len(Category) * OUTCOMES))


class Returns(NamedTuple):
    """In antes."""

    net: Fraction
    house_edge: Fraction
    element_of_risk: Fraction
    standard_deviation: float
    call_rate: Fraction


def play(deals: Deals, strategy: Strategy, table: TableRules) -> Results:
    calling = deals.ways * calls(deals, strategy, table)
    called = [
        np.einsum("osu,su->o", deals.counts[:, these], calling[these], dtype=np.int64).tolist()
        for these in map(deals.situations_of, Category)
    ]
    fold = int(deals.ways.sum() - calling.sum()) * _DEALER_HANDS
    return Results(fold, [Outcomes(*each) for each in called])


def price(results: Results, table: TableRules, drawn: Results | None = None) -> Returns:
    """`drawn` are the deals among `results` that paid for an exchange."""
    fee, exchanged = Fraction(table.exchange_fee or 0), _payouts(drawn, table) if drawn else []
    payouts = _payouts(results, table)
    payouts += [each for ways, pay in exchanged for each in ((-ways, pay), (ways, pay - fee))]
    net = sum((ways * payout for ways, payout in payouts), Fraction())
    mean = net / DEALS
    mean_square = sum((ways * payout**2 for ways, payout in payouts), Fraction()) / DEALS
    call_rate = 1 - Fraction(results.fold) / DEALS
    fees = fee * sum(ways for ways, _ in exchanged) / DEALS
    return Returns(
        net=net,
        house_edge=-mean,
        element_of_risk=-mean / (1 + table.game.call_bet * call_rate + fees),
        standard_deviation=sqrt(mean_square - mean**2),
        call_rate=call_rate,
    )


def _payouts(results: Results, table: TableRules) -> list[tuple[Any, Fraction]]:
    payouts = [(results.fold, Fraction(FOLD))]
    for category, outcomes in zip(Category, results.called, strict=True):
        payouts += zip(outcomes, map(Fraction, table.payouts(category)), strict=True)
    return payouts
