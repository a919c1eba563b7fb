"""A call curve: points in money or in shares of the pot, or the word `typical`."""

from collections.abc import Iterator, Mapping
from typing import Any

from marshmallow import ValidationError, fields

from service.api.fields.base import Fields, Items, Request, read_name
from service.api.fields.numbers import Amount, Number, Probability, Whole
from service.poker.core.errors import Cause, InputError
from service.poker.money.payoff import CallCurve, CallRate
from service.poker.opponent.typical import TYPICAL, typical_call_curve


class CallCurvePoint(Request):
    bet = Amount("A bet made after the draw hits.")
    pot_share = Number("That bet as a share of the pot after the last street.", "1000")
    probability = Probability("The chance that it is called.", required=True)
    chances = Whole("Not used. It lets a curve from `/v1/hands/stats` be sent as it is.", 0, 10**12)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if "bet" in given and "pot_share" in given:
            yield InputError("Give `bet` or `pot_share`, not both.", "pot_share")
        elif "bet" not in given and "pot_share" not in given:
            yield InputError("Give `bet` or `pot_share`.", "bet", cause=Cause.MISSING)


class CallCurveField(Items):
    def __init__(self) -> None:
        description = (
            "Rising bets: straight between points, level beyond them. `typical` is a curve "
            "measured from real hands, and offers no bet past its last point."
        )
        super().__init__(fields.Nested(CallCurvePoint), description, 2, 100, required=False)

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any
    ) -> Any:
        if isinstance(value, str):
            try:
                return read_name(value, {TYPICAL: typical_call_curve()})
            except InputError as fault:
                raise ValidationError([fault]) from None
        points = super()._deserialize(value, attr, data, **options)
        return CallCurve(
            [
                CallRate(
                    each.get("bet", each.get("pot_share")), each["probability"], "bet" not in each
                )
                for each in points
            ]
        )
