"""Cards and sets of cards.

A card is `16 * suit + rank`, with the deuce as rank 0. A set of cards is a mask with those bits
set, so each suit has a 16-bit *lane* of its own that holds the ranks present in that suit.
"""

from collections.abc import Iterable

import numpy as np

from service.poker.core.arrays import Ints

RANK_NAMES = "23456789TJQKA"
SUIT_NAMES = "shdc"
RANKS = 13
SUITS = 4
SIX, TEN, JACK, QUEEN, KING, ACE = (RANK_NAMES.index(name) for name in "6TJQKA")

LANE_BITS = 16
CARD_SLOTS = SUITS * LANE_BITS
LANE = (1 << RANKS) - 1
EVERY_SUIT = 0x0001_0001_0001_0001  # times a mask of ranks: all the cards of those ranks
FULL_DECK = LANE * EVERY_SUIT


def make_card(rank: int, suit: int) -> int:
    return suit * LANE_BITS + rank


def rank_of(card: int) -> int:
    return card % LANE_BITS


def suit_of(card: int) -> int:
    return card // LANE_BITS


def mask_of(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def lanes_of(mask: int) -> tuple[int, int, int, int]:
    return mask & LANE, (mask >> 16) & LANE, (mask >> 32) & LANE, mask >> 48


def lanes_of_each(masks: Ints) -> Ints:
    """Shape (masks, suits)."""
    return (masks[:, None] >> np.arange(0, CARD_SLOTS, LANE_BITS)) & LANE


def ranks_in(mask: int) -> int:
    """The ranks present, as a lane."""
    return (mask | (mask >> 16) | (mask >> 32) | (mask >> 48)) & LANE


_READING_ORDER = [make_card(rank, suit) for rank in reversed(range(RANKS)) for suit in range(SUITS)]
_PLACES = {card: place for place, card in enumerate(_READING_ORDER)}
_NAMES = {card: RANK_NAMES[rank_of(card)] + SUIT_NAMES[suit_of(card)] for card in _READING_ORDER}


def cards_in(mask: int) -> list[int]:
    """Highest rank first."""
    cards = []
    while mask:
        cards.append(mask.bit_length() - 1)
        mask ^= 1 << cards[-1]
    return sorted(cards, key=_PLACES.__getitem__)


def card_name(card: int) -> str:
    return _NAMES[card]


def cards_text(cards: Iterable[int], between: str = "") -> str:
    return between.join(map(card_name, cards))


def card_names(mask: int) -> list[str]:
    return list(map(_NAMES.__getitem__, cards_in(mask)))


def mask_text(mask: int) -> str:
    return "".join(card_names(mask))


def ranks_text(ranks: Iterable[int]) -> str:
    return "".join(RANK_NAMES[rank] for rank in sorted(ranks, reverse=True))
