"""The ledger of a draw's calls. All sums are exact fractions, so a fair price owes exactly 0."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import floor
from typing import NamedTuple

from service.poker.core.errors import InputError
from service.poker.core.hitting import hit_chance
from service.poker.core.variants import Street
from service.poker.money.price import Call


class Verdict(StrEnum):
    NOTHING_TO_CALL = "nothing_to_call"
    DIRECT_ODDS = "direct_odds"
    NEEDS_IMPLIED_ODDS = "needs_implied_odds"
    CANNOT_REPAY = "cannot_repay"
    DRAWING_DEAD = "drawing_dead"


class Draw(NamedTuple):
    """A street's chance to hit. The chance by the river is worked out only for an all-in."""

    outs: Fraction | None
    next_street: Fraction
    by_river: Callable[[], Fraction]

    @classmethod
    def of_outs(cls, outs: Fraction, unseen: int, street: Street) -> "Draw":
        def chance(*, to_river: bool) -> Fraction:
            return hit_chance(outs, unseen, street.cards_to_come(to_river=to_river)).fraction

        return cls(outs, chance(to_river=False), lambda: chance(to_river=True))

    @classmethod
    def of_probability(cls, probability: Fraction) -> "Draw":
        return cls(None, probability, lambda: probability)


class Betting(NamedTuple):
    street: Street
    draw: Draw
    bet: Fraction
    invested: Fraction
    callers: int
    pot: Fraction | None  # None: what the last street left


@dataclass(frozen=True)
class Entry:
    betting: Betting
    call: Call  # with the bet cut to the stack
    all_in: bool
    probability: Fraction
    stack_left: Fraction | None
    odds_decimals: int | None

    @property
    def odds(self) -> Fraction | None:
        return self._rounded(1 / self.probability - 1) if self.probability else None

    @property
    def pot_odds(self) -> Fraction | None:
        return None if self.call.pot_odds is None else self._rounded(self.call.pot_odds)

    @property
    def delta_odds(self) -> Fraction | None:
        odds, pot_odds = self.odds, self.pot_odds
        return None if odds is None or pot_odds is None else odds - pot_odds

    @property
    def debt(self) -> Fraction | None:
        if not self.call.to_call:
            return Fraction(0)
        delta_odds = self.delta_odds
        return None if delta_odds is None else delta_odds * self.call.to_call

    @property
    def loss(self) -> Fraction:
        return -self.call.ev(self.probability) if self.call.to_call else Fraction(0)

    @property
    def verdict(self) -> Verdict:
        if not self.call.to_call:
            return Verdict.NOTHING_TO_CALL
        if not self.probability:
            return Verdict.DRAWING_DEAD
        exact_debt = self.loss / self.probability
        if exact_debt <= 0:
            return Verdict.DIRECT_ODDS
        if self.stack_left is not None and exact_debt > self.stack_left * (1 + self.call.callers):
            return Verdict.CANNOT_REPAY
        return Verdict.NEEDS_IMPLIED_ODDS

    def _rounded(self, odds: Fraction) -> Fraction:
        if self.odds_decimals is None:
            return odds
        scale = 10**self.odds_decimals
        return Fraction(floor(odds * scale + Fraction(1, 2)), scale)


def keep_ledger(
    pot: Fraction, stack: Fraction | None, streets: Sequence[Betting], odds_decimals: int | None
) -> list[Entry]:
    entries: list[Entry] = []
    for index, betting in enumerate(streets):
        if entries and entries[-1].all_in:
            raise InputError(
                f"The {entries[-1].betting.street} bet takes the whole stack, "
                "so no street can follow it.",
                *("streets", index),
            )
        if stack is not None and betting.invested > stack:
            raise InputError(
                f"This is more than the stack of {float(stack):g} that the street began with.",
                *("streets", index, "invested"),
            )
        bet = betting.bet if stack is None else min(betting.bet, stack)
        all_in = bet == stack
        call = Call(
            pot if betting.pot is None else betting.pot, bet, betting.invested, betting.callers
        )
        probability = betting.draw.by_river() if all_in else betting.draw.next_street
        pot, stack = call.pot_after, None if stack is None else stack - bet
        entries.append(Entry(betting, call, all_in, probability, stack, odds_decimals))
    return entries


def total_debt(entries: Sequence[Entry]) -> Fraction | None:
    debts = [debt for entry in entries if (debt := entry.debt) is not None]
    return sum(debts, Fraction()) if len(debts) == len(entries) else None


def line_ev(entries: Sequence[Entry]) -> Fraction:
    """The line's value beforehand, if a hit wins the pot at once."""
    value, missed_so_far = Fraction(0), Fraction(1)
    for entry in entries:
        value += missed_so_far * (entry.probability * entry.call.pot_after - entry.call.bet)
        missed_so_far *= 1 - entry.probability
    return value
