"""Read the part of a range entry that names classes: `AKs`, `TT+`, `Axs`, `T9s-54s`."""

import re
from typing import NamedTuple

from service.poker.card_reader import RANK_PATTERN, read_rank
from service.poker.cards import ACE, RANK_NAMES, RANKS
from service.poker.errors import InputError, quote
from service.poker.holdem.holes import HoleClass
from service.poker.rules import Game

_CLASS = rf"({RANK_PATTERN})({RANK_PATTERN})([so]?)"
_SINGLE = re.compile(rf"{_CLASS}(\+?)", re.I | re.A)
_SPAN = re.compile(rf"{_CLASS}-{_CLASS}", re.I | re.A)
_ANY_KICKER = re.compile(rf"({RANK_PATTERN})x([so]?)", re.I | re.A)


class _Written(NamedTuple):
    high: int
    low: int
    kind: str  # "s", "o", or "" for both


def read_classes(token: str, game: Game) -> list[HoleClass]:
    if match := _SINGLE.fullmatch(token):
        high, low, kind = _read_class(token, *match.group(1, 2, 3))
        _require_in_deck(low, token, game)
        if not match[4]:
            ranks = [(high, low)]
        elif high == low:
            ranks = [(rank, rank) for rank in range(low, RANKS)]
        else:
            ranks = [(high, kicker) for kicker in range(low, high)]
    elif match := _SPAN.fullmatch(token):
        ends = _read_class(token, *match.group(1, 2, 3)), _read_class(token, *match.group(4, 5, 6))
        bottom, top = sorted(ends)
        _require_in_deck(bottom.low, token, game)
        ranks, kind = _read_span(token, bottom, top), top.kind
    elif match := _ANY_KICKER.fullmatch(token):
        high, kind = read_rank(match[1]), match[2].lower()
        _require_in_deck(high, token, game)
        ranks = [(high, kicker) for kicker in range(game.lowest_rank, high)]
        if not ranks:
            raise InputError(f"{quote(token)} holds no hand: x stands for a lower card.")
    else:
        raise InputError(
            f"{quote(token)} is not understood. Write hands as AA, AKs, AKo, AhKh, TT+, A5s-A2s, "
            "Axs, 15% or random, and a weight as AKs:0.5."
        )
    suitings = {"s": [True], "o": [False], "": [True, False]}[kind]
    return [
        HoleClass(high, low, suited)
        for high, low in ranks
        for suited in suitings
        if high != low or not suited
    ]


def is_connector_with_plus(token: str) -> bool:
    """`T9s+`: some tools raise both cards, others only the kicker, which has nowhere to go."""
    match = _SINGLE.fullmatch(token)
    if not match or not match[4]:
        return False
    high, low, _ = _read_class(token, *match.group(1, 2, 3))
    return high - low == 1 and high != ACE


def _read_class(token: str, first: str, second: str, kind: str) -> _Written:
    low, high = sorted([read_rank(first), read_rank(second)])
    if high == low and kind:
        raise InputError(f"{quote(token)} is not understood: a pair takes no 's' or 'o'.")
    return _Written(high, low, kind.lower())


def _read_span(token: str, bottom: _Written, top: _Written) -> list[tuple[int, int]]:
    kickers = range(bottom.low, top.low + 1)
    gap = top.high - top.low
    if bottom.kind == top.kind and bottom.high - bottom.low == gap:
        return [(kicker + gap, kicker) for kicker in kickers]
    if bottom.kind == top.kind and bottom.high == top.high and gap:
        return [(top.high, kicker) for kicker in kickers]
    raise InputError(
        f"{quote(token)} is not a span. Its ends must be of one kind, and both be pairs (22-55), "
        "share the top card (A5s-A2s) or keep the same gap (T9s-54s)."
    )


def _require_in_deck(rank: int, token: str, game: Game) -> None:
    if rank < game.lowest_rank:
        raise InputError(
            f"{quote(token)} names a {RANK_NAMES[rank]}, but the short deck runs from 6 to A."
        )
