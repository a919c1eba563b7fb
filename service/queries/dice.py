"""Seeded chance, for drills and for hands to play."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from service.poker.core.cards import RANKS, SUITS, make_card

Item = TypeVar("Item")
DECK = [make_card(rank, suit) for rank in range(RANKS) for suit in range(SUITS)]
_FINEST = 2**48


class Dice:
    """Each roll is a hash of a name and a count, so no library's next version can change it."""

    def __init__(self, name: str) -> None:
        self._rolls = (sha256(f"{name}/{roll}".encode()).digest() for roll in count())

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int.from_bytes(next(self._rolls)) % len(items)]

    def draw(self, weights: ArrayLike) -> int:
        """Return a place, each as likely as its weight."""
        sums = np.cumsum(weights, dtype=float)
        return int(sums.searchsorted(sums[-1] * self.pick(range(_FINEST)) / _FINEST, "right"))

    def deal(self, cards: int, without: Iterable[int] = ()) -> list[int]:
        dealt = list(without)
        known = len(dealt)
        while len(dealt) < known + cards:
            if (card := self.pick(DECK)) not in dealt:
                dealt.append(card)
        return dealt[known:]
