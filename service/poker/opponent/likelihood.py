"""The chance of one action with each hand, for a player with given habits.

Players balance their bets, so the share of bluffs in a bet hardly depends on the spot. A model that
judges each hand alone misses this: it finds many bluffs in a range that happens to hold many weak
hands. So a bet's range is split into four tiers, by how its hands stand against the opponents, and
the tiers' shares are pulled toward those that such bets usually have.
"""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Floats, Ints, SingleRows, Singles
from service.poker.core.compiled import brief_kernel, stage, step
from service.poker.opponent.habits import Answer
from service.poker.opponent.hand_features import STEPS

_TIER_EDGES = 0.12, 0.55, 0.85  # the share of the opponents' hands that is beaten
TIERS = len(_TIER_EDGES) + 1
TIER_OF_STEP = np.digitize(np.linspace(0, 1, STEPS + 1), _TIER_EDGES).astype(np.uint8)
SMALLEST_SHARE = 0.02
SURPRISES = 0.005  # the share of actions that say nothing of the hand: people do surprising things
_FOLD, _CALL, _RAISE = map(int, Answer)
_NEWTON_STEPS, _LARGEST_STEP, _CLOSE_ENOUGH = 6, 2.5, 0.02
_TINY = 1e-12


class Observed(NamedTuple):
    first: int  # the answers that it may have been
    end: int
    can_fold: bool
    going_on: float  # the player's `Leaning`
    raising: float


@brief_kernel
def likelihoods(
    observed: Observed,
    chances: SingleRows,
    of_size: Singles,
    held: Floats,
    steps: Ints,
    balance: Floats,
) -> Floats:
    """Return one for each column of `held`, the range so far.

    Only a raise has the chance `of_size`, and only one after the flop has a `balance`.
    """
    first, end, can_fold, going_on, raising = observed
    columns, total = len(held), _sum(held)
    found, raises, weights = np.empty(columns), np.empty(columns), np.empty(columns)
    for hand in range(columns):
        found[hand] = chances[_RAISE, hand] + chances[_CALL, hand]
        raises[hand] = chances[_RAISE, hand] / found[hand]
    pull = np.zeros(TIERS)
    if len(balance):
        for hand in range(columns):
            pull[TIER_OF_STEP[steps[hand]]] += held[hand] * chances[_RAISE, hand] * of_size[hand]
        whole, pulled, doubt = _sum(pull), 0.0, 1 / (1 + np.exp(balance[TIERS]))
        for tier in range(TIERS):
            share = pull[tier] / whole
            pull[tier] = (share + SMALLEST_SHARE) ** -doubt * np.exp(balance[tier])
            pulled += share * pull[tier]
        for tier in range(TIERS):
            pull[tier] /= max(_TINY, pulled)

    _lean(found, going_on if can_fold else 1.0, held)
    is_call = first == _CALL and end == _RAISE
    for hand in range(columns):
        weights[hand] = held[hand] * found[hand]
    _lean(raises, raising if is_call or first == _RAISE else 1.0, weights)
    for hand in range(columns):
        if first == _FOLD:
            found[hand] = max(0.0, 1 - found[hand])
        elif first == _RAISE:
            found[hand] *= raises[hand] * of_size[hand]
        elif is_call:
            found[hand] *= max(0.0, 1 - raises[hand])
    floor = SURPRISES * _dot(held, found) / total + 1e-30
    for hand in range(columns):
        found[hand] = (1 - SURPRISES) * found[hand] + floor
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
