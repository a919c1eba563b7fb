"""Read a range as poker tools export it and as people type it.

`core.range_grammar` splits it into weighted entries, and `hands` reads each entry's hands. This
module adds what belongs to a whole text: a size label, Monker's lines, and the warnings.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

import numpy as np

from service.poker.core.card_reader import check_cards, exact_cards
from service.poker.core.errors import InputError, quote
from service.poker.core.range_grammar import FLAGS, NUMBER, split_tokens, tidy, weigh
from service.poker.core.variants import Game
from service.poker.holdem.holes import HOLE_NAMES, HOLES, holes_within
from service.poker.holdem.ranges.hands import is_span, read_hands
from service.poker.holdem.ranges.model import Range

MOST_WARNINGS = 10
_LONGEST_KEPT = 500
_NO_WEIGHTS = np.full(HOLES, -1)
OMAHA_HINT = "For Omaha, set `game` to omaha or omaha_hi_lo."

_ANY_TWO = re.compile(r"\bany two(?: cards)?\b", FLAGS)
_SPLIT_SPAN = re.compile(r"\b(\w{2,6})- (\w{2,6})\b", FLAGS)
_MONKER_WEIGHT = re.compile(rf"((?=[01]\b|\d\.){NUMBER})(?:;\S*)?", FLAGS)
_SIZE_LABEL = re.compile(r"(\d{1,3}(?:\.\d{1,4})?)%[ ,;]+(?=[^ ,;])", FLAGS)
_PERCENT_AFTER_HANDS = re.compile(rf"(?<![^ ,;])[^ ,;%]+ {NUMBER}%(?![^ ,;])", FLAGS)
# Digits either side of a comma, where a weight or a percentage could stand.
_DECIMAL_COMMA = re.compile(
    r"(?::0|[@\[/]\d{1,2}),\d{1,9}(?![\w+.:@-])|(?<![\w.])\d{1,3},\d{1,4}(?=%)|(?<=\s)[01],\d+(?=;)",
    FLAGS,
)
_DECIMAL_COMMA_FIRST = re.compile(r"(?<![\w.])\d{1,2},\d{1,4}(?=:)", FLAGS)


def read_player(text: str, game: Game) -> Range:
    """Exactly two cards are a named hand. Anything else is a range."""
    cards = exact_cards(text)
    if len(cards) == 2:
        return Range.of_hand(check_cards(cards, game))
    try:
        return read_range(text, game)
    except InputError:
        if (
            len(cards) in Game.OMAHA.hand_sizes
            and len(cards) == len(set(cards))
            and game is Game.HOLDEM
        ):
            raise InputError(f"A hand has 2 cards here, not {len(cards)}. {OMAHA_HINT}") from None
        raise


def read_range(text: str, game: Game) -> Range:
    """Callers send the same few ranges again and again, so short ones are kept."""
    return (_read_text if len(text) > _LONGEST_KEPT else _read_kept)(text, game)


def _read_text(text: str, game: Game) -> Range:
    plain = tidy(text)
    try:
        return _read(_from_monker(text) or plain, game)
    except InputError:
        _blame_a_decimal_comma(text, game)
        raise


_read_kept = lru_cache(maxsize=128)(_read_text)


def _from_monker(text: str) -> str | None:
    """Lines in pairs: a class, and then `weight;ev`."""
    lines = [line.strip() for line in text.removeprefix("\ufeff").splitlines() if line.strip()]
    weights = [_MONKER_WEIGHT.fullmatch(line) for line in lines[1::2]]
    if not weights or len(lines) % 2 or not all(weights):
        return None
    return ",".join(
        f"{hands}:{weight[1]}" for hands, weight in zip(lines[::2], weights, strict=True) if weight
    )


def _read(text: str, game: Game) -> Range:
    text = _ANY_TWO.sub("random", text)
    text = _SPLIT_SPAN.sub(
        lambda ends: f"{ends[1]}-{ends[2]}" if is_span(ends[1], ends[2], game) else ends[0], text
    )
    if label := _SIZE_LABEL.match(text):
        rest = _read_entries(text[label.end() :], game)
        if _is_its_size(Decimal(label[1]), rest, game):
            detail = f"'{label[1]}%' is the size of the hands after it, so it is read as a label."
            return replace(rest, warnings=(("size_label", detail), *rest.warnings))
    return _read_entries(text, game)


def _is_its_size(percent: Decimal, hands: Range, game: Game) -> bool:
    half_a_digit = 0.5 * 10.0 ** int(percent.as_tuple().exponent) + 1e-9
    return abs(100 * hands.weight / len(holes_within(game.deck)) - float(percent)) <= half_a_digit


def _read_entries(text: str, game: Game) -> Range:
    """A later entry overwrites an earlier one."""
    weights, warnings = _NO_WEIGHTS.copy(), dict.fromkeys(_doubts(text))
    entries = list(weigh(split_tokens(text, "TT+,AQs+")))
    may_disagree = len({weight for _, weight in entries}) > 1
    for hands, weight in entries:
        holes, its_warnings = read_hands(hands, game)
        if its_warnings:
            warnings |= dict.fromkeys(its_warnings)
        if may_disagree and len(
            changed := holes[(weights[holes] >= 0) & (weights[holes] != weight)]
        ):
            warnings[_overlap(hands, changed)], may_disagree = None, False
        weights[holes] = weight
    holes = (weights > 0).nonzero()[0]
    zeroed = tuple((weights == 0).nonzero()[0].tolist())
    return Range(holes, weights[holes], 0, tuple(warnings)[:MOST_WARNINGS], zeroed)


def _overlap(hands: str, holes: Iterable[int]) -> tuple[str, str]:
    example = "".join(HOLE_NAMES[next(iter(holes))])
    return (
        "weights_overlap",
        f"{quote(hands)} gives {example} a second weight. The later one stands here; some tools "
        "keep the first, or add them.",
    )


def _doubts(text: str) -> Iterator[tuple[str, str]]:
    if comma := _DECIMAL_COMMA.search(text):
        yield (
            "decimal_comma",
            f"The comma in {quote(comma[0])} is read as the end of an entry. "
            "A number takes a decimal point.",
        )
    if "%" in text and (percent := _PERCENT_AFTER_HANDS.search(text)):
        yield (
            "percent_or_weight",
            f"In {quote(percent[0])} the percentage is read as that share of all hands. "
            "For a weight, write KK@50.",
        )


def _blame_a_decimal_comma(text: str, game: Game) -> None:
    """If the text can be read with points in the place of such commas, they were the fault."""
    for pattern in (_DECIMAL_COMMA, _DECIMAL_COMMA_FIRST):
        if comma := pattern.search(text):
            with_points = pattern.sub(lambda number: number[0].replace(",", "."), text)
            try:
                _read(_from_monker(with_points) or tidy(with_points), game)
            except InputError:
                continue
            raise InputError(
                f"{quote(comma[0])} has a decimal comma, but a comma ends an entry. "
                f"Write {quote(comma[0].replace(',', '.'))}."
            ) from None
