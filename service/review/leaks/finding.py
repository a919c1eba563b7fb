"""Tell leaks from chance."""

from collections.abc import Iterator
from math import log, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from service.poker.betting.positions import POSITIONS
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.variants import Game, Street
from service.poker.holdem.holes import CLASS_OF_HOLE
from service.poker.holdem.ranges.model import Range
from service.poker.holdem.ranges.writer import write_range
from service.poker.opponent.habits import RAISES, Answer
from service.review.leaks.comparing import LeakSpot
from service.review.leaks.tallies import LeakTallies, SpotTally
from service.review.leaks.wording import WHY_LEFT_OUT, describe
from service.review.records.fixed_point import from_fixed_point, to_fixed_point
from service.review.records.leak import (
    ANSWERS,
    ComparedSpot,
    HandsLeftOut,
    Leak,
    LeakReport,
    SpotKind,
)

ENOUGH_DECISIONS = 1000  # with fewer, even a gap of 10 points seldom stands out
_SMALLEST_GAP, _FEWEST_CHANCES = 0.05, 20
_FALSE_ALARMS = 0.025  # the share of reports on a faultless player that would show a leak
_MOSTLY = 0.8  # of the hands
_MOST_CLASSES, _NEARLY = 12, 0.8
_ORDER = [*Street, *SpotKind, *POSITIONS[2:], *POSITIONS[:2], "other", None]
_LEAST_COST, _MOSTLY_PRICED = 0.05, 0.5  # in big blinds a hundred hands; of a spot's chances
_MEANING_OF_COST = (
    "A cost is what strong players' actions are worth with the same cards, less what yours were, "
    "against opponents who play well. It is an estimate, and a soft game can justify a small one."
)
_MEANING = (
    "A leak is a difference from strong players with the same cards, and has no measured cost. A "
    "soft or heavily raked game can justify one."
)


class _Gap(NamedTuple):
    answer: Answer
    rate: float
    expected: float
    std_error: float

    @property
    def size(self) -> float:
        return abs(self.rate - self.expected)

    @property
    def score(self) -> float:
        """In standard errors, by the likelihood ratio, which also holds for rare actions."""
        pairs = (self.rate, self.expected), (1 - self.rate, 1 - self.expected)
        divergence = sum(seen * log(seen / due) for seen, due in pairs if seen)
        return sqrt(max(0, 2 * divergence * self.expected * (1 - self.expected))) / self.std_error


class _Cost(NamedTuple):
    """In big blinds for each 100 hands."""

    mean: float
    std_error: float

    def is_clear(self, least_score: float) -> bool:
        return self.mean >= max(_LEAST_COST, least_score * self.std_error)


def report_leaks(tallies: LeakTallies) -> LeakReport:
    spots = sorted(tallies.spots.items(), key=lambda each: list(map(_ORDER.index, each[0])))
    gaps = {spot: list(_gaps(tally)) for spot, tally in spots}
    # A check and a bet are one test, since either gives the other.
    tests = sum(len(each) if len(each) > 2 else bool(each) for each in gaps.values())
    least_score = NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2 / max(1, tests))
    leaks = []
    for spot, tally in spots:
        real = [gap for gap in gaps[spot] if gap.size >= _SMALLEST_GAP and gap.score >= least_score]
        if cost := _cost_of(tally, tallies.hands):
            real = real if cost.is_clear(1) and real else gaps[spot] * cost.is_clear(least_score)
        if real:  # a coach speaks of the raises, if they tell nearly as much
            gap = max(real, key=lambda each: each.size / (_NEARLY if each.answer is RAISES else 1))
            leaks.append(_leak(spot, tally, gap, cost))
    leaks.sort(
        key=lambda leak: (
            -(leak.cost_bb_per_100 or 0),
            -abs(leak.rate - leak.expected) * leak.chances,
        )
    )
    decisions = sum(sum(tally.times) for _, tally in spots)
    left_out = sorted(tallies.left_out.items(), key=lambda each: (-each[1], each[0]))
    return LeakReport(
        decisions,
        [HandsLeftOut(*each) for each in left_out],
        [_compared(spot, tally) for spot, tally in spots],
        leaks,
        (_MEANING_OF_COST if leaks[0].cost_bb_per_100 else _MEANING)
        if leaks
        else why_none(tallies)[1],
    )


def why_none(tallies: LeakTallies) -> tuple[str | None, str]:
    """For a report with no leak, return a warning's code, if one is due, and what to say."""
    decisions = sum(sum(tally.times) for tally in tallies.spots.values())
    if decisions >= ENOUGH_DECISIONS:
        return None, (
            f"No leak stands out in {decisions:,} decisions. Smaller ones take more hands to show."
        )
    if (left_out := tallies.left_out.total()) > _MOSTLY * tallies.hands:
        reason = min(tallies.left_out, key=lambda each: (-tallies.left_out[each], each))
        return "nothing_to_compare", (
            f"No leak can show, as {left_out:,} of {tallies.hands:,} hands cannot be compared. "
            f"{WHY_LEFT_OUT[reason]} More such hands would not help."
        )
    return "too_few_hands", (
        f"Too few hands for any leak to show. It takes about {ENOUGH_DECISIONS:,} decisions in "
        f"no-limit hold'em, and these hands have {decisions:,} that can be compared."
    )


def _cost_of(tally: SpotTally, hands: int) -> _Cost | None:
    priced, total, squares = tally.costs[0], *map(from_fixed_point, tally.costs[1:])
    if priced < _MOSTLY_PRICED * sum(tally.times):
        return None
    return _Cost(100 * total / hands, 100 * sqrt(max(0, squares - total**2 / hands)) / hands)


def _gaps(tally: SpotTally) -> Iterator[_Gap]:
    chances = sum(tally.times)
    for answer in Answer:
        if chances >= _FEWEST_CHANCES and tally.variance[answer] > 0:
            expected = min(1 - 1e-9, from_fixed_point(tally.expected[answer]) / chances)
            std_error = sqrt(from_fixed_point(tally.variance[answer])) / chances
            yield _Gap(answer, tally.times[answer] / chances, expected, std_error)


def _compared(spot: LeakSpot, tally: SpotTally) -> ComparedSpot:
    chances = sum(tally.times)
    rates, expected = (
        {name: part / sum(parts) for name, part in zip(ANSWERS, parts, strict=True)}
        for parts in (tally.times, tally.expected)
    )
    return ComparedSpot(*spot, chances, rates, expected)


def _leak(spot: LeakSpot, tally: SpotTally, gap: _Gap, cost: _Cost | None) -> Leak:
    answer, is_too_often = gap.answer, gap.rate > gap.expected
    compared = _compared(spot, tally)
    return Leak(
        *spot,
        chances=compared.chances,
        action=ANSWERS[answer],
        rate=gap.rate,
        expected=compared.expected[ANSWERS[answer]],
        std_error=gap.std_error,
        description=describe(spot, answer, gap.rate, gap.expected),
        hands=_classes(tally, answer, 1 if is_too_often else -1),
        examples=tally.examples_of(answer, is_too_often=is_too_often),
        cost_bb_per_100=cost.mean if cost else None,
        cost_std_error=cost.std_error if cost else None,
    )


def _classes(tally: SpotTally, answer: Answer, sign: int) -> str | None:
    """Return the classes of hand that add most to the gap, as a range."""
    excess = {hand: sign * times for (hand, each), times in tally.excess.items() if each == answer}
    most = sorted(excess, key=lambda hand: (-excess[hand], hand))[:_MOST_CLASSES]
    holes = np.flatnonzero(
        np.isin(CLASS_OF_HOLE, [h for h in most if excess[h] > to_fixed_point(0.5)])
    )
    hands = Range(holes, np.full(len(holes), FULL_WEIGHT))
    return write_range(hands, Game.HOLDEM) if len(hands) else None
