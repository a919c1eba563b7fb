"""Fit the model of a player to choices whose cards are known, by maximum likelihood."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array
from service.poker.core.descent import descend
from service.poker.core.variants import HOLDEM
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_OF_MASK, HOLES
from service.poker.opponent import hand_features
from service.poker.opponent.balance import TIER_OF_STEP, TIERS, fit_balance, kind_of_bet
from service.poker.opponent.choices import MOVES, Choice
from service.poker.opponent.habits import Answer, MoveCounts, MoveRates
from service.poker.opponent.policy import Network, Policy
from service.poker.opponent.reads import Reads

_HIDDEN_UNITS = 32
_STEPS, _BATCH = 8000, 512
_PENALTY_BEFORE_FLOP, _PENALTY_AFTER = 2.0, 9.0  # on squared weights, against the log likelihood


class Example(NamedTuple):
    choice: Choice
    hand: Array  # the features of the hand that was held


class OpenHand(NamedTuple):
    choices: list[Choice]
    cards: Sequence[int]  # by seat


def fit_policy(hands: Sequence[OpenHand], counts: MoveCounts) -> Policy:
    """Return the policy as it is stored, so rounded. The order of the hands does not matter.

    A hand's features after the flop rest on the opponents' ranges, which rest on the policy. So a
    first fit takes the ranges as they were before the flop, and a second takes them from the first.
    """
    examples = [
        Example(
            choice, hand_features.before_flop()[:, CLASS_OF_HOLE[HOLE_OF_MASK[cards[choice.seat]]]]
        )
        for choices, cards in hands
        for choice in choices
        if not choice.board
    ]
    before = _fit(examples, _PENALTY_BEFORE_FLOP)
    policy = Policy(before, before, _rates(counts), {})
    for is_first in (True, False):
        examples = [
            Example(choice, _features_after_flop(reads, choice, hole))
            for reads, choice, hole in _after_flop(hands, policy, only_before_flop=is_first)
        ]
        fitted = policy._replace(after_flop=_fit(examples, _PENALTY_AFTER))
        policy = Policy.from_plain(fitted.to_plain())
        policy = policy._replace(balance=fit_balance(_bets(hands, policy)))
    return policy


def _after_flop(
    hands: Sequence[OpenHand], policy: Policy, *, only_before_flop: bool = False
) -> Iterator[tuple[Reads, Choice, int]]:
    """Yield each choice after the flop, with the reads that lead up to it and the hole held."""
    for choices, cards in hands:
        reads, at_flop = Reads(policy, {}), next((each.live for each in choices if each.board), ())
        for choice in choices:
            if choice.board:
                yield reads, choice, HOLE_OF_MASK[cards[choice.seat]]
            if choice.seat in at_flop and not (choice.board and only_before_flop):
                reads.observe(choice)


def _bets(hands: Sequence[OpenHand], policy: Policy) -> Iterator[tuple[str, Array, int]]:
    for reads, choice, hole in _after_flop(hands, policy):
        if kind := kind_of_bet(choice):
            chances, steps = reads.view_of(choice)
            held = (
                reads.weights[choice.seat] * hand_features.after_flop(choice.board, HOLDEM).is_clear
            )
            shares = np.bincount(
                TIER_OF_STEP[steps], held * chances[choice.taken, :HOLES].sum(0), TIERS
            )
            yield kind, shares / shares.sum(), TIER_OF_STEP[steps[hole]]


def _features_after_flop(reads: Reads, choice: Choice, hole: int) -> Array:
    rows, by_standing, *_ = hand_features.after_flop(choice.board, HOLDEM)
    steps = reads.standing(choice.board, [seat for seat in choice.live if seat != choice.seat])
    return np.concatenate((rows[:, hole], by_standing[:, steps[hole]]))


def _rates(counts: MoveCounts) -> MoveRates:
    rates = {}
    for context in sorted({context for context, _ in counts}):
        folds, calls, raises = (counts[context, kind] for kind in Answer)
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

    def gradients() -> Network:
        batch = table[generator.randint(len(table), size=_BATCH)].T
        return _gradients(network, *np.split(batch, ends))

    descend(network, gradients, _STEPS, penalty / len(table))
    return Network._make(part.astype(np.float32) for part in network)


def _gradients(
    network: Network, hands: Array, situations: Array, taken: Array, can_fold: Array
) -> Network:
    """Return the gradient of the mean negative log likelihood."""
    hidden = network.from_hand @ hands + network.from_situation @ situations + network.hidden_bias
    np.maximum(hidden, 0, out=hidden)
    chances = np.exp((network.to_moves @ hidden + network.move_bias).clip(-30, 30))
    chances[0] *= can_fold[0]
    chances /= chances.sum(axis=0)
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
