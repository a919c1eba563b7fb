"""A table before the flop: its stacks, what they post, and a class of hands."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from service.api.fields.base import Fields, Items, Request
from service.api.fields.cards import CardText
from service.api.fields.numbers import Amount
from service.poker.core.errors import Cause, InputError
from service.poker.core.variants import Game
from service.poker.holdem.holes import CLASS_OF_HOLE
from service.poker.holdem.ranges.reader import read_player

MOST_SEATS = 9


class HandOrClass(CardText):
    """It is read as a place among the 169 classes."""

    example = '"AsKd" or "AKo"'

    def read(self, value: Any, siblings: Mapping[str, Any]) -> int:
        classes = set(CLASS_OF_HOLE[read_player(self.text_of(value), Game.HOLDEM).holes].tolist())
        if len(classes) != 1:
            raise InputError("Must be one hand or one class, such as AsKd, AKo, AKs or 22.")
        return int(classes.pop())


def stacks_field(by_default: str = "") -> Items:
    return Items(
        Amount("Chips.", zero=False),
        "Before posting, in the order of acting: the blinds come last. One that cannot cover its "
        f"posts is all-in for what it has.{by_default}",
        2,
        MOST_SEATS,
        required=not by_default,
    )


class PostsBlinds(Request):
    big_blind = Amount("In the same chips as the stacks.", zero=False, default=1)
    small_blind = Amount("By default, half of the big blind.")
    ante = Amount("From each player.", default=0)
    big_blind_ante = Amount("From the big blind, for the table.", default=0)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if "big_blind" in read and read.get("small_blind", 0) > read["big_blind"]:
            detail = "Must be at most the big blind."
            yield InputError(detail, "small_blind", cause=Cause.OUT_OF_RANGE)


def posts_of(read: Fields) -> tuple[Fraction, Fraction, Fraction, Fraction]:
    """Return the big blind, the small blind, the ante and the big blind's ante."""
    big_blind = Fraction(read["big_blind"])
    return big_blind, read.get("small_blind", big_blind / 2), read["ante"], read["big_blind_ante"]
