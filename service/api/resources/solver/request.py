"""Two ranges on a board, the sizes that they may use, and a point in the betting."""

from collections.abc import Iterator
from typing import Any

from marshmallow import post_load

from service.api.fields.base import Choice, Fields, Items, ListedObject, Request
from service.api.fields.betting import SizesField, Step, bare_numbers, line_field
from service.api.fields.cards import Cards, HoldemRange, cards_of, cards_used_twice
from service.api.fields.games import HoldemGame, ranking_faults, ranking_field, rules_of
from service.api.fields.money import rake_field, rake_of
from service.api.fields.numbers import Amount, Number, Whole
from service.api.questions import LARGE_SIZE
from service.poker.core.errors import InputError
from service.poker.core.variants import Street
from service.poker.solvers.postflop.iteration import USUAL_TARGET
from service.queries.solve.question import (
    MOST_RAISES,
    NOT_GIVEN,
    LockedPlay,
    SolveMethod,
    SolveQuestion,
)

_MOST_RAISES, _MOST_LOCKS, _LONGEST_LINE = 10, 50, 20
_SIZE_FIELDS = "bets", "turn_bets", "river_bets", "raises"


class LockRequest(Request):
    line = line_field("The actions that lead to the decision. By default none.", _LONGEST_LINE)
    action = Step("The action that is locked, written as in `line`.", required=True)
    range = HoldemRange(
        "These hands take it exactly as often as their weights say, a weight of 0 too. The rest "
        "of their play, and all of the other hands', is solved.",
        required=True,
    )


class SolveRequest(Request):
    board = Cards("Three to five cards.", 3, 4, 5, required=True)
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
    method = Choice(
        SolveMethod,
        "`exact` plays every hand on every run-out. `fast`, for a flop or a turn, is an estimate "
        "that plays the river by groups of hands. `auto` is exact where that fits the work budget.",
        default=SolveMethod.AUTO.value,
    )
    bets = SizesField(
        "This street's: a list, or one each for the `first` and the `second` player. By default "
        "0.33 and 0.75 on the flop, 0.66 on the turn, and 0.33, 0.75 and 1.5 on the river."
    )
    turn_bets = SizesField("The turn's, when starting on the flop. By default `bets`, or 0.66.")
    river_bets = SizesField(
        "The river's, when starting before it. By default `bets`, or else 0.75 from a flop and "
        "0.66 from a turn."
    )
    raises = SizesField(
        "What a raise adds after calling, by the pot after that call. By default 0.6.",
        are_raises=True,
    )
    most_raises = Whole("The raises that a street allows.", 0, _MOST_RAISES, default=MOST_RAISES)
    line = line_field(
        "The actions so far on this street. A size that the tree lacks is added there.",
        _LONGEST_LINE,
    )
    add = Step("One more action for the player to act, to see its value. The tree gains it.")
    locks = Items(ListedObject(LockRequest), "Play that is fixed.", 0, _MOST_LOCKS, required=False)
    hand = Cards("The only hand to list in `hands`. It need not be in its range.", 2)
    seat = Whole("Whose `hand` it is. By default, the player's who is to act.", 0, 1)
    exploitability = Number(
        "The target, as a share of the pot. For `fast` it sets the number of iterations.",
        "1",
        smallest="0.0005",
        zero=False,
        default=USUAL_TARGET,
    )

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from ranking_faults(read, given)
        cards = len(read.get("board", ()))
        if cards > Street.FLOP.board_cards and "turn_bets" in given:
            yield InputError("Is for a solve that starts on the flop. Use `bets`.", "turn_bets")
        if cards == Street.RIVER.board_cards and "river_bets" in given:
            detail = "Is for a solve that starts on the turn or the flop. Use `bets`."
            yield InputError(detail, "river_bets")
        if cards == Street.RIVER.board_cards and read.get("method") is SolveMethod.FAST:
            yield InputError("`fast` is for a flop or a turn. A river is always exact.", "method")
        if "seat" in given and "hand" not in given:
            yield InputError("Needs `hand`.", "seat")
        board = ("board",), cards_of(read, "board")
        named = [
            (("ranges", seat), each.named_hand) for seat, each in enumerate(read.get("ranges", ()))
        ]
        yield from cards_used_twice([board, *named])
        yield from cards_used_twice([board, (("hand",), cards_of(read, "hand"))])

    @post_load(pass_original=True)
    def _warn_of_large_sizes(self, read: Fields, given: Fields, **_: Any) -> Fields:
        sizes = [(size, name) for name in _SIZE_FIELDS for size in bare_numbers(given.get(name))]
        read["warnings"] = [
            (
                "large_size",
                f'{size:g} in `{name}` is {size:g} times the pot. For a share, write "{size:g}%".',
            )
            for size, name in sizes
            if size > LARGE_SIZE
        ]
        return read


def question_of(request: Fields) -> SolveQuestion:
    locks = request.get("locks", ())
    return SolveQuestion(
        board=request["board"],
        ranges=request["ranges"],
        pot=request["pot"],
        stack=request["stack"],
        rules=rules_of(request),
        rake=rake_of(request),
        bets=request.get("bets", NOT_GIVEN),
        turn_bets=request.get("turn_bets", NOT_GIVEN),
        river_bets=request.get("river_bets", NOT_GIVEN),
        raises=request.get("raises", NOT_GIVEN),
        most_raises=request["most_raises"],
        line=request.get("line", ()),
        locks=[LockedPlay(each.get("line", ()), each["action"], each["range"]) for each in locks],
        target=float(request["exploitability"]),
        method=request["method"],
        hand=request.get("hand", ()),
        seat=request.get("seat"),
        add=request.get("add"),
    )
