"""The chance of one choice with each hand, for a player with given habits."""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Floats, Ints, SingleRows
from service.poker.core.compiled import brief_kernel, stage, step
from service.poker.opponent.balance import SMALLEST_SHARE, TIER_OF_STEP, TIERS
from service.poker.opponent.choices import CALL, FOLD, SMALL_RAISE

_NEWTON_STEPS, _LARGEST_STEP, _CLOSE_ENOUGH = 6, 2.5, 0.02
_TINY = 1e-12


class Observed(NamedTuple):
    first_move: int  # those that it may have been
    end_of_moves: int
    can_fold: bool
    going_on: float  # the player's `Leaning`
    raising: float
    surprises: float  # the share of actions that are taken to say nothing of the hand
    trust: float  # for a bet: the power of the model's own shares of the tiers


@brief_kernel
def likelihoods(
    observed: Observed, chances: SingleRows, held: Floats, steps: Ints, balance: Floats
) -> Floats:
    """Return one for each column of `held`, the range so far. Only a bet has a `balance`."""
    first, end, can_fold, going_on, raising, surprises, trust = observed
    columns, total = len(held), _sum(held)
    found, raises, taken = np.empty(columns), np.empty(columns), np.empty(columns)
    weights = np.empty(columns)
    for hand in range(columns):
        raises[hand] = taken[hand] = 0
    for move in range(SMALL_RAISE, len(chances)):
        for hand in range(columns):
            raises[hand] += chances[move, hand]
            taken[hand] += chances[move, hand] * (first <= move < end)
    for hand in range(columns):
        found[hand] = raises[hand] + chances[CALL, hand]
        taken[hand] /= raises[hand]
        raises[hand] /= found[hand]

    pull = np.zeros(TIERS)
    if len(balance):
        for hand in range(columns):
            pull[TIER_OF_STEP[steps[hand]]] += held[hand] * found[hand] * raises[hand] * taken[hand]
        whole, pulled = _sum(pull), 0.0
        for tier in range(TIERS):
            share = pull[tier] / whole
            pull[tier] = (share + SMALLEST_SHARE) ** (trust - 1) * balance[tier]
            pulled += share * pull[tier]
        for tier in range(TIERS):
            pull[tier] /= max(_TINY, pulled)

    _lean(found, going_on if can_fold else 1.0, held)
    is_call = first == CALL and end == SMALL_RAISE
    for hand in range(columns):
        weights[hand] = held[hand] * found[hand]
    _lean(raises, raising if is_call or first >= SMALL_RAISE else 1.0, weights)
    for hand in range(columns):
        if first == FOLD:
            found[hand] = max(0.0, 1 - found[hand])
        elif first >= SMALL_RAISE:
            found[hand] *= raises[hand] * taken[hand]
        elif is_call:
            found[hand] *= max(0.0, 1 - raises[hand])
    floor = surprises * _dot(held, found) / total + _TINY
    for hand in range(columns):
        found[hand] = (1 - surprises) * found[hand] + floor
    for hand in range(columns if len(balance) else 0):
        found[hand] *= pull[TIER_OF_STEP[steps[hand]]]
    return found


@stage
def _lean(chances: Floats, odds_ratio: float, held: Floats) -> None:
    """Scale every hand's odds alike, until the whole range's have grown by `odds_ratio`."""
    if abs(odds_ratio - 1) < _CLOSE_ENOUGH:
        return
    for hand in range(len(chances)):
        chances[hand] = min(max(chances[hand], 1e-6), 1 - 1e-6)
    total, shift = _sum(held), np.log(odds_ratio)
    target = _log_odds(_dot(held, chances) / total) + shift
    for _ in range(_NEWTON_STEPS):
        factor, spread = np.exp(shift), 0.0
        for hand in range(len(chances)):
            chances[hand] *= factor / (1 + (factor - 1) * chances[hand])
        rate = _dot(held, chances) / total
        miss = target - _log_odds(rate)
        if abs(miss) < _CLOSE_ENOUGH:
            break
        for hand in range(len(chances)):
            spread += held[hand] * chances[hand] * (1 - chances[hand])
        slope = spread / total / max(_TINY, rate * (1 - rate))
        shift = max(-_LARGEST_STEP, min(_LARGEST_STEP, miss / max(_TINY, slope)))


@step
def _sum(values: Floats) -> float:
    total = 1e-300  # so that it can be divided by
    for value in values:
        total += value
    return total


@step
def _dot(values: Floats, factors: Floats) -> float:
    total = 0.0
    for place in range(len(values)):
        total += values[place] * factors[place]
    return total


@step
def _log_odds(rate: float) -> float:
    log_odds: float = np.log(max(_TINY, rate) / max(_TINY, 1 - rate))
    return log_odds
