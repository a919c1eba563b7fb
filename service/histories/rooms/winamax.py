"""Winamax. An uncalled bet is counted in the pot and collected, and the total is after rake."""

import re

from service.histories import lines, phrases
from service.histories.hand import Act, Event, Hand, Post, unreadable
from service.histories.languages import ENGLISH
from service.histories.room import Found, Room
from service.histories.words import (
    AMOUNT,
    NUMBER,
    amounts_in,
    currency_of,
    read_amount,
    read_game,
    read_limit,
)

_HEADER = re.compile(
    r"(?P<kind>.*)HandId: #[\d-]+ - (?P<game>[^()]*)\((?P<stakes>[^()]*)\) - (?P<time>.*)"
)
_TOURNAMENT = re.compile(r"\((\d+)\)#\d+$")


def _raises(hand: Hand, name: str, match: lines.Match) -> None:
    """A player who joins late is written oddly: their total counts a dead blind, and their entry
    may stand as a raise before the deal.
    """
    act: Act | Post = Act.RAISE_TO
    amount = match["amount"]
    if not hand.was_dealt:
        act = Post.ENTRY_FEE
    elif not hand.board and any(
        e.act is Post.MISSED_BLIND and e.player == name for e in hand.events
    ):
        act, amount = Act.RAISE_BY, match["by"]
    hand.events.append(Event(act, name, read_amount(amount), "all-in" in match.string))


_PLAYER_LINES: dict[str, lines.PlayerRule] = {
    rf"raises (?P<by>{NUMBER})\D{{0,4}} to {AMOUNT}": _raises,
    rf"posts small blind {AMOUNT}\D{{0,4}} out of position": Post.MISSED_BLIND,
    rf"posts big blind {AMOUNT}\D{{0,4}} out of position": Post.LATE_BLINDS,
    **phrases.betting(ENGLISH),
}
_DIALECT = phrases.starred_dialect(
    ENGLISH,
    re.compile(rf"(?i:Seat) (\d\d?): (.+) \({AMOUNT}\S{{0,4}}(?:, [^()]*)?\)$"),
    lines.after_name(" ", _PLAYER_LINES),
    # Each of its games has a name of its own for the money that it drops into the pot.
    {rf"[\w -]+ Pot ?: total {AMOUNT}": phrases.drop_into_pot},
)


def read(hand: Hand, found: Found) -> None:
    first, *text = lines.lines_of(found.text)
    header = _HEADER.match(first)
    if not header:
        raise unreadable("Its first line lacks the stakes or the date.")
    hand.rules, hand.limit = read_game(header["game"]), read_limit(header["game"])
    hand.played_at, hand.collects_uncalled = header["time"], True
    hand.big_blind = max(amounts_in(header["stakes"]), default=0)
    is_tournament = header["kind"].startswith("Winamax Poker - Tournament")
    hand.play_for(
        currency_of(header["stakes"]),
        is_tournament=is_tournament,
        is_play_money="(play money)" in "".join(text[:1]),
    )
    lines.read_lines(hand, text, _DIALECT)
    if is_tournament and (number := _TOURNAMENT.search(hand.table or "")):
        hand.tournament = number[1]


_START = re.compile(
    r"Winamax Poker - (?:(?!Winamax Poker - ).){0,200}?HandId: #(?P<id>[\d-]{1,60})"
)
ROOM = Room("winamax", "Winamax", read, marks=("HandId: #",), starts=(_START,))
