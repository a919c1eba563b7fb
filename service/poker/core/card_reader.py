"""Read cards as people type them."""

import re
import unicodedata

from service.poker.core.cards import RANK_NAMES, SUIT_NAMES, card_name, make_card
from service.poker.core.errors import Cause, InputError, quote
from service.poker.core.variants import Game

_SUIT_SYMBOLS = dict(zip("♠♤♥♡❤♦♢♣♧", "sshhhddcc", strict=True))
_DASHES = dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
_INVISIBLE = dict.fromkeys("\ufe0e\ufe0f\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060", "")
_PLAIN_FORMS = str.maketrans(_SUIT_SYMBOLS | _DASHES | _INVISIBLE)

RANK_PATTERN = "10|[2-9tjqka]"
_LONGEST_HAND = 40
_SEPARATORS = r"\s,;\[\]()\-"
_CARD = re.compile(rf"({RANK_PATTERN})\s*([shdc])|([^{_SEPARATORS}]{{1,2}})", re.I | re.A)
_RANK = re.compile(rf"{RANK_PATTERN}", re.I | re.A)
_RANKS_ONLY = re.compile(rf"(?:{RANK_PATTERN}|[{_SEPARATORS}])+", re.I | re.A)
_RANK_OF_NAME = {name: RANK_NAMES.index(name.upper()) for name in RANK_NAMES + RANK_NAMES.lower()}
_RANK_OF_NAME["10"] = _RANK_OF_NAME["T"]
_DEUCE_OF_SUIT = {
    name: make_card(0, SUIT_NAMES.index(name.lower())) for name in SUIT_NAMES + SUIT_NAMES.upper()
}


def plain_text(text: str) -> str:
    """Turn suit symbols, wide letters, odd spaces and dashes into their keyboard forms."""
    if text.isascii():
        return text
    return re.sub(r"\s", " ", unicodedata.normalize("NFKC", text).translate(_PLAIN_FORMS))


def read_rank(name: str) -> int:
    return _RANK_OF_NAME[name]


def read_cards(text: str) -> tuple[int, ...]:
    """The cards in the order written. Repeats are kept, for `check_cards` to name."""
    cards = []
    for rank, suit, stray in _CARD.findall(plain_text(text)):
        if stray:
            raise InputError(
                f"{quote(stray)} is not a card. Write a rank (2 to 9, T or 10, J, Q, K, A) "
                "and then a suit (s, h, d, c), as in 'As'."
            )
        cards.append(_RANK_OF_NAME[rank] + _DEUCE_OF_SUIT[suit])
    return tuple(cards)


def exact_cards(text: str) -> tuple[int, ...]:
    """The cards of a text that holds a few cards and nothing else. Empty for any other."""
    try:
        return read_cards(text) if len(text.strip()) <= _LONGEST_HAND else ()
    except InputError:
        return ()


def read_ranks(text: str) -> tuple[int, ...]:
    """The ranks of a hand written with no suits, such as `AKQ102`. Empty for any other text."""
    text = plain_text(text)
    if not _RANKS_ONLY.fullmatch(text):
        return ()
    return tuple(read_rank(name) for name in _RANK.findall(text))


def check_cards(cards: tuple[int, ...], game: Game) -> int:
    """Check that no card is repeated or outside the game's deck, and return them as a mask."""
    unused = game.deck
    for card in cards:
        if not (unused >> card) & 1:
            if (game.deck >> card) & 1:
                raise InputError(f"{card_name(card)} appears twice.", cause=Cause.DUPLICATE_CARD)
            raise InputError(f"{card_name(card)} is not in the short deck, which runs from 6 to A.")
        unused ^= 1 << card
    return game.deck ^ unused
