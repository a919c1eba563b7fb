"""Ignition, Bovada and Bodog. Players are named by position, and every hand is shown."""

import re
from itertools import groupby

from service.histories import lines, phrases
from service.histories.hand import Act, Hand, Limit, Post, unreadable
from service.histories.languages import ENGLISH
from service.histories.room import Found, Room
from service.histories.words import (
    AMOUNT,
    CARDS,
    PRICE,
    amounts_in,
    currency_of,
    read_game,
    read_limit,
    read_shown,
)

HERO = "Hero"

_HEADER = re.compile(r"[^#]*#\w+:? +(?P<title>.*) - (?P<time>\d{4}-.*)")
_TOURNAMENT = re.compile(r"Tournament #([\w-]+)")
_TABLE = re.compile(r"(?:TBL|ID)#(\w+)")
_LEVEL = re.compile(r"Level \d+ \((.*?)\)")
_ME = re.compile(r" +\[ME\]")
_HERO_SEAT = re.compile(r"Seat \d+: (.+?) +\[ME\]")
_CLOCKWISE = ("Small Blind", "Big Blind", "UTG", *(f"UTG+{n}" for n in range(1, 8)), "Dealer")
_NOTE = r"(?: chip info)? ?(?:\([^()]*\))?"  # such as (timeout)


def _next_cards(hand: Hand, match: lines.Match) -> None:
    board = hand.board + read_shown(match["cards"])
    phrases.deal_board(hand, {3: "flop", 4: "turn"}.get(len(board), "river"), board)


def _is_dealt(hand: Hand, name: str, match: lines.Match) -> None:
    hand.deal(name, read_shown(match["cards"]))


_PLAYER_LINES: dict[str, lines.PlayerRule] = {
    rf"Card dealt to a spot {CARDS}": _is_dealt,
    rf"Folds?{_NOTE}(?: & [Ss]hows.*)?$": Act.FOLD,
    rf"Checks?{_NOTE}$": Act.CHECK,
    rf"Calls?{_NOTE} {AMOUNT}": Act.CALL,
    rf"(?:Raises|All-in){_NOTE} {PRICE} to {AMOUNT}": Act.RAISE_TO,
    rf"(?:Raises{_NOTE}|All-in\(raise[^()]*\)) {AMOUNT}": Act.RAISE_TO,
    rf"(?:Bets|All-in){_NOTE} {AMOUNT}": Act.BET,
    rf"Ante chip {AMOUNT}": Post.ANTE,
    rf"(?:Ante/)?Small [Bb]lind {AMOUNT}": Post.SMALL_BLIND,
    rf"Big [Bb]lind(?:/Bring in)? {AMOUNT}": Post.BIG_BLIND,
    rf"Posts (?:dead )?chip {AMOUNT}": Post.LATE_BLINDS,
    rf"Return uncalled portion of bet {AMOUNT}": phrases.takes_back,
    rf"Hand [Rr]esult(?:-Side [Pp]ot)? {AMOUNT}": phrases.collects,
    # `Showdown` gives the best five cards, and not the hand.
    r"Showdown|Mucks|Does not show|Table deposit|Ranking|Prize|BOUNTY|Rebuy|Addon|Double rebuy"
    r"|Draw for dealer|Set dealer": phrases.ignore,
}
_TABLE_LINES: dict[str, lines.TableRule] = {
    r"(?:.* : )?Set dealer": phrases.ignore,
    rf"Card dealt to table {CARDS}": _next_cards,
}
_DIALECT = phrases.starred_dialect(
    ENGLISH,
    re.compile(rf"Seat (\d{{1,6}}): (.+) \({AMOUNT} in chips"),  # a tournament numbers its entrants
    lines.after_name(" +: ", _PLAYER_LINES),
    _TABLE_LINES,
)


def read(hand: Hand, found: Found) -> None:
    first, *text = lines.lines_of(_ME.sub("", found.text))
    if "*** FLOP" in found.text or "Set dealer [" in found.text:  # some exports repeat lines
        text = [line for line, run in groupby(text) for _ in (run if "Side" in line else [0])]
    header = _HEADER.match(first)
    if not header:
        raise unreadable("Its first line lacks the game or the date.")
    title, hand.played_at, hand.names_are_seats = header["title"], header["time"], True
    hand.rules, hand.zone = read_game(title), "ET"
    # Newer tournaments name their speed in place of the limit.
    hand.limit = read_limit(title) or (None if hand.rules.game.is_omaha else Limit.NO_LIMIT)
    tournament, table, level = (each.search(title) for each in (_TOURNAMENT, _TABLE, _LEVEL))
    hand.tournament, hand.table = tournament[1] if tournament else None, table[1] if table else None
    hand.play_for(currency_of("".join(text[:2])), is_tournament=bool(tournament))
    if own_seat := _HERO_SEAT.search(found.text):
        hand.hero = hand.aliases[own_seat[1]] = HERO
    lines.read_lines(hand, text, _DIALECT)
    hand.collects_uncalled = True
    hand.is_finished |= bool(hand.collected) and text[-1] == "*** SUMMARY ***"  # as in Zone
    if hand.summary_board and not hand.board and "Bring in" in found.text:  # the old format
        hand.board, hand.streets_are_unwritten = hand.summary_board, True
    positions = {name: name for name in hand.stacks} | {HERO: own_seat[1] if own_seat else ""}
    if not all(positions[name] in _CLOCKWISE for name in hand.stacks):
        raise unreadable("A player is not named by a position.")
    hand.clockwise = sorted(hand.stacks, key=lambda name: _CLOCKWISE.index(positions[name]))
    _find_all_in_posts(hand, found.text.partition("*** HOLE CARDS")[0].count(": All-in"))
    small = next((event.amount for event in hand.events if event.act is Post.SMALL_BLIND), 0)
    hand.big_blind = max(amounts_in(level[1])[:2], default=0) if level else 2 * small


def _find_all_in_posts(hand: Hand, count: int) -> None:
    """A blind or an ante that takes a player's last chip is written as a plain all-in."""
    anted = {event.player for event in hand.events if event.act is Post.ANTE}
    has_small = any(event.act is Post.SMALL_BLIND for event in hand.events)
    positions = {name: spelling for spelling, name in hand.aliases.items()}
    for event in [each for each in hand.events if each.act is Act.BET][:count]:
        position = positions.get(event.player, event.player)
        if anted and event.player not in anted:
            event.act = Post.ANTE
        elif position == "Big Blind":
            event.act = Post.BIG_BLIND
        else:
            event.act = Post.LATE_BLINDS if has_small else Post.SMALL_BLIND


_STARTS = tuple(
    re.compile(rf"{name}(?:\.\w+| [A-Z]\w+)? Hand #(?P<id>[A-Z]?\d{{1,30}})\b")
    for name in ("Ignition", "Bovada", "Bodog")
)
ROOM = Room("ignition", "Ignition", read, (" : ",), _STARTS, may_start_within_a_line=True)
