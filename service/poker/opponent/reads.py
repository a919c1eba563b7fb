"""Read a player's range by Bayes' rule.

Start from every hand. At each of the player's actions, multiply each hand's weight by the chance
that a player with their habits takes that action with it.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.variants import HOLDEM, MOST_PLAYERS, Rules
from service.poker.holdem.holes import CLASS_OF_HOLE, CLASS_STARTS, HOLE_MASKS
from service.poker.holdem.ranges.model import Range
from service.poker.opponent import hand_features, sizes
from service.poker.opponent.balance import kind_of_bet, trust_in_model
from service.poker.opponent.choices import (
    LARGEST_SEEN,
    LARGEST_SEEN_BEFORE_FLOP,
    MOVES,
    SMALL_RAISE,
    Choice,
)
from service.poker.opponent.habits import NO_LEANING, Leanings
from service.poker.opponent.hand_features import Board
from service.poker.opponent.likelihood import Observed, likelihoods
from service.poker.opponent.policy import Policy, move_chances

# The share of actions that are taken to say nothing of the hand. People do surprising things.
_SURPRISES_BEFORE_FLOP, _SURPRISES_AFTER = 0.01, 0.005
_WEIGHT_STEPS = 1000  # a range is written with three decimals
_NO_STEPS, _NO_FEATURES, _NO_BALANCE = (
    np.zeros(0, np.int64),
    np.zeros((0, 0), np.float32),
    np.zeros(0),
)


class View(NamedTuple):
    """One choice, with a column for each hole, or before the flop for each class."""

    chances: Array  # a row for each move, for the typical player
    steps: Ints  # after the flop: `hand_features.standing`


class Reads:
    """The ranges of the players in one hand, as anyone at the table could work them out."""

    def __init__(
        self,
        policy: Policy,
        leanings: Mapping[int, Leanings],
        rules: Rules = HOLDEM,
        seats: int = MOST_PLAYERS,
    ) -> None:
        self._policy, self._leanings, self._rules = policy, leanings, rules
        # [seat, hole]: the chance that its holder would make all the choices so far.
        self.weights = np.empty((seats, len(HOLE_MASKS)))
        self.weights[:] = HOLE_MASKS & ~rules.game.deck == 0

    def observe(self, choice: Choice, view: View | None = None, blockers: int = 0) -> None:
        """`blockers` are cards that whoever asks knows this player not to hold."""
        weights, view = self.weights[choice.seat], view or self.view_of(choice)
        if not choice.board:
            found = self._likelihoods(choice, view, np.add.reduceat(weights, CLASS_STARTS))
            if choice.size > LARGEST_SEEN_BEFORE_FLOP:
                found = sizes.narrowed_before_flop(found, choice.size, choice.big_blinds)
            weights *= found.take(CLASS_OF_HOLE)
            return
        weights *= hand_features.after_flop(choice.board, self._rules).is_clear
        if choice.taken.start < SMALL_RAISE:
            weights *= self._likelihoods(choice, view, weights)
            return
        may_be_larger = choice.taken.stop - choice.taken.start > 1
        weights *= sum(
            share * self._likelihoods(choice._replace(taken=taken), view, weights)
            for move, share in sizes.nearest_sizes(choice.size)
            for taken in [slice(move, len(MOVES) if may_be_larger else move + 1)]
        )
        if choice.size > LARGEST_SEEN:
            # Blockers go first. Or one ace would take out all the value, and leave only bluffs.
            weights *= HOLE_MASKS & blockers == 0
            weights[:] = sizes.narrowed(weights, view.steps, choice.size)

    def standing(self, board: Board, opponents: list[int]) -> Ints:
        features, seats = (
            hand_features.after_flop(board, self._rules),
            sum(1 << s for s in opponents),
        )
        return hand_features.standing(features.places, features.is_clear, self.weights, seats)

    def view_of(self, choice: Choice) -> View:
        situation = np.array(choice.features, float)
        if not choice.board:
            hands = hand_features.before_flop(), _NO_FEATURES, _NO_STEPS
            return View(
                move_chances(self._policy.before_flop, *hands, situation, choice.can_fold),
                _NO_STEPS,
            )
        rows, by_standing, *_ = hand_features.after_flop(choice.board, self._rules)
        steps = self.standing(choice.board, [seat for seat in choice.live if seat != choice.seat])
        network = self._policy.after_flop
        return View(
            move_chances(network, rows, by_standing, steps, situation, choice.can_fold), steps
        )

    def _likelihoods(self, choice: Choice, view: View, held: Floats) -> Floats:
        leaning = self._leanings.get(choice.seat, {}).get(choice.context.habit, NO_LEANING)
        surprises = _SURPRISES_AFTER if choice.board else _SURPRISES_BEFORE_FLOP
        kind = kind_of_bet(choice) or ""
        has_balance = kind in self._policy.balance
        moves, trust = (
            (choice.taken.start, choice.taken.stop),
            trust_in_model(kind) if has_balance else 1.0,
        )
        observed = Observed(*moves, choice.can_fold, *leaning, surprises, trust)
        balance = np.array(self._policy.balance[kind]) if has_balance else _NO_BALANCE
        return likelihoods(observed, view.chances, held, view.steps, balance)


def as_range(weights: Floats, known: int) -> Range:
    """Return the hands that are clear of the `known` cards. The likeliest has a weight of 1."""
    weights = weights * (HOLE_MASKS & known == 0)
    steps = np.rint(weights * (_WEIGHT_STEPS / weights.max())).astype(np.int64)
    holes = np.flatnonzero(steps)
    return Range(holes, steps[holes] * (FULL_WEIGHT // _WEIGHT_STEPS))
