"""Name the draws in a hand. A hole card must take part in each."""

from enum import StrEnum
from functools import lru_cache

import numpy as np

from service.poker.core.arrays import Array, Ints
from service.poker.core.cards import ACE, RANKS, lanes_of, lanes_of_each, ranks_in
from service.poker.core.variants import Game


class DrawKind(StrEnum):
    FLUSH_DRAW = "flush_draw"
    BACKDOOR_FLUSH_DRAW = "backdoor_flush_draw"
    OPEN_ENDED = "open_ended"
    DOUBLE_GUTSHOT = "double_gutshot"
    GUTSHOT = "gutshot"


def find_draws(hand: int, boards: Ints, game: Game) -> dict[DrawKind, Array]:
    """For each draw, the boards (all flops, or all turns) on which the hand has it."""
    board_lanes = lanes_of_each(boards)
    held = np.array(lanes_of(hand))
    suited = np.bitwise_count(board_lanes | held)[:, held != 0]
    on_flop = int(boards[0]).bit_count() == 3
    board_ranks, places = np.unique(np.bitwise_or.reduce(board_lanes, axis=1), return_inverse=True)
    straight_draws = [_straight_draw(ranks_in(hand), ranks, game) for ranks in board_ranks.tolist()]
    return {
        DrawKind.FLUSH_DRAW: (suited == 4).any(axis=1),
        DrawKind.BACKDOOR_FLUSH_DRAW: (suited == 3).any(axis=1) & on_flop,
    } | {
        draw: np.array([found is draw for found in straight_draws])[places]
        for draw in (DrawKind.OPEN_ENDED, DrawKind.DOUBLE_GUTSHOT, DrawKind.GUTSHOT)
    }


def _straight_draw(hand_ranks: int, board_ranks: int, game: Game) -> DrawKind | None:
    ranks = hand_ranks | board_ranks
    if _height(game, ranks):
        return None
    completing = {
        rank
        for rank in range(game.lowest_rank, RANKS)
        if _height(game, ranks | (1 << rank)) > _height(game, board_ranks | (1 << rank))
    }
    for low in range(game.lowest_rank, ACE - 3):
        below = ACE if low == game.lowest_rank else low - 1
        if (ranks >> low) & 0b1111 == 0b1111 and {below, low + 4} <= completing:
            return DrawKind.OPEN_ENDED
    if not completing:
        return None
    return DrawKind.GUTSHOT if len(completing) == 1 else DrawKind.DOUBLE_GUTSHOT


_height = lru_cache(maxsize=2 << RANKS)(Game.straight_height)
