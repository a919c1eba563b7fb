"""Winamax. An uncalled bet is counted in the pot and collected, and the total is after rake."""

import re

from service.histories import lines
from service.histories.hand import CHIPS, Act, Hand, Skip, SkipError
from service.histories.words import AMOUNT, amounts_in, currency_of, read_game

NAME = "winamax"
STARTS = [r"Winamax Poker - .{0,200}?HandId: #([\d-]{1,60})"]

_HEADER = re.compile(
    r"(?P<kind>.*)HandId: #[\d-]+ - (?P<game>[^()]*)\((?P<stakes>[^()]*)\) - (?P<time>.*)"
)


def _deal(hand: Hand, match: lines.Match) -> None:
    """A player who joins out of position is sometimes written as raising before the deal."""
    fees = [(Act.ENTRY_FEE, *event[1:]) for event in hand.events if event[0] is Act.RAISE_TO]
    hand.events = [event for event in hand.events if event[0] is not Act.RAISE_TO] + fees
    lines.deal(hand, match)


_TABLE_LINES = (
    {r"\*\*\* PRE-FLOP": _deal}
    | lines.DEALING
    | {rf"Escape to Pot ?: total {AMOUNT}": lines.drop_into_pot}
)
_DIALECT = lines.Dialect(
    re.compile(rf"Seat \d+: (?P<name>.+) \({AMOUNT}\S{{0,4}}(?:, [^()]*)?\)$"),
    lines.after_name(" ", lines.BETTING),
    lines.at_table(_TABLE_LINES),
    "*** SUMMARY ***",
)


def read(hand: Hand, text: list[str]) -> None:
    header = _HEADER.match(text[0])
    if not header:
        raise SkipError(Skip.UNREADABLE, "Its first line lacks the stakes or the date.")
    hand.rules, hand.played_at = read_game(header["game"]), header["time"]
    hand.is_tournament = header["kind"].startswith("Winamax Poker - Tournament")
    is_for_chips = hand.is_tournament or "(play money)" in "".join(text[1:2])
    hand.currency = CHIPS if is_for_chips else currency_of(header["stakes"])
    hand.big_blind = max(amounts_in(header["stakes"]), default=0)
    lines.read_lines(hand, text, _DIALECT)
