"""Name the draws in a hand. A hole card must take part in each."""

from functools import cache

import numpy as np

from service.poker.core.arrays import Ints
from service.poker.core.cards import ACE, LANE, LANE_BITS, RANKS, SUITS
from service.poker.core.compiled import brief_kernel, count_bits, step
from service.poker.core.holding import DrawKind
from service.poker.core.variants import BOARD_SIZE, Game

_FLUSH, _BACKDOOR, _OPEN_ENDED, _DOUBLE_GUTSHOT, _GUTSHOT = 1, 2, 4, 8, 16
DRAW_FLAGS = {
    DrawKind.FLUSH_DRAW: _FLUSH,
    DrawKind.BACKDOOR_FLUSH_DRAW: _BACKDOOR,
    DrawKind.OPEN_ENDED: _OPEN_ENDED,
    DrawKind.DOUBLE_GUTSHOT: _DOUBLE_GUTSHOT,
    DrawKind.GUTSHOT: _GUTSHOT,
}


def find_draws(hands: Ints, boards: Ints, game: Game) -> Ints:
    """The `DRAW_FLAGS` of each hand on the board beside it. A finished board leaves no draws."""
    return _find_draws(hands, boards, game.lowest_rank, _straight_heights(game))


@cache
def _straight_heights(game: Game) -> Ints:
    """For each set of ranks: 1 for the lowest straight and so on upward, or 0."""
    ranks, heights = np.arange(LANE + 1), np.zeros(LANE + 1, np.int64)
    for height, run in enumerate(game.straights, start=1):
        heights[ranks & run == run] = height
    return heights


@brief_kernel
def _find_draws(hands: Ints, boards: Ints, lowest_rank: int, heights: Ints) -> Ints:
    flags = np.zeros(len(hands), np.int64)
    for index in range(len(hands)):
        board_cards, hand_ranks, board_ranks = count_bits(boards[index]), 0, 0
        if board_cards == BOARD_SIZE:
            continue
        for shift in range(0, SUITS * LANE_BITS, LANE_BITS):
            held, shared = (hands[index] >> shift) & LANE, (boards[index] >> shift) & LANE
            hand_ranks, board_ranks = hand_ranks | held, board_ranks | shared
            suited = count_bits(held | shared) if held else 0
            if suited == 4:
                flags[index] |= _FLUSH
            elif suited == board_cards == 3:
                flags[index] |= _BACKDOOR
        flags[index] |= _straight_draw(hand_ranks | board_ranks, board_ranks, lowest_rank, heights)
    return flags


@step
def _straight_draw(ranks: int, board_ranks: int, lowest_rank: int, heights: Ints) -> int:
    completing = 0
    for rank in range(lowest_rank, RANKS):
        if heights[ranks | (1 << rank)] > heights[board_ranks | (1 << rank)]:
            completing |= 1 << rank
    if heights[ranks] or not completing:
        return 0
    for low in range(lowest_rank, ACE - 3):
        ends = (1 << (ACE if low == lowest_rank else low - 1)) | (1 << (low + 4))
        if (ranks >> low) & 0b1111 == 0b1111 and completing & ends == ends:
            return _OPEN_ENDED
    return _GUTSHOT if count_bits(completing) == 1 else _DOUBLE_GUTSHOT
