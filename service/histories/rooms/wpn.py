"""The Winning Poker Network, as written since 2019. A win may stand only in the summary."""

import re

from service.histories import lines
from service.histories.hand import CHIPS, Act, Hand, Skip, SkipError
from service.histories.words import AMOUNT, amounts_in, currency_of, read_game

NAME = "wpn"
STARTS = [r"Game Hand #(\d{1,30}) - ", r"Hand #(\d{1,30}) - "]

_HEADER = re.compile(
    r"[^#]*#\d+ - (?P<title>.*(?:Limit|Cap)\)) - "
    r"(?:Level \d+ \()?(?P<stakes>[^()]*?)\)? ?- (?P<time>\d{4}/.*)"
)
_PLAYER_LINES = lines.BETTING | {
    rf"posts dead {AMOUNT}": Act.LATE_BLINDS,
    rf"posts {AMOUNT}(?: and is all-in)?$": Act.LATE_BLINDS,
    rf"caps {AMOUNT}": Act.BET,
}
_DIALECT = lines.Dialect(
    re.compile(rf"Seat \d+: (?P<name>.+) \({AMOUNT}\)(?: is sitting out| will be allowed.*)?$"),
    lines.after_name(" ", _PLAYER_LINES),
    lines.at_table(lines.DEALING),
    "*** SUMMARY ***",
)


def read(hand: Hand, text: list[str]) -> None:
    header = _HEADER.match(text[0])
    if not header:
        raise SkipError(Skip.UNREADABLE, "Its first line lacks the game, the stakes or the date.")
    hand.rules, hand.played_at = read_game(header["title"]), header["time"]
    hand.is_tournament = "Tournament #" in header["title"]
    hand.currency = CHIPS if hand.is_tournament else currency_of(header["stakes"])
    blinds = amounts_in(header["stakes"])[:2]
    hand.big_blind = (min if "Fixed Limit" in header["title"] else max)(blinds, default=0)
    lines.read_lines(hand, text, _DIALECT)
    hand.collected = list(hand.summary_wins.items()) or hand.collected
    hand.rake = hand.rake or 0  # it is printed only where some was taken
