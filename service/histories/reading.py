"""Find the hands in a text, and read and replay each. One bad hand never costs the rest."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypedDict, TypeVar

from service.histories.hand import Hand, Skip, SkipError
from service.histories.lines import LONGEST_LINE
from service.histories.rooms import ggpoker, ohh, poker888, pokerstars, winamax, wpn
from service.histories.settlement import Played, play

ROOMS: list[Any] = [pokerstars, ggpoker, winamax, poker888, wpn, ohh]
ROOM_NAMES = "PokerStars, GGPoker, Winamax, 888poker, WPN and Open Hand History"

# Each start has one group: the hand's id. While all begin with a plain letter, the search can
# skip along by first letters.
_START = re.compile("|".join(start for room in ROOMS for start in room.STARTS))
_ROOM_OF_GROUP = [room for room in ROOMS for _ in room.STARTS]

_BATCH = 16

Value = TypeVar("Value")


class Skipped(TypedDict):
    id: str | None
    line: int | None
    code: Skip
    detail: str


class Found(NamedTuple):
    """A hand that is not read yet."""

    hand: Hand
    read: Callable[[Hand], None]


def hand_starts(text: str, start: int = 0) -> Iterator[re.Match[str]]:
    for match in _START.finditer(text, start):
        if text[match.start() - 1 : match.start()] == "\n" or _may_start_within_a_line(match):
            yield match


def _may_start_within_a_line(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - LONGEST_LINE) : match.start()].rpartition("\n")[2]
    # PokerStars starts a hand in the middle of a line after one that was cut short.
    may_follow_text = _room_of(match) in (pokerstars, ohh) and 'said, "' not in before
    return may_follow_text or not before.strip(" \t\ufeff")


def find_hands(text: str, first_line: int = 1) -> Iterator[Found]:
    """`text` has plain line ends."""
    starts, line, counted_to = hand_starts(text), first_line, 0
    start = next(starts, None)
    while start:
        following, room = next(starts, None), _room_of(start)
        line, counted_to = line + text.count("\n", counted_to, start.start()), start.start()
        own_text = text[start.start() : following.start() if following else None]
        hand = Hand(room.NAME, start[start.lastindex or 0] or None, line)
        yield Found(hand, partial(_read_text, room, own_text))
        start = following


def from_object(value: Any) -> Found:
    return Found(Hand(ohh.NAME, None, None), lambda hand: ohh.read_object(hand, value))


def read_hands(found: Iterable[Found]) -> Iterator[Played | Skipped]:
    """A few at a time and stage by stage, so that code and data stay in the processor's cache."""
    unread = iter(found)
    while batch := list(islice(unread, _BATCH)):
        faults = [_attempt(read, hand) for hand, read in batch]
        yield from [
            fault or _attempt(play, each.hand) for each, fault in zip(batch, faults, strict=True)
        ]


def _attempt(stage: Callable[[Hand], Value], hand: Hand) -> Value | Skipped:
    try:
        return stage(hand)
    except SkipError as skip:
        return Skipped(id=hand.id, line=hand.line, code=skip.code, detail=skip.detail)


def _room_of(start: re.Match[str]) -> Any:
    return _ROOM_OF_GROUP[(start.lastindex or 1) - 1]


def _read_text(room: Any, text: str, hand: Hand) -> None:
    if room is ohh:
        ohh.read(hand, text)
        return
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    if len(lines[0]) > LONGEST_LINE:
        raise SkipError(Skip.UNREADABLE, f"Its first line is over {LONGEST_LINE} characters long.")
    if max(map(len, lines)) > LONGEST_LINE:
        lines = [line for line in lines if len(line) <= LONGEST_LINE]
    if len(lines) == 1:
        raise SkipError(Skip.INCOMPLETE, "It stops at its first line.")
    room.read(hand, lines)
