"""Read a range as Equilab, PokerStove, PioSolver or Flopzilla writes it."""

import re
from decimal import Decimal

import numpy as np

from service.poker.core.arrays import Ints
from service.poker.core.card_reader import RANK_PATTERN, check_cards, plain_text, read_cards
from service.poker.core.cards import mask_of
from service.poker.core.errors import InputError, quote
from service.poker.core.variants import Game
from service.poker.holdem.equity.matchups import classes_by_strength
from service.poker.holdem.holes import HOLE_OF_MASK, HOLES, holes_within
from service.poker.holdem.ranges.classes import read_classes
from service.poker.holdem.ranges.model import FULL_WEIGHT, Range

LONGEST_RANGE = 40_000  # characters: every combo with a weight of its own fits
MOST_ENTRIES = 3_000
MOST_WARNINGS = 10

_NUMBER = r"(?:\d{1,20}(?:\.\d{0,30})?|\.\d{1,30})(?:e-\d{1,3})?"
_FLAGS = re.I | re.A
_SPACE_INSIDE_ENTRY = re.compile(r" (?=[:@+%\]]|- )|(?<=[:@\[/]) |(?<= -) ")
_TOKEN = re.compile(r"\[[^\[\] ,;]*\]|[^ ,;\[]+|\[[^ ,;]*")
_BRACKET = re.compile(rf"\[(/?)({_NUMBER})%?\]", _FLAGS)
_WEIGHT = re.compile(rf"({_NUMBER})(%?)", _FLAGS)
_PERCENT = re.compile(rf"({_NUMBER})%", _FLAGS)
_COMBO = re.compile(rf"(?:(?:{RANK_PATTERN})[shdc]){{2}}", _FLAGS)
_DECIMAL_COMMA = re.compile(r"[:@]0,\d{1,9}")
_LONGEST_NAMED_HAND = 40


def read_player(text: str, game: Game) -> Range:
    """Exactly two cards are a named hand. Anything else is a range."""
    try:
        cards = read_cards(text) if len(text.strip()) <= _LONGEST_NAMED_HAND else ()
    except InputError:
        cards = ()
    if len(cards) != 2:
        return read_range(text, game)
    check_cards(cards, game)
    return Range.of_hand(mask_of(cards))


def read_range(text: str, game: Game) -> Range:
    if len(text) > LONGEST_RANGE:
        raise InputError(f"A range may be {LONGEST_RANGE:,} characters long, not {len(text):,}.")
    text = _SPACE_INSIDE_ENTRY.sub("", " ".join(plain_text(text).split()))
    tokens = _TOKEN.findall(text)
    if not tokens:
        raise InputError("The range is empty. Write hands such as 'TT+,AQs+', or 'random'.")
    if len(tokens) > MOST_ENTRIES:
        raise InputError(f"A range may have {MOST_ENTRIES:,} entries, not {len(tokens):,}.")

    reading = _Reading(game)
    if comma := _DECIMAL_COMMA.search(text):
        reading.warn(
            "decimal_comma",
            f"{quote(comma[0])} is read as a weight of 0 and then another hand. "
            "A weight takes a decimal point.",
        )
    for token in tokens:
        reading.add(token)
    return reading.finish()


class _Reading:
    """A range part-way read. A later entry overwrites an earlier one."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.weights = np.zeros(HOLES, np.int64)
        self.warnings: dict[tuple[str, str], None] = {}
        self.open_bracket = ""
        self.bracket_weight = FULL_WEIGHT

    def warn(self, code: str, detail: str) -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings[code, detail] = None

    def add(self, token: str) -> None:
        if bracket := _BRACKET.fullmatch(token):
            self._pass_bracket(token, _to_weight(bracket[2], 100, token), closes=bool(bracket[1]))
            return
        hands, sign, written = token.partition(":" if ":" in token else "@")
        weight = _read_weight(written, sign, token) if sign else self.bracket_weight
        self.weights[self._holes(hands or token)] = weight

    def finish(self) -> Range:
        if self.open_bracket:
            raise InputError(f"{quote(self.open_bracket)} is never closed, as in [50]AA,KK[/50].")
        holes = np.flatnonzero(self.weights)
        return Range(holes, self.weights[holes], warnings=tuple(self.warnings))

    def _pass_bracket(self, token: str, weight: int, *, closes: bool) -> None:
        if not closes and self.open_bracket:
            raise InputError(f"{quote(token)} opens before {quote(self.open_bracket)} is closed.")
        if closes and not (self.open_bracket and weight == self.bracket_weight):
            raise InputError(f"{quote(token)} closes a weight that is not open.")
        self.open_bracket, self.bracket_weight = ("", FULL_WEIGHT) if closes else (token, weight)

    def _holes(self, hands: str) -> Ints | int:
        if _COMBO.fullmatch(hands):
            cards = read_cards(hands)
            check_cards(cards, self.game)
            return HOLE_OF_MASK[mask_of(cards)]
        if hands.lower() == "random":
            return holes_within(self.game.deck)
        if percent := _PERCENT.fullmatch(hands):
            return self._top(Decimal(percent[1]), hands)
        holes, warning = read_classes(hands, self.game)
        if warning:
            self.warn(*warning)
        return holes

    def _top(self, percent: Decimal, token: str) -> Ints:
        if not 0 < percent <= 100:
            raise InputError(f"{quote(token)} must be above 0% and at most 100%.")
        self.warn(
            "percent_order",
            f"{quote(token)} takes the top classes by equity against one random hand. "
            "Other tools may order hands differently.",
        )
        holes, class_ends = classes_by_strength(self.game)
        nearest = np.abs(class_ends - float(percent) / 100 * len(holes)).argmin()
        return holes[: class_ends[nearest]]


def _read_weight(written: str, sign: str, token: str) -> int:
    match = _WEIGHT.fullmatch(written)
    if not match:
        raise InputError(f"{quote(token)} has no weight that can be read, as in AKs:0.5 or AKs@50.")
    return _to_weight(match[1], 100 if sign == "@" or match[2] else 1, token)


def _to_weight(number: str, scale: int, token: str) -> int:
    value = Decimal(number)
    if value > scale:
        hint = " For a percentage use @, as in AKs@50." if scale == 1 else ""
        raise InputError(f"The weight in {quote(token)} must be from 0 to {scale}.{hint}")
    # However small, a weight above zero keeps its hand in the range.
    return max(round(value * FULL_WEIGHT / scale), int(value > 0))
