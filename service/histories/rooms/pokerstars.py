"""PokerStars, and the converters that write its format."""

import re
from functools import lru_cache

from service.histories import lines
from service.histories.hand import CHIPS, Act, Hand, Skip, SkipError
from service.histories.words import AMOUNT, amounts_in, currency_of, read_amount, read_game
from service.poker.core.variants import Rules

NAME = "pokerstars"
STARTS = [r"Poker[A-Z][a-z]{2,9} (?:[A-Z][a-z]{1,9} ){0,2}(?:Hand|Game) #([A-Z]{0,3}\d{1,30}):"]

SEAT = re.compile(rf"Seat \d+: (?P<name>.+) \({AMOUNT}\S{{0,4}} in chips")
PLAYER_LINES: dict[str, lines.PlayerRule] = lines.BETTING | {
    rf"posts small (?:&|and) big blinds {AMOUNT}": Act.LATE_BLINDS,
    rf"cashed out the hand for {AMOUNT}": lines.sells_share,
    rf"posts (?:the )?bomb pot {AMOUNT}": Act.ANTE,
}
_DIALECT = lines.Dialect(
    SEAT, lines.after_name(":? ", PLAYER_LINES), lines.at_table(lines.DEALING), "*** SUMMARY ***"
)
_DATE = re.compile(r"\)\s*-\s*(\d{4}/[\d/: -]*(?:\(?[A-Z]{2,5}\b\)?)?)")
_CAP = re.compile(rf"{AMOUNT} Cap")


def read(hand: Hand, text: list[str]) -> None:
    read_header(hand, text[0])
    if "(Play Money)" in "".join(text[1:2]):
        hand.currency = CHIPS
    lines.read_lines(hand, text, _DIALECT)


def read_header(hand: Hand, line: str) -> None:
    date = _DATE.search(line)
    title, _, stakes = line[line.find(": ") : date.start() if date else 0].rpartition("(")
    if not (date and title):
        raise SkipError(Skip.UNREADABLE, "Its first line lacks the stakes or the date.")
    hand.played_at, hand.is_tournament = date[1].strip(), "Tournament #" in title
    hand.rules, currency, hand.big_blind, hand.cap = _read_table(title[2:], stakes)
    hand.currency = CHIPS if hand.is_tournament else currency


@lru_cache(maxsize=256)
def _read_table(title: str, stakes: str) -> tuple[Rules, str, int, int | None]:
    """The game, the currency, the big blind and the cap."""
    rules, cap = read_game(title, has_short_deck=True), _CAP.search(stakes)
    blinds = amounts_in(stakes.partition(" - ")[0])
    # A fixed limit game is named for its two bets, the smaller of which is the big blind.
    is_fixed_limit = " Limit" in title and not re.search("(?:No|Pot) Limit", title)
    big_blind = blinds[0 if is_fixed_limit else min(1, len(blinds) - 1)] if blinds else 0
    return rules, currency_of(stakes), big_blind, read_amount(cap["amount"]) if cap else None
