"""Sizes and lines of betting, as players write them."""

import re
from collections.abc import Mapping
from math import inf
from typing import Any

from service.api.fields.base import Input, Items, read_each, read_name
from service.api.fields.numbers import Amount, read_number
from service.api.questions import ALL_IN, PLAYERS
from service.poker.betting import sizes
from service.poker.betting.situation import Move
from service.poker.betting.sizes import Size, Sizes, Unit
from service.poker.betting.state import CALL, CHECK, FOLD, Play
from service.poker.core.errors import Cause, InputError, quote
from service.queries.solve.question import GivenSizes

MOST_SIZES = 4
_SMALLEST_SHARE, _LARGEST_SHARE, _LARGEST_MULTIPLE = 0.01, 20, 100
ALL_IN_NAMES = ALL_IN, "allin", "a"
_NAMED_SIZES = dict.fromkeys(ALL_IN_NAMES, sizes.ALL_IN)
_NAMED_SIZES |= dict.fromkeys(("geometric", "e"), sizes.GEOMETRIC)
_WITH_UNIT = re.compile(r"(.*?) ?([%x\u00d7])(?: ?pot)?", re.IGNORECASE)
_PASSIVE = {play.move.value: play for play in (CHECK, CALL, FOLD)}
_SIZED = {move.value: move for move in (Move.BET, Move.RAISE)}
_TOTAL = Amount("The total on this street.", zero=False)
ALL_IN_SCHEMA = {"type": "string", "enum": [ALL_IN]}
_SIZE_SCHEMA = {
    "description": 'A share of the pot, such as 0.66 or `"66%"`; `all_in` or `a`; `geometric` or '
    '`e`, the one share that is all-in by the river; or for a raise, `"2.5x"` the bet.',
    "oneOf": [
        {"type": "number", "format": "double", "minimum": _SMALLEST_SHARE, "maximum": 20.0},
        ALL_IN_SCHEMA,
        {"type": "string", "pattern": r"^(a|e|geometric|[0-9]+(\.[0-9]+)?[%x])$"},
    ],
}
_LIST_SCHEMA = {"type": "array", "minItems": 0, "maxItems": MOST_SIZES, "items": _SIZE_SCHEMA}


class SizesField(Input):
    """One list for both players, or one for each."""

    def __init__(self, description: str, *, are_raises: bool = False) -> None:
        self._are_raises = are_raises
        by_player = {
            "type": "object",
            "properties": dict.fromkeys(PLAYERS, _LIST_SCHEMA),
            "additionalProperties": False,
        }
        super().__init__(description, oneOf=[_LIST_SCHEMA, by_player])

    def read(self, value: Any, siblings: Mapping[str, Any]) -> GivenSizes:
        if not isinstance(value, dict):
            return (both := self._read_list(value)), both

        def read_own(name: str, own: Any) -> tuple[int, Sizes | None]:
            seat = read_name(name, {player: seat for seat, player in enumerate(PLAYERS)})
            return seat, None if own is None else self._read_list(own)

        by_seat = dict(read_each(value.items(), read_own))
        return by_seat.get(0), by_seat.get(1)

    def _read_list(self, value: Any) -> Sizes:
        if not isinstance(value, list) or len(value) > MOST_SIZES:
            raise InputError(
                f"Must be a list of 0 to {MOST_SIZES} sizes, or one each as `first` and `second`.",
                cause=Cause.WRONG_COUNT if isinstance(value, list) else Cause.WRONG_TYPE,
            )
        return tuple(read_each(enumerate(value), lambda _, size: self._read_size(size)))

    def _read_size(self, value: Any) -> Size:
        text = value.strip() if isinstance(value, str) else ""
        if text[:1].isalpha():
            return read_name(text, _NAMED_SIZES)
        written = _WITH_UNIT.fullmatch(text)
        try:
            number = read_number(written[1] if written else value)
        except InputError as fault:
            detail = (
                f'{quote(str(value))} is not a size. Write 0.66, "66%", "all_in" or "geometric".'
            )
            raise InputError(detail, cause=fault.cause or Cause.BAD_NUMBER) from None
        if written and written[2] != "%" and not text.lower().endswith("pot"):
            if not self._are_raises:
                detail = f'{quote(text)} is a raise\'s size. For twice the pot, write 2 or "200%".'
                raise InputError(detail, cause=Cause.CONFLICT)
            if not 2 <= number <= _LARGEST_MULTIPLE:
                detail = f"A raise must be from 2 to {_LARGEST_MULTIPLE} times the bet."
                raise InputError(detail, cause=Cause.OUT_OF_RANGE)
            return Size(float(number), Unit.BET)
        share = number / 100 if written and written[2] == "%" else number
        if share > _LARGEST_SHARE or float(share) < _SMALLEST_SHARE:
            detail = f"Must be a share of the pot, 0.01 to {_LARGEST_SHARE}: write 0.66 for 66%."
            raise InputError(detail, cause=Cause.OUT_OF_RANGE)
        return Size(float(share))


def bare_numbers(value: Any) -> list[float]:
    """Return the sizes of a sound `SizesField` that were written with no unit."""
    if isinstance(value, dict):
        return [number for own in value.values() for number in bare_numbers(own)]
    written = (str(size).strip() for size in value or ())
    return [float(size) for size in written if size[-1].isdigit()]


class Step(Input):
    def __init__(self, description: str, **options: Any) -> None:
        total = {"oneOf": [{"type": "number"}, ALL_IN_SCHEMA]}
        sized = {"type": "object", "additionalProperties": total}
        passive = {"type": "string", "enum": list(_PASSIVE)}
        super().__init__(description, oneOf=[passive, sized], **options)

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Play:
        if isinstance(value, str) and not any(name in value.lower() for name in _SIZED):
            return read_name(value, _PASSIVE)
        if not isinstance(value, dict) or len(value) != 1:
            raise InputError('Must be "check", "call", "fold", {"bet": 66} or {"raise": 200}.')
        [(name, total)] = value.items()
        is_all_in = isinstance(total, str) and total.strip()[:1].isalpha()
        named = dict.fromkeys(ALL_IN_NAMES, inf)
        amount = read_name(total, named) if is_all_in else float(_TOTAL.read(total, {}))
        return Play(read_name(name, _SIZED), amount)


def line_field(description: str, longest: int) -> Items:
    step = Step(
        '`check`, `call`, `fold`, `{"bet": 66}`, or `{"raise": 200}`. The amount is the total, or '
        "`all_in`."
    )
    return Items(step, description, 0, longest, required=False)
