"""Number fields, stricter than marshmallow's own, which would read 1.9 as the integer 1."""

import re
import secrets
from collections.abc import Mapping
from fractions import Fraction
from math import isfinite
from typing import Any

from service.api.fields.base import Choice, Input
from service.poker.core.errors import Cause, InputError, quote
from service.poker.core.tally import Method

MOST_TRIALS = 50_000_000
_DECIMAL = re.compile(r"[+-]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})", re.ASCII)
_SIMPLE_DENOMINATOR = 10**7


def read_number(value: Any) -> Fraction:
    """The decimal that was written: 0.1 is one tenth, not the nearest double."""
    if isinstance(value, str):
        if not _DECIMAL.fullmatch(value.strip()):
            raise InputError(
                f"{quote(value)} is not a plain number. Write digits with a decimal point, as in "
                "5.50, and no comma, currency sign or unit.",
                cause=Cause.BAD_NUMBER,
            )
        return Fraction(value.strip())
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError("Must be a number.", cause=Cause.WRONG_TYPE)
    if isinstance(value, int):
        return Fraction(value)
    if not isfinite(value):
        raise InputError("The number is too large.", cause=Cause.OUT_OF_RANGE)
    return Fraction(repr(value))


class Number(Input):
    """From 0 to `most`. Anything above 0 is at least `smallest`, which keeps ratios finite."""

    def __init__(
        self,
        description: str,
        most: str,
        *,
        smallest: str = "1e-9",
        zero: bool = True,
        **options: Any,
    ) -> None:
        self._most, self._smallest, self._zero = Fraction(most), Fraction(smallest), zero
        self._rule = f"Must be {'0, or ' if zero else ''}from {smallest} to {most}."
        bounds = {"minimum": 0 if zero else float(smallest), "maximum": float(most)}
        json_schema = self._json_schema({"type": "number", "format": "double", **bounds})
        super().__init__(description, **json_schema, **options)

    def _json_schema(self, as_number: dict[str, Any]) -> dict[str, Any]:
        return as_number

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Fraction:
        number = read_number(value)
        if not (self._smallest <= number <= self._most or (self._zero and not number)):
            detail = f"Must not be negative. {self._rule}" if number < 0 else self._rule
            raise InputError(detail, cause=Cause.OUT_OF_RANGE)
        return number


class Amount(Number):
    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(description, "1e15", **options)

    def _json_schema(self, as_number: dict[str, Any]) -> dict[str, Any]:
        return {"oneOf": [as_number, {"type": "string", "pattern": r"^[0-9]+(\.[0-9]+)?$"}]}


class Probability(Number):
    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(description, "1", smallest="1e-15", **options)
        self._rule = "Must be from 0 to 1, as in 0.35 for 35%; if above 0, at least 1e-15."

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Fraction:
        """A client's 1/3 arrives as a double. It is read as 1/3, so a fair price stays fair."""
        number = super().read(value, siblings)
        simple = number.limit_denominator(_SIMPLE_DENOMINATOR)
        return simple if float(simple) == float(number) else number


class Whole(Input):
    def __init__(self, description: str, least: int, most: int, **options: Any) -> None:
        self._least, self._most = least, most
        super().__init__(
            description, type="integer", format="int64", minimum=least, maximum=most, **options
        )

    def read(self, value: Any, siblings: Mapping[str, Any]) -> int:
        number = read_number(value)
        if number.denominator != 1 or not self._least <= number <= self._most:
            raise InputError(
                f"Must be a whole number from {self._least} to {self._most:,}.",
                cause=Cause.OUT_OF_RANGE,
            )
        return int(number)


def trials_field(description: str, **options: Any) -> Whole:
    return Whole(description, 1, MOST_TRIALS, **options)


def seed_field() -> Whole:
    return Whole("The same seed gives the same sample.", 0, 2**63 - 1, default=0)


def new_seed() -> int:
    return secrets.randbelow(2**31)  # small enough for any client to send back


def method_field() -> Choice:
    description = "`auto` is exact within about a second of work, and otherwise a seeded sample."
    return Choice(Method, description, default=Method.AUTO.value)
