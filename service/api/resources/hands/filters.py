"""The filters that every route for hands takes."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from marshmallow import fields

from service.api.fields.base import Choice, Fields, Input, Items, Request
from service.api.fields.numbers import Amount, Whole
from service.histories.hand import Kind, Limit
from service.poker.betting.positions import POSITIONS
from service.poker.core.errors import InputError
from service.poker.core.variants import MOST_PLAYERS, Game
from service.review.reading.filters import Filters, read_moment, read_position

FILTER_OPTIONS = dict.fromkeys(Filters._fields, "array") | {"since": "string", "until": "string"}
_MOST_VALUES = 50


class Moment(Input):
    def __init__(self, description: str, *, ends_day: bool) -> None:
        self._ends_day = ends_day
        super().__init__(description, type="string")

    def read(self, value: Any, siblings: Mapping[str, Any]) -> datetime:
        return read_moment(str(value), ends_day=self._ends_day)


class Position(Input):
    def read(self, value: Any, siblings: Mapping[str, Any]) -> str:
        return read_position(str(value))


def _any_of(item: fields.Field[Any], what: str) -> Items:
    return Items(item, f"Report only hands {what}.", 0, _MOST_VALUES, required=False)


class FiltersHands(Request):
    since = Moment(
        "Report only hands from this date or time on, as in `2026-03-14T21:00`. With no offset, it "
        "is the clock in the hand's own text. An offset is refused if a hand has no zone.",
        ends_day=False,
    )
    until = Moment("The same, up to this time, or to the end of this day.", ends_day=True)
    kind = _any_of(Choice(Kind, "What the chips are worth."), "of these kinds")
    game = _any_of(Choice(Game, "A game."), "of these games")
    limit = _any_of(Choice(Limit, "A betting structure."), "with these limits")
    big_blind = _any_of(Amount("In the hand's own money."), "with these big blinds")
    position = _any_of(
        Position("A position.", type="string", enum=list(POSITIONS)),
        "with the player in these positions. Statistics count only those seats",
    )
    seats = _any_of(Whole("Players dealt in.", 2, MOST_PLAYERS), "with so many players")

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from Filters(read.get("since"), read.get("until")).faults()


def filters_of(request: Fields) -> Filters:
    return Filters(**{name: request[name] for name in Filters._fields if name in request})
