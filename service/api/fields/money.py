"""The rake, wherever it is taken."""

from collections.abc import Iterator

from marshmallow import fields

from service.api.fields.base import Fields, Request
from service.api.fields.numbers import Amount, Probability
from service.poker.core.errors import Cause, InputError
from service.poker.money.rake import NO_RAKE, Rake

_RATE = "The share of the pot, below 1: 0.05 for 5%."


class RakeRequest(Request):
    rate = Probability(_RATE, required=True)
    cap = Amount("The most that is taken from one hand.")

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if read.get("rate") == 1:
            yield InputError(
                "Must be below 1. For a rake of 1%, write 0.01.", "rate", cause=Cause.OUT_OF_RANGE
            )


class AllInRakeRequest(RakeRequest):
    rate = Probability(_RATE)
    amount = Amount("The rake that was taken, in place of `rate` and `cap`.")

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        if "amount" in given and given.keys() & {"rate", "cap"}:
            yield InputError("Give `amount`, or `rate` and `cap`, but not both.", "amount")
        elif not given.keys() & {"rate", "amount"}:
            yield InputError("Give `rate` or `amount`.", "rate", cause=Cause.MISSING)


def rake_field(schema: type[RakeRequest] = RakeRequest) -> fields.Nested:
    description = "min(rate * pot, cap) comes off the pot that is won."
    return fields.Nested(schema, metadata={"description": description})


def rake_of(read: Fields) -> Rake:
    return Rake(**read["rake"]) if "rake" in read else NO_RAKE
