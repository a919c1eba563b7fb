"""GGPoker and ClubGG: PokerStars' format, with cash-outs and insurance settled beside the pot."""

import re

from service.histories import lines, phrases
from service.histories.hand import Act, Hand, Post
from service.histories.languages import ENGLISH
from service.histories.room import Found, Room
from service.histories.rooms import pokerstars
from service.histories.words import AMOUNT, PRICE

_INSURANCE = rf"\w+ all-in insurance ?\({AMOUNT}"
_PLAYER_LINES: dict[str, lines.PlayerRule] = phrases.betting(ENGLISH) | {
    rf"posts missed blind {AMOUNT}": Post.DEAD_BLIND,
    # A bet on the river whose cards are given up if it is called.
    rf"Bet & Muck {PRICE} to {AMOUNT}": Act.RAISE_TO,
    rf"Bet & Muck {AMOUNT}": Act.BET,
    r"Bet & Muck folds": Act.FOLD,
    r"Chooses to EV Cashout|[Gg]ets? an all-in insurance": phrases.announces_deal,
    rf"Receives Cashout \({AMOUNT}": phrases.is_paid,
    rf"Pays Cashout Risk \({AMOUNT}": phrases.pays,
    rf"[Pp]ays? (?:\w+ )?premium {_INSURANCE}": phrases.pays,
    rf"[Gg]ets? (?:\w+ )?compensation {_INSURANCE}": phrases.is_paid,
}
_DIALECT = phrases.starred_dialect(
    ENGLISH,
    pokerstars.seat_pattern(ENGLISH),
    lines.after_name(":? ", _PLAYER_LINES),
    {rf"Cash Drop to Pot ?: total {AMOUNT}": phrases.drop_into_pot},
)
_ANTE_IN_STAKES = re.compile(r"(?<=\d)\([^()]*\)(?=\))")  # as in Level5(100/200(25))


def read(hand: Hand, found: Found) -> None:
    header, *text = lines.lines_of(found.text)
    pokerstars.read_header(hand, _ANTE_IN_STAKES.sub("", header))
    if "_" in (hand.id or ""):
        hand.site = "ClubGG"
    lines.read_lines(hand, text, _DIALECT)


_START = re.compile(r"Poker Hand #(?P<id>(?:[A-Z]{0,3}|[a-z]{1,10}_)\d{1,30}):")
ROOM = Room("ggpoker", "GGPoker", read, marks=("Poker Hand #",), starts=(_START,))
