"""What a review is asked for."""

from enum import StrEnum
from typing import NamedTuple


class Extra(StrEnum):
    ACTIONS = "actions"


class ReviewOptions(NamedTuple):
    player: str | None = None  # None: each hand's hero
    count_pair_outs: bool = False
    include: frozenset[Extra] = frozenset()
