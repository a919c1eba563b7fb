"""The return of the whole game, priced from the counts of its deals."""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

import numpy as np

from service.poker.caribbean.dealer import LOSE, NOT_QUALIFIED, TIE, WIN
from service.poker.caribbean.enumeration import Deals
from service.poker.caribbean.paytables import CALL_BET, FOLD, LOSS
from service.poker.caribbean.strategies import Strategy, calls
from service.poker.evaluator import LEVEL_SHIFT
from service.poker.rules import Category


class Results(NamedTuple):
    """How many deals end in each way, under one strategy."""

    fold: int
    dealer_not_qualified: int
    tie: int
    lose: int
    wins: list[int]  # by category

    @property
    def deals(self) -> int:
        return self.fold + self.dealer_not_qualified + self.tie + self.lose + sum(self.wins)


class Returns(NamedTuple):
    """In antes."""

    net: Fraction
    house_edge: Fraction
    element_of_risk: Fraction
    standard_deviation: float
    call_rate: Fraction


def play(deals: Deals, strategy: Strategy, gains: list[float]) -> Results:
    called_ways = deals.ways * calls(deals, strategy, gains)
    called = np.einsum("su,osu->os", called_ways, deals.counts, dtype=np.int64)
    every_deal = int(np.einsum("su,osu->", deals.ways, deals.counts, dtype=np.int64))
    categories = np.searchsorted(deals.strengths >> LEVEL_SHIFT, list(Category))
    totals = called.sum(axis=1).tolist()
    return Results(
        fold=every_deal - sum(totals),
        dealer_not_qualified=totals[NOT_QUALIFIED],
        tie=totals[TIE],
        lose=totals[LOSE],
        wins=np.add.reduceat(called[WIN], deals.starts[categories]).tolist(),
    )


def price(results: Results, gains: list[float]) -> Returns:
    payouts = [
        (results.fold, Fraction(FOLD)),
        (results.dealer_not_qualified, Fraction(1)),
        (results.lose, Fraction(LOSS)),
        *zip(results.wins, map(Fraction, gains), strict=True),
    ]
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
