"""Read a hold'em player's range by Bayes' rule.

Start from all 1,326 hands. At each of the player's actions, multiply each hand's weight by the
chance that a player with their habits takes that action with it.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_MASKS, HOLES
from service.poker.holdem.ranges.model import Range
from service.poker.opponent import hand_features
from service.poker.opponent.balance import TIER_EDGES, TIERS, kind_of_bet, pull_on_tiers
from service.poker.opponent.choices import CALL, FOLD, SMALL_RAISE, Choice
from service.poker.opponent.habits import NO_LEANING, Leaning, Leanings, lean
from service.poker.opponent.policy import Policy

# The share of actions that are taken to say nothing of the hand. People do surprising things.
_SURPRISES_BEFORE_FLOP, _SURPRISES_AFTER = 0.01, 0.005
_WEIGHT_STEPS = 1000  # a range is written with three decimals
_NEWTON_STEPS, _LARGEST_STEP, _CLOSE_ENOUGH = 6, 2.5, 0.02
_TINY = 1e-12
_EVERY_HAND, _NO_STEPS = np.ones(HOLES), np.zeros(0, np.int64)
_TIER_OF_STEP = np.digitize(np.linspace(0, 1, hand_features.STEPS + 1), TIER_EDGES)


class View(NamedTuple):
    """One choice, with a column for each hole, or before the flop for each class."""

    held: Array  # the range so far, with a sum of 1
    chances: Array  # a row for each move, for the typical player
    steps: Ints  # after the flop: `hand_features.standing`

    @property
    def tiers(self) -> Array:
        return _TIER_OF_STEP.take(self.steps)

    def shares_of_tiers(self, choice: Choice) -> Array:
        """Return each tier's share of the range with which the typical player makes the choice."""
        shares = np.bincount(self.tiers, self.held * self.chances[choice.taken].sum(axis=0), TIERS)
        return shares / max(_TINY, shares.sum())


class Reads:
    """The ranges of the players in one hand, as anyone at the table could work them out."""

    def __init__(self, policy: Policy, leanings: Mapping[int, Leanings]) -> None:
        self._policy, self._leanings = policy, leanings
        # By seat: for each hole, the chance that its holder would make all the choices so far.
        self.weights: defaultdict[int, Floats] = defaultdict(lambda: _EVERY_HAND)

    def observe(self, choice: Choice) -> None:
        leaning = self._leanings.get(choice.seat, {}).get(choice.context.habit, NO_LEANING)
        weights, view = self.weights[choice.seat], self.view_of(choice)
        found = _likelihoods(choice, view.chances, leaning, view.held)
        if (kind := kind_of_bet(choice)) and kind in self._policy.balance:
            shares = view.shares_of_tiers(choice)
            pull = pull_on_tiers(kind, shares, self._policy.balance[kind])
            found *= (pull / max(_TINY, shares @ pull)).take(view.tiers)
        if choice.board:
            self.weights[choice.seat] = weights * found * hand_features.clear_of(choice.board)
        else:
            self.weights[choice.seat] = weights * found[CLASS_OF_HOLE]

    def standing_at(self, choice: Choice) -> Ints:
        opponents = (self.weights[seat] for seat in choice.live if seat != choice.seat)
        return hand_features.standing(choice.board, opponents)

    def view_of(self, choice: Choice) -> View:
        held: Array = self.weights[choice.seat]
        if choice.board:
            network, steps = self._policy.after_flop, self.standing_at(choice)
            hands = hand_features.with_standing(choice.board, steps)
            held = held * hand_features.clear_of(choice.board)
        else:
            network, steps = self._policy.before_flop, _NO_STEPS
            hands, held = hand_features.before_flop(), np.bincount(CLASS_OF_HOLE, held)
        situation = np.array(choice.features, np.float32)[:, None]
        chances = network.chances(network.hidden(hands, situation), choice.can_fold)
        return View((held / held.sum()).astype(np.float32), chances, steps)


def as_range(weights: Floats, known: int) -> Range:
    """Return the hands that are clear of the `known` cards. The likeliest has a weight of 1."""
    weights = weights * (HOLE_MASKS & known == 0)
    steps = np.rint(weights * (_WEIGHT_STEPS / weights.max())).astype(np.int64)
    holes = np.flatnonzero(steps)
    return Range(holes, steps[holes] * (FULL_WEIGHT // _WEIGHT_STEPS))


def _likelihoods(choice: Choice, chances: Array, leaning: Leaning, held: Array) -> Array:
    """Return the chance of the choice with each hand, for a player with this leaning."""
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
