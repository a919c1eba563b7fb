"""Write a question as the request that asks it. The command uses this too, so it needs no HTTP."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import Any

from service.poker.betting.sizes import GEOMETRIC, Size, Sizes, Unit
from service.poker.betting.state import Play
from service.poker.core.cards import card_name, cards_text
from service.poker.core.tally import Method
from service.poker.core.variants import Game, Rules
from service.poker.holdem.class_matchups import CLASS_NAMES
from service.poker.holdem.ranges.writer import write_range
from service.poker.money.rake import Rake
from service.queries.questions import CallQuestion, CaribbeanQuestion, PushFoldQuestion, Question
from service.queries.solve.preflop import PreflopQuestion
from service.queries.solve.question import GivenSizes, SolveMethod, SolveQuestion

Body = dict[str, Any]
ALL_IN, PLAYERS = "all_in", ("first", "second")
LARGE_SIZE = 5  # pots: a bare number above it was probably meant as per cent


def request_for(question: Question) -> Body:
    """Return the `path` and the `body`."""
    match question:
        case CallQuestion():
            return {"path": "/v1/delta-odds", "body": _call(question)}
        case PushFoldQuestion(stacks, ante, hand, seat, pusher):
            body = {
                "stacks": stacks,
                "big_blind_ante": ante,
                "hand": cards_text(hand),
                "seat": seat,
            }
            return {"path": "/v1/tournament/push-fold", "body": _given(body | {"pusher": pusher})}
        case CaribbeanQuestion(hand, upcard, ante):
            body = {"hand": cards_text(hand), "upcard": card_name(upcard), "ante": ante}
            return {"path": "/v1/caribbean/call-ev", "body": body}
        case SolveQuestion():
            return {"path": "/v1/solve", "body": _solve(question)}
        case PreflopQuestion():
            return {"path": "/v1/solve/preflop", "body": _preflop(question)}


def written_sizes(sizes: Sizes) -> list[float | str]:
    named: dict[Size, float | str] = {Size(inf): ALL_IN, GEOMETRIC: "geometric"}
    return [
        named.get(size) or (f"{size.value:g}x" if size.unit is Unit.BET else _share(size.value))
        for size in sizes
    ]


def _share(value: float) -> float | str:
    return value if value <= LARGE_SIZE else f"{100 * value:g}%"


def _by_player(given: GivenSizes) -> Any:
    first, second = (None if own is None else written_sizes(own) for own in given)
    return first if first == second else _given(dict(zip(PLAYERS, (first, second), strict=True)))


def _line(line: Sequence[Play]) -> list[Any] | None:
    return list(map(_step, line)) or None


def _step(play: Play) -> Any:
    return {play.move: play.total} if play.total else play.move


def _rake(rake: Rake) -> Body | None:
    rate, cap = rake
    return _given({"rate": _number(rate), "cap": cap and _number(cap)}) if rate else None


def _preflop(question: PreflopQuestion) -> Body:
    body = {
        "stacks": list(map(_number, question.stacks)),
        "big_blind": _number(question.big_blind),
        "small_blind": _number(question.small_blind),
        "big_blind_ante": _number(question.big_blind_ante) or None,
        "rake": _rake(question.rake),
        "line": _line(question.line),
        "add": question.add and _step(question.add),
        "hand": None if question.hand is None else CLASS_NAMES[question.hand],
    }
    return _given(body)


def _solve(question: SolveQuestion) -> Body:
    body = _game(question.rules) | {
        "board": cards_text(question.board) or None,
        "ranges": [write_range(hands, question.rules.game) for hands in question.ranges],
        "pot": _number(question.pot),
        "stack": _number(question.stack),
        "rake": _rake(question.rake),
        "method": None if question.method is SolveMethod.AUTO else question.method,
        "bets": _by_player(question.bets),
        "turn_bets": _by_player(question.turn_bets),
        "river_bets": _by_player(question.river_bets),
        "raises": _by_player(question.raises),
        "most_raises": question.most_raises,
        "line": _line(question.line),
        "add": question.add and _step(question.add),
        "hand": cards_text(question.hand) or None,
        "seat": question.seat,
        "exploitability": question.target,
    }
    return _given(body)


def _call(question: CallQuestion) -> Body:
    (street, call, stack_left), opponents = question.price, question.opponents
    betting = {"street": street, "bet": _number(call.bet)}
    body = {
        **(_game(question.rules) if question.rules else {}),
        "hand": cards_text(question.hand),
        "board": cards_text(question.board),
        "pot": _number(call.pot),
        "stack": None if stack_left is None else _number(call.bet + stack_left),
        "later_bet": question.later_bet and _number(question.later_bet),
        "in_position": question.in_position or None,
        "count_pair_outs": question.count_pair_outs or None,
        "streets": [betting],
    }
    if isinstance(opponents, str):
        body["opponent"] = opponents
    else:
        betting |= {"invested": _number(call.invested), "callers": call.callers}
        body |= {"opponents": list(opponents) or None, "rake": {"rate": _number(call.rake.rate)}}
    if (options := question.options) and options.method is Method.SAMPLED:
        body |= {"method": options.method, "trials": options.trials, "seed": options.seed}
    return _given(body)


def _game(rules: Rules) -> Body:
    if rules.game is not Game.SHORT_DECK:
        return {"game": rules.game}
    ranking = {
        "flush_beats_full_house": rules.flush_beats_full_house,
        "trips_beat_straight": rules.trips_beat_straight,
    }
    return {"game": rules.game, "ranking": ranking}


def _number(value: Fraction | float) -> float:
    return int(value) if value == int(value) else float(value)


def _given(body: Body) -> Body:
    return {name: value for name, value in body.items() if value is not None}
