"""A short-stacked table, and optionally one decision at it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from service.api.fields.base import Fields, Items, Request
from service.api.fields.cards import CardText
from service.api.fields.numbers import Amount, Whole
from service.api.fields.payouts import LARGEST_FIELD, payout_faults, payouts_field
from service.poker.core.errors import Cause, InputError
from service.poker.core.variants import Game
from service.poker.holdem.holes import CLASS_OF_HOLE
from service.poker.holdem.ranges.reader import read_player
from service.queries.push_fold import PushFoldSpot

_MOST_SEATS = 9
_DEEPEST = 200  # big blinds


class HandOrClass(CardText):
    """It is read as a place among the 169 classes."""

    example = '"AsKd" or "AKo"'

    def read(self, value: Any, siblings: Mapping[str, Any]) -> int:
        classes = set(CLASS_OF_HOLE[read_player(self.text_of(value), Game.HOLDEM).holes].tolist())
        if len(classes) != 1:
            raise InputError("Must be one hand or one class, such as AsKd, AKo, AKs or 22.")
        return int(classes.pop())


class PushFoldRequest(Request):
    stacks = Items(
        Amount("Chips.", zero=False),
        "Before posting, in the order of acting: the blinds come last. One that cannot cover its "
        "posts is all-in for what it has.",
        2,
        _MOST_SEATS,
    )
    big_blind = Amount("In the same chips as the stacks.", zero=False, default=1)
    small_blind = Amount("By default, half of the big blind.")
    ante = Amount("From each player.", default=0)
    big_blind_ante = Amount("From the big blind, for the table.", default=0)
    payouts = payouts_field(required=False)
    other_stacks = Items(
        Amount("Chips.", zero=False),
        "Those at other tables. Needs `payouts`.",
        0,
        LARGEST_FIELD - _MOST_SEATS,
        required=False,
    )
    hand = HandOrClass("A hand to advise on, in `decision`.")
    seat = Whole("Who holds `hand`: a place in `stacks`. By default 0.", 0, _MOST_SEATS - 1)
    pusher = Whole("An earlier seat that has gone all-in, if one has.", 0, _MOST_SEATS - 2)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from payout_faults(read)
        if "payouts" in read and not any(read["payouts"]):
            yield InputError("Pays nothing. Leave it out to play for chips.", "payouts")
        if read.get("other_stacks") and "payouts" not in given:
            yield InputError(
                "Needs `payouts`: in chips, other tables do not matter.", "other_stacks"
            )
        if read.keys() >= {"stacks", "big_blind", "ante", "big_blind_ante"}:
            yield from _faults_in_blinds(spot_of(read))
            yield from _faults_in_decision(read, given)


def spot_of(read: Fields) -> PushFoldSpot:
    big_blind = Fraction(read["big_blind"])
    return PushFoldSpot(
        stacks=read["stacks"],
        big_blind=big_blind,
        small_blind=read.get("small_blind", big_blind / 2),
        ante=read["ante"],
        big_blind_ante=read["big_blind_ante"],
        payouts=read.get("payouts", ()),
        other_stacks=read.get("other_stacks", ()),
    )


def _faults_in_blinds(spot: PushFoldSpot) -> Iterator[InputError]:
    if spot.small_blind > spot.big_blind:
        yield InputError("Must be at most the big blind.", "small_blind", cause=Cause.OUT_OF_RANGE)
    elif spot.depth > _DEEPEST:
        yield InputError(
            f"The effective stack is {float(spot.depth):,.0f} big blinds, and push or fold takes "
            f"{_DEEPEST} at most. Give `big_blind` in the same chips as the stacks.",
            "big_blind",
            cause=Cause.OUT_OF_RANGE,
        )


def _faults_in_decision(read: Fields, given: Fields) -> Iterator[InputError]:
    if "hand" not in given:
        yield from (
            InputError("Needs `hand`.", name) for name in ("seat", "pusher") if name in read
        )
        return
    seat, last = read.get("seat", 0), len(read["stacks"]) - 1
    if seat > last:
        detail = f"Must be a place in `stacks`: 0 to {last}."
        yield InputError(detail, "seat", cause=Cause.OUT_OF_RANGE)
    elif read.get("pusher", -1) >= seat:
        yield InputError("Must act before `seat`.", "pusher", cause=Cause.OUT_OF_RANGE)
    elif seat == last and "pusher" not in given:
        yield InputError("The big blind decides only after a push.", "pusher", cause=Cause.MISSING)
