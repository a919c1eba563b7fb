"""Who is who in a PokerNow log.

Players change their names, and their ids when they log in. The log shows its owner's cards
without saying who the owner is.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service.histories.hand import SkipError
from service.histories.words import read_shown

PLAYER = r'"(.{1,100}?) @ ([\w-]{1,30})"'
SEAT = re.compile(rf"#(\d\d?) ({PLAYER}) \(([\d.,]+)\)(?: \| |$)")
STACKS = ("Player stacks: ", "Players stacks: ")

_OWN_CARDS = "Your hand is "
_PLAYER = re.compile(PLAYER)
_SHOWS = re.compile(rf"{PLAYER} shows an? (.*?)\.?$")
_NEW_ID = re.compile(r"changed the ID from ([\w-]+) to ([\w-]+)")
_MOST_LOGINS = 20  # by one player, and a stop for ids that lead back to each other

Entries = Sequence[str]  # one hand's


class Seated(NamedTuple):
    aliases: dict[str, str]  # every spelling of each seated player, and their one name
    possible_owners: tuple[str, ...]
    owner: str | None  # if the shown cards settle it


class Players:
    def __init__(self, entries: Entries, hands: Sequence[Entries]) -> None:
        """`hands` run from the oldest: a renamed player keeps their latest name."""
        logins = (entry for entry in entries if "changed the ID" in entry)
        self._new_ids = dict(pair for entry in logins for pair in _NEW_ID.findall(entry))
        self._names = {
            player: name for hand in hands for player, (_, name) in self._seats(hand).items()
        }

    def as_seated(self, hand: Entries) -> Entries:
        """Return the entries with each player spelled as at the deal, though one has logged in."""
        if not any("changed the ID" in entry for entry in hand):
            return hand
        seats = self._seats(hand)

        def respell(player: re.Match[str]) -> str:
            return seats.get(self._last_id(player[2]), (player[0],))[0]

        return [_PLAYER.sub(respell, entry) for entry in hand]

    def seatings(self, log: Sequence[Entries]) -> Iterator[Seated]:
        """Yield who sits in each hand of one log, and who of them may own it."""
        seats, own_cards = list(map(self._seats, log)), list(map(_own_cards, log))
        owners, others = self._by_shown_cards(log, own_cards)
        for seated, cards in zip(seats, own_cards, strict=True):
            if cards and len(left := seated.keys() - others) == 1:
                owners |= left
        owners_names = {self._names[owner] for owner in owners if owner in self._names}
        for seated, cards in zip(seats, own_cards, strict=True):
            names = self._names_of(seated)
            possible = [player for player in names if player not in others]
            known = [player for player in possible if player in owners]
            known = known or [player for player in possible if self._names[player] in owners_names]
            aliases = {
                spelling: names[player]
                for player, (whole, name) in seated.items()
                for spelling in (name, whole[1:-1], whole)
            }
            candidates = known or (possible if cards or not owners else [])
            owner = names[known[0]] if len(known) == 1 else None
            yield Seated(aliases, tuple(names[player] for player in candidates), owner)

    def _last_id(self, player: str) -> str:
        for _ in range(_MOST_LOGINS if player in self._new_ids else 0):
            player = self._new_ids.get(player, player)
        return player

    def _seats(self, hand: Entries) -> dict[str, tuple[str, str]]:
        """Return, by id, each player's whole spelling and the name in it."""
        stacks = next((entry for entry in hand if entry.startswith(STACKS)), "")
        seats = SEAT.findall(stacks)
        return {self._last_id(player): (whole, name) for _, whole, name, player, _ in seats}

    def _names_of(self, seated: dict[str, tuple[str, str]]) -> dict[str, str]:
        """Two players of one name are told apart by their ids."""
        names = {player: self._names[player] for player in seated}
        latest = list(names.values())
        return {
            player: name if latest.count(name) == 1 else f"{name} @ {player}"
            for player, name in names.items()
        }

    def _by_shown_cards(
        self, log: Sequence[Entries], own_cards: list[set[int]]
    ) -> tuple[set[str], set[str]]:
        """Return the ids that showed the owner's cards, and those that showed other cards."""
        balance = Counter[str]()
        for hand, own in zip(log, own_cards, strict=True):
            for entry in hand if own else ():
                shows = _SHOWS.match(entry) if " shows a" in entry else None
                if shows and (shown := _cards(shows[3])):
                    balance[self._last_id(shows[2])] += 1 if shown <= own else -1
        owners = {player for player, count in balance.items() if count > 0}
        return owners, balance.keys() - owners


def _own_cards(hand: Entries) -> set[int]:
    own = (entry[len(_OWN_CARDS) :] for entry in hand if entry.startswith(_OWN_CARDS))
    return _cards(next(own, ""))


def _cards(text: str) -> set[int]:
    try:
        return set(read_shown(text))
    except SkipError:
        return set()  # the hand's own reading reports it
