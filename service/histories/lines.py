"""Read a hand's lines by a room's table of patterns.

A player's line is matched against the seated names, longest first: names hold spaces, colons,
brackets and poker words. A line that may move chips and that no pattern knows is never passed
over: the hand is skipped.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from service.histories.hand import Act, Event, Hand, Post, Skip, SkipError, unreadable
from service.histories.words import read_amount
from service.poker.core.errors import quote
from service.poker.core.variants import MOST_PLAYERS

LONGEST_LINE = 500  # anything longer is no room's own line
MOST_LINES = 2000
_REMEMBERED_LINES = 2048

Match = re.Match[str]
Pattern = re.Pattern[str]
PlayerRule = Act | Post | Callable[[Hand, str, Match], None]  # an act's pattern may have `amount`
TableRule = Callable[[Hand, Match], None]
Names = dict[str, list[tuple[str, str]]]  # by first letter and longest first: spelling, and name

_HAS_A_NUMBER = re.compile(r"[^\[\d]*\d|.*\[[^\]A-Za-z\d]*\d[\d.,' ]*(?![shdc]\b)\W")
_BREAK = re.compile(r":? ")


class Said(NamedTuple):
    """What follows a player's name."""

    rule: PlayerRule
    match: Match
    amount: int
    is_all_in: bool
    is_event: bool


class Dialect(NamedTuple):
    seat: Pattern  # its groups are the number, the name and the stack
    after_name: Callable[[str], Said | None]
    at_table: Callable[[str], tuple[TableRule, Match] | None]
    summary: str | None = None  # the line after which only totals and seats follow
    read_summary: Callable[[Hand, Sequence[str], Names], None] | None = None


def after_name(joint: str, rules: dict[str, PlayerRule]) -> Callable[[str], Said | None]:
    """Return a reader for the text after a name. Put the commonest rules first."""
    patterns = [(re.compile(f"{joint}(?:{pattern})"), rule) for pattern, rule in rules.items()]

    @lru_cache(_REMEMBERED_LINES)  # a file says the same few things again and again
    def understand(text: str) -> Said | None:
        for pattern, rule in patterns:
            if match := pattern.match(text):
                is_event = isinstance(rule, Act | Post)
                has_amount = is_event and "amount" in pattern.groupindex
                amount = read_amount(match["amount"]) if has_amount else 0
                is_all_in = bool(_ALL_IN.search(text))
                return Said(rule, match, amount, is_all_in, is_event)
        return None

    return understand


_ALL_IN = re.compile(r"all[- ]?in|reached the .* cap", re.I)


def at_table(rules: dict[str, TableRule]) -> Callable[[str], tuple[TableRule, Match] | None]:
    """Return a reader for the lines that do not start with a name."""
    patterns = [(re.compile(pattern), rule) for pattern, rule in rules.items()]

    def understand(line: str) -> tuple[TableRule, Match] | None:
        for pattern, rule in patterns:
            if match := pattern.match(line):
                return rule, match
        return None

    return understand


def lines_of(text: str) -> list[str]:
    """Return a hand's lines, without margins, blank lines and any that no room would write."""
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    if len(lines[0]) > LONGEST_LINE:
        raise unreadable(f"Its first line is over {LONGEST_LINE} characters long.")
    if max(map(len, lines)) > LONGEST_LINE:
        lines = [line for line in lines if len(line) <= LONGEST_LINE]
    if len(lines) == 1:
        raise SkipError(Skip.INCOMPLETE, "It stops at its first line.")
    return lines[:MOST_LINES]


def read_lines(hand: Hand, lines: Sequence[str], dialect: Dialect) -> None:
    """Read the seats, the betting and the summary. The header is the room's own to read."""
    seat_pattern, understand_player, understand_table, summary, read_summary = dialect
    end = lines.index(summary) if summary in lines else len(lines)
    names: Names = {}
    events, is_seating = hand.events, True
    for line in lines[:end]:
        if is_seating and (seat := seat_pattern.match(line)):
            take_seat(hand, names, *seat.groups())
            continue
        for spelling, name in names.get(line[0], ()):
            if line.startswith(spelling) and (said := understand_player(line[len(spelling) :])):
                rule, match, amount, is_all_in, is_event = said
                if is_event:
                    events.append(Event(rule, name, amount, is_all_in))  # type: ignore[arg-type]
                    is_seating = False
                else:
                    rule(hand, name, match)  # type: ignore[operator]
                break
        else:
            if found := understand_table(line):
                found[0](hand, found[1])
            elif names:
                _check_harmless(hand, line, names, dialect)
    if not names and not hand.is_finished and end == len(lines):
        raise SkipError(Skip.INCOMPLETE, "It stops before its seats.")
    if read_summary:
        read_summary(hand, lines[end + 1 :], names)


def take_seat(hand: Hand, names: Names, number: str, spelling: str, stack: str) -> None:
    name = hand.aliases.get(spelling, spelling)
    if name in hand.stacks:
        raise unreadable(f"{quote(name)} has two seats.")
    if len(hand.stacks) == MOST_PLAYERS:
        raise unreadable(f"It has more than {MOST_PLAYERS} seats.")
    hand.stacks[name], hand.seats[name] = read_amount(stack), int(number)
    if alike := names.get(spelling[0]):
        alike.append((spelling, name))
        alike.sort(reverse=True)  # puts a name before any shorter one that it starts with
    else:
        names[spelling[0]] = [(spelling, name)]


def _check_harmless(hand: Hand, line: str, names: Names, dialect: Dialect) -> None:
    """Refuse a line that no pattern knows, if it may have moved chips."""
    if not _HAS_A_NUMBER.match(line):
        return
    for spelling, _ in names.get(line[0], ()):
        rest = line.removeprefix(spelling)
        if rest != line and _BREAK.match(rest):
            if _HAS_A_NUMBER.match(rest):
                raise unreadable(f"The line {quote(line)} is not understood, and may move chips.")
            return  # the number is part of the name, though a shorter name may start alike
    if hand.is_finished:
        return  # other text may follow a hand
    if dialect.seat.match(line):
        raise SkipError(Skip.INCOMPLETE, "It stops, and the seats of another hand follow.")
    for gap in _BREAK.finditer(line, 1, 60):
        if said := dialect.after_name(line[gap.start() :]):
            if said.amount:
                raise unreadable(f"{quote(line[: gap.start()])} puts in chips, but has no seat.")
            return
