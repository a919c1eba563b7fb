"""Read a hand's lines by a room's table of patterns.

A player's line is matched against the seated names, longest first: names hold spaces, colons,
brackets and poker words. A line that no pattern knows is passed over, since the replay will find
any money that it held.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from service.histories.hand import CENTS, NEXT_STREET, Act, Hand, Skip, SkipError, add_to
from service.histories.words import AMOUNT, CARDS, NUMBER, read_amount, read_shown, total_of
from service.poker.core.errors import quote
from service.poker.core.variants import MOST_PLAYERS

LONGEST_LINE = 500  # anything longer is no room's own line

Match = re.Match[str]
Pattern = re.Pattern[str]
PlayerRule = Act | Callable[[Hand, str, Match], None]  # an act's pattern may have an `amount`
TableRule = Callable[[Hand, Match], None]

_SHOWN_IN_SUMMARY = re.compile(rf" (?:showed|mucked) {CARDS}")
_WON_IN_SUMMARY = re.compile(rf" won \(?{AMOUNT}")
_TOTAL = re.compile(rf"Total pot:? {AMOUNT}(?P<thousands>k)?[^|]*(?P<fees>.*)")
_BOARD = re.compile(rf"(?:FIRST )?Board:? {CARDS}")
_RUN = r"(?:(?P<run>FIRST|SECOND|THIRD) )?"
_LATER_BOARD = ("SECOND", "THIRD")


_REMEMBERED_LINES = 2048


# What follows a player's name: its rule, its match, its amount, and whether that is all they have.
Said = tuple[PlayerRule, Match, int, bool]


class Dialect(NamedTuple):
    seat: Pattern  # for a line that starts with S, with just two groups: the name and the stack
    after_name: Callable[[str], Said | None]
    at_table: Callable[[str], tuple[TableRule, Match] | None]
    summary: str | None  # the line after which only totals and seats follow


def after_name(joint: str, rules: dict[str, PlayerRule]) -> Callable[[str], Said | None]:
    """Put the commonest first. A file says the same few things again and again."""
    patterns = [(re.compile(joint + pattern), rule) for pattern, rule in rules.items()]

    @lru_cache(_REMEMBERED_LINES)
    def understand(text: str) -> Said | None:
        for pattern, rule in patterns:
            if match := pattern.match(text):
                amount = read_amount(match["amount"]) if match.lastgroup == "amount" else 0
                rest = text[match.end() :]
                return rule, match, amount, "all-in" in rest or " cap" in rest
        return None

    return understand


def at_table(rules: dict[str, TableRule]) -> Callable[[str], tuple[TableRule, Match] | None]:
    """Each pattern starts with a plain letter or an escaped sign."""
    patterns: dict[str, list[tuple[Pattern, TableRule]]] = {}
    for pattern, rule in rules.items():
        patterns.setdefault(pattern.lstrip("\\")[0], []).append((re.compile(pattern), rule))

    def understand(line: str) -> tuple[TableRule, Match] | None:
        for pattern, rule in patterns.get(line[0], ()):
            if match := pattern.match(line):
                return rule, match
        return None

    return understand


def read_lines(hand: Hand, lines: Sequence[str], dialect: Dialect) -> None:
    """The first line is the room's own to read."""
    seat_pattern, understand_player, understand_table, summary = dialect
    end = lines.index(summary) if summary in lines else len(lines)
    names: dict[str, list[str]] = {}  # by first letter, and then longest first
    for line in lines[1:end]:
        if (
            line[0] == "S"
            and not (hand.events or hand.was_dealt)
            and (seat := seat_pattern.match(line))
        ):
            _seat(hand, names, *seat.groups())
            continue
        for name in names.get(line[0], ()):
            if line.startswith(name) and (said := understand_player(line[len(name) :])):
                rule, match, amount, is_last = said
                if callable(rule):
                    rule(hand, name, match)
                else:
                    hand.events.append((rule, name, amount, is_last))
                break
        else:
            if found := understand_table(line):
                found[0](hand, found[1])
    _read_summary(hand, lines[end + 1 :], names)


def _seat(hand: Hand, names: dict[str, list[str]], name: str, stack: str) -> None:
    if name in hand.stacks:
        raise SkipError(Skip.UNREADABLE, f"{quote(name)} has two seats.")
    if len(hand.stacks) == MOST_PLAYERS:
        raise SkipError(Skip.UNREADABLE, f"It has more than {MOST_PLAYERS} seats.")
    hand.stacks[name] = read_amount(stack)
    alike = names.get(name[0])
    names[name[0]] = sorted([*alike, name], key=len, reverse=True) if alike else [name]


def _read_summary(hand: Hand, lines: Sequence[str], names: dict[str, list[str]]) -> None:
    for line in lines:
        if line.startswith("Seat "):
            if "[" in line or " won " in line:
                text = line.partition(": ")[2]
                _read_seat_summary(hand, text, names.get(text[:1], []))
        elif hand.total is None and (total := _TOTAL.match(line)):
            _read_total(hand, total)
        elif not hand.summary_board and (board := _BOARD.match(line)):
            hand.summary_board = board["cards"]


def _read_seat_summary(hand: Hand, text: str, names: list[str]) -> None:
    for name in names:
        if text.startswith(f"{name} "):
            if "[" in text and (shown := _SHOWN_IN_SUMMARY.search(text, len(name))):
                shows(hand, name, shown)
            for amount in _WON_IN_SUMMARY.findall(text, len(name)):
                add_to(hand.summary_wins, name, read_amount(amount))
            return


def _read_total(hand: Hand, total: Match) -> None:
    hand.total, hand.is_finished = read_amount(total["amount"]), True
    if total["thousands"]:
        decimals = len(total["amount"].partition(".")[2])
        hand.total, hand.total_rounding = hand.total * 1000, 1000 * CENTS // 10**decimals
    if total["fees"]:  # the rake, and whatever else the house takes: jackpot, tax
        hand.rake = total_of(total["fees"])


def folds_and_shows(hand: Hand, name: str, match: Match) -> None:
    hand.events.append((Act.FOLD, name, 0, False))
    shows(hand, name, match)


def shows(hand: Hand, name: str, match: Match) -> None:
    hand.show(name, read_shown(match["cards"]))


def collects(hand: Hand, name: str, match: Match) -> None:
    hand.collected.append((name, read_amount(match["amount"])))


def sells_share(hand: Hand, name: str, match: Match) -> None:
    hand.sold_their_share.add(name)
    is_paid(hand, name, match)


def is_paid(hand: Hand, name: str, match: Match) -> None:
    add_to(hand.from_house, name, read_amount(match["amount"]))


def pays(hand: Hand, name: str, match: Match) -> None:
    add_to(hand.from_house, name, -read_amount(match["amount"]))


def says(_hand: Hand, _name: str, _match: Match) -> None:
    """Chat holds anything, so no shorter name may claim its line."""


def deal(hand: Hand, _: Match) -> None:
    hand.was_dealt = True


def deal_to(hand: Hand, match: Match) -> None:
    """Some converters show everyone's cards. The hero's come first."""
    if match["name"] in hand.stacks and (cards := read_shown(match["cards"])):
        hand.show(match["name"], cards)
        hand.hero = hand.hero or match["name"]


def next_street(hand: Hand, match: Match) -> None:
    """For a line that repeats the whole board so far."""
    if match["run"] in _LATER_BOARD:
        check_one_board(hand, match["street"])
    else:
        hand.board = read_shown(match["board"])
        hand.events.append(NEXT_STREET)


def check_one_board(hand: Hand, street: str) -> None:
    """A later run starts once the first board is out. Sooner, two boards are bet on at once."""
    if len(hand.board) < 5:
        raise SkipError(Skip.UNSUPPORTED_GAME, f"It has two boards from the {street.lower()} on.")


def return_bet(hand: Hand, match: Match) -> None:
    add_to(hand.returned, match["name"], read_amount(match["amount"]))


def drop_into_pot(hand: Hand, match: Match) -> None:
    hand.dropped += read_amount(match["amount"])


def cancel(_hand: Hand, _: Match) -> None:
    raise SkipError(Skip.CANCELLED, "The room cancelled it.")


# What the rooms that write `*** FLOP ***` have in common.
BETTING: dict[str, PlayerRule] = {
    r"folds(?: \(.*\))?$": Act.FOLD,
    r"checks(?: \(.*\))?$": Act.CHECK,
    rf"calls {AMOUNT}": Act.CALL,
    rf"raises (?:\S{{0,4}}?{NUMBER}\S{{0,4}} )?to {AMOUNT}": Act.RAISE_TO,
    rf"bets {AMOUNT}": Act.BET,
    rf"posts (?:the )?small blind {AMOUNT}": Act.SMALL_BLIND,
    rf"posts (?:the )?(?:big|button) blind {AMOUNT}": Act.BIG_BLIND,
    rf"posts (?:the )?ante {AMOUNT}": Act.ANTE,
    rf"collected {AMOUNT}": collects,
    rf"(?:shows|mucks) {CARDS}": shows,
    rf"(?:posts (?:the |a )?)?straddles? {AMOUNT}": Act.STRADDLE,
    rf"folds {CARDS}(?: \(.*\))?$": folds_and_shows,
    r'said, "': says,
}
DEALING: dict[str, TableRule] = {
    rf"Dealt to (?P<name>.+) {CARDS}$": deal_to,
    rf"\*\*\* {_RUN}(?P<street>FLOP|TURN|RIVER) \*\*\*:?(?P<board>.*\])$": next_street,
    r"\*\*\* (?:HOLE CARDS|PRE-FLOP) \*\*\*": deal,
    rf"Uncalled bet \({AMOUNT}[^)]*\) returned to (?P<name>.+)": return_bet,
    r"Hand (?:was )?cancell?ed": cancel,
}
