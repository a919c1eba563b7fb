"""Read a hold'em player's range by Bayes' rule.

Start from all 1,326 hands. At each of the player's actions, multiply each hand's weight by the
chance that a player with their habits takes that action with it.
"""

from collections.abc import Iterable

import numpy as np

from service.poker.core.arrays import Array, Floats
from service.poker.core.cards import mask_of
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.holdem.holes import HOLE_MASKS, HOLES
from service.poker.holdem.ranges.model import Range
from service.poker.solving import hand_features
from service.poker.solving.choices import CALL, FOLD, SMALL_RAISE, Choice
from service.poker.solving.class_matchups import CLASS_OF_HOLE, CLASS_SIZES
from service.poker.solving.habits import NO_LEANING, Leaning, Leanings, lean
from service.poker.solving.policy import Policy

# The share of actions that are taken to say nothing of the hand. People do surprising things.
_SURPRISES_BEFORE_FLOP, _SURPRISES_AFTER = 0.01, 0.03
_WEIGHT_STEPS = 1000  # a range is written with three decimals
_NEWTON_STEPS, _LARGEST_STEP, _CLOSE_ENOUGH = 6, 2.5, 0.02
_TINY = 1e-12


def weigh_hands(
    choices: Iterable[Choice], policy: Policy, leanings: Leanings, so_far: Floats | None = None
) -> Floats:
    """Return, for each hole, the chance that a player who held it would make all these choices."""
    weights = np.ones(HOLES) if so_far is None else so_far.copy()
    for choice in choices:
        leaning = leanings.get(choice.context.split()[0], NO_LEANING)
        if choice.board:
            weights *= HOLE_MASKS & mask_of(choice.board) == 0
            held = (weights / weights.sum()).astype(np.float32)
            weights *= _likelihoods(choice, policy, leaning, held)
        else:
            by_class = np.bincount(CLASS_OF_HOLE, weights, len(CLASS_SIZES))
            held = (by_class / by_class.sum()).astype(np.float32)
            weights *= _likelihoods(choice, policy, leaning, held)[CLASS_OF_HOLE]
    return weights


def as_range(weights: Floats, known: int) -> Range:
    """Return the hands that are clear of the `known` cards. The likeliest has a weight of 1."""
    weights = weights * (HOLE_MASKS & known == 0)
    steps = np.rint(weights * (_WEIGHT_STEPS / weights.max())).astype(np.int64)
    holes = np.flatnonzero(steps)
    return Range(holes, steps[holes] * (FULL_WEIGHT // _WEIGHT_STEPS))


def _likelihoods(choice: Choice, policy: Policy, leaning: Leaning, held: Array) -> Array:
    """Return the chance of the choice with each hand. `held` is the range so far, and sums to 1."""
    if choice.board:
        network, hands = policy.after_flop, hand_features.after_flop(choice.board)
    else:
        network, hands = policy.before_flop, hand_features.before_flop()
    situation = np.array(choice.features, np.float32)[:, None]
    chances = network.chances(network.hidden(hands, situation), choice.can_fold)

    raises = chances[SMALL_RAISE:].sum(axis=0)
    goes_on = raises + chances[CALL]
    found = _leaned(goes_on, leaning.going_on, held) if choice.can_fold else goes_on
    if choice.taken.start == FOLD:
        found = 1 - found
    elif choice.taken.start >= SMALL_RAISE:
        of_that_size = chances[choice.taken].sum(axis=0) / raises
        found = found * _leaned(raises / goes_on, leaning.raising, held * found) * of_that_size
    elif choice.taken.stop == SMALL_RAISE:
        found = found * (1 - _leaned(raises / goes_on, leaning.raising, held * found))
    surprises = _SURPRISES_AFTER if choice.board else _SURPRISES_BEFORE_FLOP
    likelihoods: Array = (1 - surprises) * found.clip(0) + (surprises * (held @ found) + _TINY)
    return likelihoods


def _leaned(chances: Array, odds_ratio: float, held: Array) -> Array:
    """Scale every hand's odds alike, until the whole range's have grown by `odds_ratio`."""
    if abs(odds_ratio - 1) < _CLOSE_ENOUGH:
        return chances
    held, chances = held / held.sum(), chances.clip(1e-6, 1 - 1e-6)
    target, against = _log_odds(lean(float(held @ chances), odds_ratio)), 1 / chances - 1
    shift = float(np.log(odds_ratio))
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + against * float(np.exp(-shift)))
        rate = float(held @ chances)
        miss = target - _log_odds(rate)
        if abs(miss) < _CLOSE_ENOUGH:
            break
        slope = float(held @ (chances * (1 - chances))) / max(_TINY, rate * (1 - rate))
        shift += max(-_LARGEST_STEP, min(_LARGEST_STEP, miss / max(_TINY, slope)))
    return chances


def _log_odds(rate: float) -> float:
    return float(np.log(max(_TINY, rate) / max(_TINY, 1 - rate)))
