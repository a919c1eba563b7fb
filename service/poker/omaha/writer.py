"""Write an Omaha range as the patterns that it was read from."""

from service.poker.core.cards import RANK_NAMES, mask_text
from service.poker.core.range_grammar import weight_suffix
from service.poker.omaha.patterns import SHAPES
from service.poker.omaha.ranges import OmahaRange, Pattern

_NAME_OF_SHAPE = {shape: name for name, shape in SHAPES.items()}


def write_patterns(hands: OmahaRange) -> str:
    return ",".join(
        _written(pattern, hands.hole_cards) + weight_suffix(pattern.weight)
        for pattern in hands.patterns
    )


def _written(pattern: Pattern, hole_cards: int) -> str:
    cards, ranks, shape, _ = pattern
    if not (cards or ranks or shape):
        return "random"
    named = mask_text(cards).replace(" ", "") + "".join(RANK_NAMES[rank] for rank in ranks[::-1])
    return named + "*" * (hole_cards - cards.bit_count() - len(ranks)) + _NAME_OF_SHAPE[shape]
