"""PokerNow: one hand of its log. A call, like a raise, gives the total on the street."""

import re

from service.histories import lines, phrases
from service.histories.hand import Act, Event, Hand, Kind, Post, Skip, SkipError
from service.histories.room import Found, Room
from service.histories.rooms import pokernow_log
from service.histories.rooms.pokernow_players import PLAYER, SEAT, STACKS
from service.histories.words import AMOUNT, CARDS, read_amount, read_game, read_limit, read_shown

_HEADER = re.compile(
    r"-- starting hand #\d+ +(?:\(id: \w+\) +)?(?:(?P<game>.+?) +)?"
    r"\((?:dealer: (?P<dealer>.*)|dead button)\) --"
)
_PAYMENT = rf"(?P<payer>{PLAYER}) paid {AMOUNT} (?:each )?(?:for [^\"]*)?to (?P<payees>.*)"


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


def _posts_missed_big_blind(hand: Hand, name: str, match: lines.Match) -> None:
    """It is a total: a player who is in a blind already adds only the rest."""
    blinds = Post.SMALL_BLIND, Post.BIG_BLIND
    posted = sum(each.amount for each in hand.events if each.player == name and each.act in blinds)
    if (added := read_amount(match["amount"]) - posted) > 0:
        hand.events.append(Event(Post.TOP_UP if posted else Post.LATE_BLINDS, name, added))


def _pays_players(hand: Hand, match: lines.Match) -> None:
    """A bounty or a penalty goes from stack to stack. Some of those may be sitting the hand out."""
    amount = read_amount(match["amount"])
    payees = [each[0] for each in re.finditer(PLAYER, match["payees"])]
    for spelling, gain in ((match["payer"], -amount * len(payees)), *((p, amount) for p in payees)):
        if spelling in hand.aliases:
            hand.bonuses += ((hand.aliases[spelling], gain),)


_PLAYER_LINES: dict[str, lines.PlayerRule] = {
    r"folds$": Act.FOLD,
    r"checks$": Act.CHECK,
    rf"(?:posts a bet of|bets|calls) {AMOUNT}.*\(bomb pot": Post.ANTE,
    rf"calls {AMOUNT}": Act.CALL_TO,
    rf"raises to {AMOUNT}": Act.RAISE_TO,
    rf"bets {AMOUNT}": Act.BET,
    rf"posts a small blind of {AMOUNT}": Post.SMALL_BLIND,
    rf"posts a big blind of {AMOUNT}": Post.BIG_BLIND,
    rf"posts an ante of {AMOUNT}": Post.ANTE,
    rf"posts a straddle of {AMOUNT}": Post.STRADDLE,
    rf"posts a miss\w+ small blind of {AMOUNT}": Post.DEAD_BLIND,
    rf"posts a miss\w+ big blind of {AMOUNT}": _posts_missed_big_blind,
    rf"collected {AMOUNT} from pot": phrases.collects,
    r"shows an? (?P<cards>.*?)\.?$": phrases.shows,
    r"will be playing on|collected .* from the .* (?:bounty|penalty)": phrases.ignore,
}
_TABLE_LINES: dict[str, lines.TableRule] = {
    rf"(?P<street>(?i:flop|turn|river))(?: \((?P<again>[^()]*)\))?:[^\[]*{CARDS}": _next_street,
    rf"Uncalled bet of {AMOUNT} returned to (?P<name>.+)": phrases.return_bet,
    r"Your hand is (?P<cards>.*)": _own_cards,
    r"-- ending hand": _end,
    _PAYMENT: _pays_players,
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
    hand.played_at, hand.zone, hand.table = context.time or None, "UTC", context.game
    hand.aliases, hand.possible_owners, owner = context.seated
    hand.was_dealt, hand.rake = True, 0
    hand.kind = Kind.TOURNAMENT if context.is_tournament else Kind.CASH
    stacks = next((entry for entry in rest if entry.startswith(STACKS)), "")
    seats = [seat[0].removesuffix(" | ") for seat in SEAT.finditer(stacks)]
    entries = [entry for entry in rest if entry != stacks and len(entry) <= lines.LONGEST_LINE]
    lines.read_lines(hand, seats + entries, _DIALECT)
    hand.button = hand.seats.get(hand.aliases.get(header["dealer"], ""))
    hand.big_blind = _big_blind(hand, *context.blinds)
    if owner:
        hand.give_own_cards(owner)


def _big_blind(hand: Hand, usual_small: int, usual_big: int) -> int:
    """No row states it, so where it is not posted in full it comes from a limp or another hand."""
    first = {each.act: each for each in reversed(hand.events)}
    small, big = first.get(Post.SMALL_BLIND), first.get(Post.BIG_BLIND)
    if big and not big.is_all_in:
        return big.amount
    entry = next((e for e in hand.events if type(e.act) is Act and e.act is not Act.FOLD), None)
    is_limp = entry and entry.act is Act.CALL_TO and Post.STRADDLE not in first
    if entry and is_limp and not entry.is_all_in and entry.amount > (big.amount if big else 0):
        return entry.amount
    if small and small.amount > usual_small and (usual_small or not usual_big):
        return 2 * small.amount
    posts = (each.amount for each in hand.events if type(each.act) is Post)
    return usual_big or max(posts, default=0)


ROOM = Room(pokernow_log.NAME, "PokerNow", read)
