"""Split PokerNow's CSV log into hands, and work out who is who.

The log runs from the newest row to the oldest. It names players as `"name @ id"`, and shows its
owner's cards without saying who the owner is.
"""

import csv
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from statistics import mode
from typing import NamedTuple

from service.histories.hand import CENTS, SkipError
from service.histories.room import Found
from service.histories.words import read_shown

NAME = "pokernow"
PLAYER = r'"(.+?) @ ([\w-]{1,30})"'
SEAT = re.compile(rf"#(\d\d?) ({PLAYER}) \(([\d.,]+)\)(?: \| |$)")
MARKER = re.compile(
    r"""(?m)(?:^|([,;\t]))"?'?-- (?:starting|ending) hand #\d+[^\n]*--"?([,;\t])?"""
)

_LONGEST_ROW = 2000
_EDGE = re.compile(r"-- (starting|ending) hand #(\d{1,9})\b")
_OWN_CARDS = "Your hand is "
_SHOWS = re.compile(rf"{PLAYER} shows an? (.*?)\.?$")
_NEW_ID = re.compile(r"changed the ID from ([\w-]+) to ([\w-]+)")
_BIG_BLIND = re.compile(r'" posts a big blind of (\d{1,13}(?:\.\d\d?)?)$')
_STACKS = ("Player stacks: ", "Players stacks: ")
# The suits, as a spreadsheet shows them when it takes the log for Windows-1252.
_GARBLED_SUITS = {suit.encode().decode("cp1252").replace("\xa0", " "): suit for suit in "♠♥♦♣"}


class Row(NamedTuple):
    line: int
    entry: str
    time: str


class Context(NamedTuple):
    time: str
    stacks: str  # the row that gives them
    big_blind: int  # the last that was posted, for a bomb pot, which has none
    is_tournament: bool
    aliases: dict[str, str]  # every spelling of each seated player, and their one name
    possible_owners: tuple[str, ...]


class _Logged(NamedTuple):
    number: str
    rows: list[Row]
    stacks: str
    big_blind: int
    seated: dict[str, tuple[str, str]]  # by id: the whole spelling, and the name in it


def split(text: str, file: str | None) -> Iterator[Found]:
    rows = _rows(text)
    is_newest_first = _is_newest_first(rows)
    if is_newest_first:
        rows.reverse()
    new_ids = dict(
        pair for row in rows if "changed the ID" in row.entry for pair in _NEW_ID.findall(row.entry)
    )
    hands = list(_hands(rows, new_ids))
    names = {player: name for hand in hands for player, (_, name) in hand.seated.items()}
    is_tournament = "is in the tournament with" in text
    owners, others = _who_owns_the_log(hands, new_ids)
    owners_names = {names[owner] for owner in owners if owner in names}
    for hand in reversed(hands) if is_newest_first else hands:
        # A renamed player keeps their latest name. Two of one name are told apart by their ids.
        latest = [names[player] for player in hand.seated]
        named = {
            player: names[player]
            if latest.count(names[player]) == 1
            else f"{names[player]} @ {player}"
            for player in hand.seated
        }
        aliases = {
            spelling: named[player]
            for player, (whole, name) in hand.seated.items()
            for spelling in (name, whole[1:-1], whole)
        }
        possible = [player for player in named if player in owners]
        possible = possible or [p for p in named if p not in others and names[p] in owners_names]
        possible = possible or [player for player in named if player not in others]
        first = hand.rows[0]
        # Hand numbers start again in each game.
        key = (
            f"{NAME}#{hand.number} {first.time} {zlib.crc32(hand.stacks.encode(errors='replace'))}"
        )
        context = Context(
            first.time,
            hand.stacks,
            hand.big_blind,
            is_tournament,
            aliases,
            tuple(named[player] for player in possible),
        )
        entries = "\n".join(row.entry for row in hand.rows)
        yield Found(NAME, hand.number, key, file, first.line, entries, context)


def _rows(text: str) -> list[Row]:
    """A row is one line, so each is read alone: a stray quote then costs no other."""
    for garbled, suit in _GARBLED_SUITS.items():
        text = text.replace(garbled, suit)
    delimiters = [each[2] or each[1] or "," for each in islice(MARKER.finditer(text), 9)]
    dialect = csv.reader((), delimiter=mode(delimiters or ",")).dialect
    rows, entry, time = [], 0, 1
    for number, line in enumerate(text.split("\n"), 1):
        if not line or len(line) > _LONGEST_ROW:
            continue
        cells = next(csv.reader([line.lstrip("\ufeff ")], dialect), [])
        if len(line) < 60 and "entry" in (heads := [cell.strip().lower() for cell in cells]):
            entry, time = heads.index("entry"), heads.index("at") if "at" in heads else len(heads)
        elif len(cells) > entry and (said := cells[entry].strip().removeprefix("'")):
            rows.append(Row(number, said, cells[time].strip() if len(cells) > time else ""))
    return rows


def _is_newest_first(rows: list[Row]) -> bool:
    """A spreadsheet may have sorted the log. As downloaded, a hand's end stands above its start."""
    edges = [edge.groups() for row in rows if (edge := _EDGE.match(row.entry))]
    firsts = [kind for (kind, number), (_, after) in pairwise(edges) if number == after]
    return firsts.count("ending") >= firsts.count("starting")


def _hands(rows: list[Row], new_ids: dict[str, str]) -> Iterator[_Logged]:
    """Cards may be shown after a hand's end, so each runs up to the start of the next."""
    groups: list[tuple[str, list[Row]]] = []
    last_end = 0  # how many of the last group's rows lead up to its end; 0 before that
    for row in rows:
        edge = _EDGE.match(row.entry)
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
    big_blind = 0
    for number, own in groups:
        if posted := next(filter(None, (_BIG_BLIND.search(row.entry) for row in own)), None):
            big_blind = round(float(posted[1]) * CENTS)
        stacks = next((row.entry for row in own if row.entry.startswith(_STACKS)), "")
        seated = {
            new_ids.get(player, player): (whole, name)
            for _, whole, name, player, _ in SEAT.findall(stacks)
        }
        yield _Logged(number, own, stacks, big_blind, seated)


def _who_owns_the_log(hands: list[_Logged], new_ids: dict[str, str]) -> tuple[set[str], set[str]]:
    """Return the ids that showed the owner's cards, and those that showed other cards."""
    balance: defaultdict[str, int] = defaultdict(int)
    for hand in hands:
        own = next(
            (
                _cards(row.entry[len(_OWN_CARDS) :])
                for row in hand.rows
                if row.entry.startswith(_OWN_CARDS)
            ),
            None,
        )
        for row in hand.rows if own else ():
            shows = _SHOWS.match(row.entry) if " shows a" in row.entry else None
            if own and shows and (shown := _cards(shows[3])):
                balance[new_ids.get(shows[2], shows[2])] += 1 if shown <= own else -1
    owners = {player for player, count in balance.items() if count > 0}
    return owners, balance.keys() - owners


def _cards(text: str) -> set[int]:
    try:
        return set(read_shown(text))
    except SkipError:
        return set()  # the hand's own reading reports it
