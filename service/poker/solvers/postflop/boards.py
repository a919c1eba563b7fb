"""The boards of each street. Cards that differ only by an idle suit are dealt once."""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Ints, Singles
from service.poker.core.runouts import every_runout
from service.poker.core.symmetry import RENAMINGS, rename
from service.poker.core.variants import BOARD_SIZE
from service.poker.solvers.postflop.spot import PostflopSpot

_HOLE_CARDS = 4


class Boards(NamedTuple):
    masks: Ints
    chances: Singles  # of it and the boards that it stands for, given its parent and both hands
    firsts: Ints  # by parent, and one more: the first board that follows it
    symmetries: Array  # [board, one of the spot's symmetries]: whether it leaves the deal as it is


def deal_boards(spot: PostflopSpot) -> list[Boards]:
    """Return each street's. Rivers that are played by groups are never merged."""
    is_kept = np.ones((1, len(spot.symmetries)), bool)
    streets = [Boards(np.array([spot.board]), np.ones(1, np.float32), np.arange(2), is_kept)]
    if spot.board.bit_count() == BOARD_SIZE:
        return streets
    cards = every_runout(spot.rules.game.deck & ~spot.board, 1)
    renamed = np.array([rename(cards, RENAMINGS[each]) for each in spot.symmetries]).T  # type: ignore[arg-type]
    for size in range(spot.board.bit_count() + 1, BOARD_SIZE + 1):
        parents = streets[-1]
        if spot.is_fast and size == BOARD_SIZE:
            parents.symmetries[:, 1:] = False
        images = np.where(parents.symmetries[:, None], renamed, 0)  # [parent, card, symmetry]
        is_dealt = (images.max(axis=2) == cards) & (parents.masks[:, None] & cards == 0)
        parent, card = is_dealt.nonzero()
        is_kept = images[parent, card] == cards[card, None]
        stands_for = parents.symmetries.sum(axis=1)[parent] / is_kept.sum(axis=1)
        unseen = spot.rules.game.deck.bit_count() - (size - 1) - _HOLE_CARDS
        streets.append(
            Boards(
                parents.masks[parent] | cards[card],
                (stands_for / unseen).astype(np.float32),
                np.append(0, is_dealt.sum(axis=1).cumsum()),
                is_kept,
            )
        )
    return streets
