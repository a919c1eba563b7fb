"""Split PokerNow's CSV log into hands.

The log runs from the newest row to the oldest, and names players as `"name @ id"`.
"""

import csv
import io
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from itertools import islice
from statistics import mode
from typing import IO, NamedTuple

from service.histories.clock import read_time
from service.histories.hand import CENTS
from service.histories.lines import MOST_LINES
from service.histories.room import Found
from service.histories.rooms.pokernow_players import STACKS, Owners, Players, Seated, new_ids_in
from service.histories.spool import Spool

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


_Row = tuple[int, str, str]  # its line, its entry and its time


class _Logged(NamedTuple):
    number: str
    line: int
    time: str
    entries: list[str]
    blinds: tuple[int, int] | None = None  # the last that were posted in full


class Log:
    """One log, which waits in `scratch`. Add its text, gather its hands, and then describe them."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self.new_ids: dict[str, str] = {}
        self._rows, self._hands = Spool[_Row](scratch), Spool[_Logged](scratch)
        self._delimiter, self._entry_column, self._time_column = "", 0, 1
        self._last_edge = "", ""
        self._first_edges = Counter[str]()  # of the two of each hand, by kind
        self._is_tournament = False
        self._first_time: str | None = None
        self._first_blinds: tuple[int, int] | None = None
        self._owners = Owners()

    def add(self, text: str, first_line: int) -> None:
        rows = list(self._read_rows(text, first_line))
        self._rows.append(rows)
        self._is_tournament |= "is in the tournament with" in text
        if "changed the ID" in text:
            self.new_ids |= new_ids_in(entry for _, entry, _ in rows)
        for _, entry, _ in rows:
            if edge := EDGE.match(entry):
                kind, number = self._last_edge
                self._first_edges[kind] += number == edge[2]
                self._last_edge = edge[1], edge[2]

    def gather(self, players: Players) -> None:
        def hands() -> Iterator[_Logged]:
            blinds = None
            for hand in _hands(self._rows.items(backward=self._is_newest_first)):
                blinds = _full_blinds(hand) or blinds
                self._first_blinds = self._first_blinds or blinds
                self._first_time = hand.time if self._first_time is None else self._first_time
                players.meet(hand.entries, hand.time, self._owners)
                yield hand._replace(blinds=blinds)

        self._hands.extend(hands())

    def describe(self, players: Players, file: str | None) -> Iterator[Found]:
        """Yield the hands in the file's order."""
        named, day = _GAME_IN_NAME.search(file or ""), (self._first_time or "")[:10]
        game = named[1] if named else f"game of {day}" if day else None
        seat = players.seater(self._owners)
        for hand in self._hands.items(backward=self._is_newest_first):
            blinds = hand.blinds or self._first_blinds or (0, 0)
            context = Context(hand.time, game, blinds, self._is_tournament, seat(hand.entries))
            text = "\n".join(players.as_seated(hand.entries))
            yield Found(NAME, hand.number, _key(hand), file, hand.line, text, context)

    @property
    def _is_newest_first(self) -> bool:
        """A spreadsheet may have sorted it. As downloaded, a hand's end stands above its start."""
        return self._first_edges["ending"] >= self._first_edges["starting"]

    def _read_rows(self, text: str, first_line: int) -> Iterator[_Row]:
        """A row is one line, so each is read alone: a stray quote then costs no other."""
        for garbled, suit in _GARBLED_SUITS.items():
            text = text.replace(garbled, suit)
        self._delimiter = self._delimiter or _delimiter_in(text)
        dialect = csv.reader((), delimiter=self._delimiter or ",").dialect
        entry, time = self._entry_column, self._time_column
        for number, line in enumerate(io.StringIO(text, "\n"), first_line):
            if not _SHORTEST_ROW <= len(line.strip(',;\t" \n')) <= _LONGEST_ROW:
                continue
            cells = next(csv.reader([line.lstrip("\ufeff ").rstrip("\n")], dialect), [])
            if len(line) < 60 and "entry" in (heads := [cell.strip().lower() for cell in cells]):
                entry = self._entry_column = heads.index("entry")
                time = self._time_column = heads.index("at") if "at" in heads else len(heads)
            elif len(cells) > entry and (said := cells[entry].strip().removeprefix("'")):
                yield number, said, cells[time].strip() if len(cells) > time else ""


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


def split(logs: Sequence[Log], file: str | None) -> list[Iterator[Found]]:
    """Return the hands of each of a file's logs. A player has one name in them all."""
    players = Players({old: new for log in logs for old, new in log.new_ids.items()})
    for log in logs:
        log.gather(players)
    return [log.describe(players, file) for log in logs]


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


def _delimiter_in(text: str) -> str:
    starts = (max(0, edge.start() - 3) for edge in islice(EDGE.finditer(text), 9))
    edges = (_DELIMITED_EDGE.search(text, start, start + _LONGEST_ROW) for start in starts)
    return mode([edge[2] or edge[1] or "," for edge in edges if edge] or [""])


def _hands(rows: Iterable[_Row]) -> Iterator[_Logged]:
    """Cards may be shown after a hand's end, so each runs up to the start of the next."""
    hand: _Logged | None = None
    last_end = 0  # how many of the hand's rows lead up to its end; 0 before that
    for line, entry, time in rows:
        edge = EDGE.match(entry)
        if edge and (edge[1] == "starting" or not (hand and hand.number == edge[2])):
            if hand and last_end and edge[1] == "ending":  # the next one's start is lost
                del hand.entries[last_end:]
            if hand:
                yield hand
            hand, last_end = _Logged(edge[2], line, time, []), 0
        if hand and (edge or len(hand.entries) < MOST_LINES):
            hand.entries.append(entry)
            last_end = len(hand.entries) if edge and edge[1] == "ending" else last_end
    if hand:
        yield hand
