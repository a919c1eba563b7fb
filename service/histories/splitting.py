"""Find the hands in a stream of text, which may hold several rooms and other text between."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from service.histories.lines import LONGEST_LINE
from service.histories.room import Found, Room
from service.histories.rooms import ROOMS

_LONGEST_HAND = 1 << 17
_LONGEST_START = 1000
_LONGEST_LEAD = 80  # characters before the room's name, in a first line

# Each hand has one of these, so a second one shows a hand whose first line was not recognised.
_ONCE_A_HAND = (
    re.compile(r"\*\* (?:HOLE CARDS|PRE-FLOP|Dealing down|CARTAS D)"),
    re.compile(r'"game_number"'),
)
_SEAT = re.compile(r"[^\W\d]+ \d\d? ?: .+ \(")
_END_OF_A_HAND = re.compile(r"\s*$|Seat.\d+: |Total [Pp]ot|Board|.* (?:wins|collected) ")
_MOST_HEADER_LINES, _MOST_OPENING_LINES = 7, 60
# PokerStars in any language: its name and a long number, then a colon, a game and the stakes.
_FOREIGN_START = re.compile(r"PokerStars(?=[^\n]{0,60}:[^\n]{5,200}\d/[^\n]{0,4}\d)")
_FOREIGN_ID = re.compile(r"[^\n\d]{0,60}?(?P<id>\d{6,30})\b[^\n]{0,40}:")


class _Start(NamedTuple):
    place: int
    room: Room | None  # None for PokerStars in a language that is not read
    match: re.Match[str]


def find_hands(blocks: Iterable[str], file: str | None = None) -> Iterator[Found]:
    """`blocks` are a file's text in pieces, with plain line ends. Few are in memory at once."""
    blocks = iter(blocks)
    first = next(blocks, "")
    for room in ROOMS.values():
        if room.owns and room.split and room.mark in first and room.owns(first):
            yield from room.split("".join(chain([first], blocks)), file)
            return
    text, line = "", 1
    for block, following in pairwise(chain([first], blocks, [None])):
        text += block or ""
        starts = _starts_in(text)
        # The last hand may go on in the next block, so it waits for that.
        end = len(text) if following is None else starts[-1].place if starts else 0
        if len(text) - end > _LONGEST_HAND:
            end = len(text) - _LONGEST_START
        starts = [start for start in starts if start.place < end]
        places = [0, *(start.place for start in starts), end]
        for start, (left, right) in zip([None, *starts], pairwise(places), strict=True):
            if left < right:
                piece = text[left:right]
                yield from _hands_in(piece, start, file, line)
                line += piece.count("\n")
        text = text[end:]


def _starts_in(text: str) -> list[_Start]:
    found = [
        _Start(match.start(), room, match)
        for room in ROOMS.values()
        if room.mark in text
        for pattern in room.starts
        for match in pattern.finditer(text)
        if _may_start_at(text, match.start(), room)
    ]
    known = {start.place for start in found}
    found += [start for start in _foreign_starts(text, known) if start.place not in known]
    starts: list[_Start] = []
    for start in sorted(found, key=lambda start: start.place):
        if not starts or start.place >= starts[-1].match.end():
            starts.append(start)
        elif starts[-1].room is None:
            starts[-1] = start
    return starts


def _foreign_starts(text: str, known: set[int]) -> Iterator[_Start]:
    for name in _FOREIGN_START.finditer(text):
        if name.start() not in known:
            place = text.rfind("\n", max(0, name.start() - _LONGEST_LEAD), name.start()) + 1
            is_chat = (
                name.start() - place >= _LONGEST_LEAD or 'said, "' in text[place : name.start()]
            )
            if not is_chat and (match := _FOREIGN_ID.match(text, place)):
                yield _Start(place, None, match)


def _may_start_at(text: str, place: int, room: Room) -> bool:
    if text[place - 1 : place] == "\n":
        return True
    before = text[max(0, place - LONGEST_LINE) : place].rpartition("\n")[2]
    if room.may_start_within_a_line:
        return 'said, "' not in before
    return before.endswith("\ufeff") or not before.strip(" \t\ufeff")


def _hands_in(text: str, start: _Start | None, file: str | None, line: int) -> Iterator[Found]:
    """Yield the hand that `start` begins, and any that follow it with a damaged first line."""
    places = [0, *_headless_hands(text, has_own=start is not None), len(text)]
    if start:
        own, room = text[: places[1]], start.room
        if room is None:
            yield Found("", start.match["id"], None, file, line, own)
        else:
            number, key = (
                room.identify(start.match, own) if room.identify else [start.match["id"]] * 2
            )
            yield Found(room.name, number, key and f"{room.name}#{key}", file, line, own)
    for before, left, right in zip(places, places[1:], places[2:], strict=False):
        line += text.count("\n", before, left)
        yield Found("", None, None, file, line, text[left:right])


def _headless_hands(text: str, *, has_own: bool) -> list[int]:
    deals, numbers = ([match.start() for match in each.finditer(text)] for each in _ONCE_A_HAND)
    if len(deals) + len(numbers) <= has_own:
        return []
    places = [
        place
        for before, deal in pairwise(deals if has_own and not numbers else [0, *deals])
        if (place := _opening_before(text, before, deal)) is not None
    ]
    places += [
        text.rfind("\n", before, number) + 1 or number
        for before, number in pairwise(numbers if has_own and not deals else [0, *numbers])
        if not before or '"pots"' in text[before:number]
    ]
    return sorted(places)


def _opening_before(text: str, earliest: int, deal: int) -> int | None:
    """Return where the seats that lead up to a deal begin, with the header above them."""
    lines = text[earliest:deal].split("\n")
    place, last = len(lines) - 1, max(0, len(lines) - _MOST_OPENING_LINES)
    while place > last and not _SEAT.match(lines[place - 1]):
        place -= 1
    if place == last:
        return None
    while place > last and _SEAT.match(lines[place - 1]):
        place -= 1
    last = max(last, place - _MOST_HEADER_LINES)
    while place > last and not _END_OF_A_HAND.match(lines[place - 1]):
        place -= 1
    return earliest + sum(map(len, lines[:place])) + place
