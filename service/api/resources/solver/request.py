"""Two ranges on a turn or a river, the sizes that they may use, and a point in the betting."""

from collections.abc import Iterator, Mapping
from math import inf
from typing import Any

from service.api.fields.base import Fields, Input, Items, ListedObject, Request, read_name
from service.api.fields.cards import Cards, HoldemRange, cards_of, cards_used_twice
from service.api.fields.games import HoldemGame, ranking_faults, ranking_field, rules_of
from service.api.fields.money import rake_field, rake_of
from service.api.fields.numbers import Amount, Number, Whole
from service.api.questions import ALL_IN
from service.poker.betting.situation import Move
from service.poker.betting.state import CALL, CHECK, FOLD, Play
from service.poker.core.errors import Cause, InputError
from service.poker.core.variants import Street
from service.poker.solvers.postflop.iteration import USUAL_TARGET
from service.queries.solve import MOST_RAISES, RAISES, LockedPlay, SolveQuestion

_MOST_SIZES, _MOST_RAISES, _MOST_LOCKS = 4, 10, 50
_LONGEST_LINE = 20
_LARGEST_SHARE = "20"
_PASSIVE = {play.move.value: play for play in (CHECK, CALL, FOLD)}
_SIZED = {move.value: move for move in (Move.BET, Move.RAISE)}
_TOTAL = Amount("The total on this street.", zero=False)


class PotShare(Number):
    def __init__(self) -> None:
        description = "A share of the pot, such as 0.66, or `all_in`."
        super().__init__(description, _LARGEST_SHARE, smallest="0.01", zero=False)
        self._rule = f"Must be a share of the pot, 0.01 to {_LARGEST_SHARE}: write 0.66 for 66%."

    def _json_schema(self, as_number: dict[str, Any]) -> dict[str, Any]:
        return {"oneOf": [as_number, {"type": "string", "enum": [ALL_IN]}]}

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        if isinstance(value, str) and value.strip()[:1].isalpha():
            return read_name(value, {ALL_IN: inf})
        return float(super().read(value, siblings))


class Step(Input):
    def __init__(self, description: str, **options: Any) -> None:
        sized = {"type": "object", "additionalProperties": {"type": "number"}}
        passive = {"type": "string", "enum": list(_PASSIVE)}
        super().__init__(description, oneOf=[passive, sized], **options)

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Play:
        if isinstance(value, str) and not any(name in value.lower() for name in _SIZED):
            return read_name(value, _PASSIVE)
        if not isinstance(value, dict) or len(value) != 1:
            raise InputError('Must be "check", "call", "fold", {"bet": 66} or {"raise": 200}.')
        [(name, total)] = value.items()
        is_all_in = isinstance(total, str) and total.strip()[:1].isalpha()
        amount = read_name(total, {ALL_IN: inf}) if is_all_in else float(_TOTAL.read(total, {}))
        return Play(read_name(name, _SIZED), amount)


def _sizes(description: str) -> Items:
    return Items(PotShare(), description, 0, _MOST_SIZES, required=False)


def _line(description: str) -> Items:
    step = Step('`check`, `call`, `fold`, `{"bet": 66}`, or `{"raise": 200}`, which is the total.')
    return Items(step, description, 0, _LONGEST_LINE, required=False)


class LockRequest(Request):
    line = _line("The actions that lead to the decision. By default none.")
    action = Step("The action that is locked, written as in `line`.", required=True)
    range = HoldemRange(
        "These hands take it exactly as often as their weights say. The rest of their play, and "
        "all of the other hands', is solved.",
        required=True,
    )


class SolveRequest(Request):
    board = Cards("Four or five cards.", 3, 4, 5, required=True)
    ranges = Items(
        HoldemRange("A range, as poker tools export it."),
        "The first to act, and then the player in position.",
        2,
        2,
    )
    pot = Amount("At the start of this street.", zero=False, required=True)
    stack = Amount("The smaller of the two, at the start of this street.", required=True)
    game = HoldemGame()
    ranking = ranking_field()
    rake = rake_field()
    bets = _sizes("By default 0.66 on the turn, and 0.33, 0.75 and 1.5 on the river.")
    river_bets = _sizes("The river's, when starting on the turn. By default the same as `bets`.")
    raises = _sizes("What a raise adds after calling, by the pot after that call. By default 0.6.")
    most_raises = Whole("The raises that a street allows.", 0, _MOST_RAISES, default=MOST_RAISES)
    line = _line("The actions so far on this street. A size that the tree lacks is added there.")
    locks = Items(ListedObject(LockRequest), "Play that is fixed.", 0, _MOST_LOCKS, required=False)
    exploitability = Number(
        "The target, as a share of the pot.",
        "1",
        smallest="0.0005",
        zero=False,
        default=USUAL_TARGET,
    )

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from ranking_faults(read, given)
        cards = len(read.get("board", ()))
        if cards == Street.FLOP.board_cards:
            detail = "Must hold 4 or 5 cards. For a call on the flop, use /v1/delta-odds."
            yield InputError(detail, "board", cause=Cause.WRONG_COUNT)
        if cards == Street.RIVER.board_cards and "river_bets" in given:
            yield InputError("Is for a solve that starts on the turn. Use `bets`.", "river_bets")
        named = [
            (("ranges", seat), each.named_hand) for seat, each in enumerate(read.get("ranges", ()))
        ]
        yield from cards_used_twice([(("board",), cards_of(read, "board")), *named])


def question_of(request: Fields) -> SolveQuestion:
    locks = request.get("locks", ())
    return SolveQuestion(
        board=request["board"],
        ranges=request["ranges"],
        pot=request["pot"],
        stack=request["stack"],
        rules=rules_of(request),
        rake=rake_of(request),
        bets=request.get("bets"),
        river_bets=request.get("river_bets"),
        raises=request.get("raises", RAISES),
        most_raises=request["most_raises"],
        line=request.get("line", ()),
        locks=[LockedPlay(each.get("line", ()), each["action"], each["range"]) for each in locks],
        target=float(request["exploitability"]),
    )
