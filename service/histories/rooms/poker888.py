"""888poker. It prints no total or rake, and writes cards and amounts in the player's language."""

import re

from service.histories import lines, phrases
from service.histories.hand import Act, Event, Hand, Post, unreadable
from service.histories.room import Found, Room
from service.histories.words import AMOUNT, CARDS, amounts_in, currency_of, read_game, read_limit

# partypoker's hands start alike. Only 888poker's next line has the word Blinds after the stakes.
TITLE = r"\*\*\*\*\* [^*\n]{0,40}?Hand History [Ff]or Game (?P<id>\w{1,40})\b"
BLINDS_FOLLOW = r"[^\n]{0,60}\n\s{0,9}[^\n/]{1,30}/[^\n]{1,30} Blinds "
IN_BRACKETS = rf"\[ ?{AMOUNT}[^\]+]*\]"
SEAT = re.compile(rf"(?i:Seat) (\d\d?): (?!.* posts )(.+?) \( ?{AMOUNT}[^\d()]{{0,6}}\)(?: - .*)?$")
TABLE_LINES: dict[str, lines.TableRule] = {
    rf"Dealt to (?P<name>.+) {CARDS}$": phrases.deal_to,
    r"\*\* Dealing down cards": phrases.deal,
    rf"\*\* Dealing (?P<street>(?i:flop|turn|river)) \*\*[ :]*{CARDS}": phrases.add_street,
    r"Seat (?P<button>\d\d?) is the button": phrases.place_button,
}

_STAKES = re.compile(r"(?P<stakes>[^/]+/.+?) Blinds (?P<game>.*?)(?: - \*\*\*(?P<time>.*))?$")
_TABLE = re.compile(
    r"(?:Tournament #(?P<tournament>\d+))?(?:.*?Table (?P<table>.+?)(?: \d+ Max)?(?: \(.*)?$)?"
)
_PLAY_MONEY = re.compile(r"\((?:Practice Play|Play Money)\)", re.I)
_FOREIGN_CARD = re.compile(r"\b(Kn|10|[2-9TJQKABDEHV])(Pik|Herz|Karo|Kreuz|[shdcpt])\b")
_BRACKETS = re.compile(r"\[[^\[\]]*\]$")
_SPANISH_CARD = re.compile(r"(?m)(?:\[ |, )(?:10|[2-9TJQKA])[pt]\b[^\[\]\n]*\]\s*$")
# Swedish, German and Dutch.
_RANKS = {"E": "A", "H": "K", "D": "Q", "V": "Q", "B": "J", "Kn": "J"}
_SUITS = {"Pik": "s", "Herz": "h", "Karo": "d", "Kreuz": "c"}
# A c is a heart there (corazones), so one card in picas or tréboles changes how all are read.
_SPANISH_SUITS = {"p": "s", "c": "h", "t": "c"}


def starts_of(title: str) -> tuple[re.Pattern[str], ...]:
    return re.compile(rf"#Game No : \d{{1,30}}\s{{1,9}}{title}"), re.compile(title)


def _posts_both(hand: Hand, name: str, match: lines.Match) -> None:
    *dead, live = amounts_in(match["amounts"]) or [0]
    hand.events += [Event(Post.DEAD_BLIND, name, sum(dead))] * bool(dead)
    hand.events.append(Event(Post.LATE_BLINDS, name, live))


_PLAYER_LINES: dict[str, lines.PlayerRule] = {
    r"folds$": Act.FOLD,
    r"checks$": Act.CHECK,
    rf"calls {IN_BRACKETS}": Act.CALL,
    rf"(?:bets|raises) {IN_BRACKETS}": Act.BET,
    rf"posts ante {IN_BRACKETS}": Post.ANTE,
    rf"posts small blind {IN_BRACKETS}": Post.SMALL_BLIND,
    rf"posts big blind {IN_BRACKETS}": Post.BIG_BLIND,
    rf"collected {IN_BRACKETS}": phrases.wins,
    rf"(?:shows|mucks) {CARDS}": phrases.shows,
    r"posts dead (?:big )?blind \[(?P<amounts>[^\]]*)\]": _posts_both,
}
_DIALECT = lines.Dialect(SEAT, lines.after_name(" ", _PLAYER_LINES), lines.at_table(TABLE_LINES))


def read(hand: Hand, found: Found) -> None:
    text = lines.lines_of(found.text)
    first, *rest = text[2 if found.text.startswith("#") else 1 :] or [""]
    header, table = _STAKES.match(first), _TABLE.match("".join(rest[:1]))
    if not (header and table):
        raise unreadable("It lacks the line that gives the blinds.")
    hand.rules, hand.limit = read_game(header["game"]), read_limit(header["game"])
    hand.played_at = (header["time"] or "").strip() or None
    hand.tournament, hand.table = table["tournament"], table["table"]
    hand.play_for(
        currency_of(header["stakes"]),
        is_tournament=bool(hand.tournament),
        is_play_money=bool(_PLAY_MONEY.search(table.string)),
    )
    hand.big_blind = max(amounts_in(header["stakes"]), default=0)
    suits = _SPANISH_SUITS if _SPANISH_CARD.search(found.text) else _SUITS

    def in_english(cards: lines.Match) -> str:
        return _FOREIGN_CARD.sub(
            lambda card: _RANKS.get(card[1], card[1]) + suits.get(card[2], card[2]), cards[0]
        )

    lines.read_lines(hand, [_BRACKETS.sub(in_english, line) for line in rest], _DIALECT)
    # A player who declines to post is written as folding, and is not dealt in.
    blinds = (place for place, event in enumerate(hand.events) if event.act is Post.BIG_BLIND)
    if "Dealing down" in found.text and (posted := next(blinds, 0)):
        hand.events[:posted] = [each for each in hand.events[:posted] if each.act is not Act.FOLD]
    # An observer's history has no line for the deal.
    hand.was_dealt |= any(event.act is Post.BIG_BLIND for event in hand.events)


ROOM = Room("888", "888poker", read, ("Hand History",), starts_of(rf"{TITLE}(?={BLINDS_FOLLOW})"))
