"""Name the draws in a hand. A hole card must take part in each."""

from functools import lru_cache

import numpy as np

from service.poker.core.arrays import Array, Ints
from service.poker.core.cards import ACE, LANE, RANKS, lanes_of_each
from service.poker.core.holding import DrawKind
from service.poker.core.variants import Game

_STRAIGHT_DRAWS = (DrawKind.OPEN_ENDED, DrawKind.DOUBLE_GUTSHOT, DrawKind.GUTSHOT)


def find_draws(hands: Ints, boards: Ints, game: Game) -> dict[DrawKind, Array]:
    """For each draw, where it is held: by one hand on many boards, or by many hands on one.

    The boards are all of one size. A finished one leaves no draws.
    """
    held, shared = lanes_of_each(hands), lanes_of_each(boards)
    board_cards = int(boards[0]).bit_count()
    suited = np.bitwise_count(shared | held) * (held != 0)
    ranks = (np.bitwise_or.reduce(held, axis=1) << RANKS) | np.bitwise_or.reduce(shared, axis=1)
    distinct, places = np.unique(ranks, return_inverse=True)
    straights = [_straight_draw(both >> RANKS, both & LANE, game) for both in distinct.tolist()]
    found = {
        DrawKind.FLUSH_DRAW: (suited == 4).any(axis=1),
        DrawKind.BACKDOOR_FLUSH_DRAW: (suited == 3).any(axis=1) & (board_cards == 3),
    } | {draw: np.array([each is draw for each in straights])[places] for draw in _STRAIGHT_DRAWS}
    return {draw: spots & (board_cards < 5) for draw, spots in found.items()}


def _straight_draw(hand_ranks: int, board_ranks: int, game: Game) -> DrawKind | None:
    ranks = hand_ranks | board_ranks
    if _height(game, ranks):
        return None
    completing = {
        rank
        for rank in range(game.lowest_rank, RANKS)
        if _height(game, ranks | (1 << rank)) > _height(game, board_ranks | (1 << rank))
    }
    if not completing:
        return None
    for low in range(game.lowest_rank, ACE - 3):
        below = ACE if low == game.lowest_rank else low - 1
        if (ranks >> low) & 0b1111 == 0b1111 and {below, low + 4} <= completing:
            return DrawKind.OPEN_ENDED
    return DrawKind.GUTSHOT if len(completing) == 1 else DrawKind.DOUBLE_GUTSHOT


_height = lru_cache(maxsize=2 << RANKS)(Game.straight_height)
