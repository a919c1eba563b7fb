"""PokerNow: one hand of its log. A call, like a raise, gives the total on the street."""

import re

from service.histories import lines, phrases
from service.histories.hand import Act, Hand, Kind, Post, Skip, SkipError
from service.histories.room import Found, Room
from service.histories.rooms import pokernow_log
from service.histories.words import AMOUNT, CARDS, read_game, read_limit, read_shown

_HEADER = re.compile(
    r"-- starting hand #\d+ +(?:\(id: \w+\) +)?(?:\(?(?P<game>[^()]+?)\)? +)?"
    r"\((?:dealer: (?P<dealer>.*)|dead button)\) --"
)


def _next_street(hand: Hand, match: lines.Match) -> None:
    if match["again"]:
        hand.is_run_again = True
        if "board" in match["again"]:
            raise SkipError(Skip.UNSUPPORTED_GAME, "It is played on two boards at once.")
    else:
        phrases.add_street(hand, match)


def _own_cards(hand: Hand, match: lines.Match) -> None:
    hand.unclaimed_cards = read_shown(match["cards"])


def _end(hand: Hand, _: lines.Match) -> None:
    hand.is_finished = True


_PLAYER_LINES: dict[str, lines.PlayerRule] = {
    r"folds$": Act.FOLD,
    r"checks$": Act.CHECK,
    rf"(?:posts a bet of|calls) {AMOUNT}.*\(bomb pot": Post.ANTE,
    rf"calls {AMOUNT}": Act.CALL_TO,
    rf"raises to {AMOUNT}": Act.RAISE_TO,
    rf"bets {AMOUNT}": Act.BET,
    rf"posts a small blind of {AMOUNT}": Post.SMALL_BLIND,
    rf"posts a big blind of {AMOUNT}": Post.BIG_BLIND,
    rf"posts an ante of {AMOUNT}": Post.ANTE,
    rf"posts a straddle of {AMOUNT}": Post.STRADDLE,
    rf"posts a miss\w+ small blind of {AMOUNT}": Post.DEAD_BLIND,
    rf"posts a miss\w+ big blind of {AMOUNT}": Post.LATE_BLINDS,
    rf"collected {AMOUNT} from pot": phrases.collects,
    r"shows an? (?P<cards>.*?)\.?$": phrases.shows,
    r"will be playing on": phrases.ignore,
}
_TABLE_LINES: dict[str, lines.TableRule] = {
    rf"(?P<street>(?i:flop|turn|river))(?: \((?P<again>[^()]*)\))?:[^\[]*{CARDS}": _next_street,
    rf"Uncalled bet of {AMOUNT} returned to (?P<name>.+)": phrases.return_bet,
    r"Your hand is (?P<cards>.*)": _own_cards,
    r"-- ending hand": _end,
    r"The |WARNING|IMPORTANT|Undealt cards": phrases.ignore,
}
_DIALECT = lines.Dialect(
    re.compile(r"#(\d\d?) (.+) \(([\d.,]+)\)$"),
    lines.after_name(" ", _PLAYER_LINES),
    lines.at_table(_TABLE_LINES),
)


def read(hand: Hand, found: Found) -> None:
    first, *rest = found.text.split("\n")[: lines.MOST_LINES]
    header, context = _HEADER.match(first), found.context
    if not header:
        raise SkipError(Skip.INCOMPLETE, "The row that starts it is missing or damaged.")
    game = header["game"] or "No Limit Hold'em"  # all that there was, before games were named
    hand.rules, hand.limit = read_game(game), read_limit(game)
    hand.played_at, hand.aliases = context.time or None, context.aliases
    hand.was_dealt, hand.rake = True, 0
    hand.kind = Kind.TOURNAMENT if context.is_tournament else Kind.CASH
    seats = [seat[0].removesuffix(" | ") for seat in pokernow_log.SEAT.finditer(context.stacks)]
    entries = [
        entry for entry in rest if entry != context.stacks and len(entry) <= lines.LONGEST_LINE
    ]
    lines.read_lines(hand, seats + entries, _DIALECT)
    hand.button = hand.seats.get(hand.aliases.get(header["dealer"], ""))
    small = next((event.amount for event in hand.events if event.act is Post.SMALL_BLIND), 0)
    hand.big_blind = max(context.big_blind, small)
    hand.possible_owners = context.possible_owners
    if len(hand.possible_owners) == 1:
        hand.claim_cards(hand.possible_owners[0])


ROOM = Room(
    pokernow_log.NAME,
    "PokerNow",
    read,
    mark=" hand #",
    owns=pokernow_log.MARKER.search,
    split=pokernow_log.split,
)
