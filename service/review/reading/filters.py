"""Which hands are reported."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from datetime import date, datetime, time
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from service.histories.clock import started_at
from service.histories.hand import CENTS, Kind, Limit
from service.poker.betting.positions import POSITIONS
from service.poker.core.errors import Cause, InputError, quote
from service.poker.core.variants import Game

if TYPE_CHECKING:  # the command reads its options before it loads the rooms
    from service.histories.settlement import Played

Failed = tuple[str, ...]  # the names of the filters that a hand fails

_DAY = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ]+(\d\d?)(:\d\d.*))?", re.ASCII)
_LOST_PLUS = re.compile(r" (?=\d\d:?\d\d$)")  # a query string turns + into a space


class Filters(NamedTuple):
    """What is None or empty lets every hand through."""

    since: datetime | None = None
    until: datetime | None = None
    kind: Collection[Kind] = ()
    game: Collection[Game] = ()
    limit: Collection[Limit] = ()
    big_blind: Collection[Fraction] = ()
    position: Collection[str] = ()
    seats: Collection[int] = ()

    def faults(self) -> Iterator[InputError]:
        if self.since and self.until and _is_before(self.until, self.since):
            yield InputError("Is after `until`, so no hand could pass.", "since")

    def failed_by(self, played: "Played", seats: Iterable[int]) -> Failed:
        """`seats` are those of the players who are reported."""
        return tuple(self._failures(played, seats))

    def _failures(self, played: "Played", seats: Iterable[int]) -> Iterator[str]:
        hand = played.hand
        started = started_at(hand) if self.since or self.until else None
        for name, moment in (("since", self.since), ("until", self.until)):
            if moment and moment.tzinfo and started and not started.tzinfo:
                raise InputError(
                    f"Hand {quote(hand.id or '')} does not say its time zone. Leave the offset "
                    "out, and give the time as the hand's own text would.",
                    name,
                )
        if self.since and (not started or _is_before(started, self.since)):
            yield "since"
        if self.until and (not started or _is_before(self.until, started)):
            yield "until"
        values: dict[str, object] = {
            "kind": hand.kind,
            "game": hand.rules.game,
            "limit": hand.limit,
            "big_blind": self.big_blind and Fraction(played.big_blind, CENTS),
            "seats": len(played.players),
        }
        for name, value in values.items():
            if (wanted := getattr(self, name)) and value not in wanted:
                yield name
        positions = played.seating.positions
        if self.position and not any(positions[seat] in self.position for seat in seats):
            yield "position"


def read_moment(text: str, *, ends_day: bool) -> datetime:
    """A date alone is its first moment, or with `ends_day` its last."""
    try:
        if match := _DAY.fullmatch(text.strip()):
            day = date(*map(int, match.group(1, 2, 3)))
            if not match[4]:
                return datetime.combine(day, time.max if ends_day else time.min)
            clock = match[4].zfill(2) + _LOST_PLUS.sub("+", match[5])
            return datetime.combine(day, time.fromisoformat(clock))
    except ValueError:
        pass
    detail = f"{quote(text)} is not a date. Write 2026-03-14, or 2026-03-14T21:00 for a time."
    raise InputError(detail, cause=Cause.WRONG_TYPE)


def read_position(text: str) -> str:
    name = "+".join(text.upper().replace("+", " ").split())
    if name not in POSITIONS:
        detail = f"{quote(text)} is not a position. Use one of: {', '.join(POSITIONS)}."
        raise InputError(detail, cause=Cause.UNKNOWN_VALUE)
    return name


def blame(failures: Counter[Failed]) -> tuple[str, str]:
    """For filters that left no hand, return the one most at fault, and what to tell the user."""
    by_name = Counter[str]()
    for failed, hands in failures.items():
        by_name.update(dict.fromkeys(failed, hands))
    names = sorted(by_name, key=lambda name: (-by_name[name], name))
    if by_name[names[0]] == (total := failures.total()):
        alone = " and ".join(f"`{name}`" for name in names if by_name[name] == total)
        return names[0], f"No hand is left: all {total:,} are ruled out by {alone}."
    counts = ", ".join(f"`{name}` {by_name[name]:,}" for name in names)
    return names[0], f"No hand is left. Of {total:,}, the filters rule out: {counts}."


def _is_before(first: datetime, second: datetime) -> bool:
    """Unless both have a zone, they are compared as the clock on the wall showed them."""
    if first.tzinfo and second.tzinfo:
        return first < second
    return first.replace(tzinfo=None) < second.replace(tzinfo=None)
