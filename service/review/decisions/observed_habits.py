"""Count how often each player folds, calls and raises. No cards are looked at."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from cachetools import LRUCache

from service.histories.hand import Hand, Kind, Limit
from service.histories.settlement import Played
from service.poker.core.variants import Game
from service.poker.opponent.habits import Leanings, MoveCounts, MoveRates, find_leanings, in_context

# In chances: how much it takes to move half way from the pool's habits, or from the typical ones.
_TRUST_IN_POOL, _TRUST_IN_TYPICAL = 60, 100

Pool = tuple[str, str, Kind]  # a room, a site, and one kind of game


def can_be_read(hand: Hand) -> bool:
    return hand.rules.game is Game.HOLDEM and hand.limit is not Limit.FIXED_LIMIT


def lasting_names(played: Played) -> list[str | None]:
    """Return each seat's name, or None where it means someone else in the next hand."""
    hand = played.hand
    if hand.names_are_seats:
        return [name if name == hand.hero else None for name in played.players]
    return [*played.players]


def _pool_of(hand: Hand) -> Pool:
    return hand.room, hand.site, hand.kind


@dataclass
class ObservedHabits:
    _players: defaultdict[tuple[Pool, str | None], MoveCounts] = field(
        default_factory=lambda: defaultdict(Counter)
    )

    def __post_init__(self) -> None:
        self._pools: dict[Pool, MoveCounts] = {}
        self._found: LRUCache[tuple[Pool, str | None, str | None], Leanings] = LRUCache(1024)

    def add(self, played: Played) -> None:
        if can_be_read(played.hand):
            pool = _pool_of(played.hand)
            counts = [self._players[pool, name] for name in lasting_names(played)]
            for action, context, kind in in_context(played.actions):
                own = counts[action.seat]
                own[context, kind] = own.get((context, kind), 0) + 1

    def merge(self, other: "ObservedHabits") -> None:
        for key, counts in other._players.items():
            if self._players.setdefault(key, counts) is not counts:
                self._players[key].update(counts)

    def leanings_of(self, played: Played, seat: int, reader: int, rates: MoveRates) -> Leanings:
        """Return a seat's leanings. The pool that they lean on leaves the reader out."""
        names = lasting_names(played)
        return self._leanings(_pool_of(played.hand), names[reader], names[seat], rates)

    def _leanings(
        self, pool: Pool, reader: str | None, name: str | None, rates: MoveRates
    ) -> Leanings:
        """With no `name`, return the pool's."""
        if (pool, reader, name) not in self._found:
            if name is None:
                own = self._players[pool, reader] if reader is not None else Counter()
                found = find_leanings(self._counts_of(pool) - own, rates, {}, _TRUST_IN_TYPICAL)
            else:
                usual = self._leanings(pool, reader, None, rates)
                found = find_leanings(self._players[pool, name], rates, usual, _TRUST_IN_POOL)
            self._found[pool, reader, name] = found
        return self._found[pool, reader, name]

    def _counts_of(self, pool: Pool) -> MoveCounts:
        """Call this only once every hand has been added."""
        if pool not in self._pools:
            self._pools[pool] = Counter()
            for (each, _), counts in self._players.items():
                if each == pool:
                    self._pools[pool].update(counts)
        return self._pools[pool]
