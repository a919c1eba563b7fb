"""A table before the flop, and a point in its betting."""

from collections.abc import Iterator, Mapping
from math import inf
from typing import Any

from service.api.fields.base import Choice, Fields, Input, Items, read_name
from service.api.fields.betting import ALL_IN_NAMES, ALL_IN_SCHEMA, MOST_SIZES, Step, line_field
from service.api.fields.cards import GAMES
from service.api.fields.money import rake_field, rake_of
from service.api.fields.numbers import read_number
from service.api.fields.table import HandOrClass, PostsBlinds, posts_of, stacks_field
from service.poker.core.errors import Cause, InputError
from service.poker.core.variants import Game
from service.queries.solve.preflop import PreflopQuestion

DEEPEST, _USUAL_STACK, _USUAL_SEATS = 300, 100, 6  # stacks in big blinds
_LEAST_OPEN, _LONGEST_LINE = 2, 40


class OnlyHoldem(Choice):
    def __init__(self) -> None:
        super().__init__([Game.HOLDEM], "No other game is solved.", default=Game.HOLDEM.value)

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        if (game := read_name(value, GAMES)) is not Game.HOLDEM:
            raise InputError(f"Before the flop only holdem is solved, and not {game}.")
        return game


class OpenSize(Input):
    def __init__(self) -> None:
        number = {"type": "number", "format": "double", "minimum": 2.0, "maximum": float(DEEPEST)}
        super().__init__("In big blinds, or `all_in`.", oneOf=[number, ALL_IN_SCHEMA])

    def read(self, value: Any, siblings: Mapping[str, Any]) -> float:
        if isinstance(value, str):
            if value.strip()[:1].isalpha():
                return read_name(value, dict.fromkeys(ALL_IN_NAMES, inf))
            value = value.strip().lower().removesuffix("bb").removesuffix("x")
        if not _LEAST_OPEN <= (size := read_number(value)) <= DEEPEST:
            detail = (
                f"Must be from {_LEAST_OPEN} to {DEEPEST}: the total, in big blinds, not chips."
            )
            raise InputError(detail, cause=Cause.OUT_OF_RANGE)
        return float(size)


class PreflopRequest(PostsBlinds):
    stacks = stacks_field(f" At most {DEEPEST} big blinds. By default, six of {_USUAL_STACK}.")
    game = OnlyHoldem()
    rake = rake_field()
    opens = Items(
        OpenSize(),
        "The sizes of the first raise. By default 2 to 3, by depth and position, and all-in for a "
        "short stack. With only `all_in`, nobody limps.",
        1,
        MOST_SIZES,
        required=False,
    )
    line = line_field(
        "The actions so far, folds included. One that the tree lacks is added there.", _LONGEST_LINE
    )
    add = Step("One more action to value for the player to act. It is listed at a frequency of 0.")
    hand = HandOrClass("The only class to list in `hands`.")

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        for seat, stack in enumerate(read.get("stacks", ()) if "big_blind" in read else ()):
            if (depth := stack / read["big_blind"]) > DEEPEST:
                advice = "Cut it to that, which changes little."
                if "big_blind" not in given:
                    advice = "Was `big_blind` forgotten? It is 1 by default."
                detail = f"Is {float(depth):,.4g} big blinds, and {DEEPEST} is the most. {advice}"
                yield InputError(detail, "stacks", seat, cause=Cause.OUT_OF_RANGE)
                return


def question_of(request: Fields) -> PreflopQuestion:
    posts = posts_of(request)
    return PreflopQuestion(
        request.get("stacks", [_USUAL_STACK * posts[0]] * _USUAL_SEATS),
        *posts,
        rake_of(request),
        request.get("opens", ()),
        request.get("line", ()),
        request.get("hand"),
        request.get("add"),
    )
