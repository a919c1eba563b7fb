"""Amounts, cards and the names of games, as rooms write them."""

import re
from dataclasses import replace
from functools import lru_cache

from service.histories.hand import CENTS, CHIPS, Limit, Skip, SkipError
from service.poker.core.card_reader import read_cards
from service.poker.core.errors import InputError, quote
from service.poker.core.variants import HOLDEM, SHORT_DECK, USUAL_RULES, Game, Rules

NUMBER = r"\d(?:[\d.,']{0,20}\d)?(?:[ \xa0\u202f]\d{3}(?![\d/])(?:[.,]\d\d?)?){0,4}"
_SIGN = r"[^\s\d()\[\]|:/+-]{0,4}"
AMOUNT = rf"{_SIGN}[ \xa0]?(?P<amount>{NUMBER})"
PRICE = rf"{_SIGN} ?{NUMBER}(?: ?[^\s\w])?"  # an amount whose value is not needed
CARDS = r"\[(?P<cards>[^\[\]]*)\]"

_LONGEST_CARDS = 100
_LIMIT = re.compile(
    r"(?P<no_limit>No.?Limit|\bNL|Sin límite|Sem limite)"
    r"|(?P<pot_limit>Pot.?Limit|\bPL|Límite de bote)"
    r"|(?P<fixed_limit>(?:Fix(?:ed)? )?Limit\b|\bFL\b)",
    re.I,
)
_NUMBER = re.compile(NUMBER)
_PLAIN = re.compile(r"\d{1,13}(?:\.\d\d?)?", re.ASCII)
_GROUPED = re.compile(
    r"(\d{1,13}|[1-9]\d{0,2}(?:\D\d\d)*(?:\D\d{3}){1,4})(?:[.,](\d\d?))?", re.ASCII
)
_HIDDEN_CARD = re.compile(r"\bXX?\b|\?\?|##", re.I)
_CURRENCY_CODE = re.compile(r"\b(USD|EUR|GBP|CAD|INR|CNY|AUD|BRL|RUB|SEK|CHF|JPY)\b")
_CURRENCY_SIGNS = {
    "C$": "CAD",
    "$": "USD",
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "₮": "USDT",
    "¥": "CNY",
    "￥": "CNY",
}
_GAME = re.compile(
    r"(?P<other>(?:Split|Swap|Double) Hold.?em|Courchevel|Fusion|Irish"
    r"|Razz|\bStud|\bDraw|Badugi|Pineapple)"
    r"|(?P<short>(?:6\+|Six Plus) ?Hold.?em|Short ?Deck(?: Hold.?em)?|Hold.?em 6\+)"
    r"|(?P<holdem>Hold.?em|\bNLHE?\b)"
    r"|(?:(?P<before>[56])[ -]?Cards? )?(?:Omaha|\bPLO)(?:[ -]?(?P<after>[56])\b(?!\.|,|/))?"
    r"(?P<low>8\b| ?H/?L\b| Hi[/ -]?Lo)?",
    re.I,
)


@lru_cache(maxsize=4096)
def read_amount(text: str) -> int:
    """A point or a comma before one or two last digits marks the decimals. Others group digits."""
    if _PLAIN.fullmatch(text):
        return round(float(text) * CENTS)  # a double holds these 15 digits
    match = _GROUPED.fullmatch(text)
    if not match:
        raise SkipError(Skip.UNREADABLE, f"{quote(text)} is not an amount in whole hundredths.")
    whole, hundredths = match.groups("")
    return int("".join(filter(str.isdigit, whole)) + hundredths.ljust(2, "0"))


@lru_cache(maxsize=1024)
def total_of(text: str) -> int:
    return sum(amounts_in(text))


def amounts_in(text: str) -> list[int]:
    return list(map(read_amount, _NUMBER.findall(text)))


@lru_cache(maxsize=4096)
def read_shown(text: str) -> tuple[int, ...]:
    """Return the cards in a text, without those that the room hides."""
    if len(text) > _LONGEST_CARDS:
        raise SkipError(Skip.UNREADABLE, f"{quote(text)} is too long for a hand or a board.")
    try:
        return sum(map(_read_word, text.split()), ())
    except InputError:
        raise SkipError(Skip.UNREADABLE, f"{quote(text)} cannot be read as cards.") from None


@lru_cache(maxsize=1024)
def _read_word(word: str) -> tuple[int, ...]:
    return read_cards(_HIDDEN_CARD.sub("", word))


def currency_of(stakes: str) -> str:
    if code := _CURRENCY_CODE.search(stakes):
        return code[1]
    if "â" in stakes:  # what is left of a sign that lost a byte
        raise SkipError(Skip.UNREADABLE, "The currency of its stakes is damaged.")
    return next((code for sign, code in _CURRENCY_SIGNS.items() if sign in stakes), CHIPS)


@lru_cache(maxsize=256)
def read_limit(title: str) -> Limit | None:
    """Return the last limit that the title names."""
    *_, limit = None, *_LIMIT.finditer(title)
    return Limit(limit.lastgroup or "") if limit else None


@lru_cache(maxsize=256)
def read_game(title: str, *, has_short_deck: bool = False) -> Rules:
    """The last game named counts: a tournament's or a rotation's own name comes first.

    Rooms order short deck's hands differently, so it is read only where the order is known.
    """
    *_, game = None, *_GAME.finditer(title)
    if game is None or game["other"] or (game["short"] and not has_short_deck):
        named = quote(game[0] if game else title.strip())
        raise SkipError(Skip.UNSUPPORTED_GAME, f"{named} is not a game that is reviewed here.")
    if game["short"] or game["holdem"]:
        return SHORT_DECK if game["short"] else HOLDEM
    rules = USUAL_RULES[Game.OMAHA_HI_LO if game["low"] else Game.OMAHA]
    return replace(rules, hole_cards=int(game["before"] or game["after"] or rules.hole_cards))
