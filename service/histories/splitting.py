"""Find the hands in a stream of text, which may hold several rooms and other text between."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from service.histories.lines import LONGEST_LINE
from service.histories.room import Found, Room
from service.histories.rooms import ROOMS, pokernow_log
from service.histories.spool import Spool

_LONGEST_HAND = 1 << 17
_LONGEST_START = 1000
_LOGS_IN_MEMORY = 1 << 20  # bytes. Past that they wait in a file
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


class _Rows(NamedTuple):
    """Some whole lines of a PokerNow log."""

    text: str
    line: int
    starts_log: bool


def find_hands(blocks: Iterable[str], file: str | None = None) -> Iterator[Found]:
    """`blocks` are a file's text in pieces, with plain line ends. Few are in memory at once."""
    pieces = _pieces(iter(blocks), file)
    for piece in pieces:
        if isinstance(piece, _Rows):
            yield from _hands_and_logs(chain([piece], pieces), file)
        else:
            yield piece


def _hands_and_logs(pieces: Iterator[Found | _Rows], file: str | None) -> Iterator[Found]:
    """Who is who in a log is known only at the file's end, so all that follows one must wait."""
    with SpooledTemporaryFile(_LOGS_IN_MEMORY) as scratch:
        logs: list[pokernow_log.Log] = []
        followers: list[Spool[Found]] = []  # other rooms' hands, after each log
        for piece in pieces:
            if isinstance(piece, Found):
                followers[-1].append([piece])
                continue
            if piece.starts_log:
                logs.append(pokernow_log.Log(scratch))
                followers.append(Spool(scratch))
            logs[-1].add(piece.text, piece.line)
        for logged, others in zip(pokernow_log.split(logs, file), followers, strict=True):
            yield from logged
            yield from others.items()


def _pieces(blocks: Iterator[str], file: str | None) -> Iterator[Found | _Rows]:
    """Yield other rooms' hands and the rows of logs, which may take turns."""
    text, line, is_in_log, starts_log = "", 1, False, False

    def take(end: int) -> tuple[str, int]:
        nonlocal text, line
        taken, first_line = text[:end], line
        text, line = text[end:], line + text.count("\n", 0, end)
        return taken, first_line

    for block in chain(blocks, [None]):
        text += block or ""
        while True:
            if not is_in_log:
                if not (edge := pokernow_log.EDGE.search(text)):
                    break
                before, first = take(pokernow_log.start_of_rows(text, 0, edge.start()))
                yield from _hands_before(len(before), before, _starts_in(before), file, first)
                is_in_log = starts_log = True
            end, has_ended = _end_of_rows(text, is_whole=block is None)
            if end:
                yield _Rows(*take(end), starts_log)
            is_in_log, starts_log = not has_ended, starts_log and not end
            if is_in_log:
                break
        if not is_in_log:
            starts = _starts_in(text)
            # The last hand may go on in the next block, so it waits for that.
            end = len(text) if block is None else starts[-1].place if starts else 0
            if len(text) - end > _LONGEST_HAND:
                end = len(text) - _LONGEST_START
            yield from _hands_before(end, text, starts, file, line)
            take(end)


def _hands_before(
    end: int, text: str, starts: list[_Start], file: str | None, line: int
) -> Iterator[Found]:
    starts = [start for start in starts if start.place < end]
    places = [0, *(start.place for start in starts), end]
    for start, (left, right) in zip([None, *starts], pairwise(places), strict=True):
        if left < right:
            piece = text[left:right]
            yield from _hands_in(piece, start, file, line)
            line += piece.count("\n")


def _end_of_rows(text: str, *, is_whole: bool) -> tuple[int, bool]:
    """Return how much of the text is surely the log's, and whether the log ends there.

    Another room's hand, or a heading, ends it. Rows after the last edge wait for more text.
    """
    edges = [edge.start() for edge in pokernow_log.EDGE.finditer(text)] or [0]
    for edge, following in pairwise([*edges, len(text)]):
        between = text[edge:following]
        ends = _first_other_hand(between), pokernow_log.find_heading(between)
        if found := [place for place in ends if place is not None]:
            return edge + min(found), True
    if is_whole:
        return len(text), True
    waiting = edges[-1] if len(text) - edges[-1] < _LONGEST_HAND else len(text) - _LONGEST_START
    return text.rfind("\n", 0, waiting) + 1 or waiting * (waiting > _LONGEST_HAND), False


def _first_other_hand(rows: str) -> int | None:
    """A name in quotes may look like the start of a hand."""
    for start in _starts_in(rows):
        row = rows.rfind("\n", 0, start.place) + 1
        if row and not rows.count('"', row, start.place) % 2:
            return start.place
    return next(iter(_headless_hands(rows, has_own=False)), None)


def _starts_in(text: str) -> list[_Start]:
    found = [
        _Start(match.start(), room, match)
        for room in ROOMS.values()
        if any(mark in text for mark in room.marks)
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
