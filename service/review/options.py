"""What a review is asked for."""

from enum import StrEnum
from typing import NamedTuple


class Extra(StrEnum):
    ACTIONS = "actions"
    DECISIONS = "decisions"
    RANGES = "ranges"
    COSTLY_RANGES = "costly_ranges"  # as `ranges`, but only for decisions that have a cost


class ReviewOptions(NamedTuple):
    player: str | None = None  # None: each hand's hero
    count_pair_outs: bool = False
    include: frozenset[Extra] = frozenset()
    everyone: bool = False

    @property
    def has_decisions(self) -> bool:
        return self.everyone or bool(self.include - {Extra.ACTIONS})
