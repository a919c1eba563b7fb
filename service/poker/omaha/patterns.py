"""Read an Omaha player: a named hand, `random`, or patterns such as `AA**` and `AKQJds`."""

import re
from collections import Counter
from itertools import product

from service.poker.core.card_reader import (
    RANK_PATTERN,
    check_cards,
    exact_cards,
    read_cards,
    read_rank,
)
from service.poker.core.cards import (
    RANK_NAMES,
    SUITS,
    cards_in,
    make_card,
    mask_of,
    rank_of,
    suit_of,
)
from service.poker.core.errors import Cause, InputError, quote
from service.poker.core.range_grammar import FLAGS, split_tokens, tidy, weigh
from service.poker.core.variants import Rules
from service.poker.omaha.ranges import OmahaRange, Pattern

MOST_READING_WORK = 200_000_000

_SYMBOL = re.compile(rf"({RANK_PATTERN})([shdc]?)|[*x]", FLAGS)
_PATTERN = re.compile(rf"((?:(?:{RANK_PATTERN})[shdc]?|[*x]){{1,13}}?)(ds|ss|r)?", FLAGS)
SHAPES = {"": (), "ds": (2, 2, 0, 0), "ss": (2, 1, 1, 0), "r": (1, 1, 1, 1)}


def read_player(text: str, rules: Rules) -> OmahaRange:
    cards = exact_cards(text)
    if 0 < len(cards) <= max(rules.game.hand_sizes):
        check_cards(cards, rules.game)
        check_size(len(cards), rules, "cards")
        return OmahaRange.of_hand(mask_of(cards))
    entries = weigh(split_tokens(tidy(text), "AA**,KK**"))
    hands = OmahaRange(tuple(_read_pattern(*entry, rules) for entry in entries), rules.hole_cards)
    if hands.counting_work > MOST_READING_WORK:
        raise InputError(
            "These patterns tell too many kinds of hand apart to be counted. Use fewer, or name "
            "fewer exact cards beside the wide ones."
        )
    return hands


def check_size(size: int, rules: Rules, what: str) -> None:
    if size != rules.hole_cards:
        fix = f"Set `hole_cards` to {size}" if size in rules.game.hand_sizes else "Use 4, 5 or 6"
        raise InputError(
            f"Has {size} {what}, but these hands have {rules.hole_cards}. {fix}, and give every "
            "hand the same number.",
            cause=Cause.WRONG_COUNT,
        )


def _read_pattern(token: str, weight: int, rules: Rules) -> Pattern:
    if token.lower() == "random":
        return Pattern(0, (), (), weight)
    match = _PATTERN.fullmatch(token)
    if not match:
        raise InputError(
            f"{quote(token)} is not an Omaha pattern. Write a card, a rank or * for each hole "
            "card, as in AsKs**, AA** or AAKKds."
        )
    symbols, shape = _SYMBOL.findall(match[1]), SHAPES[(match[2] or "").lower()]
    check_size(len(symbols), rules, f"symbols in {quote(token)}")
    if shape and len(symbols) != SUITS:
        raise InputError(f"{quote(token)} is not understood: ds, ss and r are for four cards only.")
    cards = read_cards("".join(rank + suit for rank, suit in symbols if suit))
    check_cards(cards, rules.game)
    ranks = sorted(read_rank(rank) for rank, suit in symbols if rank and not suit)
    for rank, copies in Counter([*ranks, *map(rank_of, cards)]).items():
        if copies > SUITS:
            raise InputError(
                f"{quote(token)} is impossible: the deck has four of rank {RANK_NAMES[rank]}."
            )
    pattern = Pattern(mask_of(cards), tuple(ranks), shape, weight)
    if shape and not _can_be_suited(pattern):
        raise InputError(
            f"{quote(token)} is impossible: no such cards are suited as '{match[2]}' asks."
        )
    return pattern


def _can_be_suited(pattern: Pattern) -> bool:
    named = cards_in(pattern.cards)
    for suits in product(range(SUITS), repeat=SUITS - len(named)):
        cards = {*named, *map(make_card, pattern.ranks, suits)}
        every_suit = [*map(suit_of, named), *suits]
        shape = sorted(map(every_suit.count, range(SUITS)), reverse=True)
        if len(cards) == len(named) + len(pattern.ranks) and tuple(shape) == pattern.shape:
            return True
    return False
