"""What the networks learn from: answers with a known hand, and raises with what made them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from service.poker.betting.situation import Action
from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.variants import HOLDEM, Rules
from service.poker.holdem.holes import CLASS_OF_HOLE, CLASS_STARTS, HOLE_OF_MASK
from service.poker.opponent.habits import RAISES, Answer
from service.poker.opponent.hand_features import STEPS, after_flop
from service.poker.opponent.likelihood import TIER_OF_STEP
from service.poker.opponent.moments import Moment, answers_meant, balance_features, size_features
from service.poker.opponent.policy import Policy
from service.poker.opponent.reads import Reads, View

_HANDS_SAMPLED = 128  # stand for a range after the flop
CALLERS = 16


class Answered(NamedTuple):
    hand: Array
    situation: Sequence[float]
    can_fold: bool
    meant: Sequence[bool]  # by `Answer`
    weight: float


class Raised(NamedTuple):
    """Tables go by class, or after the flop by a sample of the range."""

    hands: Array
    tiers: Array
    before: Array  # the range until then
    after: Array  # what made the raise: one real hand, or a solver's range
    situation: Sequence[float]
    can_fold: bool
    size: Sequence[float]
    balance: Sequence[float]
    calls: Array  # [caller, hand]: what a call gains, in pots after it. Zeros unless it was solved


Example = Answered | Raised


class OpenHand(NamedTuple):
    moments: list[tuple[Moment, Action]]
    cards: Sequence[int]  # by seat


def features_of(view: View, columns: Ints) -> Array:
    by_standing = (
        view.by_standing[:, view.steps[columns]] if len(view.steps) else view.rows[:0, columns]
    )
    return np.concatenate((view.rows[:, columns], by_standing)).T


def range_of(reads: Reads, moment: Moment, rules: Rules) -> Floats:
    """Return the weights of the player to act, by the columns of a `View`."""
    weights: Floats = reads.weights[moment.seat]
    if moment.board:
        return weights * after_flop(moment.board, rules).is_clear
    return np.add.reduceat(weights, CLASS_STARTS)


def raised(
    dice: RandomState,
    moment: Moment,
    action: Action,
    view: View,
    before: Floats,
    after: Floats,
    calls_against: Callable[[Ints, Floats], Array] | None = None,
) -> Raised:
    """`calls_against` takes the holes that stand for the range, and their weights."""
    before, after = before / before.sum(), after / after.sum()
    columns, tiers = np.arange(len(before)), np.zeros(len(before), np.uint8)
    if moment.board:  # the strongest hands, and those that raised, are drawn more often
        chances = before * (1 + 4 * (view.steps / STEPS) ** 8)
        chances = 0.8 * chances / chances.sum() + 0.2 * after
        places = (np.arange(_HANDS_SAMPLED) + dice.rand()) / _HANDS_SAMPLED
        columns = chances.cumsum().searchsorted(places * chances.sum())
        before, after = (each[columns] / chances[columns] for each in (before, after))
        tiers = TIER_OF_STEP[view.steps[columns]]
    before, after = ((each / each.sum()).astype(np.float32) for each in (before, after))
    calls = np.zeros((CALLERS if moment.board else 0, len(columns)), np.float16)
    if calls_against:
        calls[:] = calls_against(columns, after)
    given = moment.features, moment.can_fold, size_features(action), balance_features(action)
    return Raised(features_of(view, columns), tiers, before, after, *given, calls)


def real_examples(
    hands: Sequence[OpenHand], policy: Policy, *, after: bool, is_read: bool = True
) -> Iterator[Example]:
    """Yield those from before the flop, or `after` it.

    Unless `is_read`, ranges after the flop stay as they were when it was dealt.
    """
    dice = RandomState(0)  # NumPy promises never to change this generator
    for moments, cards in hands:
        reads = Reads(policy, {}, seats=len(cards))
        at_flop = next((action.live for moment, action in moments if moment.board), ())
        for moment, action in moments:
            if bool(moment.board) == after:
                hole, view = HOLE_OF_MASK[cards[moment.seat]], reads.view_of(moment)
                column, meant = hole if after else CLASS_OF_HOLE[hole], answers_meant(action)
                [hand], is_meant = (
                    features_of(view, np.array([column])),
                    [each in meant for each in Answer],
                )
                yield Answered(hand, moment.features, moment.can_fold, is_meant, 1.0)
                if meant.start == RAISES:
                    held = range_of(reads, moment, HOLDEM)
                    yield raised(dice, moment, action, view, held, np.eye(1, len(held), column)[0])
            is_needed = moment.seat in at_flop if after else not moment.board
            if is_needed and (is_read or bool(moment.board) != after):
                reads.observe(moment, action)


def solved_answers(
    dice: RandomState, moment: Moment, view: View, held: Floats, by_answer: Array, count: int
) -> Iterator[Answered]:
    """Yield hands drawn from a range, each with an answer drawn from its `by_answer` column."""
    columns = dice.choice(len(held), count, p=held / held.sum())
    for hand, chances in zip(features_of(view, columns), by_answer.T[columns], strict=True):
        answer = dice.choice(len(Answer), p=chances / chances.sum())
        yield Answered(
            hand, moment.features, moment.can_fold, [each == answer for each in Answer], 0.25
        )
