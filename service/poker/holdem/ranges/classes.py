"""Read the part of a range entry that names classes: `AKs`, `TT+`, `Axs`, `T9s-54s`."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Ints
from service.poker.core.card_reader import RANK_PATTERN, read_rank
from service.poker.core.cards import ACE, RANKS
from service.poker.core.errors import InputError, quote
from service.poker.core.variants import Game
from service.poker.holdem.holes import HOLES_OF_CLASS, HoleClass

_CLASS = rf"({RANK_PATTERN})({RANK_PATTERN})([so]?)"
_SINGLE = re.compile(rf"{_CLASS}(\+?)", re.I | re.A)
_SPAN = re.compile(rf"{_CLASS}-{_CLASS}", re.I | re.A)
_ANY_KICKER = re.compile(rf"({RANK_PATTERN})x([so]?)", re.I | re.A)


class _Written(NamedTuple):
    high: int
    low: int
    kind: str  # "s", "o", or "" for both


class Entry(NamedTuple):
    holes: Ints
    warning: tuple[str, str] | None


@lru_cache(maxsize=2048)
def read_classes(token: str, game: Game) -> Entry:
    ranks, kind = _read_ranks(token, game)
    in_deck = [(high, low) for high, low in ranks if low >= game.lowest_rank]
    if not in_deck:
        raise InputError(f"{quote(token)} holds no hand of the short deck, which runs from 6 to A.")
    suitings = {"s": [True], "o": [False], "": [True, False]}[kind]
    classes = [HoleClass(high, low, suited) for high, low in in_deck for suited in suitings]
    holes = np.concatenate([HOLES_OF_CLASS[each] for each in classes if each in HOLES_OF_CLASS])

    if len(in_deck) < len(ranks):
        return Entry(holes, ("stops_at_six", f"{quote(token)} stops at the six in short deck."))
    if token.endswith("+") and len(ranks) == 1 and ranks[0][0] != ACE:
        detail = (
            f"{quote(token)} is read as {token[:-1]} alone, since + raises only the kicker. "
            "For a run of connectors write a span, such as KQs-T9s."
        )
        return Entry(holes, ("ambiguous_plus", detail))
    return Entry(holes, None)


def _read_ranks(token: str, game: Game) -> tuple[list[tuple[int, int]], str]:
    """Each class's two ranks, and the kind that they share."""
    if match := _SINGLE.fullmatch(token):
        high, low, kind = _read_class(token, *match.group(1, 2, 3))
        if not match[4]:
            return [(high, low)], kind
        if high == low:
            return [(rank, rank) for rank in range(low, RANKS)], kind
        return [(high, kicker) for kicker in range(low, high)], kind
    if match := _SPAN.fullmatch(token):
        ends = _read_class(token, *match.group(1, 2, 3)), _read_class(token, *match.group(4, 5, 6))
        return _read_span(token, *sorted(ends)), ends[0].kind
    if match := _ANY_KICKER.fullmatch(token):
        high = read_rank(match[1])
        if not high:
            raise InputError(f"{quote(token)} holds no hand: x stands for a lower card.")
        return [(high, kicker) for kicker in range(game.lowest_rank, high)], match[2].lower()
    raise InputError(
        f"{quote(token)} is not understood. Write hands as AA, AKs, AKo, AhKh, TT+, A5s-A2s, "
        "Axs, 15% or random, and a weight as AKs:0.5."
    )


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
