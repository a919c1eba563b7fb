"""A short-stacked table, and optionally one decision at it."""

from collections.abc import Iterator

from service.api.fields.base import Fields, Items
from service.api.fields.numbers import Amount, Whole
from service.api.fields.payouts import LARGEST_FIELD, payout_faults, payouts_field
from service.api.fields.table import MOST_SEATS, HandOrClass, PostsBlinds, posts_of, stacks_field
from service.poker.core.errors import Cause, InputError
from service.queries.push_fold import PushFoldSpot

_DEEPEST = 200  # big blinds


class PushFoldRequest(PostsBlinds):
    stacks = stacks_field()
    payouts = payouts_field(required=False)
    other_stacks = Items(
        Amount("Chips.", zero=False),
        "Those at other tables. Needs `payouts`.",
        0,
        LARGEST_FIELD - MOST_SEATS,
        required=False,
    )
    hand = HandOrClass("A hand to advise on, in `decision`.")
    seat = Whole("Who holds `hand`: a place in `stacks`. By default 0.", 0, MOST_SEATS - 1)
    pusher = Whole("An earlier seat that has gone all-in, if one has.", 0, MOST_SEATS - 2)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        yield from payout_faults(read)
        if "payouts" in read and not any(read["payouts"]):
            yield InputError("Pays nothing. Leave it out to play for chips.", "payouts")
        if read.get("other_stacks") and "payouts" not in given:
            yield InputError(
                "Needs `payouts`: in chips, other tables do not matter.", "other_stacks"
            )
        if read.keys() >= {"stacks", "big_blind", "ante", "big_blind_ante"}:
            yield from _faults_in_depth(spot_of(read))
            yield from _faults_in_decision(read, given)


def spot_of(read: Fields) -> PushFoldSpot:
    payouts, others = read.get("payouts", ()), read.get("other_stacks", ())
    return PushFoldSpot(read["stacks"], *posts_of(read), payouts, others)


def _faults_in_depth(spot: PushFoldSpot) -> Iterator[InputError]:
    if spot.depth > _DEEPEST:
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
