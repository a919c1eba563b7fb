"""GGPoker: PokerStars' format, with cash-outs and insurance settled beside the pot."""

import re

from service.histories import lines
from service.histories.hand import Act, Hand
from service.histories.rooms import pokerstars
from service.histories.words import AMOUNT

NAME = "ggpoker"
STARTS = [r"Poker Hand #([A-Z]{0,3}\d{1,30}):"]

_PLAYER_LINES: dict[str, lines.PlayerRule] = pokerstars.PLAYER_LINES | {
    rf"posts missed blind {AMOUNT}": Act.DEAD_BLIND,
    rf"Receives Cashout \({AMOUNT}": lines.is_paid,
    rf"Pays Cashout Risk \({AMOUNT}": lines.pays,
    rf"[Pp]ays? premium of all-in insurance \({AMOUNT}": lines.pays,
    rf"[Gg]ets? compensation \w+ all-in insurance \({AMOUNT}": lines.is_paid,
}
_TABLE_LINES = lines.DEALING | {rf"Cash Drop to Pot ?: total {AMOUNT}": lines.drop_into_pot}
_DIALECT = lines.Dialect(
    pokerstars.SEAT,
    lines.after_name(":? ", _PLAYER_LINES),
    lines.at_table(_TABLE_LINES),
    "*** SUMMARY ***",
)
_ANTE_IN_STAKES = re.compile(r"(?<=\d)\([^()]*\)(?=\))")  # as in Level5(100/200(25))


def read(hand: Hand, text: list[str]) -> None:
    pokerstars.read_header(hand, _ANTE_IN_STAKES.sub("", text[0]))
    lines.read_lines(hand, text, _DIALECT)
