"""The bonus bet: a side bet on the category of five or six cards."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb, sqrt
from typing import NamedTuple

import numpy as np

from service.poker.core import multisets
from service.poker.core.cards import RANKS, SUITS
from service.poker.core.chance import Chance
from service.poker.core.evaluator import LEVEL_SHIFT, LEVELS, evaluator_for
from service.poker.core.variants import HOLDEM, Category


class Prize(NamedTuple):
    """A share of the jackpot, between `minimum` and `maximum`. A fixed prize has no share."""

    minimum: Fraction = Fraction(0)
    jackpot_share: Fraction = Fraction(0)
    maximum: Fraction | None = None

    def amount(self, jackpot: Fraction) -> Fraction:
        amount = max(self.minimum, self.jackpot_share * jackpot)
        return amount if self.maximum is None else min(amount, self.maximum)


USUAL_JACKPOT = 200_000  # for a stake of 1, as the prizes are
_FIVE_CARD_PRIZES = {
    Category.ROYAL_FLUSH: Prize(jackpot_share=Fraction(1)),
    Category.STRAIGHT_FLUSH: Prize(jackpot_share=Fraction(1, 10)),
    Category.FOUR_OF_A_KIND: Prize(Fraction(500)),
    Category.FULL_HOUSE: Prize(Fraction(100)),
    Category.FLUSH: Prize(Fraction(50)),
}


_SIX_CARD_ODDS = {
    Category.ROYAL_FLUSH: 1000,
    Category.STRAIGHT_FLUSH: 200,
    Category.FOUR_OF_A_KIND: 100,
    Category.FULL_HOUSE: 20,
    Category.FLUSH: 15,
    Category.STRAIGHT: 10,
    Category.THREE_OF_A_KIND: 7,
}


def usual_prizes(cards: int, stake: Fraction) -> dict[Category, Prize]:
    """Return the progressive table for five cards, or the 5+1 table for six."""
    if cards == 6:
        return {category: Prize(odds * stake) for category, odds in _SIX_CARD_ODDS.items()}
    return {
        category: prize._replace(minimum=prize.minimum * stake)
        for category, prize in _FIVE_CARD_PRIZES.items()
    }


@cache
def category_counts(cards: int) -> tuple[int, ...]:
    """How many hands of five or six cards fall in each category."""
    evaluator = evaluator_for(HOLDEM)
    hands = multisets.of_size(cards)
    copies, plain = multisets.copies_in(hands), evaluator.by_ranks[hands]
    ways = multisets.CHOOSE[SUITS, copies].prod(axis=1)
    counts = np.bincount(plain >> LEVEL_SHIFT, ways, LEVELS)

    # A flush is all the cards in one suit or, of six, all but one card in another suit.
    flushes = [(copies, SUITS)]
    if cards > 5:
        flushes += [(copies - odd, SUITS * (SUITS - 1)) for odd in np.eye(RANKS, dtype=np.int64)]
    for suited, suitings in flushes:
        possible = ((suited == 0) | (suited == 1)).all(axis=1)
        flush = evaluator.by_flush[suited[possible] @ (1 << np.arange(RANKS))]
        counts += suitings * np.bincount(flush >> LEVEL_SHIFT, minlength=LEVELS)
        counts -= suitings * np.bincount(plain[possible] >> LEVEL_SHIFT, minlength=LEVELS)
    return tuple(counts.astype(np.int64).tolist())


@dataclass(frozen=True)
class BonusBet:
    prizes: Mapping[Category, Prize]
    stake: Fraction
    jackpot: Fraction
    cards: int
    stake_returned: bool
    survives_fold: bool

    def chance(self, category: Category) -> Chance:
        return Chance(category_counts(self.cards)[category], comb(RANKS * SUITS, self.cards))

    def paid_back(self, category: Category, jackpot: Fraction) -> Fraction:
        """Per unit staked."""
        return self.prizes[category].amount(jackpot) / self.stake + self.stake_returned

    def expected_return(self, category: Category) -> Fraction:
        return self.chance(category).fraction * self.paid_back(category, self.jackpot)

    def _moment(self, jackpot: Fraction, power: int = 1) -> Fraction:
        terms = (
            self.chance(row).fraction * self.paid_back(row, jackpot) ** power for row in self.prizes
        )
        return sum(terms, Fraction())

    @property
    def return_to_player(self) -> Fraction:
        return self._moment(self.jackpot)

    @property
    def hit_frequency(self) -> Fraction:
        paying = (row for row in self.prizes if self.paid_back(row, self.jackpot))
        return sum((self.chance(row).fraction for row in paying), Fraction())

    @property
    def standard_deviation(self) -> float:
        return sqrt(self._moment(self.jackpot, power=2) - self.return_to_player**2)

    @property
    def break_even_jackpot(self) -> Fraction | None:
        """The smallest jackpot that returns the stake, if any does.

        The return is a straight line between the jackpots at which a share meets one of its limits.
        """
        shared = [prize for prize in self.prizes.values() if prize.jackpot_share]
        if not shared:
            return None
        limits = (
            limit / prize.jackpot_share
            for prize in shared
            for limit in (prize.minimum, prize.maximum)
            if limit
        )
        bends = sorted({Fraction(0), *limits})
        short = [jackpot for jackpot in bends if self._moment(jackpot) < 1]
        if not short:
            return Fraction(0)
        start = short[-1]
        end = bends[len(short)] if len(short) < len(bends) else start + 1
        slope = (self._moment(end) - self._moment(start)) / (end - start)
        return start + (1 - self._moment(start)) / slope if slope else None
