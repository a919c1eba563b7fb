"""The part of a range's grammar that every game shares: entries, and their weights.

    range   := entry, with commas, semicolons, spaces or line ends between
    entry   := [ percent ":" ] hands [ ":" fraction | "@" percent ]  |  "[50]"  |  "[/50]"

What `hands` may be is each game's own affair.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from service.poker.core.card_reader import RANK_PATTERN, plain_text
from service.poker.core.errors import InputError, quote

LONGEST_RANGE = 40_000  # characters: every combo with a weight of its own fits
MOST_ENTRIES = 3_000
# Weights are whole parts in 10^12. Any sum of a range's weights is then exact in a double, so
# kernels can subtract blocked hands from running totals and reach exactly zero.
WEIGHT_DECIMALS = 12
FULL_WEIGHT: int = 10**WEIGHT_DECIMALS

NUMBER = r"(?:\d{1,20}(?:\.\d{0,30})?|\.\d{1,30})(?:e-\d{1,3})?"
FLAGS = re.I | re.A

_CARD = rf"(?:{RANK_PATTERN})[shdc]"
_CARDS_APART = re.compile(
    rf"(?:^|(?<=[,;\n])) ?{_CARD}(?: {_CARD}){{1,5}}(?= ?(?:[,;:@\n]|$))", FLAGS
)
_SPACE_INSIDE_ENTRY = re.compile(r" (?=[:@+%!\]]|- )|(?<=[:@!\[/]) |(?<= -) ")
_TOKEN = re.compile(r"\[[^\[\] ,;]*\]|[^ ,;\[]+|\[[^ ,;]*")
_BRACKET = re.compile(rf"\[(/?)({NUMBER})%?\]", FLAGS)
_WEIGHT = re.compile(rf"({NUMBER})(%?)", FLAGS)
_WEIGHT_FIRST = re.compile(rf"({NUMBER}):(.+)", FLAGS)
_DIGITS_OF_A_HAND = re.compile(r"(?:10|[2-9]){2}")


class WeightedEntry(NamedTuple):
    hands: str
    weight: int


def tidy(text: str) -> str:
    """One line with single spaces, and none inside an entry."""
    if len(text) > LONGEST_RANGE:
        raise InputError(f"A range may be {LONGEST_RANGE:,} characters long, not {len(text):,}.")
    _check_entries(text.count("!") + 1)  # before the patterns, which take time
    text = "\n".join(" ".join(plain_text(line).split()) for line in text.splitlines()).strip()
    if text.startswith("{") and text.endswith("}"):
        text = text[1:-1]
    text = _CARDS_APART.sub(lambda cards: cards[0].replace(" ", ""), text)
    return _SPACE_INSIDE_ENTRY.sub("", " ".join(text.split()))


def split_tokens(text: str, example: str) -> list[str]:
    """`text` is tidy."""
    tokens = _TOKEN.findall(text)
    if not tokens:
        raise InputError(f"The range is empty. Write hands such as '{example}', or 'random'.")
    _check_entries(len(tokens) + text.count("!"))
    return tokens


def _check_entries(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise InputError(
            f"A range may have {MOST_ENTRIES:,} entries, not {entries:,}. Each `!` starts one."
        )


def weigh(tokens: list[str]) -> Iterator[WeightedEntry]:
    """A weight in brackets holds until they close, and one written first until the next."""
    standing, open_bracket, puts_weights_first = FULL_WEIGHT, "", False
    for token in tokens:
        if ":" not in token and "@" not in token and "[" not in token:
            yield WeightedEntry(token, standing)
            continue
        if bracket := _BRACKET.fullmatch(token):
            weight = to_weight(bracket[2], 100, token)
            if bracket[1] and not (open_bracket and weight == standing):
                raise InputError(f"{quote(token)} closes a weight that is not open.")
            if not bracket[1] and open_bracket:
                raise InputError(f"{quote(token)} opens before {quote(open_bracket)} is closed.")
            standing, open_bracket = (FULL_WEIGHT, "") if bracket[1] else (weight, token)
            continue
        if (first := _WEIGHT_FIRST.fullmatch(token)) and _is_a_weight(
            first[1], first[2], puts_weights_first
        ):
            standing, token, puts_weights_first = to_weight(first[1], 100, token), first[2], True
        hands, sign, written = token.partition(":" if ":" in token else "@")
        yield WeightedEntry(
            hands or token, _read_weight(written, sign, token) if sign else standing
        )
    if open_bracket:
        raise InputError(f"{quote(open_bracket)} is never closed, as in [50]AA,KK[/50].")


def _is_a_weight(number: str, rest: str, puts_weights_first: bool) -> bool:
    """Before a colon, 75 is a weight in 75:KQs and a hand in 75:0.5. 75:55 could be either."""
    if not _WEIGHT.fullmatch(rest):
        return True
    is_certain = puts_weights_first or not _DIGITS_OF_A_HAND.fullmatch(number)
    return is_certain and bool(_DIGITS_OF_A_HAND.fullmatch(rest))


def _read_weight(written: str, sign: str, token: str) -> int:
    match = _WEIGHT.fullmatch(written)
    if not match:
        raise InputError(f"{quote(token)} has no weight that can be read, as in AKs:0.5 or AKs@50.")
    return to_weight(match[1], 100 if sign == "@" or match[2] else 1, token)


def to_weight(number: str, scale: int, token: str) -> int:
    value = Decimal(number)
    if value > scale:
        hint = " For a percentage use @, as in AKs@50." if scale == 1 else ""
        raise InputError(f"The weight in {quote(token)} must be from 0 to {scale}.{hint}")
    # However small, a weight above zero keeps its hand in the range.
    return max(round(value * FULL_WEIGHT / scale), int(value > 0))


@lru_cache(maxsize=1024)
def weight_suffix(weight: int) -> str:
    return "" if weight == FULL_WEIGHT else f":0.{weight:0{WEIGHT_DECIMALS}}".rstrip("0")
