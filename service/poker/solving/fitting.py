"""Fit the model of a player to choices whose cards are known, by maximum likelihood."""

from collections.abc import Sequence
from math import cos, pi
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array
from service.poker.holdem.holes import HOLE_OF_MASK
from service.poker.solving import hand_features
from service.poker.solving.choices import MOVES, Choice
from service.poker.solving.class_matchups import CLASS_OF_HOLE
from service.poker.solving.habits import MoveCounts, MoveRates
from service.poker.solving.policy import Network, Policy

_HIDDEN_UNITS = 32
_STEPS, _BATCH, _LEARNING_RATE = 6000, 512, 0.01
_PENALTY_BEFORE_FLOP, _PENALTY_AFTER = 1.0, 6.0  # on squared weights, against the log likelihood
_MOMENTUM, _SMOOTHING = 0.9, 0.999  # Adam's usual two


class Example(NamedTuple):
    choice: Choice
    hand: Array  # the features of the hand that was held


def example_of(choice: Choice, hand: int) -> Example:
    hole = HOLE_OF_MASK[hand]
    if choice.board:
        return Example(choice, hand_features.after_flop(choice.board)[:, hole].copy())
    return Example(choice, hand_features.before_flop()[:, CLASS_OF_HOLE[hole]])


def fit_policy(examples: Sequence[Example], counts: MoveCounts) -> Policy:
    """Return the policy as it is stored, so rounded. The order of the examples does not matter."""
    before = _fit([each for each in examples if not each.choice.board], _PENALTY_BEFORE_FLOP)
    after = _fit([each for each in examples if each.choice.board], _PENALTY_AFTER)
    return Policy.from_plain(Policy(before, after, _rates(counts)).to_plain())


def _rates(counts: MoveCounts) -> MoveRates:
    rates = {}
    for context in sorted({context for context, _ in counts}):
        folds, calls, raises = (counts[context, kind] for kind in range(3))
        times = folds, calls + 1, raises + 1  # so that no choice is ruled out
        rates[context] = [round(each / sum(times), 4) for each in times]
    return rates


def _fit(examples: Sequence[Example], penalty: float) -> Network:
    moves = np.eye(len(MOVES))
    rows = [
        [*hand.tolist(), *choice.features, *moves[choice.taken].sum(axis=0), choice.can_fold]
        for choice, hand in examples
    ]
    hand_size, situation_size = len(examples[0].hand), len(examples[0].choice.features)
    table, ends = np.array(sorted(rows)), np.cumsum([hand_size, situation_size, len(MOVES)])

    generator = np.random.RandomState(0)  # NumPy promises never to change this one
    network = Network(
        generator.normal(0, 0.2, (_HIDDEN_UNITS, hand_size)),
        generator.normal(0, 0.2, (_HIDDEN_UNITS, situation_size)),
        np.zeros((_HIDDEN_UNITS, 1)),
        generator.normal(0, 0.2, (len(MOVES), _HIDDEN_UNITS)),
        np.zeros((len(MOVES), 1)),
    )
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    for step in range(1, _STEPS + 1):
        batch = table[generator.randint(len(table), size=_BATCH)].T
        gradients = _gradients(network, *np.split(batch, ends))
        rate = _LEARNING_RATE * (1 + cos(pi * step / _STEPS)) / 2
        for part, gradient, mean, square in zip(network, gradients, means, squares, strict=True):
            slope = gradient + part * (penalty / len(table))
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _SMOOTHING) * (slope**2 - square)
            spread = np.sqrt(square / (1 - _SMOOTHING**step)) + 1e-8
            np.subtract(part, rate / (1 - _MOMENTUM**step) * mean / spread, out=part)
    return network


def _gradients(
    network: Network, hands: Array, situations: Array, taken: Array, can_fold: Array
) -> Network:
    """Return the gradient of the mean negative log likelihood."""
    hidden = network.hidden(hands, situations)
    chances = network.chances(hidden, can_fold[0])
    given_taken = chances * taken + 1e-30
    at_moves = (chances - given_taken / given_taken.sum(axis=0)) / hands.shape[1]
    at_hidden = (network.to_moves.T @ at_moves) * (hidden > 0)
    return Network(
        at_hidden @ hands.T,
        at_hidden @ situations.T,
        at_hidden.sum(axis=1, keepdims=True),
        at_moves @ hidden.T,
        at_moves.sum(axis=1, keepdims=True),
    )
