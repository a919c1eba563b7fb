"""Set up a grouped river: each river's groups of hands, its kind, and when it is dealt."""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Bytes, FloatRows, Floats, Ints
from service.poker.core.cards import LANE_BITS, RANKS, lanes_of_each
from service.poker.core.compiled import kernel
from service.poker.core.variants import BOARD_SIZE
from service.poker.core.vectors import WIDTH, new_rows, padded
from service.poker.solvers.postflop.boards import Boards
from service.poker.solvers.postflop.grouped_river import BEATEN, GAINS, GROUPS
from service.poker.solvers.postflop.ranking import MOST_TIERS, Ranking, lane_in, tier_end
from service.poker.solvers.postflop.spot import PostflopSpot
from service.poker.solvers.postflop.tables import GroupedRiver

# Where each group ends, as a share of both ranges together. They are finer at the top.
_GROUP_ENDS = 1 - np.linspace(1, 0, GROUPS + 1)[1:] ** 1.9
_RIVERS_DEALT = 4  # 16 take twice as long, and are no nearer the truth
_MOST_KINDS = 10
_NO_BYTES, _NO_ROWS = np.zeros(0, np.uint8), np.zeros(0, np.float32)
NO_GROUPS = GroupedRiver._make((0, np.zeros(0, np.uint32), *[_NO_BYTES] * 3, *[_NO_ROWS] * 5))


class RiverCounts(NamedTuple):
    dealt: int  # after each turn, in one iteration
    kinds: int  # at most


def count_rivers(spot: PostflopSpot) -> RiverCounts:
    """After a lone turn there is time for every river, each with a strategy of its own."""
    rivers = spot.rules.game.deck.bit_count() - 4
    if len(spot.plan.streets) == 2:
        return RiverCounts(rivers, rivers)
    return RiverCounts(_RIVERS_DEALT, _MOST_KINDS)


def group_rivers(
    spot: PostflopSpot, turns: Boards, rivers: Boards, ranking: Ranking, width: int
) -> GroupedRiver:
    turn_trees, trees = spot.plan.streets[-2:]
    dealt, kinds = count_rivers(spot).dealt, _kinds_of(rivers.masks, turns.masks)
    weights = np.zeros((2, width))
    for player, own in enumerate(spot.holes):
        weights[player, : len(own)] = spot.weights[player][own] / spot.weights[player].sum()
    tier_groups = np.zeros(len(kinds) * MOST_TIERS, np.uint8)
    hand_groups = np.full(len(kinds) * 2 * width, GROUPS, np.uint8)
    _cut_groups(ranking, weights, _GROUP_ENDS, tier_groups, hand_groups)
    scratch, groups = new_rows(GAINS + dealt * (GROUPS + 1)), np.arange(GROUPS)
    scratch.reshape(-1, WIDTH)[BEATEN : BEATEN + GROUPS] = 1 + np.sign(groups - groups[:, None])
    return GroupedRiver(
        dealt,
        _schedule(turns.masks, rivers.masks, dealt),
        kinds,
        tier_groups,
        hand_groups,
        new_rows(matrix_rows := (int(kinds.max()) + 1) * trees.roots * GROUPS),
        new_rows(matrix_rows),
        new_rows(len(turns.masks) * turn_trees.onward_tiles * dealt * GROUPS),
        np.ones(padded(trees.roots) * WIDTH, np.float32),
        scratch,
    )


def _kinds_of(rivers: Ints, turns: Ints) -> Array:
    """Rivers are alike in how many cards are of one suit, whether the last is, and in a pair."""
    if len(turns) == 1:
        return np.arange(len(rivers), dtype=np.uint8)
    of_a_suit, before = (
        np.bitwise_count(lanes_of_each(boards)).max(axis=1).clip(2, 4) for boards in (rivers, turns)
    )
    is_paired = np.bitwise_count(np.bitwise_or.reduce(lanes_of_each(rivers), axis=1)) < BOARD_SIZE
    kind = 4 * of_a_suit + 2 * (of_a_suit > before.repeat(len(rivers) // len(turns))) + is_paired
    return np.unique(kind, return_inverse=True)[1].astype(np.uint8)


def _schedule(turns: Ints, rivers: Ints, dealt: int) -> Array:
    """Each rotation takes cards evenly from every suit, and other ranks from each."""
    by_turn = rivers.reshape(len(turns), -1)
    suits, ranks = np.divmod(np.bitwise_count((by_turn ^ turns[:, None]) - 1), LANE_BITS)
    order: Array = (suits * RANKS + (ranks + 3 * suits) % RANKS).argsort(axis=1)
    order += by_turn.shape[1] * np.arange(len(turns))[:, None]
    return order.reshape(len(turns), dealt, -1).swapaxes(1, 2).astype(np.uint32).ravel()


@kernel
def _cut_groups(
    ranking: Ranking, weights: FloatRows, ends: Floats, tier_groups: Bytes, hand_groups: Bytes
) -> None:
    """A tier goes whole into the group that its middle falls in."""
    width = weights.shape[1]
    for board in range(len(ranking.tiers)):
        total = 0.0
        for is_cut in (False, True):
            below, group, firsts = 0.0, 0, (0, 0)
            for tier in range(ranking.tiers[board]):
                stops = tier_end(ranking, board, tier, 0), tier_end(ranking, board, tier, 1)
                weight = 0.0
                for player in range(2):
                    for place in range(firsts[player], stops[player]):
                        packed = ranking.hands[(2 * board + player) * ranking.width + place]
                        weight += weights[player, lane_in(packed)]
                while is_cut and group < GROUPS - 1 and below + weight / 2 > ends[group] * total:
                    group += 1
                for player in range(2):
                    for place in range(firsts[player], stops[player]):
                        packed = ranking.hands[(2 * board + player) * ranking.width + place]
                        hand_groups[(2 * board + player) * width + lane_in(packed)] = group
                tier_groups[board * MOST_TIERS + tier], below, firsts = group, below + weight, stops
            total = below
