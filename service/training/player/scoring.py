"""Fit the typical player to real hands, and score the fit on files that it has not seen."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from math import sqrt
from statistics import fmean
from typing import Any, NamedTuple

from service.histories.settlement import Played
from service.poker.betting.situation import Move
from service.poker.core.variants import Street
from service.poker.money.advice import Advice
from service.poker.opponent.habits import in_context
from service.poker.opponent.policy import Policy
from service.queries.values.options import Grade
from service.review.decisions.judge import judge_decision
from service.review.decisions.observed_habits import ObservedHabits
from service.review.decisions.ranges import Reader, moments_in
from service.review.decisions.spots import find_spots
from service.review.records.decision import Decision
from service.training.player.examples import Example, OpenHand
from service.training.player.fitting import (
    blank_policy,
    fit_after_flop,
    fit_before_flop,
    fit_call_curve,
    rates_of,
)
from service.training.player.solved import solved_bet, solved_table
from service.training.stages import Stages

_BETS_PER_TABLE, _SEEDS_APART = 45, 1_000_000


class Solved(NamedTuple):
    before_flop: list[Example]
    after_flop: list[Example]


def fit_player(
    hands: Sequence[Played], stages: Stages, seed: int, bets: int
) -> tuple[dict[str, Any], Solved]:
    """The call curve needs no cards. The policy needs them all: shown hands are the good ones.

    The spots whose bets are solved are reached by a first fit, to real hands alone.
    """
    seen, first = _open_hands(hands), seed * _SEEDS_APART
    policy = blank_policy(seen)
    tables = range(first, first + bets // _BETS_PER_TABLE)
    before = [
        *chain.from_iterable(
            stages.each(f"seed-{seed}-tables", partial(solved_table, policy), tables)
        )
    ]
    policy = fit_after_flop(seen, fit_before_flop(seen, policy, before), ())
    after = stages.each(
        f"seed-{seed}-bets", partial(solved_bet, policy), range(first, first + bets)
    )
    solved = Solved(before, [*chain.from_iterable(after)])
    curve = fit_call_curve(action for played in hands for action in played.actions)
    policy = _finished(hands, fit_after_flop(seen, policy, solved.after_flop))
    return {"call_curve": [point._asdict() for point in curve], **policy.to_plain()}, solved


def cross_validate(
    hands: Sequence[Played], solved: Solved, folds: int, stages: Stages
) -> dict[str, float]:
    """Score heads-up calls and folds after the flop, each by a fit that left its file out."""
    files: defaultdict[str, list[Played]] = defaultdict(list)
    for played in hands:
        if all(played.cards):
            files[played.hand.file or ""].append(played)
    judge_fold = partial(_judge_fold, [files[name] for name in sorted(files)], solved, folds)
    return _scores([each for judged in stages.run(judge_fold, range(folds)) for each in judged])


def _open_hands(hands: Sequence[Played]) -> list[OpenHand]:
    """The order in which they were given does not matter."""
    known = sorted(
        (each for each in hands if all(each.cards)),
        key=lambda each: (each.hand.id or "", each.cards),
    )
    return [OpenHand([*moments_in(each, range(len(each.cards)))], each.cards) for each in known]


def _finished(hands: Sequence[Played], policy: Policy) -> Policy:
    """Return it with its rates, and rounded as it is stored."""
    moves = (move for played in hands if all(played.cards) for move in in_context(played.actions))
    rates = rates_of(Counter((context, kind) for _, context, kind in moves))
    return Policy.from_plain(policy._replace(rates=rates).to_plain())


def _judge_fold(files: list[list[Played]], solved: Solved, folds: int, fold: int) -> list[Decision]:
    hands = [played for place, file in enumerate(files) if place % folds != fold for played in file]
    seen = _open_hands(hands)
    policy = blank_policy(seen)
    policy = fit_after_flop(seen, fit_before_flop(seen, policy, solved.before_flop), ())
    policy = _finished(hands, fit_after_flop(seen, policy, solved.after_flop))
    return [each for file in files[fold::folds] for each in _judge_file(file, policy)]


def _judge_file(hands: list[Played], policy: Policy) -> Iterator[Decision]:
    habits = ObservedHabits()
    for played in hands:
        habits.add(played)
    for played in hands:
        readers = [Reader(played, seat, habits, policy) for seat in range(len(played.cards))]
        for spot in find_spots(played, range(len(readers))):
            called, is_raise = spot.called, played.actions[spot.place].move is Move.RAISE
            if len(called.live) == 2 and called.street is not Street.PREFLOP and not is_raise:
                yield judge_decision(played, spot, readers[called.seat])[0]


def _scores(decisions: list[Decision]) -> dict[str, float]:
    decisions.sort(key=lambda each: each.equity)
    errors = _errors(decisions)
    on_river = _errors([each for each in decisions if each.street is Street.RIVER])

    def share_doing(move: Move, advice: Advice) -> float:
        return fmean([each.action is move for each in decisions if each.advice is advice] or [0])

    return {
        "decisions": len(decisions),
        "mean error": fmean(errors),
        "root mean square error": sqrt(fmean(error**2 for error in errors)),
        "worst fifth": _worst_part(errors, 5),
        "worst third on the river": _worst_part(on_river, 3),
        "told to call, but folded": share_doing(Move.FOLD, Advice.CALL),
        "told to fold, but called": share_doing(Move.CALL, Advice.FOLD),
        "graded a mistake": fmean(each.grade is Grade.MISTAKE for each in decisions),
    }


def _errors(decisions: list[Decision]) -> list[float]:
    return [each.equity - each.shown.equity for each in decisions if each.shown]


def _worst_part(errors: list[float], parts: int) -> float:
    """Return the largest mean error among equal parts of a list, sorted by the equity claimed."""
    size = len(errors)
    pieces = (errors[size * part // parts : size * (part + 1) // parts] for part in range(parts))
    return max(abs(fmean(piece or [0])) for piece in pieces)
