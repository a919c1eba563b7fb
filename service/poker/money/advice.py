"""Call or fold: what a call is worth if the betting goes on, and the advice that follows.

After each later card one opponent bets a share of the pot, and the hand calls or folds, whichever
is worth more on the cards seen so far. The values are found backward: the river's, then the turn's.
"""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cache
from math import isqrt
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, FloatRows, Floats
from service.poker.core.tally import POT
from service.poker.core.variants import Street
from service.poker.money.ledger import LedgerEntry, Price

USUAL_LATER_BET = Fraction(2, 3)


class Advice(StrEnum):
    CALL = "call"
    FOLD = "fold"
    CALL_IF_PAID = "call_if_paid"
    CALL_IF_CHECKED = "call_if_checked"


class Judgement(NamedTuple):
    """Both values are of calling, against folding."""

    ev_checked_down: Fraction
    ev_played_out: Fraction

    @property
    def advice(self) -> Advice:
        if self.ev_played_out >= 0:
            return Advice.CALL if self.ev_checked_down >= 0 else Advice.CALL_IF_PAID
        return Advice.CALL_IF_CHECKED if self.ev_checked_down >= 0 else Advice.FOLD


def judge(
    entry: LedgerEntry, runouts: Sequence[FloatRows] | None, later_bet: Fraction
) -> Judgement | None:
    """Return the two values of a call, or None where they cannot be known.

    `runouts` holds the tables of `Outlook.runout_tables`, and is None without an opponent.
    """
    price, prospect = entry.price, entry.prospect
    if not price.call.to_call:
        return None
    if price.goes_to_showdown:
        if not prospect.is_draw and prospect.equity is None:
            return None
        value = price.call.ev(entry.probability)
        return Judgement(value, value)
    checked_down = entry.ev_checked_down
    if runouts is None or checked_down is None or price.street is Street.PREFLOP:
        return None
    if not later_bet:
        return Judgement(checked_down, checked_down)
    return Judgement(checked_down, _play_out(price, runouts, later_bet)) if runouts else None


def _play_out(price: Price, tables: Sequence[FloatRows], later_bet: Fraction) -> Fraction:
    """Return the call's value. Each half of a sample is valued on the other half's choices."""
    call = price.call
    pot, stack, bets = call.pot_after, price.stack_left, []
    for _ in range(price.street.cards_to_come(to_river=True)):
        bet = later_bet * pot if stack is None else min(later_bet * pot, stack)
        bets.append(float(bet / call.pot_after))  # in pots, so that scaling the money is exact
        pot += 2 * bet
        stack = None if stack is None else stack - bet
    prize = float(call.rake.after(pot) / call.pot_after)

    gains = [shares * (prize / POT) - bets[-1] * dealt for dealt, shares in tables]
    won = 0.0
    for chooser, valued in zip(range(len(tables)), reversed(range(len(tables))), strict=True):
        expected, gained = gains[chooser], gains[valued]
        if price.street is Street.FLOP:
            calls_river = expected > 0
            expected = by_turn(expected * calls_river - bets[0] * tables[chooser][0])
            gained = by_turn(gained * calls_river - bets[0] * tables[valued][0])
        won += float(gained[expected > 0].sum())
    deals = sum(float(dealt.sum()) for dealt, _ in tables)
    return Fraction(won / deals) * call.pot_after - call.to_call


def by_turn(by_runout: Floats) -> Floats:
    """Share each run-out's value between its two cards, either of which may come first."""
    high, low = _cards_of_runouts(len(by_runout))
    cards = high[-1] + 1
    return (np.bincount(high, by_runout, cards) + np.bincount(low, by_runout, cards)) / 2


@cache
def _cards_of_runouts(runouts: int) -> tuple[Array, ...]:
    return np.tril_indices(isqrt(2 * runouts) + 1, -1)
