"""An Omaha range, kept as patterns and counted by classes: `******` is 20 million hands.

The patterns split the deck into *groups* of cards that none of them tells apart. A *class* takes
so many cards from each group, and is written as the hand with the lowest cards of each.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import IntRows, Ints
from service.poker.core.cards import EVERY_SUIT, FULL_DECK, SUITS, cards_in, lanes_of_each
from service.poker.core.errors import Warnings
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.omaha.sieve import Stems, list_stems

_CHOOSE = np.array([[comb(cards, picks) for picks in range(7)] for cards in range(53)])
_WORK_PER_PATTERN, _WORK_PER_CANDIDATE, _WORK_PER_CLASS_AND_GROUP = 40_000, 25, 8
_WORK_PER_STEP = 50_000  # each card of a pattern is a few calls to NumPy


class Pattern(NamedTuple):
    """It holds at least these, and any other cards fill the hand."""

    cards: int
    ranks: tuple[int, ...]
    shape: tuple[int, ...]  # the cards in each suit, most first; empty for any
    weight: int


class Classes(NamedTuple):
    hands: Ints  # rising
    ways: Ints  # the hands that each stands for
    weights: Ints  # of each of those, in lowest terms
    unit: int  # the weight that 1 stands for


@dataclass(frozen=True)
class OmahaRange:
    patterns: tuple[Pattern, ...]  # a later one overwrites an earlier one's weight
    hole_cards: int
    named_hand: int = 0
    warnings: Warnings = ()
    blocked: int = 0

    @classmethod
    def of_hand(cls, hand: int) -> "OmahaRange":
        return cls((Pattern(hand, (), (), FULL_WEIGHT),), hand.bit_count(), hand)

    def __len__(self) -> int:
        if self.named_hand:
            return int(not self.named_hand & self.blocked)
        return int(self.classes.ways.sum())

    def without(self, cards: int) -> "OmahaRange":
        return replace(self, blocked=self.blocked | cards)

    def share_of(self, whole: "OmahaRange") -> Fraction | None:
        part, every = self._split_as(whole).classes, whole._split_as(self).classes
        if not np.isin(part.hands, every.hands).all():
            return None
        allowed = every.weights[every.hands.searchsorted(part.hands)] * every.unit
        if (part.weights * part.unit > allowed).any():
            return None
        own, total = (
            Fraction(float(each.ways @ each.weights.astype(float))) * each.unit
            for each in (part, every)
        )
        return own / total

    def _split_as(self, other: "OmahaRange") -> "OmahaRange":
        """Return the same range, in classes fine enough to hold `other` too."""
        weightless = (pattern._replace(weight=0) for pattern in other.patterns)
        return replace(self, patterns=(*weightless, *self.patterns), named_hand=0)

    @property
    def is_weighted(self) -> bool:
        return any(pattern.weight not in (0, FULL_WEIGHT) for pattern in self.patterns)

    @property
    def handling_work(self) -> int:
        steps = sum(self.hole_cards - each.cards.bit_count() + 2 for each in self.patterns[1:])
        return self.counting_work + _WORK_PER_STEP * steps

    @cached_property
    def counting_work(self) -> int:
        """A bound on finding its classes, from the number of groups alone."""
        if self.named_hand:
            return _WORK_PER_PATTERN
        groups, work = len(self.groups), 0
        for pattern in self.patterns:
            wild = self._wild_cards(pattern)
            choices = [
                np.count_nonzero(self.groups & (EVERY_SUIT << rank)) for rank in pattern.ranks
            ]
            before_last = int(np.prod(choices)) * comb(groups + max(0, wild - 2), max(0, wild - 1))
            candidates = before_last * (groups if wild else 1)
            work += _WORK_PER_PATTERN + candidates * _WORK_PER_CANDIDATE
            work += candidates // max(1, wild) * groups * _WORK_PER_CLASS_AND_GROUP
        return work

    @cached_property
    def groups(self) -> Ints:
        """Smallest first."""
        singled_out, ranks = 0, set()
        for pattern in self.patterns:
            singled_out |= FULL_DECK if pattern.shape else pattern.cards
            ranks |= set(pattern.ranks)
        by_rank = [(EVERY_SUIT << rank) & ~singled_out for rank in sorted(ranks)]
        singles = [1 << card for card in sorted(cards_in(singled_out), reverse=True)]
        every = (*singles, *by_rank, FULL_DECK & ~singled_out & ~sum(by_rank))
        return np.array(
            sorted(filter(None, (group & ~self.blocked for group in every)), key=int.bit_count),
            np.int64,
        )

    @cached_property
    def classes(self) -> Classes:
        matches = [self._matching(pattern) for pattern in reversed(self.patterns)]
        weights = np.repeat(
            [pattern.weight for pattern in reversed(self.patterns)], list(map(len, matches))
        )
        hands, latest = np.unique(np.concatenate(matches), return_index=True)
        hands, weights = hands[weights[latest] > 0], weights[latest][weights[latest] > 0]
        ways = np.ones(len(hands), np.int64)
        for group in self.groups[np.bitwise_count(self.groups) > 1].tolist():
            ways *= _CHOOSE[group.bit_count(), np.bitwise_count(hands & group)]
        unit = max(1, int(np.gcd.reduce(weights)))
        return Classes(hands, ways, weights // unit, unit)

    @cached_property
    def slots(self) -> IntRows:
        """[class, hole card]: the group that the card comes from, smallest first."""
        places = np.zeros(64, np.uint8)
        for place, group in enumerate(self.groups.tolist()):
            places[cards_in(group)] = place
        left, columns = self.classes.hands.copy(), []
        for _ in range(self.hole_cards):
            columns.append(places[np.bitwise_count(~left & (left - 1))])
            left &= left - 1
        slots: IntRows = self.groups[np.sort(np.stack(columns, axis=1), axis=1)]
        return slots

    @cached_property
    def most_stems(self) -> int:
        """Before neighbours merge."""
        last = self.slots[:, -1]
        picked, size = np.bitwise_count(self.classes.hands & last), np.bitwise_count(last)
        return int((self.classes.ways * picked // size).sum())

    @cached_property
    def stems(self) -> Stems:
        return list_stems(self.slots, self.classes.weights, self.most_stems)

    def listed(self) -> tuple[Ints, Ints]:
        """Every hand and its weight. Ask for its length first."""
        if self.named_hand:
            return np.array([self.named_hand]), np.ones(1, np.int64)
        cards, last_cards, weights = self.stems
        stems, last = np.nonzero((last_cards[:, None] >> np.arange(64)) & 1)
        return cards[stems] | (1 << last), weights[stems]

    def _wild_cards(self, pattern: Pattern) -> int:
        return self.hole_cards - pattern.cards.bit_count() - len(pattern.ranks)

    def _matching(self, pattern: Pattern) -> Ints:
        hands = np.array([] if pattern.cards & self.blocked else [pattern.cards], np.int64)
        for allowed in (
            *(EVERY_SUIT << rank for rank in pattern.ranks),
            *[FULL_DECK] * self._wild_cards(pattern),
        ):
            free = self.groups[self.groups & allowed != 0] & ~hands[:, None]
            grown = np.sort((hands[:, None] | (free & -free))[free != 0])
            hands = grown[np.diff(grown, prepend=0) != 0]
        if pattern.shape:
            by_suit = np.sort(np.bitwise_count(lanes_of_each(hands)), axis=1).reshape(-1, SUITS)
            hands = hands[(by_suit == pattern.shape[::-1]).all(axis=1)]
        return hands
