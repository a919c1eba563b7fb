"""What a review is asked for."""

from collections import Counter
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from service.poker.core.errors import quote

if TYPE_CHECKING:  # the command reads its options before it loads the rooms
    from service.histories.settlement import Played

_NAMES_OFFERED = 10


class Extra(StrEnum):
    ACTIONS = "actions"
    DECISIONS = "decisions"
    RANGES = "ranges"
    COSTLY_RANGES = "costly_ranges"  # as `ranges`, but only for decisions that have a cost
    LEAKS = "leaks"  # of the whole reply, and not of each hand


class Solving(StrEnum):
    NONE = "none"
    PREFLOP = "preflop"
    ALL = "all"


class Whose(NamedTuple):
    player: str | None = None  # whom to review. None: each hand's hero
    owner: str | None = None  # whose log it is, where the room does not say

    def seat_in(self, played: "Played") -> int | None:
        hand = played.hand
        name = hand.hero if self.player is None else hand.aliases.get(self.player, self.player)
        return played.players.index(name) if name in played.players else None


class ReviewOptions(NamedTuple):
    whose: Whose = Whose()
    count_pair_outs: bool = False
    include: frozenset[Extra] = frozenset()
    everyone: bool = False
    solve: Solving = Solving.NONE
    with_results: bool = True
    with_leaks: bool = False
    with_winnings: bool = False
    worst_kept: int = 0

    @property
    def has_plays(self) -> bool:
        return self.solve is not Solving.NONE

    @property
    def judges(self) -> bool:
        return self.has_decisions or self.has_plays or self.with_leaks

    @property
    def has_decisions(self) -> bool:
        return self.everyone or bool(self.include - {Extra.ACTIONS, Extra.LEAKS})


def most_first(hands_by_name: Counter[str]) -> list[str]:
    return sorted(hands_by_name, key=lambda name: (-hands_by_name[name], name))


def offer_names(hands_by_name: Counter[str]) -> str:
    names = most_first(hands_by_name)
    return ", ".join(map(quote, names[:_NAMES_OFFERED])) + ", ..." * (len(names) > _NAMES_OFFERED)
