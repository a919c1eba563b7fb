"""Read the part of a range's entry that names hands.

hands  := set { "!" set }                    all but
set    := "random" | "??"  |  [ "5%-" ] "10%"  |  card wild  |  rank wild
        | rank "x" [kind] ["+"]              with any lower card
        | shape [ "+" | "-" | "-" shape ]    upward, downward, or a span
shape  := rank rank [kind]  |  card rank  |  card card
"""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Ints
from service.poker.core.card_reader import RANK_PATTERN, check_cards, read_cards, read_rank
from service.poker.core.cards import ACE, EVERY_SUIT, RANKS, SUIT_NAMES, SUITS, make_card
from service.poker.core.errors import InputError, Warnings, quote
from service.poker.core.range_grammar import FLAGS, NUMBER
from service.poker.core.variants import Game
from service.poker.holdem.equity.matchups import classes_by_strength
from service.poker.holdem.holes import HOLE_MASKS, HOLE_OF_MASK, HOLES, holes_within

_RANK = f"(?:{RANK_PATTERN})"
_SHAPE = rf"{_RANK}(?:{_RANK}[so]?|[shdc]{_RANK}[shdc]?)"
_SHAPE_PARTS = re.compile(rf"({_RANK})([shdc]?)({_RANK})([shdco]?)", FLAGS)
_SUIT_PAIRS = [(first, second) for first in range(SUITS) for second in range(SUITS)]
_SUITS_OF_KIND = {
    "": frozenset(_SUIT_PAIRS),
    "s": frozenset(suits for suits in _SUIT_PAIRS if suits[0] == suits[1]),
    "o": frozenset(suits for suits in _SUIT_PAIRS if suits[0] != suits[1]),
}

Suits = frozenset[tuple[int, int]]  # those allowed to the higher and the lower card


class HolesRead(NamedTuple):
    holes: Ints
    warnings: Warnings = ()


class _Shape(NamedTuple):
    high: int
    low: int
    suits: Suits


def read_hands(token: str, game: Game) -> HolesRead:
    if "!" not in token.strip("!"):
        return _read_set(token, game)
    first, *dropped = token.split("!")
    kept = _read_set(first, game)
    is_left, warnings = np.ones(HOLES, np.bool_), dict.fromkeys(kept.warnings)
    for part in dict.fromkeys(dropped):
        holes, its_warnings = _read_set(part, game)
        is_left[holes] = False
        warnings |= dict.fromkeys(its_warnings)
    return HolesRead(kept.holes[is_left[kept.holes]], tuple(warnings))


def is_span(first: str, last: str, game: Game) -> bool:
    try:
        return bool(len(read_hands(f"{first}-{last}", game).holes))
    except InputError:
        return False


@lru_cache(maxsize=1024)  # only tokens of a known form are kept, and each form is short
def _read_set(token: str, game: Game) -> HolesRead:
    for pattern, read in _FORMS:
        if match := pattern.fullmatch(token):
            return read(match, game)
    raise InputError(
        f"{quote(token)} is not understood. Write hands as AA, AKs, AKo, AhKh, TT+, A5s-A2s, "
        "Axs, 15% or random, and a weight as AKs:0.5."
    )


def _anything(_: re.Match[str], game: Game) -> HolesRead:
    return HolesRead(holes_within(game.deck))


def _top_share(match: re.Match[str], game: Game) -> HolesRead:
    above, within = Decimal(match[1] or 0), Decimal(match[2])
    if not above < within <= 100:
        raise InputError(f"{quote(match[0])} must be above {above}% and at most 100%.")
    holes, class_ends = classes_by_strength(game)
    start, end = (
        class_ends[np.abs(class_ends - float(percent) / 100 * len(holes)).argmin()]
        if percent
        else 0
        for percent in (above, within)
    )
    detail = (
        f"{quote(match[0])} takes the top classes by equity against one random hand. "
        "Other tools may order hands differently."
    )
    return HolesRead(holes[start:end], (("percent_order", detail),))


def _one_card_known(match: re.Match[str], game: Game) -> HolesRead:
    known = match[0].strip("?*xX")
    is_a_card = known[-1].lower() in SUIT_NAMES
    cards = 1 << read_cards(known)[0] if is_a_card else EVERY_SUIT << read_rank(known)
    holes = holes_within(game.deck)
    return _in_deck(match[0], holes[HOLE_MASKS[holes] & cards != 0])


def _bare_card(match: re.Match[str], _: Game) -> HolesRead:
    raise InputError(
        f"{quote(match[0])} is one card. For any hand that holds it, write {match[0]}?."
    )


def _any_kicker(match: re.Match[str], game: Game) -> HolesRead:
    top, suits = read_rank(match[1]), _SUITS_OF_KIND[match[2].lower()]
    if not top and not match[3]:
        raise InputError(f"{quote(match[0])} holds no hand: x stands for a lower card.")
    highs = range(top, RANKS if match[3] else top + 1)
    ranks = [(high, low) for high in highs for low in range(game.lowest_rank, high)]
    return _deal(match[0], ranks, suits, game)


def _one_shape(match: re.Match[str], game: Game) -> HolesRead:
    token, sign = match[0], match[2]
    high, low, suits = _read_shape(token, match[1], game)
    if not sign:
        return _deal(token, [(high, low)], suits, game)
    lows = (
        range(low, RANKS if high == low else high)
        if sign == "+"
        else range(game.lowest_rank, low + 1)
    )
    found = _deal(token, [(each if high == low else high, each) for each in lows], suits, game)
    if sign == "+" and len(lows) == 1 and high != ACE:
        detail = (
            f"{quote(token)} is read as {match[1]} alone, since + raises only the kicker. "
            "For a run of connectors write a span, such as KQs-T9s."
        )
        return found._replace(warnings=(("ambiguous_plus", detail),))
    return found


def _span(match: re.Match[str], game: Game) -> HolesRead:
    bottom, top = sorted(
        (_read_shape(match[0], end, game) for end in match.groups()), key=lambda end: end[:2]
    )
    kinds = {bottom.suits, top.suits}
    if kinds - {_SUITS_OF_KIND[""]} in ({_SUITS_OF_KIND["s"]}, {_SUITS_OF_KIND["o"]}):
        kinds.discard(_SUITS_OF_KIND[""])  # one suffix serves both ends
    lows, gap = range(bottom.low, top.low + 1), top.high - top.low
    if len(kinds) == 1 and bottom.high - bottom.low == gap:
        return _deal(match[0], [(low + gap, low) for low in lows], kinds.pop(), game)
    if len(kinds) == 1 and bottom.high == top.high and gap:
        return _deal(match[0], [(top.high, low) for low in lows], kinds.pop(), game)
    raise InputError(
        f"{quote(match[0])} is not a span. Its ends must be of one kind, and both be pairs "
        "(22-55), share the top card (A5s-A2s) or keep the same gap (T9s-54s)."
    )


def _read_shape(token: str, text: str, game: Game) -> _Shape:
    [(first, first_suit, second, last)] = _SHAPE_PARTS.findall(text.lower())
    ranks = read_rank(first), read_rank(second)
    if not first_suit:
        if last and ranks[0] == ranks[1]:
            raise InputError(f"{quote(token)} is not understood: a pair takes no 's' or 'o'.")
        return _Shape(max(ranks), min(ranks), _SUITS_OF_KIND[last])
    if last:
        check_cards(read_cards(text), game if token == text else Game.HOLDEM)
    suits = {(SUIT_NAMES.index(first_suit), SUIT_NAMES.index(each)) for each in last or SUIT_NAMES}
    swapped = {(other, one) for one, other in suits}
    allowed = suits | swapped if ranks[0] == ranks[1] else suits if ranks[0] > ranks[1] else swapped
    return _Shape(max(ranks), min(ranks), frozenset(allowed))


def _deal(token: str, ranks: list[tuple[int, int]], suits: Suits, game: Game) -> HolesRead:
    in_deck = [(high, low) for high, low in ranks if low >= game.lowest_rank]
    masks = {
        (1 << make_card(high, first)) | (1 << make_card(low, second))
        for high, low in in_deck
        for first, second in suits
    }
    found = _in_deck(
        token, np.array([HOLE_OF_MASK[mask] for mask in masks if mask in HOLE_OF_MASK], np.int64)
    )
    if len(in_deck) < len(ranks):
        return found._replace(
            warnings=(("stops_at_six", f"{quote(token)} stops at the six in short deck."),)
        )
    return found


def _in_deck(token: str, holes: Ints) -> HolesRead:
    if not len(holes):
        raise InputError(f"{quote(token)} holds no hand of the short deck, which runs from 6 to A.")
    return HolesRead(np.sort(holes))


_FORMS: list[tuple[re.Pattern[str], Callable[[re.Match[str], Game], HolesRead]]] = [
    (re.compile(pattern, FLAGS), read)
    for pattern, read in (
        (rf"({_SHAPE})([+-]?)", _one_shape),
        (rf"({_SHAPE})-({_SHAPE})", _span),
        (rf"({_RANK})x([so]?)(\+?)", _any_kicker),
        (r"random|any|[?*x]{2}|\*", _anything),
        (rf"(?:({NUMBER})%?-)?({NUMBER})%", _top_share),
        (rf"{_RANK}(?:[shdc][?*x]|[?*])|[?*]{_RANK}[shdc]?", _one_card_known),
        (rf"{_RANK}[shdc]", _bare_card),
    )
]
