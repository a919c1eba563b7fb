"""Fit the typical player to real hands, and score the fit on files that it has not seen."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from math import sqrt
from statistics import fmean
from typing import Any

from service.histories.settlement import Played
from service.poker.betting.situation import Move
from service.poker.core.variants import Street
from service.poker.money.advice import Advice
from service.poker.opponent.fitting import OpenHand, fit_policy
from service.poker.opponent.habits import in_context
from service.poker.opponent.policy import Policy
from service.poker.opponent.river_calls import fit_call_curve
from service.review.decisions.judge import Judge
from service.review.decisions.observed_habits import ObservedHabits
from service.review.decisions.ranges import choices_in
from service.review.decisions.spots import find_spots
from service.review.reading.passes import Runner
from service.review.records.decision import Decision, Grade

FEWEST_HANDS = 500  # with every card known: far fewer would fit noise


def fit_numbers(hands: Sequence[Played]) -> dict[str, Any]:
    """The call curve needs no cards. The policy needs them all: shown hands are the good ones."""
    curve = fit_call_curve(action for played in hands for action in played.actions)
    return {"call_curve": [point._asdict() for point in curve], **_fit(hands).to_plain()}


def cross_validate(hands: Sequence[Played], folds: int, run: Runner) -> dict[str, float]:
    """Score heads-up calls and folds after the flop, each by a fit that left its file out."""
    files: defaultdict[str, list[Played]] = defaultdict(list)
    for played in hands:
        files[played.hand.file or ""].append(played)
    judge_fold = partial(_judge_fold, [files[name] for name in sorted(files)], folds)
    return _scores([each for judged in run(judge_fold, range(folds)) for each in judged])


def _fit(hands: Sequence[Played]) -> Policy:
    open_hands = [played for played in hands if all(played.cards)]
    seen = [OpenHand(list(choices_in(played)), played.cards) for played in open_hands]
    moves = (move for played in open_hands for move in in_context(played.actions))
    return fit_policy(seen, Counter((context, kind) for _, context, kind in moves))


def _judge_fold(files: list[list[Played]], folds: int, fold: int) -> list[Decision]:
    policy = _fit([p for place, file in enumerate(files) if place % folds != fold for p in file])
    return [each for file in files[fold::folds] for each in _judge_file(file, policy)]


def _judge_file(hands: list[Played], policy: Policy) -> Iterator[Decision]:
    judge = Judge(ObservedHabits(), policy)
    for played in hands:
        judge.habits.add(played)
    for played in hands:
        spots = [
            spot
            for spot in find_spots(played, range(len(played.cards)) if all(played.cards) else ())
            if len(spot.called.live) == 2 and spot.called.street is not Street.PREFLOP
        ]
        yield from (d for d in judge.decisions(played, spots) if d.action is not Move.RAISE)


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
