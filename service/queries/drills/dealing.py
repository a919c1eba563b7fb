"""A drill, and the dice that deal it."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import NamedTuple, TypeVar

from service.poker.core.cards import RANKS, SUITS, make_card
from service.queries.questions import Question

Item = TypeVar("Item")
DECK = [make_card(rank, suit) for rank in range(RANKS) for suit in range(SUITS)]


class Drill(NamedTuple):
    question: str
    choices: tuple[str, str]
    answer: str
    margin: float
    spot: Question
    explanation: str


class Dice:
    """Each roll is a hash of a name and a count, so no library's next version can change it."""

    def __init__(self, name: str) -> None:
        self._rolls = (sha256(f"{name}/{roll}".encode()).digest() for roll in count())

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int.from_bytes(next(self._rolls)) % len(items)]

    def deal(self, cards: int, without: Iterable[int] = ()) -> list[int]:
        dealt = list(without)
        known = len(dealt)
        while len(dealt) < known + cards:
            if (card := self.pick(DECK)) not in dealt:
                dealt.append(card)
        return dealt[known:]
