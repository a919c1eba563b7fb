"""The ledger of a draw's calls. All sums are exact fractions, so a fair price owes exactly 0."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from fractions import Fraction
from functools import cached_property, lru_cache
from math import floor
from typing import NamedTuple

from service.poker.core.errors import Cause, InputError
from service.poker.core.hitting import hit_chance
from service.poker.core.variants import Street
from service.poker.money.price import Call
from service.poker.money.rake import Rake

_NOTHING = Fraction(0)


class Verdict(StrEnum):
    NOTHING_TO_CALL = "nothing_to_call"
    DIRECT_ODDS = "direct_odds"
    NEEDS_IMPLIED_ODDS = "needs_implied_odds"
    ALL_IN_ODDS = "all_in_odds"
    NEEDS_FREE_CARD = "needs_free_card"
    CANNOT_REPAY = "cannot_repay"
    DRAWING_DEAD = "drawing_dead"
    MADE_HAND = "made_hand"
    NO_DRAW = "no_draw"


class HandKind(Enum):
    """Only a draw runs up a debt."""

    DRAW = auto()
    MADE = auto()
    UNDEALT = auto()  # before the flop, and not mining a set


class Prospect(NamedTuple):
    """A hand's chances on one street."""

    hit_and_hold: Fraction  # on the next street
    equity: Fraction | None  # at showdown, if it is known
    hit_and_lose: Fraction = _NOTHING
    kind: HandKind = HandKind.DRAW

    @property
    def is_draw(self) -> bool:
        return self.kind is HandKind.DRAW

    @staticmethod
    @lru_cache(maxsize=1024)
    def of_outs(outs: Fraction | int, unseen: int, street: Street) -> "Prospect":
        next_street, by_river = (
            hit_chance(outs, unseen, street.cards_to_come(to_river=to_river)).fraction
            for to_river in (False, True)
        )
        return Prospect(next_street, by_river)


class StreetBet(NamedTuple):
    street: Street
    bet: Fraction
    invested: Fraction
    callers: int
    pot: Fraction | None  # None: what the last street left


class Price(NamedTuple):
    street: Street
    call: Call  # with the bet cut to the stack
    stack_left: Fraction | None

    @property
    def all_in(self) -> bool:
        return self.stack_left == 0

    @property
    def goes_to_showdown(self) -> bool:
        return self.all_in or self.street is Street.RIVER


@dataclass(frozen=True)
class LedgerEntry:
    price: Price
    prospect: Prospect
    odds_decimals: int | None = None
    may_go_all_in: bool = True  # whether the opponent would put the rest in with this same range
    is_advised: bool | None = None  # whether calling is right, where that is known apart

    @property
    def call(self) -> Call:
        return self.price.call

    @property
    def probability(self) -> Fraction:
        if self.price.goes_to_showdown and self.prospect.equity is not None:
            return self.prospect.equity
        return self.prospect.hit_and_hold

    @property
    def hit_and_lose(self) -> Fraction:
        return _NOTHING if self.price.goes_to_showdown else self.prospect.hit_and_lose

    @cached_property
    def odds(self) -> Fraction | None:
        return self._rounded(1 / self.probability - 1) if self.probability else None

    @property
    def pot_odds(self) -> Fraction | None:
        pot_odds = self.call.pot_odds
        return None if pot_odds is None else self._rounded(pot_odds)

    @property
    def delta_odds(self) -> Fraction | None:
        odds, pot_odds = self.odds, self.pot_odds
        if odds is None or pot_odds is None or not self.prospect.is_draw:
            return None
        return odds - pot_odds

    @cached_property
    def debt(self) -> Fraction | None:
        if not self.call.to_call:
            return _NOTHING
        delta_odds = self.delta_odds
        return None if delta_odds is None else delta_odds * self.call.to_call

    @cached_property
    def loss(self) -> Fraction:
        return -self.call.ev(self.probability) if self._is_priced else _NOTHING

    @property
    def max_direct_bet(self) -> Fraction | None:
        return self.call.max_direct_bet(self.probability) if self.prospect.is_draw else None

    @property
    def ev_checked_down(self) -> Fraction | None:
        return None if self.prospect.equity is None else self.call.ev(self.prospect.equity)

    @property
    def ev_all_in(self) -> Fraction | None:
        if self.prospect.equity is None or self.price.stack_left is None:
            return None
        return replace(self.call, bet=self.call.bet + self.price.stack_left).ev(
            self.prospect.equity
        )

    @property
    def has_no_ledger(self) -> bool:
        return bool(self.call.to_call) and not self.prospect.is_draw

    @property
    def verdict(self) -> Verdict:
        if not self.call.to_call:
            return Verdict.NOTHING_TO_CALL
        if self.prospect.kind is HandKind.MADE:
            return Verdict.MADE_HAND
        is_folded_anyway = self.is_advised is False and not self.prospect.is_draw
        if self.call.ev(self.probability) >= 0 and not is_folded_anyway:
            return Verdict.DIRECT_ODDS
        if not (self.prospect.is_draw or self.price.goes_to_showdown):
            return Verdict.NO_DRAW
        if self._can_be_repaid:
            return Verdict.NEEDS_IMPLIED_ODDS
        if self.may_go_all_in and self.is_advised is not False and _does_not_lose(self.ev_all_in):
            return Verdict.ALL_IN_ODDS
        if _does_not_lose(self.ev_checked_down):
            return Verdict.NEEDS_FREE_CARD
        if self.is_advised:  # by more than one bet after a hit
            return Verdict.NEEDS_IMPLIED_ODDS
        has_a_chance = self.probability or self.prospect.equity
        return Verdict.CANNOT_REPAY if has_a_chance else Verdict.DRAWING_DEAD

    @property
    def _is_priced(self) -> bool:
        return bool(self.call.to_call) and self.prospect.is_draw

    @property
    def _can_be_repaid(self) -> bool:
        """Judged on the exact debt, whatever the rounding."""
        _, call, stack_left = self.price
        if not self.probability or self.price.goes_to_showdown:
            return False
        gain_per_chip = self.probability * (1 + call.callers) - self.hit_and_lose
        return gain_per_chip > 0 if stack_left is None else self.loss <= stack_left * gain_per_chip

    def _rounded(self, odds: Fraction) -> Fraction:
        if self.odds_decimals is None:
            return odds
        scale = 10**self.odds_decimals
        return Fraction(floor(odds * scale + Fraction(1, 2)), scale)


def _does_not_lose(value: Fraction | None) -> bool:
    return value is not None and value >= 0


def cut_to_stack(call: Call, stack: Fraction | None, *path: str | int) -> Call:
    if stack is not None and call.invested > stack:
        raise InputError(
            f"This is more than the stack of {float(stack):,.12g} that the street began with.",
            *(*path, "invested"),
        )
    return call if stack is None else replace(call, bet=min(call.bet, stack))


def price_streets(
    pot: Fraction, stack: Fraction | None, streets: Sequence[StreetBet], rake: Rake
) -> list[Price]:
    prices: list[Price] = []
    for index, (street, bet, invested, callers, own_pot) in enumerate(streets):
        if prices and prices[-1].all_in:
            raise InputError(
                f"The {prices[-1].street} bet takes the whole stack, so no street can follow it.",
                *("streets", index),
                cause=Cause.PAST_ALL_IN,
            )
        call = Call(pot if own_pot is None else own_pot, bet, invested, callers, rake)
        call = cut_to_stack(call, stack, "streets", index)
        pot, stack = call.pot_after, None if stack is None else stack - call.bet
        prices.append(Price(street, call, stack))
    return prices


def total_debt(entries: Sequence[LedgerEntry]) -> Fraction | None:
    """A made hand owes nothing, and nothing can repay a call on the river."""
    owing = [e for e in entries if e.prospect.is_draw and e.price.street is not Street.RIVER]
    debts = [debt for entry in owing if (debt := entry.debt) is not None]
    return sum(debts, _NOTHING) if len(debts) == len(owing) else None


def line_ev_by_outs(entries: Sequence[LedgerEntry]) -> Fraction:
    """The line's value beforehand, if a hit wins the pot at once."""
    value, missed_so_far = _NOTHING, Fraction(1)
    for entry in entries:
        if entry.prospect.is_draw:
            value += missed_so_far * (entry.probability * entry.call.prize - entry.call.bet)
            missed_so_far *= 1 - entry.probability
    return value


def line_ev_by_shares(first: LedgerEntry, later: Sequence[Price]) -> Fraction:
    """The same against opponents, from what was known on the first street and nothing later."""
    value = first.probability * first.call.prize - first.call.bet
    if later and first.prospect.equity is not None:
        miss = 1 - first.probability - first.hit_and_lose
        value += (first.prospect.equity - first.probability) * later[-1].call.prize
        value -= miss * sum(price.call.bet for price in later)
    return value
