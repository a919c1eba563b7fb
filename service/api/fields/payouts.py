"""A tournament's prizes."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from service.api.fields.base import Fields, Items
from service.api.fields.numbers import Amount
from service.poker.core.errors import InputError

LARGEST_FIELD, _MOST_PAYOUTS = 1000, 10_000


def payouts_field(**options: Any) -> Items:
    description = "First place first, never rising. Those past the number of players are ignored."
    return Items(Amount("A prize."), description, 1, _MOST_PAYOUTS, **options)


def payout_faults(read: Fields) -> Iterator[InputError]:
    for place, (higher, prize) in enumerate(pairwise(read.get("payouts", ())), start=1):
        if prize > higher:
            detail = "Is above the prize before it. List first place first."
            yield InputError(detail, "payouts", place)
            return
