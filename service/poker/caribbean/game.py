"""The return of the whole game, priced from the counts of its deals."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, sqrt
from typing import Any, NamedTuple

import numpy as np

from service.poker.caribbean.enumeration import Deals
from service.poker.caribbean.paytables import CALL_BET, FOLD, Outcomes, TableRules
from service.poker.caribbean.strategies import Strategy, calls
from service.poker.core.variants import Category

_DEALER_HANDS = comb(46, 4)  # behind any hand and upcard


class Results(NamedTuple):
    """How many deals end in each way, under one strategy."""

    fold: int
    called: list[Outcomes[int]]  # by category

    @classmethod
    def from_cache(cls, value: Sequence[Any]) -> "Results":
        fold, called = value
        return cls(fold, [Outcomes(*each) for each in called])

    @property
    def all_called(self) -> Outcomes[int]:
        return Outcomes(*map(sum, zip(*self.called, strict=True)))

    @property
    def deals(self) -> int:
        return self.fold + sum(self.all_called)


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


def price(results: Results, table: TableRules) -> Returns:
    payouts = [(results.fold, Fraction(FOLD))]
    for category, outcomes in zip(Category, results.called, strict=True):
        payouts += zip(outcomes, map(Fraction, table.payouts(category)), strict=True)
    net = sum((ways * payout for ways, payout in payouts), Fraction())
    mean = net / results.deals
    mean_square = sum((ways * payout**2 for ways, payout in payouts), Fraction()) / results.deals
    call_rate = 1 - Fraction(results.fold, results.deals)
    return Returns(
        net=net,
        house_edge=-mean,
        element_of_risk=-mean / (1 + CALL_BET * call_rate),
        standard_deviation=sqrt(mean_square - mean**2),
        call_rate=call_rate,
    )
