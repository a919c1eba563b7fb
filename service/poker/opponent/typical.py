"""The typical player: numbers fitted to real hands by `oddsmith fit`."""

import json
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

from service.poker.money.payoff import CallCurve, CallRate
from service.poker.opponent.policy import Policy

TYPICAL = "typical"


@cache
def fitted_numbers() -> dict[str, Any]:
    numbers: dict[str, Any] = json.loads((files(__package__) / "typical.json").read_bytes())
    return numbers


@cache
def typical_call_curve() -> CallCurve:
    rates = [
        CallRate(Fraction(str(each["pot_share"])), Fraction(str(each["probability"])), True)
        for each in fitted_numbers()["call_curve"]
    ]
    return CallCurve(rates, is_measured=True)


@cache
def typical_policy() -> Policy:
    return Policy.from_plain(fitted_numbers())
