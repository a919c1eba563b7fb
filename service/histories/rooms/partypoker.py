"""partypoker, in its old format and in today's export. An uncalled bet is among the winnings."""

import re
from collections.abc import Sequence
from math import inf

from service.histories import lines, phrases
from service.histories.hand import Act, Event, Hand, Limit, Post, unreadable
from service.histories.positions import ring_from_button
from service.histories.room import Found, Room
from service.histories.rooms import party_seats, poker888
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
_SITS_OUT = re.compile(r"(?<= is sitting out)(?=\S.* posts )")  # one client ends no line here
_STAKES, _BUY_IN = re.compile(r"(\S+)/(\S+) "), re.compile(rf"{AMOUNT} (?:[A-Z]{{3}} )?[NP]L ")
_CHIPS = rf" ?[\[(] ?{AMOUNT}[^\])+]*[\])]"
_RESULT = re.compile(
    rf" (?P<sold>Cashed out +)?balance .*?(?:collected {AMOUNT}.*?)?(?:{CARDS}.*)?$"
)
_BOARD = re.compile(rf"Board: {CARDS}")
_POTS = re.compile(rf"(Pot(?: ?\d+)?|Rake): {AMOUNT}")
_STAKE = re.compile(rf"(?m)^(.+) balance [^,]*, (?:bet|lost) {AMOUNT}")
_SINGLE_PRECISION = 1e-6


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
    r": | Cash-out Premium| probabi| has been| will be using| finished| could not| did not"
    r"| (?:is|was) (?:dis|re)connected| has reconnected": phrases.ignore,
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
    if not (blinds or tournament) and (buy_in := _BUY_IN.match(title)):
        hand.big_blind = read_amount(buy_in["amount"]) // party_seats.USUAL_BUY_IN
    rest, has_hidden_names = party_seats.with_seats_names(rest)
    joiners = party_seats.find_joiners(rest)
    lines.read_lines(hand, party_seats.with_seats_for(joiners, rest), _DIALECT)
    hand.names_are_seats = has_hidden_names or all(map(party_seats.is_anonymous, hand.stacks))
    _find_all_in_blinds(hand, "\n".join(rest).partition("** Dealing down")[0].count(" is all-In"))
    if joiners:
        party_seats.seat_joiners(hand, joiners)
    is_posted = any(event.act is Post.BIG_BLIND for event in hand.events)
    if len(level) == 2 and not is_posted:
        _post_unwritten_blinds(hand, *level, has_small="There is no Small Blind" not in found.text)
    elif not (blinds or is_posted):  # the buy-in only suggests a blind: it cannot replace its line
        hand.big_blind = 0
    if tournament:
        _restore_last_digits(hand, found.text)


def _find_all_in_blinds(hand: Hand, count: int) -> None:
    """A blind that takes a player's last chip may be written in full, or as a plain all-in."""
    posted = next((n for n, e in enumerate(hand.events) if type(e.act) is Act), len(hand.events))
    for event in hand.events[:posted]:
        if event.act is Post.BIG_BLIND and 0 < hand.stacks[event.player] < event.amount:
            hand.big_blind, event.amount = event.amount, hand.stacks[event.player]
    for event in hand.events[posted : posted + count]:
        if event.act is Act.BET and event.is_all_in and event.amount <= (hand.big_blind or inf):
            acts = {each.act for each in hand.events}
            is_small = Post.SMALL_BLIND not in acts and (Post.BIG_BLIND in acts or count > 1)
            event.act = Post.SMALL_BLIND if is_small else Post.BIG_BLIND


def _restore_last_digits(hand: Hand, text: str) -> None:
    """Bets of millions are written to seven digits. The summary has each player's exact stake."""
    calls = [place for place, event in enumerate(hand.events) if event.act is Act.CALL]
    if not calls:
        return
    for name, written in _STAKE.findall(text):
        stake = read_amount(written)
        short = stake - _staked(hand, name)
        if 0 < abs(short) <= _SINGLE_PRECISION * stake:
            matched = [e for e in hand.events[: calls[-1] + 1] if e.player == name and e.amount]
            for event in matched[-1:]:
                event.amount += short


def _staked(hand: Hand, name: str) -> int:
    earlier = on_street = 0
    for event in hand.events:
        if event.act is Act.NEXT_STREET:
            earlier, on_street = earlier + on_street, 0
        elif event.player == name and event.act is Post.ANTE:
            earlier += event.amount
        elif event.player == name:
            on_street = event.amount + (0 if event.act is Act.RAISE_TO else on_street)
    return earlier + on_street


def _level(text: str, limit: Limit | None) -> list[int]:
    """Return a tournament's blinds. The first that are named may be the level that just ended."""
    if levels := _LEVEL.findall(text):
        return amounts_in(" / ".join(levels[-1]))
    bets = [bet for each in _BETS.findall(text)[-1:] for bet in amounts_in(" / ".join(each))]
    return [bet // 2 for bet in bets] if limit is Limit.FIXED_LIMIT else bets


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
