"""Split PokerNow's CSV log into hands.

The log runs from the newest row to the oldest, and names players as `"name @ id"`.
"""

import csv
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from datetime import UTC
from itertools import islice, pairwise
from statistics import mode
from typing import NamedTuple

from service.histories.clock import read_time
from service.histories.hand import CENTS
from service.histories.room import Found
from service.histories.rooms.pokernow_players import STACKS, Players, Seated

NAME = "pokernow"
EDGE = re.compile(r"-- (starting|ending) hand #(\d{1,9})\b")

_SHORTEST_ROW, _LONGEST_ROW = 5, 2000
_DELIMITED_EDGE = re.compile(r"""([,;\t])?"?'?-- (?:starting|ending) hand #.*--"?([,;\t])?""")
_HEADING = re.compile(
    r"(?im)^\W{0,3}(?:(?:at|order)\W{1,3}){0,2}entry(?:\W{1,3}(?:at|order)){0,2}\W{0,9}$"
)
_ROW = re.compile(r""".* @ |.*[,;\t]"?\d{4}-\d\d-\d\d[T ]|"?(?:The|Undealt) |\s*$""")
_BLIND = re.compile(r'" posts a (small|big) blind of (\d{1,13}(?:\.\d\d?)?)$')
_GAME_IN_NAME = re.compile(r"poker_now_log_([\w-]{1,40})")
# The suits, as a spreadsheet shows them when it takes the log for Windows-1252.
_GARBLED_SUITS = {suit.encode().decode("cp1252").replace("\xa0", " "): suit for suit in "♠♥♦♣"}


class Context(NamedTuple):
    time: str
    game: str | None
    blinds: tuple[int, int]  # the nearest that were posted in full; 0 if none were
    is_tournament: bool
    seated: Seated


class _Row(NamedTuple):
    line: int
    entry: str
    time: str


class _Logged(NamedTuple):
    number: str
    line: int
    time: str
    entries: list[str]


def find_heading(text: str) -> int | None:
    heading = _HEADING.search(text) if "ntry" in text or "NTRY" in text else None
    return heading.start() if heading else None


def start_of_rows(text: str, earliest: int, place: int) -> int:
    """Return where the run of rows around `place` begins, with its heading."""
    start = max(earliest, text.rfind("\n", earliest, place) + 1)
    if (heading := find_heading(text[earliest:start])) is not None:
        return earliest + heading
    while start > earliest:
        above = max(earliest, text.rfind("\n", earliest, start - 1) + 1)
        if start - above > _LONGEST_ROW or not _ROW.match(text[above:start]):
            break
        start = above
    return start


def split(logs: Sequence[tuple[str, int]], file: str | None) -> Iterator[list[Found]]:
    """Yield the hands of each log, which is a text and its first line's number."""
    rows = [_rows(text, line) for text, line in logs]
    are_newest_first = list(map(_is_newest_first, rows))
    hands = [
        list(_hands(own[::-1] if is_newest_first else own))
        for own, is_newest_first in zip(rows, are_newest_first, strict=True)
    ]
    in_order = sorted((hand for own in hands for hand in own), key=lambda hand: hand.time)
    players = Players([row.entry for own in rows for row in own], [h.entries for h in in_order])
    for (text, _), own, is_newest_first in zip(logs, hands, are_newest_first, strict=True):
        found = list(_describe(own, players, file, "is in the tournament with" in text))
        yield found[::-1] if is_newest_first else found


def _describe(
    hands: list[_Logged], players: Players, file: str | None, is_tournament: bool
) -> Iterator[Found]:
    if not hands:
        return
    posted = [_full_blinds(hand) for hand in hands]
    blinds = next(filter(None, posted), (0, 0))
    named = _GAME_IN_NAME.search(file or "")
    game = named[1] if named else hands[0].time[:10] and f"game of {hands[0].time[:10]}"
    seatings = players.seatings([hand.entries for hand in hands])
    for hand, own_blinds, seated in zip(hands, posted, seatings, strict=True):
        blinds = own_blinds or blinds
        context = Context(hand.time, game or None, blinds, is_tournament, seated)
        text = "\n".join(players.as_seated(hand.entries))
        yield Found(NAME, hand.number, _key(hand), file, hand.line, text, context)


def _key(hand: _Logged) -> str:
    """Hand numbers start again in each game. A program that saves the log may respell its times."""
    moment = read_time(hand.time, "UTC")
    time = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() if moment else hand.time
    stacks = next((entry for entry in hand.entries if entry.startswith(STACKS)), "")
    return f"{NAME}#{hand.number} {time} {zlib.crc32(stacks.encode(errors='replace'))}"


def _full_blinds(hand: _Logged) -> tuple[int, int] | None:
    posts = (_BLIND.search(entry) for entry in hand.entries if " posts a " in entry)
    blinds = {post[1]: round(float(post[2]) * CENTS) for post in posts if post}
    return (blinds.get("small", 0), blinds["big"]) if "big" in blinds else None


def _rows(text: str, first_line: int) -> list[_Row]:
    """A row is one line, so each is read alone: a stray quote then costs no other."""
    for garbled, suit in _GARBLED_SUITS.items():
        text = text.replace(garbled, suit)
    starts = (max(0, edge.start() - 3) for edge in islice(EDGE.finditer(text), 9))
    edges = (_DELIMITED_EDGE.search(text, start, start + _LONGEST_ROW) for start in starts)
    delimiters = [edge[2] or edge[1] or "," for edge in edges if edge]
    dialect = csv.reader((), delimiter=mode(delimiters or ",")).dialect
    rows, entry, time = [], 0, 1
    for number, line in enumerate(io.StringIO(text, "\n"), first_line):
        if not _SHORTEST_ROW <= len(line.strip(',;\t" \n')) <= _LONGEST_ROW:
            continue
        cells = next(csv.reader([line.lstrip("\ufeff ").rstrip("\n")], dialect), [])
        if len(line) < 60 and "entry" in (heads := [cell.strip().lower() for cell in cells]):
            entry, time = heads.index("entry"), heads.index("at") if "at" in heads else len(heads)
        elif len(cells) > entry and (said := cells[entry].strip().removeprefix("'")):
            rows.append(_Row(number, said, cells[time].strip() if len(cells) > time else ""))
    return rows


def _is_newest_first(rows: list[_Row]) -> bool:
    """A spreadsheet may have sorted the log. As downloaded, a hand's end stands above its start."""
    edges = [edge.groups() for row in rows if (edge := EDGE.match(row.entry))]
    firsts = [kind for (kind, number), (_, after) in pairwise(edges) if number == after]
    return firsts.count("ending") >= firsts.count("starting")


def _hands(rows: list[_Row]) -> Iterator[_Logged]:
    """Cards may be shown after a hand's end, so each runs up to the start of the next."""
    groups: list[tuple[str, list[_Row]]] = []
    last_end = 0  # how many of the last group's rows lead up to its end; 0 before that
    for row in rows:
        edge = EDGE.match(row.entry)
        if edge and edge[1] == "starting":
            groups.append((edge[2], []))
            last_end = 0
        elif edge and not (groups and groups[-1][0] == edge[2]):  # its start is lost
            if groups and last_end:
                del groups[-1][1][last_end:]
            groups.append((edge[2], []))
        if groups:
            groups[-1][1].append(row)
            last_end = len(groups[-1][1]) if edge and edge[1] == "ending" else last_end
    for number, own in groups:
        yield _Logged(number, own[0].line, own[0].time, [row.entry for row in own])
