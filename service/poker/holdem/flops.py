"""What a starting hand flops."""

from typing import TypedDict

import numpy as np

from service.poker.core.cards import EVERY_SUIT, ranks_in
from service.poker.core.evaluator import LEVEL_SHIFT, LEVELS, evaluator_for
from service.poker.core.runouts import every_runout
from service.poker.core.variants import USUAL_RULES, Category, Game
from service.poker.holdem.draw_kinds import DRAW_FLAGS, find_draws


class FlopCounts(TypedDict):
    flops: int
    made: dict[str, int]
    events: dict[str, int]


def count_flops(hand: int, game: Game) -> FlopCounts:
    rules = USUAL_RULES[game]
    flops = every_runout(game.deck & ~hand, 3)
    levels = np.bincount(evaluator_for(rules).strengths(flops | hand) >> LEVEL_SHIFT, None, LEVELS)
    draws = find_draws(np.full_like(flops, hand), flops, game)
    events = {draw.value: int(np.count_nonzero(draws & flag)) for draw, flag in DRAW_FLAGS.items()}
    events["pairs_hole_card"] = int(np.count_nonzero(flops & (ranks_in(hand) * EVERY_SUIT)))
    if ranks_in(hand).bit_count() == 1:
        events["set_or_better"] = events["pairs_hole_card"]
    made = {category.label: int(levels[rules.order.index(category)]) for category in Category}
    return FlopCounts(flops=len(flops), made=made, events=events)
