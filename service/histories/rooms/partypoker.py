"""partypoker, in its old format and in today's export. An uncalled bet is among the winnings."""

import re
from collections.abc import Sequence

from service.histories import lines, phrases
from service.histories.hand import Act, Event, Hand, Limit, Post, unreadable
from service.histories.positions import ring_from_button
from service.histories.room import Found, Room
from service.histories.rooms import poker888
from service.histories.words import (
    AMOUNT,
    CARDS,
    PRICE,
    amounts_in,
    currency_of,
    read_amount,
    read_game,
    read_limit,
    read_shown,
)

_HEADER = re.compile(r"(?P<title>.*?) *- *(?P<time>[A-Z][a-z]+,? ?[A-Z][a-z]+ \d.*)")
_TOURNAMENT = re.compile(r"(?:Trny: ?|Tournament #)(\d+)")
_LEVEL = re.compile(r"Blinds(?:-Antes)?\(([^/()]+)/([^-()]+)")
_BETS = re.compile(r"(?:Stakes|Limits)(?:-Antes)? ?\(([^/()]+)/([^-()]+)")
_JOINS = re.compile(r"(?m)^(.+) has joined the table")
_SITS_OUT = re.compile(r"(?<= is sitting out)(?=\S.* posts )")  # one client ends no line here
_USUAL_BUY_IN = 100  # big blinds
_STAKES = re.compile(r"(\S+)/(\S+) ")
_CHIPS = rf" ?[\[(] ?{AMOUNT}[^\])+]*[\])]"
_RESULT = re.compile(
    rf" (?P<sold>Cashed out +)?balance .*?(?:collected {AMOUNT}.*?)?(?:{CARDS}.*)?$"
)
_BOARD = re.compile(rf"Board: {CARDS}")
_POTS = re.compile(rf"(Pot(?: ?\d+)?|Rake): {AMOUNT}")
_SEAT_AS_NAME = re.compile(r"Hero|Player\d+")


def _read_summary(hand: Hand, text: Sequence[str], names: lines.Names) -> None:
    for line in text:
        for spelling, name in names.get(line[0], ()):
            if line.startswith(spelling) and (result := _RESULT.match(line, len(spelling))):
                _read_result(hand, name, result)
                break
        else:
            if line.startswith("Main Pot: "):
                amounts = [(kind, read_amount(amount)) for kind, amount in _POTS.findall(line)]
                hand.total = sum(amount for kind, amount in amounts if kind != "Rake")
                hand.rake = sum(amount for kind, amount in amounts if kind == "Rake")
                hand.is_finished = True
            elif board := _BOARD.match(line):
                hand.summary_board = read_shown(board["cards"])


def _read_result(hand: Hand, name: str, result: lines.Match) -> None:
    if result["cards"]:
        phrases.shows(hand, name, result)
    collected = read_amount(result["amount"] or "0")
    if result["sold"]:
        hand.announced_deals += (name,)
        collected -= sum(amount for seller, amount in hand.side_deals if seller == name)
    if collected > 0:
        hand.collected.append((name, collected))


_PLAYER_LINES: dict[str, lines.PlayerRule] = {
    r" folds\.?$": Act.FOLD,
    r" checks\.?$": Act.CHECK,
    rf" calls{_CHIPS}": Act.CALL,
    rf" (?:bets|raises|is all-In ?){_CHIPS}": Act.BET,
    rf" raises {PRICE} to {AMOUNT}": Act.RAISE_TO,
    rf" posts ante(?: of)?{_CHIPS}": Post.ANTE,
    rf" posts small blind{_CHIPS}": Post.SMALL_BLIND,
    rf" posts big blind{_CHIPS}": Post.BIG_BLIND,
    rf" posts big blind \+ dead{_CHIPS}": Post.LATE_BLINDS,
    rf" (?:posts (?:a )?)?straddles?{_CHIPS}": Post.STRADDLE,
    r" wins (?:a |.*(?i:bounty|lucky))": phrases.ignore,
    rf" wins (?:Lo ?\( ?)?{AMOUNT}": phrases.wins,
    r" (?:shows|doesn't show) ?[\dA, ]+ for low": phrases.ignore,
    rf" (?:shows|doesn't show|mucks) ?{CARDS}": phrases.shows,
    r" opted for cash-out": phrases.announces_deal,
    rf" Cashout Amount is {AMOUNT}": phrases.sells_share,
    r": | Cash-out Premium| probabi| has been| will be using| finished| could not": phrases.ignore,
}
_TABLE_LINES: dict[str, lines.TableRule] = poker888.TABLE_LINES | {
    r"Table +(?P<table>.*?) *\( ?(?:Real|Play) Money ?\)"
    r"(?: -- Seat (?P<button>\d\d?))?": phrases.name_table,
    r"Creating |Player .* (?:finished in|has been moved)|[^:\[(]+: "
    r"|.+ (?:has joined the table|has left the table|is sitting out)\.?$": phrases.ignore,
}
_DIALECT = lines.Dialect(
    poker888.SEAT,
    lines.after_name("", _PLAYER_LINES),
    lines.at_table(_TABLE_LINES),
    "** Summary **",
    _read_summary,
)


def read(hand: Hand, found: Found) -> None:
    text = lines.lines_of(_SITS_OUT.sub("\n", found.text))
    first, *rest = text[2 if found.text.startswith("#") else 1 :] or [""]
    header = _HEADER.match(first)
    if not header:
        raise unreadable("It lacks the line that gives the game and the date.")
    title = header["title"]
    hand.rules, hand.limit = read_game(title), read_limit(title) or Limit.FIXED_LIMIT
    hand.played_at, hand.collects_uncalled = header["time"], True
    if tournament := _TOURNAMENT.search(found.text):
        hand.tournament = tournament[1]
    hand.play_for(
        currency_of(" ".join([title, *(line.rpartition("(")[2] for line in rest[2:5])])),
        is_tournament=bool(tournament) or "Buy-in" in title,
        is_play_money="Play Money" in "".join(rest[:1]),
    )
    level = _level(found.text, hand.limit)
    stakes = _STAKES.match(title)
    blinds = level or (amounts_in(" / ".join(stakes.groups())) if stakes else [])
    is_named_for_bets = hand.limit is Limit.FIXED_LIMIT and not level
    hand.big_blind = (min if is_named_for_bets else max)(blinds, default=0)
    joiners = [name for name in _JOINS.findall(found.text) if f"\n{name} posts " in found.text]
    lines.read_lines(hand, _with_seats_for(joiners, rest), _DIALECT)
    hand.names_are_seats = all(map(_SEAT_AS_NAME.fullmatch, hand.stacks))
    if joiners:
        _seat_joiners(hand, joiners)
    if len(level) == 2 and not any(event.act is Post.BIG_BLIND for event in hand.events):
        _post_unwritten_blinds(hand, *level, has_small="There is no Small Blind" not in found.text)


def _level(text: str, limit: Limit | None) -> list[int]:
    """Return a tournament's blinds. The first that are named may be the level that just ended."""
    if levels := _LEVEL.findall(text):
        return amounts_in(" / ".join(levels[-1]))
    bets = [bet for each in _BETS.findall(text)[-1:] for bet in amounts_in(" / ".join(each))]
    return [bet // 2 for bet in bets] if limit is Limit.FIXED_LIMIT else bets


def _with_seats_for(joiners: list[str], text: list[str]) -> list[str]:
    """A player who joins and posts at once may have no seat line."""
    if not joiners:
        return text
    seated = {seat[2] for seat in map(poker888.SEAT.match, text) if seat}
    return [f"Seat 0: {name} (0)" for name in dict.fromkeys(joiners) if name not in seated] + text


def _seat_joiners(hand: Hand, joiners: list[str]) -> None:
    """Their stacks are not written, and their seats show only in the order of acting."""
    hand.unknown_stacks = tuple(name for name in joiners if hand.stacks.get(name) == 0)
    blinds = [each for each in hand.events if each.act in (Post.SMALL_BLIND, Post.BIG_BLIND)][:2]
    big_blind = max((each.amount for each in blinds), default=hand.big_blind)
    for name in hand.unknown_stacks:
        own = [each for each in hand.events if each.player == name]
        put_in = sum(each.amount for each in own)
        is_all_in = any(each.is_all_in for each in own)
        hand.stacks[name] = put_in if is_all_in else max(_USUAL_BUY_IN * big_blind, 2 * put_in)
    if unseated := [name for name in hand.unknown_stacks if not hand.seats[name]]:
        turns = (each for each in hand.events if type(each.act) is Act and each.player)
        hand.clockwise = list(dict.fromkeys(each.player for each in (*blinds, *turns)))
        hand.clockwise += [name for name in hand.stacks if name not in hand.clockwise]
        hand.seats = {name: seat for name, seat in hand.seats.items() if name not in unseated}


def _post_unwritten_blinds(hand: Hand, small: int, big: int, *, has_small: bool) -> None:
    """The old format leaves a tournament's blinds out. They follow the button."""
    took_part = {event.player for event in hand.events} | {*hand.cards, *dict(hand.collected)}
    players = [name for name in hand.stacks if name in took_part]
    if not hand.button or len(players) < 2 or any(e.act is Post.SMALL_BLIND for e in hand.events):
        return
    ring = [players[seat] for seat in ring_from_button(hand, players)]
    blinds = [(Post.SMALL_BLIND, small), (Post.BIG_BLIND, big)][not has_small :]
    antes = {event.player: event.amount for event in hand.events if event.act is Post.ANTE}
    posters = ring[::-1] if len(ring) == len(blinds) else ring
    hand.events[len(antes) : len(antes)] = [
        Event(post, name, min(amount, max(0, hand.stacks[name] - antes.get(name, 0))))
        for (post, amount), name in zip(blinds, posters, strict=False)
    ]


def _identify(start: lines.Match, text: str) -> tuple[str, str]:
    """Converters give every hand the same number, and such hands differ in their time."""
    number = start["id"]
    is_made_up = len(set(number)) == 1
    return number, f"{number} {text[:200].split()}" if is_made_up else number


_STARTS = poker888.starts_of(rf"{poker888.TITLE}(?!{poker888.BLINDS_FOLLOW})")
ROOM = Room("partypoker", "partypoker", read, ("Hand History",), _STARTS, identify=_identify)
