"""Fit the model of a player by maximum likelihood."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from math import exp, log
from typing import Any, NamedTuple, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
from numpy.random import RandomState
from scipy.optimize import minimize

from service.poker.betting.situation import Action, Move
from service.poker.core.arrays import Array
from service.poker.core.variants import HOLDEM
from service.poker.opponent import hand_features
from service.poker.opponent.habits import RAISES, Answer, MoveCounts, MoveRates
from service.poker.opponent.likelihood import SMALLEST_SHARE, SURPRISES, TIERS
from service.poker.opponent.policy import Network, Networks, Policy
from service.poker.opponent.river_calls import POT_SHARES, CurvePoint, river_answer, river_bet_faced
from service.training.descent import apart, descend
from service.training.player.examples import (
    CALLERS,
    Answered,
    Example,
    OpenHand,
    Raised,
    real_examples,
)

Rows = TypeVar("Rows", Answered, Raised)


class _Shape(NamedTuple):
    units: int
    penalties: tuple[float, float]  # of each network's squared weights, against the log likelihood


_BEFORE_FLOP, _AFTER_FLOP = _Shape(64, (1.5, 3.0)), _Shape(32, (9.0, 6.0))
_ANSWERS_AT_ONCE, _RAISES_AT_ONCE, _EPOCHS = 512, 48, (150, 50)
_MOST_STEPS, _LEAST_STEPS = 16_000, 1000
_REGRET, _DOUBT = 10, 0.03  # its weight beside the likelihood, and a call's usual error in pots
_LARGEST_CURVE_BET = 3  # in pots: a larger bet is an all-in of any size


def blank_policy(hands: Sequence[OpenHand]) -> Policy:
    """Return one that has learnt nothing, for the features that it gives."""
    hand = next(each for each in hands if each.moments and each.moments[-1][0].board)
    (first, _), (last, _) = hand.moments[0], hand.moments[-1]
    rows, by_standing, *_ = hand_features.after_flop(last.board, HOLDEM)
    sizes = (
        (len(hand_features.before_flop()), len(first.features)),
        (len(rows) + len(by_standing), len(last.features)),
    )
    before, after = (_new_network(RandomState(0), 4, *each, len(Answer)) for each in sizes)
    return Policy(Networks(before, before), Networks(after, after), np.zeros(0), {})


def fit_before_flop(hands: Sequence[OpenHand], policy: Policy, solved: Iterable[Example]) -> Policy:
    """A size is learnt against the range so far, which rests on the policy. So fit twice."""
    for is_read in (False, True):
        examples = [*real_examples(hands, policy, after=False, is_read=is_read), *solved]
        policy = policy._replace(before_flop=apart(_fit, examples, _BEFORE_FLOP)[0])
    return policy


def fit_after_flop(hands: Sequence[OpenHand], policy: Policy, solved: Iterable[Example]) -> Policy:
    """A hand's features rest on the opponents' ranges. A first fit takes them as at the flop."""
    examples = real_examples(hands, policy, after=True, is_read=bool(len(policy.balance)))
    networks, balance = apart(_fit, list(chain(examples, solved)), _AFTER_FLOP)
    return policy._replace(after_flop=networks, balance=balance)


def rates_of(counts: MoveCounts) -> MoveRates:
    rates = {}
    for context in sorted({context for context, _ in counts}):
        folds, calls, raises = (counts[context, kind] for kind in Answer)
        times = folds, calls + 1, raises + 1  # so that no choice is ruled out
        rates[context] = [round(each / sum(times), 4) for each in times]
    return rates


def fit_call_curve(actions: Iterable[Action]) -> list[CurvePoint]:
    """Fit a logistic curve in the logarithm of the bet: each size alone has too few bets."""
    faced = [(size, each) for each in actions if (size := river_bet_faced(each))]
    places = [key[0] for _, each in faced if (key := river_answer(each))]
    rows = [
        (log(size), each.move is not Move.FOLD)
        for size, each in faced
        if size <= _LARGEST_CURVE_BET
    ]
    sizes, called = np.array(sorted(rows), float).reshape(-1, 2).T

    def loss(line: Array) -> float:  # with a small penalty, so that it has an answer on any data
        return float(
            np.logaddexp(0, (1 - 2 * called) * (line[0] + line[1] * sizes)).sum()
            + line @ line / 200
        )

    level, slope = minimize(loss, np.zeros(2), bounds=[(None, None), (None, 0)]).x
    return [
        CurvePoint(size, round(1 / (1 + exp(-level - slope * log(size))), 3), places.count(place))
        for place, size in enumerate(POT_SHARES)
    ]


def log_chances(network: Network, hands: Any, situations: Any, can_fold: Any) -> Any:
    """`move_chances`, for JAX. Return [row, hand, move]."""
    bias = situations @ network.from_situation.T + network.hidden_bias[:, 0]
    hidden = jax.nn.relu(hands @ network.from_hand.T + bias[:, None])
    scores = (hidden @ network.to_moves.T + network.move_bias[:, 0]).clip(-30, 30)
    return jax.nn.log_softmax(
        scores - 99 * (1 - can_fold)[:, None, None] * np.eye(scores.shape[-1])[0]
    )


def _loss_of_answers(network: Network, rows: Answered) -> Any:
    chances = log_chances(network, rows.hand[:, None], rows.situation, rows.can_fold)[:, 0]
    return -(rows.weight * jax.nn.logsumexp(chances, axis=1, b=jnp.asarray(rows.meant))).mean()


def loss_of_raises(answers: Network, fitted: tuple[Network, Array], rows: Raised) -> Any:
    """How badly a read tells which hands made each raise, and what a caller loses by trusting it.

    Against a large bet, a few bluffs too many turn every bluff-catcher into a call. The likelihood
    hardly notices them.
    """
    sizes, balance = fitted
    found = read_raises(answers, sizes, balance, rows)
    surprise = -(rows.after * jnp.log(found)).sum(axis=1)
    solved, read = (
        jnp.einsum("rch,rh->rc", rows.calls, each) for each in (rows.after, rows.before * found)
    )
    regret = abs(solved) * jax.nn.softplus(-jnp.sign(solved) * read / _DOUBT)
    pots = 1 + 2 * jnp.exp(jnp.asarray(rows.size)[:, :1])  # after the call
    return (surprise + _REGRET * (pots * regret).sum(axis=1) / CALLERS).mean()


def read_raises(answers: Network, sizes: Network, balance: Array, rows: Raised) -> Any:
    """`likelihoods`, for JAX. Each row's mean over the range before is 1."""
    sized = jnp.hstack((jnp.asarray(rows.situation), jnp.asarray(rows.size)))
    raises = log_chances(answers, rows.hands, rows.situation, rows.can_fold)[..., RAISES]
    found = jnp.exp(raises + log_chances(sizes, rows.hands, sized, jnp.ones(len(sized)))[..., 1])
    found /= (rows.before * found).sum(axis=1, keepdims=True) + 1e-30
    tiers, pulls = jax.nn.one_hot(rows.tiers, TIERS), jnp.asarray(rows.balance) @ balance
    shares = jnp.einsum("rh,rht->rt", rows.before * found, tiers)
    pull = (shares + SMALLEST_SHARE) ** -jax.nn.sigmoid(-pulls[:, TIERS:]) * jnp.exp(
        pulls[:, :TIERS]
    )
    found = ((1 - SURPRISES) * found + SURPRISES) * jnp.einsum("rt,rht->rh", pull, tiers)
    return found / (rows.before * found).sum(axis=1, keepdims=True)


def as_table(kind: type[Rows], examples: Iterable[Example]) -> Rows:
    own = [each for each in examples if isinstance(each, kind)]
    return kind._make(np.array(column, np.float32) for column in zip(*own, strict=True))


def _fit(examples: Sequence[Example], shape: _Shape) -> tuple[Networks, Array]:
    answered, raised, dice = (
        as_table(Answered, examples),
        as_table(Raised, examples),
        RandomState(0),
    )
    hand, situation, size = (
        answered.hand.shape[1],
        np.shape(answered.situation)[1],
        np.shape(raised.size)[1],
    )

    def fitted(start: Any, loss: Any, table: Any, at_once: int, part: int) -> Any:
        count = len(table[0])
        steps = min(_MOST_STEPS, max(_LEAST_STEPS, _EPOCHS[part] * count // at_once))

        def batch() -> Any:
            rows = dice.randint(count, size=at_once)
            return table._make(each[rows] for each in table)

        return descend(start, loss, batch, steps, shape.penalties[part] / count)

    start = _new_network(dice, shape.units, hand, situation, len(Answer))
    answers = fitted(start, _loss_of_answers, answered, _ANSWERS_AT_ONCE, 0)
    balance = np.zeros((np.shape(raised.balance)[1], TIERS + 1), np.float32)
    both = _new_network(dice, shape.units // 2, hand, situation + size, 2), balance
    sizes, balance = fitted(both, partial(loss_of_raises, answers), raised, _RAISES_AT_ONCE, 1)
    return Networks(answers, sizes), balance


def _new_network(dice: RandomState, units: int, hand: int, situation: int, moves: int) -> Network:
    shapes = (units, hand), (units, situation), (units, 1), (moves, units), (moves, 1)
    return Network._make(
        dice.normal(0, 0.2 * (shape[1] > 1), shape).astype(np.float32) for shape in shapes
    )
