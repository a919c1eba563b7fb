"""Paying off the debt: what a bet wins once the draw has hit.

The chance of a call is a straight line on each segment of the call curve, so the winnings there
are a parabola in the bet. Its peak and its crossings of the debt are solved, not searched for.
Better hands always call, which lowers every line by the *reverse rate*.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from service.poker.core.errors import Cause, InputError
from service.poker.core.variants import Street
from service.poker.money.ledger import LedgerEntry, total_debt

CurvePoint = tuple[Fraction, Fraction]  # a bet, and the chance that it is called

_ROOT_BITS = 128


class Basis(StrEnum):
    LINE = "line"
    LAST_STREET = "last_street"


class CallRate(NamedTuple):
    """How often a bet of some size is called. The size is money, or a share of the pot."""

    size: Fraction
    probability: Fraction
    is_pot_share: bool = False


class CallCurve(NamedTuple):
    points: Sequence[CallRate] = ()
    is_measured: bool = False  # then it offers no bet past its last point

    def in_money(self, pot: Fraction) -> list[CurvePoint]:
        points = [(size * pot if is_share else size, rate) for size, rate, is_share in self.points]
        for index, ((before, _), (bet, _)) in enumerate(pairwise(points), start=1):
            if bet <= before:
                is_share = self.points[index].is_pot_share
                if is_share and not pot:
                    raise InputError("Shares of the pot need a pot above 0.", "call_curve")
                raise InputError(
                    f"Must be larger than the bet before it. This is a bet of {float(bet):,.12g}, "
                    f"after one of {float(before):,.12g}.",
                    *("call_curve", index, "pot_share" if is_share else "bet"),
                    cause=Cause.OUT_OF_ORDER,
                )
        return points


class _Segment(NamedTuple):
    start: Fraction
    end: Fraction
    slope: Fraction
    intercept: Fraction

    def height(self, bet: Fraction) -> Fraction:
        return self.intercept + self.slope * bet

    def winnings(self, bet: Fraction) -> Fraction:
        return bet * self.height(bet)

    def turning_points(self) -> list[Fraction]:
        peak = [-self.intercept / (2 * self.slope)] if self.slope < 0 else []
        return self._with_ends(peak)

    def crossings(self, debt: Fraction) -> list[Fraction]:
        """The segment's ends, and between them the bets that win exactly `debt`."""
        if not self.slope:
            return self._with_ends([debt / self.intercept] if self.intercept else [])
        discriminant = self.intercept**2 + 4 * self.slope * debt
        if discriminant < 0:
            return self._with_ends([])
        root = _square_root(discriminant)
        return self._with_ends(
            [(-self.intercept + sign * root) / (2 * self.slope) for sign in (1, -1)]
        )

    def _with_ends(self, bets: list[Fraction]) -> list[Fraction]:
        return [self.start, *sorted({bet for bet in bets if self.start < bet < self.end}), self.end]


def _square_root(value: Fraction) -> Fraction:
    """Exact for a perfect square, and otherwise far finer than a double."""
    scaled = (value.numerator * value.denominator) << (2 * _ROOT_BITS)
    return Fraction(isqrt(scaled), value.denominator << _ROOT_BITS)


@dataclass(frozen=True)
class Payoff:
    debt: Fraction
    pot: Fraction  # after the last street
    stack_left: Fraction | None
    probability: Fraction  # that the last draw hits and holds
    reverse_rate: Fraction  # times that it hits and loses, for each time that it holds
    curve: Sequence[CurvePoint]  # empty when none was given
    ends_with_curve: bool = False

    @property
    def break_even_bet(self) -> Fraction:
        return self.debt / (1 - self.reverse_rate)

    @property
    def largest_bet(self) -> Fraction:
        if self.stack_left is not None:
            return (
                min(self.stack_left, self.curve[-1][0]) if self.ends_with_curve else self.stack_left
            )
        return self.curve[-1][0] if self.curve else 2 * max(self.pot, self.break_even_bet)

    def evenly_spaced_bets(self, count: int) -> list[Fraction]:
        return [self.largest_bet * index / (count - 1) for index in range(count)]

    def required_call_probability(self, bet: Fraction | None) -> Fraction | None:
        return self.debt / bet + self.reverse_rate if bet else None

    def call_probability(self, bet: Fraction) -> Fraction:
        """Level before the curve's first point and after its last."""
        line = next((line for line in self._lines if bet <= line.end), None)
        return line.height(bet) if line else self.curve[-1][1]

    def winnings(self, bet: Fraction) -> Fraction:
        return bet * (self.call_probability(bet) - self.reverse_rate)

    def remaining_debt(self, bet: Fraction) -> Fraction:
        return self.debt - self.winnings(bet)

    def rests_on_guesswork(self) -> bool:
        """Whether the best bet or a profitable one lies past the curve's last point."""
        if not self.curve or self.largest_bet <= self.curve[-1][0]:
            return False
        advised = [self.best_bet(), *(end for _, end in self.profitable_bets())]
        return max(advised) > self.curve[-1][0]

    def best_bet(self) -> Fraction:
        """The smallest of the bets that win most."""
        candidates = [
            (segment.winnings(bet), -bet)
            for segment in self._segments
            for bet in segment.turning_points()
        ]
        return -max(candidates)[1]

    def profitable_bets(self) -> list[tuple[Fraction, Fraction]]:
        """The intervals inside which the winnings exceed the debt."""
        intervals: list[tuple[Fraction, Fraction]] = []
        for segment in self._segments:
            for start, end in pairwise(segment.crossings(self.debt)):
                if start == end or segment.winnings((start + end) / 2) <= self.debt:
                    continue
                continues = start == segment.start and segment.winnings(start) > self.debt
                intervals.append((intervals.pop()[0] if continues and intervals else start, end))
        return intervals

    @cached_property
    def _lines(self) -> list[_Segment]:
        first_bet, first_probability = self.curve[0]
        lines = [_Segment(Fraction(0), first_bet, Fraction(0), first_probability)]
        for (start, at_start), (end, at_end) in pairwise(self.curve):
            slope = (at_end - at_start) / (end - start)
            lines.append(_Segment(start, end, slope, at_start - slope * start))
        return lines

    @property
    def _segments(self) -> list[_Segment]:
        """The curve less the reverse rate, from a bet of 0 to the largest bet."""
        last_bet, last_probability = self.curve[-1]
        largest = self.largest_bet
        lines = [*self._lines, _Segment(last_bet, largest, Fraction(0), last_probability)]
        return [
            line._replace(end=min(line.end, largest), intercept=line.intercept - self.reverse_rate)
            for line in lines
            if line.start <= largest
        ]


def find_payoff(entries: Sequence[LedgerEntry], basis: Basis, curve: CallCurve) -> Payoff | None:
    """None unless a bet can repay: the draw must still be live, and win often enough."""
    paid_off = entries if basis is Basis.LINE else entries[-1:]
    debt = total_debt(paid_off)
    if any(each.has_no_ledger for each in paid_off) and not any(each.debt for each in paid_off):
        debt = None
    street, call, stack_left = entries[-1].price
    draw = next((entry for entry in reversed(entries) if entry.prospect.is_draw), entries[-1])
    reverse_rate = draw.hit_and_lose / draw.probability if draw.probability else Fraction(0)
    points = curve.in_money(call.pot_after)
    if debt is None or reverse_rate >= 1 or street is Street.RIVER:
        return None
    owed = max(debt, Fraction(0))
    return Payoff(
        owed, call.pot_after, stack_left, draw.probability, reverse_rate, points, curve.is_measured
    )
