"""partypoker's players whose seat line is missing, or has another name than their actions do."""

import re

from service.histories.hand import Act, Hand, Post
from service.histories.rooms.poker888 import SEAT

USUAL_BUY_IN = 100  # big blinds
_ANONYMOUS = re.compile(r"Hero|Player\d+")
_POSTS = re.compile(r"([^:]+?) posts (?:small|big) blind")
_ACTS = re.compile(r"([^:]+?) (?:folds\.?$|checks\.?$|(?:calls|bets|raises|is all-In) +\W{0,2}\d)")


def is_anonymous(name: str) -> bool:
    return bool(_ANONYMOUS.fullmatch(name))


def with_seats_names(text: list[str]) -> tuple[list[str], bool]:
    """Return the lines with one name for each player, and whether any seat hid a name.

    At an anonymous table the seat is `Player3`, and the actions may have the real name. A name
    with a space may be cut to its first word on some lines.
    """
    numbers = {seat[2]: int(seat[1]) for seat in map(SEAT.match, text) if seat}
    actors = list(dict.fromkeys(act[1] for act in map(_ACTS.match, text) if act))
    posters = [post[1] for post in map(_POSTS.match, text) if post]
    strangers = [name for name in actors if name not in numbers and name not in posters]
    if not strangers:
        return text, False
    cut = {name: first for name in strangers if (first := name.split()[0]) in numbers}
    strangers = [name for name in strangers if name not in cut]
    silent = [
        name
        for name in numbers
        if is_anonymous(name) and name not in (*actors, *cut.values())
        if not any(line.startswith(f"{name} is sitting out") for line in text)
    ]
    hidden = {}
    if strangers and len(strangers) == len(silent) and len(posters) > 1 and posters[1] in numbers:
        silent.sort(key=lambda name: (numbers[name] - numbers[posters[1]] - 1) % 100)
        hidden = dict(zip(strangers, silent, strict=True))  # both are in the order of acting
    for name, seated in (cut | hidden).items():
        spelling = re.compile(rf"(?:^|(?<=^Dealt to )){re.escape(name)}(?= )")
        text = [spelling.sub(seated.replace("\\", r"\\"), line) for line in text]
    return text, bool(hidden)


def find_joiners(text: list[str]) -> list[str]:
    """Return those who post as they sit down, and so have no seat line or a stack of 0."""
    with_chips = {seat[2] for seat in map(SEAT.match, text) if seat and seat[3].strip("0.,")}
    posters = (post[1] for post in map(_POSTS.match, text) if post)
    return [name for name in dict.fromkeys(posters) if with_chips and name not in with_chips]


def with_seats_for(joiners: list[str], text: list[str]) -> list[str]:
    if not joiners:
        return text
    seated = {seat[2] for seat in map(SEAT.match, text) if seat}
    return [f"Seat 0: {name} (0)" for name in joiners if name not in seated] + text


def seat_joiners(hand: Hand, joiners: list[str]) -> None:
    """Their stacks are not written, and their seats show only in the order of acting."""
    hand.unknown_stacks = tuple(name for name in joiners if hand.stacks.get(name) == 0)
    blinds = [each for each in hand.events if each.act in (Post.SMALL_BLIND, Post.BIG_BLIND)][:2]
    big_blind = max((each.amount for each in blinds), default=hand.big_blind)
    for name in hand.unknown_stacks:
        own = [each for each in hand.events if each.player == name]
        put_in = sum(each.amount for each in own)
        is_all_in = any(each.is_all_in for each in own)
        hand.stacks[name] = put_in if is_all_in else max(USUAL_BUY_IN * big_blind, 2 * put_in)
    if unseated := [name for name in hand.unknown_stacks if not hand.seats[name]]:
        turns = (each for each in hand.events if type(each.act) is Act and each.player)
        hand.clockwise = list(dict.fromkeys(each.player for each in (*blinds, *turns)))
        hand.clockwise += [name for name in hand.stacks if name not in hand.clockwise]
        hand.seats = {name: seat for name, seat in hand.seats.items() if name not in unseated}
