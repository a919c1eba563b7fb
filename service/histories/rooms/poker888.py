"""888poker. It prints no total or rake, and writes cards and amounts in the player's language."""

import re

from service.histories import lines
from service.histories.hand import CHIPS, NEXT_STREET, Act, Hand, Skip, SkipError
from service.histories.words import AMOUNT, CARDS, amounts_in, currency_of, read_game, read_shown

NAME = "888"
_TITLE = r"\*\*\*\*\* .{0,40}?Hand History for Game (\d{1,30})"
STARTS = [rf"#Game No : \d{{1,30}}\s{{1,9}}{_TITLE}", _TITLE]

_STAKES = re.compile(r"(?P<stakes>[^/]+/.+?) Blinds (?P<game>.*?)(?: - \*\*\*(?P<time>.*))?$")
_IN_BRACKETS = rf"\[ ?{AMOUNT}[^\]+]*\]"
_FOREIGN_CARD = re.compile(r"\b(Kn|10|[2-9TJQKABDEHV])(Pik|Herz|Karo|Kreuz|[shdc])\b")
_BRACKETS = re.compile(r"\[[^\[\]]*\]$")
# Swedish, German and Dutch.
_RANKS = {"E": "A", "H": "K", "D": "Q", "V": "Q", "B": "J", "Kn": "J"}
_SUITS = {"Pik": "s", "Herz": "h", "Karo": "d", "Kreuz": "c"}


def _posts_both(hand: Hand, name: str, match: lines.Match) -> None:
    *dead, live = amounts_in(match["amounts"]) or [0]
    hand.events += [(Act.DEAD_BLIND, name, sum(dead), False), (Act.LATE_BLINDS, name, live, False)]


def _collects(hand: Hand, name: str, match: lines.Match) -> None:
    lines.collects(hand, name, match)
    hand.is_finished = True


def _next_street(hand: Hand, match: lines.Match) -> None:
    hand.board += read_shown(match["cards"])
    hand.events.append(NEXT_STREET)


_PLAYER_LINES: dict[str, lines.PlayerRule] = {
    r"folds$": Act.FOLD,
    r"checks$": Act.CHECK,
    rf"calls {_IN_BRACKETS}": Act.CALL,
    rf"(?:bets|raises) {_IN_BRACKETS}": Act.BET,
    rf"posts ante {_IN_BRACKETS}": Act.ANTE,
    rf"posts small blind {_IN_BRACKETS}": Act.SMALL_BLIND,
    rf"posts big blind {_IN_BRACKETS}": Act.BIG_BLIND,
    rf"collected {_IN_BRACKETS}": _collects,
    rf"(?:shows|mucks) {CARDS}": lines.shows,
    r"posts dead (?:big )?blind \[(?P<amounts>[^\]]*)\]": _posts_both,
}
_TABLE_LINES: dict[str, lines.TableRule] = {
    rf"Dealt to (?P<name>.+) {CARDS}$": lines.deal_to,
    r"\*\* Dealing down cards": lines.deal,
    rf"\*\* Dealing (?i:flop|turn|river) \*\* {CARDS}": _next_street,
}
_DIALECT = lines.Dialect(
    re.compile(rf"Seat \d+: (?P<name>.+) \( {AMOUNT}[^()]*\)$"),
    lines.after_name(" ", _PLAYER_LINES),
    lines.at_table(_TABLE_LINES),
    summary=None,
)


def read(hand: Hand, text: list[str]) -> None:
    place, header = next(
        ((place, found) for place, line in enumerate(text[:3]) if (found := _STAKES.match(line))),
        (0, None),
    )
    if not header:
        raise SkipError(
            Skip.UNREADABLE, "It lacks 888poker's line of blinds. It may be partypoker's."
        )
    table = "".join(text[place + 1 : place + 2])
    hand.rules, hand.played_at = read_game(header["game"]), (header["time"] or "").strip() or None
    hand.is_tournament = table.startswith("Tournament #")
    is_for_chips = hand.is_tournament or "Practice Play" in table
    hand.currency = CHIPS if is_for_chips else currency_of(header["stakes"])
    hand.big_blind = max(amounts_in(header["stakes"]), default=0)
    lines.read_lines(hand, [_BRACKETS.sub(_in_english, line) for line in text], _DIALECT)
    # An observer's history has no line for the deal.
    hand.was_dealt |= any(act is Act.BIG_BLIND for act, *_ in hand.events)


def _in_english(cards: lines.Match) -> str:
    return _FOREIGN_CARD.sub(
        lambda card: _RANKS.get(card[1], card[1]) + _SUITS.get(card[2], card[2]), cards[0]
    )
