"""The Winning Poker Network, as written since 2019. A win may stand only in the summary."""

import re

from service.histories import lines, phrases
from service.histories.hand import Act, Hand, Limit, Post, unreadable
from service.histories.languages import ENGLISH
from service.histories.room import Found, Room
from service.histories.words import AMOUNT, amounts_in, currency_of, read_game, read_limit

_HEADER = re.compile(
    r"[^#]*#\d+ - (?P<title>(?:.*Tournament #(?P<tournament>\d+))?.*(?:Limit|Cap)\)) - "
    r"(?:Level \d+ \()?(?P<stakes>[^()]*?)\)? ?- (?P<time>\d{4}/.*)"
)
_PLAYER_LINES: dict[str, lines.PlayerRule] = phrases.betting(ENGLISH) | {
    rf"posts dead {AMOUNT}": Post.LATE_BLINDS,
    rf"posts {AMOUNT}(?: and is all-in)?$": Post.LATE_BLINDS,
    rf"caps {AMOUNT}": Act.BET,
}
_TABLE_LINES: dict[str, lines.TableRule] = {
    r"(?P<table>.*?) \d+-max Seat #(?P<button>\d\d?) is the button": phrases.name_table,
    r"(?:Main|Side) pot": phrases.ignore,
}
_DIALECT = phrases.starred_dialect(
    ENGLISH,
    re.compile(rf"(?i:Seat) (\d\d?): (.+) \({AMOUNT}\)(?: is sitting out| will be allowed.*)?$"),
    lines.after_name(" ", _PLAYER_LINES),
    _TABLE_LINES,
)


def read(hand: Hand, found: Found) -> None:
    first, *text = lines.lines_of(found.text)
    header = _HEADER.match(first)
    if not header:
        raise unreadable("Its first line lacks the game, the stakes or the date.")
    hand.rules, hand.limit = read_game(header["title"]), read_limit(header["title"])
    hand.played_at, hand.tournament = header["time"], header["tournament"]
    hand.play_for(currency_of(header["stakes"]), is_tournament=bool(hand.tournament))
    blinds = amounts_in(header["stakes"])[:2]
    hand.big_blind = (min if hand.limit is Limit.FIXED_LIMIT else max)(blinds, default=0)
    lines.read_lines(hand, text, _DIALECT)
    hand.collected = list(hand.summary_wins.items()) or hand.collected
    hand.rake = hand.rake or 0  # it is printed only where some was taken


_STARTS = tuple(re.compile(rf"{word}Hand #(?P<id>\d{{1,30}}) - ") for word in ("Game ", ""))
ROOM = Room("wpn", "WPN", read, marks=("Hand #",), starts=_STARTS)
