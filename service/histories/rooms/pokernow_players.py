"""Who is who in a PokerNow log.

Players change their names, and their ids when they log in. The log shows its owner's cards
without saying who the owner is.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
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


class Owners:
    """What one log's hands say of whose it is. Players go by id."""

    def __init__(self) -> None:
        self.shown = Counter[str]()  # times that they showed the owner's cards, less other cards
        self.tables: set[frozenset[str]] = set()  # who sat there when the owner had cards

    def settle(self) -> tuple[set[str], set[str]]:
        """Return the ids that are the owner's, and those that are not."""
        owners = {player for player, count in self.shown.items() if count > 0}
        others = self.shown.keys() - owners
        for seated in self.tables:
            if len(left := seated - others) == 1:
                owners |= left
        return owners, others


def new_ids_in(entries: Iterable[str]) -> dict[str, str]:
    return dict(pair for entry in entries for pair in _NEW_ID.findall(entry))


class Players:
    def __init__(self, new_ids: dict[str, str]) -> None:
        self._new_ids = new_ids
        self._names: dict[str, str] = {}
        self._last_seen: dict[str, str] = {}

    def meet(self, hand: Entries, time: str, owners: Owners) -> None:
        """A renamed player keeps their latest name."""
        seated = self._seats(hand)
        for player, (_, name) in seated.items():
            if time >= self._last_seen.get(player, ""):
                self._names[player], self._last_seen[player] = name, time
        if own := _own_cards(hand):
            owners.tables.add(frozenset(seated))
            for entry in hand:
                shows = _SHOWS.match(entry) if " shows a" in entry else None
                if shows and (shown := _cards(shows[3])):
                    owners.shown[self._last_id(shows[2])] += 1 if shown <= own else -1

    def as_seated(self, hand: Entries) -> Entries:
        """Return the entries with each player spelled as at the deal, though one has logged in."""
        if not any("changed the ID" in entry for entry in hand):
            return hand
        seats = self._seats(hand)

        def respell(player: re.Match[str]) -> str:
            return seats.get(self._last_id(player[2]), (player[0],))[0]

        return [_PLAYER.sub(respell, entry) for entry in hand]

    def seater(self, evidence: Owners) -> Callable[[Entries], Seated]:
        """Return a function that says who sits in a hand of one log, and who of them may own it."""
        owners, others = evidence.settle()
        owners_names = {self._names[owner] for owner in owners if owner in self._names}

        def seat(hand: Entries) -> Seated:
            seated = self._seats(hand)
            names = self._names_of(seated)
            possible = [player for player in names if player not in others]
            known = [player for player in possible if player in owners]
            known = known or [player for player in possible if self._names[player] in owners_names]
            aliases = {
                spelling: names[player]
                for player, (whole, name) in seated.items()
                for spelling in (name, whole[1:-1], whole)
            }
            candidates = known or (possible if not owners or _own_cards(hand) else [])
            owner = names[known[0]] if len(known) == 1 else None
            return Seated(aliases, tuple(names[player] for player in candidates), owner)

        return seat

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


def _own_cards(hand: Entries) -> set[int]:
    own = (entry[len(_OWN_CARDS) :] for entry in hand if entry.startswith(_OWN_CARDS))
    return _cards(next(own, ""))


def _cards(text: str) -> set[int]:
    try:
        return set(read_shown(text))
    except SkipError:
        return set()  # the hand's own reading reports it
