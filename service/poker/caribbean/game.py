"""The return of the whole game, priced from the counts of its deals."""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

import numpy as np

from service.poker.cards import RANKS
from service.poker.caribbean.dealer import LOSE, NOT_QUALIFIED, OUTCOMES, TIE, WIN
from service.poker.caribbean.enumeration import Deals
from service.poker.caribbean.paytables import CALL_BET, FOLD, LOSS
from service.poker.caribbean.strategies import Strategy, calls
from service.poker.compiled import Array, Ints, kernel
from service.poker.evaluator import LEVEL_SHIFT, LEVELS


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
    categories = (deals.strengths >> LEVEL_SHIFT).repeat(np.diff(deals.starts))
    folded, called = _add_up(deals.counts, deals.ways, calls(deals, strategy, gains), categories)
    return Results(
        fold=int(folded.sum()),
        dealer_not_qualified=int(called[NOT_QUALIFIED].sum()),
        tie=int(called[TIE].sum()),
        lose=int(called[LOSE].sum()),
        wins=called[WIN].tolist(),
    )


@kernel("int32[:, :, ::1]", "int16[:, ::1]", "boolean[:, ::1]", "int64[::1]")
def _add_up(counts: Array, ways: Array, calling: Array, categories: Ints) -> Ints:
    """Deals in shape (folded or called, outcomes, categories)."""
    deals = np.zeros((2, OUTCOMES, LEVELS), np.int64)
    for outcome in range(OUTCOMES):
        for situation, category in enumerate(categories):
            every = called = 0
            for upcard in range(RANKS):
                here = ways[situation, upcard] * counts[outcome, situation, upcard]
                every += here
                called += here * calling[situation, upcard]
            deals[0, outcome, category] += every - called
            deals[1, outcome, category] += called
    return deals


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
