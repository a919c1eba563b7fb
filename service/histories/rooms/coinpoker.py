"""CoinPoker: close to PokerStars' format, with words of its own for all-ins and returned bets."""

import re
from itertools import combinations

from service.histories import lines, phrases
from service.histories.hand import CHIPS, Act, Event, Hand, Limit, Post, add_to, unreadable
from service.histories.languages import ENGLISH
from service.histories.room import Found, Room
from service.histories.rooms import pokerstars
from service.histories.words import (
    AMOUNT,
    PRICE,
    amounts_in,
    currency_of,
    read_amount,
    read_game,
    read_limit,
)

_HEADER = re.compile(r"[^:]*: (?P<game>.*)\((?P<stakes>[^()]*)\)[ -]*(?P<time>\d{4}/.*)")
_TOURNAMENT = re.compile(r"Tournament (?:'.*' '|#)(?P<id>[^', ]*)")
_MOST_PAYOUTS = 8


def _raises(hand: Hand, name: str, match: lines.Match) -> None:
    """The first raise of a player who posted to join gives the chips added, and not the total."""
    own = [
        event.act for event in hand.events if event.player == name and event.act is not Post.ANTE
    ]
    act = Act.BET if own == [Post.LATE_BLINDS] else Act.RAISE_TO
    hand.events.append(Event(act, name, read_amount(match["amount"])))


def _posts_blind(hand: Hand, name: str, match: lines.Match) -> None:
    """A blind is written in full, even where the player has less left."""
    left = hand.stacks[name] - sum(event.amount for event in hand.events if event.player == name)
    post = Post.SMALL_BLIND if match["size"] == "small" else Post.BIG_BLIND
    hand.events.append(Event(post, name, max(0, min(left, read_amount(match["amount"])))))


def _cashes_out(hand: Hand, name: str, match: lines.Match) -> None:
    """The line is repeated for each pot."""
    if (name, read_amount(match["amount"])) not in hand.side_deals:
        phrases.sells_share(hand, name, match)


_PLAYER_LINES: dict[str, lines.PlayerRule] = {
    rf"raises {PRICE} to {AMOUNT}": _raises,
    rf"raises {AMOUNT} and is all-in": Act.SHOVE,
    rf"raises {AMOUNT}$": Act.BET,
    r"activated time.?bank": phrases.ignore,
    rf"posts (?P<size>small|big) blind {AMOUNT}": _posts_blind,
    rf"ALLIN {AMOUNT}": Act.BET,
    rf"RETURN {AMOUNT}": phrases.takes_back,
    rf"(?:AUTOBB|posts auto big blind) {AMOUNT}": Post.LATE_BLINDS,
    rf"cashed out (?:the hand )?for {AMOUNT}": _cashes_out,
    **phrases.betting(ENGLISH),
}
_DIALECT = phrases.starred_dialect(
    ENGLISH,
    pokerstars.seat_pattern(ENGLISH),
    lines.after_name(":? ", _PLAYER_LINES),
    {rf"(?:MEGA )?SPLASH dropped {AMOUNT}": phrases.drop_into_pot},
)


def read(hand: Hand, found: Found) -> None:
    first, *text = lines.lines_of(found.text)
    header = _HEADER.match(first)
    tournament = _TOURNAMENT.match(text[0]) or _TOURNAMENT.search(first)
    if not header:
        raise unreadable("Its first line lacks the stakes or the date.")
    hand.rules, hand.limit = read_game(header["game"]), read_limit(header["game"]) or Limit.NO_LIMIT
    hand.played_at, hand.big_blind = (
        header["time"],
        max(amounts_in(header["stakes"])[:2], default=0),
    )
    hand.play_for(_currency(header["stakes"], text[0]), is_tournament=bool(tournament))
    lines.read_lines(hand, text, _DIALECT)
    if tournament:
        hand.tournament, hand.table = tournament["id"], None
    # A splash is in the total, but the lines that pay the winners may leave it out.
    paid_out = sum(amount for _, amount in hand.collected) + (hand.rake or 0)
    if hand.dropped and hand.total == paid_out + hand.dropped:
        hand.total, hand.pays_drop_unseen = paid_out, True
    elif hand.total and hand.total != paid_out and not hand.side_deals and not tournament:
        _find_cash_outs(hand, hand.total - (hand.rake or 0), found.text)


def _currency(stakes: str, table: str) -> str:
    """Until 2025 the stakes had no sign, though the money was real."""
    if (named := currency_of(stakes)) != CHIPS or "play" in stakes:
        return named
    return "CHP" if "CHP" in table else "USDT"


def _find_cash_outs(hand: Hand, prize: int, text: str) -> None:
    """A cash-out may be written as collected. It is what does not add up to the prize."""
    wins: dict[str, int] = {}
    for name, amount in hand.collected:
        add_to(wins, name, amount)
    before_river, has_river, _ = text.partition("RIVER ***")
    is_all_in_early = has_river and re.search("ALLIN|all-in", before_river)
    if not is_all_in_early or wins != hand.summary_wins or len(hand.collected) > _MOST_PAYOUTS:
        return
    paid = hand.collected
    choices = (each for size in range(1, len(paid)) for each in combinations(paid, size))
    winners = next((each for each in choices if sum(won for _, won in each) == prize), ())
    hand.side_deals = [each for each in paid if each not in winners]
    hand.sold_their_share = tuple(dict(hand.side_deals))
    hand.collected, hand.summary_wins = list(winners), {}


_START = re.compile(r"CoinPoker Hand #(?P<id>\d{1,30}):")
ROOM = Room("coinpoker", "CoinPoker", read, ("CoinPoker Hand #",), (_START,))
