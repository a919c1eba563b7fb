"""Read and replay one hand, or say why it is skipped. One bad hand never costs the rest."""

from typing import NamedTuple

from service.histories.hand import Hand, Skip, SkipError, unreadable
from service.histories.room import Found
from service.histories.rooms import ROOMS
from service.histories.rooms.pokerstars import OTHER_LANGUAGE
from service.histories.settlement import Played, play


class Skipped(NamedTuple):
    id: str | None
    file: str | None
    line: int | None
    code: Skip
    detail: str


def skip(found: Found, code: Skip, detail: str) -> Skipped:
    return Skipped(found.id, found.file, found.line, code, detail)


def read_hand(found: Found, player: str | None = None) -> Played:
    """Raises `SkipError`. `player` owns the file, where the room does not say who does."""
    if not found.room and found.id:
        raise SkipError(Skip.UNSUPPORTED_LANGUAGE, OTHER_LANGUAGE)
    if not found.room:
        raise unreadable("Its first line is damaged, or is that of a room that is not read.")
    hand = Hand(found.room, found.id, found.line, found.file)
    ROOMS[found.room].read(hand, found)
    if player and hand.hero is None:
        hand.claim_cards(hand.aliases.get(player, player))
    return play(hand)
