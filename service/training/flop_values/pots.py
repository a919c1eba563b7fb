"""Deal pots that see a flop, from the solver's own play at seeded tables."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from service.poker.betting.state import Blinds
from service.poker.core.arrays import Array
from service.poker.holdem.class_matchups import CLASS_CHANCES, CLASSES, equities_against
from service.poker.solvers.preflop.flop_values import (
    FlopPot,
    FlopValues,
    summary_rows,
)
from service.poker.solvers.preflop.iteration import solve
from service.poker.solvers.preflop.table import PreflopTable
from service.poker.solvers.preflop.walk import Point, first_point

_ITERATIONS = 200
_STACKS = 8, 90, 300  # the least, the commonest and the most
_TOWARD_RARE_POTS = 0.4  # a pot is dealt as often as this power of its chance
_RARE_HANDS = 0.01  # of each range, spread over all classes, so that each has a value


class Pot(NamedTuple):
    """Money is in pots."""

    ranges: Array  # [player, class]. The first is out of position
    depth: float
    rake_rate: float
    rake_cap: float
    raises: int

    def as_seen_by(self, player: int) -> FlopPot:
        return FlopPot.of(bool(player), self.depth, self.rake_rate, self.rake_cap)


def any_table(dice: RandomState) -> PreflopTable:
    seats = dice.choice([2, 3, 4, 6, 6, 6, 7])
    stack, ante = float(np.exp(dice.triangular(*np.log(_STACKS)))), dice.choice([0, 0, 0.125])
    rake = (
        (dice.choice([0.03, 0.05, 0.1]), dice.choice([1, 3, 10, inf])) if dice.rand() < 0.35 else ()
    )
    return PreflopTable((stack,) * seats, Blinds(0.5, 1, ante), *rake)


def flops_seen(table: PreflopTable, values: FlopValues) -> list[Point]:
    def below(point: Point) -> Iterator[Point]:
        if point.state.is_over and len(point.state.live) > 1:
            yield point
        for play in point.plays if point.chance > 1e-7 else ():
            yield from below(point.after(play))

    return list(below(first_point(table, lambda _, game: solve(game(), values, _ITERATIONS))))


def draw(
    dice: RandomState, points: list[Point], count: int, power: float = _TOWARD_RARE_POTS
) -> list[Point]:
    chances = np.array([each.chance for each in points]) ** power
    return (
        [points[i] for i in dice.choice(len(points), count, p=chances / chances.sum())]
        if points
        else []
    )


def played_pots(values: FlopValues, count: int, seed: int) -> list[Pot]:
    """Return heads-up pots of one table, as they are played."""
    dice = RandomState(seed)  # NumPy promises never to change this generator
    points = [each for each in flops_seen(any_table(dice), values) if _has_chips(each, 2)]
    return [_pot_of(point, point.state.live) for point in draw(dice, points, count)]


def varied_pots(values: FlopValues, count: int, seed: int) -> list[Pot]:
    """The same, but shaken up: the estimate must hold wherever a solve or a caller may take it."""
    dice = RandomState(seed)
    points = flops_seen(any_table(dice), values)
    heads_up, three_way = ([each for each in points if _has_chips(each, n)] for n in (2, 3))
    pots = []
    for point in draw(dice, heads_up, count - count // 8) + draw(dice, three_way, count // 8):
        places = np.sort(dice.choice(len(point.state.live), 2, replace=False))
        pot = _pot_of(point, tuple(point.state.live[place] for place in places))
        ranges = np.array([_shaken(dice, each) for each in pot.ranges])
        ranges = ranges[::-1] if dice.rand() < 0.12 else ranges
        pots.append(
            pot._replace(ranges=ranges, depth=pot.depth * float(np.exp(dice.normal(0, 0.3))))
        )
    return pots


def with_rare_hands(weights: Array) -> Array:
    mixed: Array = weights + _RARE_HANDS * (weights @ CLASS_CHANCES)[..., None]
    return mixed


def _has_chips(point: Point, players: int) -> bool:
    live = point.state.live
    return len(live) == players and all(point.state.stacks[seat] for seat in live)


def _pot_of(point: Point, seats: tuple[int, ...]) -> Pot:
    ranges, (_, pot, stacks, *_), table = point.ranges[list(seats)], point.state, point.table
    depth, ranges = min(stacks[seat] for seat in seats) / pot, ranges / ranges.max(1, keepdims=True)
    return Pot(ranges, depth, table.rake_rate, table.rake_cap / pot, point.state.raises)


def _shaken(dice: RandomState, weights: Array) -> Array:
    if (kind := dice.rand()) < 0.5:
        return weights
    if kind < 0.62:  # the best so many per cent, as people type a range
        order = np.argsort(-equities_against(np.ones(CLASSES)))
        better = (CLASS_CHANCES[order].cumsum() - CLASS_CHANCES[order])[order.argsort()]
        return np.where(better < np.exp(dice.uniform(np.log(0.003), np.log(1.5))), 1.0, 0.0)
    rows = summary_rows() / summary_rows().max(axis=1, keepdims=True)
    odds = (weights + 0.003) / (1.03 - weights)
    odds = odds * np.exp(dice.normal(0, 1.2, len(rows)) @ rows + dice.normal(0, 1.5))
    shaken: Array = odds / (1 + odds)
    shaken /= shaken.max()
    return shaken
