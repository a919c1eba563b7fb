"""Fit how two opponents' ranges combine, on dealt three-way showdowns."""

import numpy as np
from numpy.random import RandomState

from service.poker.core.arrays import Array
from service.poker.core.cards import FULL_DECK, cards_in
from service.poker.core.evaluator import evaluator_for
from service.poker.core.variants import BOARD_SIZE, HOLDEM
from service.poker.holdem.class_features import class_features
from service.poker.holdem.class_matchups import CLASSES, equities_against
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_MASKS, HOLES
from service.poker.solvers.preflop.flop_values import FlopValues
from service.training.flop_values.pots import any_table, draw, flops_seen

_DEALS, _POTS = 300_000, 4
_CARDS = 1 << np.array(cards_in(FULL_DECK))


def deal_showdowns(values: FlopValues, seed: int) -> list[Array]:
    """Return tables of [class, its share against both, its equity against each], for one table."""
    dice = RandomState(seed)
    points = [each for each in flops_seen(any_table(dice), values) if len(each.state.live) == 3]
    return [
        _against_two(dice, point.ranges[dice.permutation(point.state.live)[:2]])
        for point in draw(dice, points, _POTS)
    ]


def _against_two(dice: RandomState, ranges: Array) -> Array:
    weights = [np.ones(HOLES), *ranges[:, CLASS_OF_HOLE]]
    holes = np.array([dice.choice(HOLES, _DEALS, p=each / each.sum()) for each in weights])
    boards = np.bitwise_or.reduce(dice.choice(_CARDS, (BOARD_SIZE, _DEALS)))
    is_legal = np.bitwise_count(np.bitwise_or.reduce(HOLE_MASKS[holes]) | boards) == BOARD_SIZE + 6
    holes, boards = holes[:, is_legal], boards[is_legal]
    strengths = np.array(
        [evaluator_for(HOLDEM).strengths(HOLE_MASKS[each] | boards) for each in holes]
    )
    is_best, classes = strengths == strengths.max(axis=0), CLASS_OF_HOLE[holes[0]]
    wins = np.bincount(classes, is_best[0] / is_best.sum(axis=0), CLASSES)
    shares = wins / np.bincount(classes, minlength=CLASSES).clip(1)
    return np.column_stack((shares, *map(equities_against, ranges)))


def _regression(showdowns: list[Array]) -> tuple[Array, Array]:
    """Return the terms that `crowd_weights` describes, and what they must explain."""
    shares, first, second = np.array(showdowns).transpose(2, 0, 1)
    apart = 1 / (1 / first + 1 / second - 1)
    held_down = equities_against(np.ones(CLASSES)) - (first + second) / 2
    features = np.broadcast_to(class_features(), (len(shares), *class_features().shape))
    terms = np.dstack((np.ones_like(shares), held_down, features))
    terms *= (np.minimum(first, second) - apart)[..., None]
    return terms.reshape(shares.size, -1), (shares - apart).ravel()


def fit_crowding(showdowns: list[Array]) -> Array:
    fitted: Array = np.linalg.lstsq(*_regression(showdowns))[0]
    return fitted


def score_crowding(crowding: Array, showdowns: list[Array]) -> dict[str, float]:
    """Return root mean square errors in equity. They include the deals' own luck."""
    terms, excess = _regression(showdowns)
    errors = {"fitted": terms @ crowding - excess, "by adding the odds": excess}
    return {name: round(float(np.sqrt(np.mean(each**2))), 4) for name, each in errors.items()}
