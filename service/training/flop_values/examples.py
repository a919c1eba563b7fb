"""Solve a pot on one flop, and record what each class gains there over its equity."""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from service.poker.betting.sizes import StreetSizes, pot_shares
from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.cards import FULL_DECK, lanes_of, lanes_of_each, ranks_in
from service.poker.core.runouts import every_runout
from service.poker.core.variants import HOLDEM, Street
from service.poker.holdem.class_matchups import equities_against
from service.poker.holdem.holes import (
    CLASS_OF_HOLE,
    CLASS_SIZES,
    CLASS_STARTS,
    HOLE_CLASSES,
    HOLE_MASKS,
    HOLES,
)
from service.poker.solvers.postflop.blockers import unblocked
from service.poker.solvers.postflop.equities import equities
from service.poker.solvers.postflop.iteration import USUAL_TARGET, solve
from service.poker.solvers.postflop.plan import Terms, plan_for
from service.poker.solvers.postflop.spot import PostflopSpot
from service.poker.solvers.postflop.view import by_hole
from service.training.flop_values.pots import Pot, with_rare_hands

_GOLDEN = (5**0.5 - 1) / 2
_COMBOS = 220  # of a range that is thinned, besides those of its rare classes
_HIGH, _LOW, _IS_SUITED = np.array(HOLE_CLASSES, np.int64).T


class Effort(NamedTuple):
    iterations: int
    is_thinned: bool
    most_stretch: float  # see `_sizes`


TRAINING, AS_SERVED = Effort(64, True, 1.75), Effort(96, False, 1.0)


class Example(NamedTuple):
    """Tables go by player and class."""

    pot: Pot
    gains: Array  # over the equity on this flop, in pots after the rake
    weights: Array  # how likely this flop is with the class; 0 if the class was left out
    luck: Array  # [..., kind]: how well it hit, less how well it does on average


def solve_example(effort: Effort, numbered: tuple[int, Pot]) -> Example:
    """Successive numbers spread their flops evenly over all kinds."""
    number, pot = numbered
    dice, flops = RandomState(number), _sorted_flops()
    flop = int(flops[int(number * _GOLDEN % 1 * len(flops))])
    classes = with_rare_hands(pot.ranges)
    dealt = [_thinned(dice, each) if effort.is_thinned else each[CLASS_OF_HOLE] for each in classes]
    weights = [each * (HOLE_MASKS & flop == 0) for each in dealt]
    sizes = _sizes(pot.depth, effort.most_stretch)
    terms = Terms(Street.FLOP, pot.depth, sizes, pot.rake_rate, pot.rake_cap)
    spot = PostflopSpot(HOLDEM, flop, weights, plan_for(terms), is_fast=True)
    solution, on_flop = solve(spot, USUAL_TARGET, effort.iterations), equities(spot, weights)
    found = []
    for player, played in enumerate(solution.players):
        gains = by_hole(spot, player, played.evs[0]) / (1 - terms.rake_on(1)) - on_flop[player]
        chances = (weights[player] > 0) * unblocked(weights[1 - player])
        chances /= unblocked(dealt[1 - player]).clip(1e-12)
        usual = equities_against(classes[1 - player])[CLASS_OF_HOLE]
        columns = np.array([np.ones(HOLES), gains, on_flop[player] - usual, *_luck(flop)])
        total, *sums = np.add.reduceat(columns * chances, CLASS_STARTS, axis=1)
        gain, *luck = sums / total.clip(1e-12)
        found.append(
            (
                gain,
                total / np.add.reduceat(dealt[player] > 0, CLASS_STARTS, dtype=int).clip(1),
                np.transpose(luck),
            )
        )
    return Example(pot, *(np.array(each, np.float32) for each in zip(*found, strict=True)))


def _sizes(depth: float, most_stretch: float) -> tuple[StreetSizes, ...]:
    """Return the usual sizes, stretched in a deep pot so that a set can still win the stack."""
    geometric = ((1 + 2 * depth) ** (1 / 3) - 1) / 2
    stretch = min(max(1.0, geometric / 0.75), most_stretch)
    bets = (0.33, 0.75 * stretch), (0.66 * stretch,), (0.75 * stretch,)
    return tuple(StreetSizes(pot_shares(*each), pot_shares(0.6), 2) for each in bets)


@cache
def _sorted_flops() -> Ints:
    flops = every_runout(FULL_DECK, Street.FLOP.board_cards)
    lanes = lanes_of_each(flops)
    order = np.lexsort((np.bitwise_count(lanes).max(axis=1), np.bitwise_or.reduce(lanes, axis=1)))
    return flops[order]


def _thinned(dice: RandomState, classes: Floats) -> Floats:
    """Return weights by hole. A few combos of each class carry its whole weight."""
    expected = np.clip(classes * CLASS_SIZES * _COMBOS / (classes @ CLASS_SIZES), 0.6, CLASS_SIZES)
    counts = np.floor(expected + dice.rand(len(expected)))
    places = np.lexsort((dice.rand(HOLES), CLASS_OF_HOLE)) - CLASS_STARTS[CLASS_OF_HOLE]
    each = classes * CLASS_SIZES / np.where(expected < 1, expected, counts)
    thinned: Floats = (places < counts[CLASS_OF_HOLE]) * each[CLASS_OF_HOLE]
    return thinned


def _luck(flop: int) -> list[Floats]:
    """Return whether each hole hit once, hit twice, and has four to a flush, less their chances."""
    lanes = np.array(lanes_of(flop))
    of_rank = (lanes[:, None] >> np.arange(ranks_in(FULL_DECK).bit_length()) & 1).sum(axis=0)
    hits = of_rank[_HIGH] + of_rank[_LOW] * (_HIGH != _LOW)
    of_suit = (lanes_of_each(HOLE_MASKS) > 0) @ np.bitwise_count(lanes)

    def at_least(times: int, outs: int) -> float:
        return sum(comb(outs, n) * comb(50 - outs, 3 - n) for n in range(times, 4)) / comb(50, 3)

    return [
        *((hits >= n) - np.where(_HIGH == _LOW, at_least(n, 2), at_least(n, 6)) for n in (1, 2)),
        _IS_SUITED * ((of_suit >= 2) - at_least(2, 11)),
    ]
