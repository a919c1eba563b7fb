"""Read a player's range by Bayes' rule.

Start from every hand. At each of the player's actions, multiply each hand's weight by the chance
that a player with their habits takes that action with it.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from service.poker.betting.situation import Action
from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.cards import FULL_DECK
from service.poker.core.holding import Holding
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.variants import HOLDEM, MOST_PLAYERS, Rules
from service.poker.holdem.holes import CLASS_OF_HOLE, CLASS_STARTS, HOLE_MASKS, holes_within
from service.poker.holdem.ranges.model import Range
from service.poker.opponent import hand_features
from service.poker.opponent.habits import NO_LEANING, RAISES, Leanings
from service.poker.opponent.hand_features import Board
from service.poker.opponent.likelihood import Observed, likelihoods
from service.poker.opponent.moments import Moment, answers_meant, balance_features, size_features
from service.poker.opponent.policy import Policy, move_chances

_WEIGHT_STEPS = 1000  # a range is written with three decimals
_LEAST_UNBLOCKED = 0.8  # of the hands that are ahead, beside the share of the rest that is left
_NO_STEPS, _NO_BALANCE = np.zeros(0, np.int64), np.zeros(0)
_NO_FEATURES, _NO_SIZE = np.zeros((0, 0), np.float32), np.zeros(0, np.float32)


class View(NamedTuple):
    """One turn, with a column for each hole, or before the flop for each class."""

    chances: Array  # a row for each `Answer`, for the typical player
    rows: Array  # the hands' features,
    by_standing: Array  # and further ones, which
    steps: Ints  # `hand_features.standing` picks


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

    def observe(self, moment: Moment, action: Action, view: View | None = None) -> None:
        weights, view = self.weights[moment.seat], view or self.view_of(moment)
        if moment.board:
            weights *= hand_features.after_flop(moment.board, self._rules).is_clear
            weights *= self._likelihoods(moment, action, view, weights)
        else:
            by_class = np.add.reduceat(weights, CLASS_STARTS)
            weights *= self._likelihoods(moment, action, view, by_class).take(CLASS_OF_HOLE)

    def standing(self, board: Board, opponents: list[int]) -> Ints:
        features, seats = (
            hand_features.after_flop(board, self._rules),
            sum(1 << s for s in opponents),
        )
        return hand_features.standing(features.places, features.is_clear, self.weights, seats)

    def view_of(self, moment: Moment) -> View:
        networks, hands = (
            self._policy.before_flop,
            (hand_features.before_flop(), _NO_FEATURES, _NO_STEPS),
        )
        if moment.board:
            rows, by_standing, *_ = hand_features.after_flop(moment.board, self._rules)
            networks = self._policy.after_flop
            hands = rows, by_standing, self.standing(moment.board, moment.opponents)
        situation = np.array(moment.features, float)
        return View(move_chances(networks.answers, *hands, situation, moment.can_fold), *hands)

    def _likelihoods(self, moment: Moment, action: Action, view: View, held: Floats) -> Floats:
        policy, meant, of_size, balance = self._policy, answers_meant(action), _NO_SIZE, _NO_BALANCE
        if meant.start == RAISES:
            sizes = (policy.after_flop if moment.board else policy.before_flop).sizes
            sized = np.array(moment.features + size_features(action))
            of_size = move_chances(sizes, view.rows, view.by_standing, view.steps, sized, True)[1]
            balance = balance_features(action) @ policy.balance if moment.board else balance
        leaning = self._leanings.get(moment.seat, {}).get(moment.context.habit, NO_LEANING)
        observed = Observed(meant.start, meant.stop, moment.can_fold, *leaning)
        return likelihoods(observed, view.chances, of_size, held, view.steps, balance)


def as_seen_by(holding: Holding, weights: Floats) -> Range:
    """Return a read with the player's own cards taken out.

    A read does not know that bettors guard against blockers. Left alone, it makes a huge bet all
    nut flushes and bluffs, and so all bluffs to whoever holds that ace.
    """
    known = FULL_DECK & ~holding.unseen
    if not holding.board:
        return as_range(weights, known)
    holes = holes_within(holding.rules.game.deck & ~holding.board)
    masks, held = HOLE_MASKS[holes], weights[holes]
    is_ahead = holding.strengths(masks, np.full_like(masks, holding.board)) > holding.strength
    before, after = (np.bincount(is_ahead, each, 2) for each in (held, held * (masks & known == 0)))
    if after.all():
        rest_left, ahead_left = after / before
        weights = weights.copy()
        weights[holes[is_ahead]] *= max(1, _LEAST_UNBLOCKED * rest_left / ahead_left)
    return as_range(weights, known)


def as_range(weights: Floats, known: int) -> Range:
    """Return the hands that are clear of the `known` cards. The likeliest has a weight of 1."""
    weights = weights * (HOLE_MASKS & known == 0)
    steps = np.rint(weights * (_WEIGHT_STEPS / weights.max())).astype(np.int64)
    holes = np.flatnonzero(steps)
    return Range(holes, steps[holes] * (FULL_WEIGHT // _WEIGHT_STEPS))
