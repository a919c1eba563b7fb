"""Who sits where. The blinds say it more reliably than a room's line for the button does."""

from functools import cache
from typing import NamedTuple

from service.histories.hand import Hand, Post, unbalanced
from service.poker.betting.positions import POSITIONS, positions_before_blinds
from service.poker.core.errors import quote

_BLINDS = 2


class Seating(NamedTuple):
    """Seats are places in the list of players dealt in."""

    order: list[int]  # of acting after the flop
    last_before_flop: int  # who acts last before the flop, straddles aside
    positions: list[str | None]


def find_seating(hand: Hand, players: list[str]) -> Seating:
    ring = ring_from_button(hand, players)
    posters: dict[object, list[int]] = {}
    for event in hand.events:
        if type(event.act) is not Post:
            break
        posters.setdefault(event.act, []).append(players.index(event.player))
    _check_no_ante_is_lost(hand, players)
    small, big = posters.get(Post.SMALL_BLIND), posters.get(Post.BIG_BLIND)

    if small and big:
        order = rotated(ring, small[0])
        last = min(big, key=order.index)
        if len(order) == _BLINDS:
            return _seating(order[::-1], last, ("BB", "SB"))
        return _seating(order, last, _names(("SB", "BB"), len(order)))
    if big:
        last = min(big, key=ring.index) if hand.button else big[0]
        _check_no_small_blind_is_lost(hand, players, ring, last)
        return _seating(rotated(ring, last), last, _names(("BB",), len(ring)))
    if small:  # the ante took the big blind's last chip
        order = rotated(ring, small[0])
        return _seating(order, order[1], _names(("SB", "BB"), len(order)))
    if on_button := posters.get(Post.BUTTON_BLIND):
        order = [*rotated(ring, on_button[0])[1:], on_button[0]]
        return _seating(order, order[-1], _names((), len(order)))
    blinds = ("SB", "BB") if len(ring) > _BLINDS else ("BB", "SB")
    return _seating(ring, ring[-1], _names(blinds, len(ring)) if hand.button else ())


def ring_from_button(hand: Hand, players: list[str]) -> list[int]:
    """Return the seats clockwise, from the one after the button that the room names."""
    if hand.clockwise:
        return [players.index(name) for name in hand.clockwise if name in players]
    button, numbers = hand.button or 0, hand.seats
    if len(numbers) < len(hand.stacks):
        return list(range(len(players)))
    places = [(numbers[name] - button - 1) % 100 for name in players]
    return sorted(range(len(players)), key=places.__getitem__)


def rotated(seats: list[int], first: int) -> list[int]:
    place = seats.index(first)
    return seats[place:] + seats[:place]


def _check_no_small_blind_is_lost(
    hand: Hand, players: list[str], ring: list[int], big: int
) -> None:
    """Where a room prints no total, nothing else would show that this line is missing."""
    small = ring[0] if len(ring) > _BLINDS else ring[1]  # heads-up, the button posts it
    if hand.total is None and hand.rake is None and hand.button and small != big:
        name = players[small]
        if sum(each.amount for each in hand.events if each.player == name) < hand.stacks[name]:
            raise unbalanced(f"{quote(name)} sits in the small blind, but does not post it.")


def _check_no_ante_is_lost(hand: Hand, players: list[str]) -> None:
    """The same for an ante. One player antes for the whole table only with a big blind's worth."""
    if hand.total is not None or hand.rake is not None:
        return
    antes = {each.player: each.amount for each in hand.events if each.act is Post.ANTE}
    blind = max((each.amount for each in hand.events if each.act is Post.BIG_BLIND), default=0)
    is_short = any(hand.stacks[name] <= ante + blind for name, ante in antes.items())
    if len(antes) > 1 or (antes and not is_short and sum(antes.values()) < blind // 2):
        for name in players:
            if name not in antes and hand.stacks[name]:
                raise unbalanced(f"{quote(name)} is dealt in, but posts no ante.")


@cache
def _names(blinds: tuple[str, ...], players: int) -> tuple[str, ...]:
    others = players - len(blinds)
    return (*blinds, *positions_before_blinds(others)) if others <= len(POSITIONS) - _BLINDS else ()


def _seating(order: list[int], last: int, names: tuple[str, ...]) -> Seating:
    positions: list[str | None] = [None] * len(order)
    for seat, name in zip(order, names, strict=False):
        positions[seat] = name
    return Seating(order, last, positions)
