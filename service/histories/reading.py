"""Read and replay one hand, or say why it is skipped. One bad hand never costs the rest."""

from typing import NamedTuple

from service.histories.hand import Hand, Skip, SkipError, unreadable
from service.histories.room import Found
from service.histories.rooms import ROOMS
from service.histories.rooms.pokerstars import OTHER_LANGUAGE
from service.histories.settlement import Played, play
from service.poker.core.errors import InputError, quote


class Skipped(NamedTuple):
    id: str | None
    file: str | None
    line: int | None
    code: Skip
    detail: str


def skip(found: Found, code: Skip, detail: str) -> Skipped:
    return Skipped(found.id, found.file, found.line, code, detail)


def read_hand(found: Found, owner: str | None = None) -> Played:
    """Raises `SkipError`. `owner` says whose file it is, where the room does not."""
    if not found.room and found.id:
        raise SkipError(Skip.UNSUPPORTED_LANGUAGE, OTHER_LANGUAGE)
    if not found.room:
        raise unreadable("Its first line is damaged, or is that of a room that is not read.")
    hand = Hand(found.room, found.id, found.line, found.file)
    ROOMS[found.room].read(hand, found)
    if owner:
        _take_for_owner(hand, hand.aliases.get(owner, owner))
    return play(hand)


def _take_for_owner(hand: Hand, name: str) -> None:
    if name in hand.possible_owners:
        hand.give_own_cards(name)
    elif hand.unclaimed_cards and name in hand.stacks:
        log = quote(hand.file) if hand.file else "this log"
        whose = f" It is the log of {quote(hand.hero)}." if hand.hero else ""
        detail = f"The cards shown in {log} rule out {quote(name)} as its owner.{whose}"
        raise InputError(detail, "owner")
