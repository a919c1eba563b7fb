"""Both ranges on each board, sorted by strength, so that a showdown is one sweep."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import IntRows, Ints, Places, Shorts
from service.poker.core.compiled import count_bits, kernel, signed, step
from service.poker.core.evaluator import Tables, evaluator_for, flush_shift, look_up
from service.poker.core.multisets import multiset_of
from service.poker.core.variants import BOARD_SIZE, Rules
from service.poker.holdem.equity.ranking import hand_in, sort_by_strength, strength_in
from service.poker.holdem.holes import HOLE_CARDS, HOLE_MASKS, HOLE_RANKS, HOLES

MOST_TIERS = 160  # 91 pairs of ranks, and at most 55 flushes


class Ranking(NamedTuple):
    """A *tier* is the hands of one strength. Before the river all are in one."""

    hands: Places  # [board, player, place], weakest first: a lane and two cards, packed
    tiers: Shorts  # by board: how many
    ends: Shorts  # [board, tier, player]: the place after its last hand
    width: int  # the places for each player


def rank_hands(holes: Sequence[Ints], boards: Ints, rules: Rules) -> Ranking:
    """Hands that a board blocks are left out of it."""
    width = max(map(len, holes))
    ranking = Ranking(
        np.empty(2 * width * len(boards), np.uint32),
        np.empty(len(boards), np.uint16),
        np.empty(2 * MOST_TIERS * len(boards), np.uint16),
        width,
    )
    keys, places = np.empty((3, HOLES + 1), np.int64), np.empty((2, 256), np.int64)
    _fill_in(holes[0], holes[1], boards, evaluator_for(rules).tables, ranking, keys, places)
    return ranking


@step
def lane_in(packed: int) -> int:
    return signed(packed >> 16)


@step
def cards_in(packed: int) -> tuple[int, int]:
    return signed(packed >> 8 & 0xFF), signed(packed & 0xFF)


@step
def tier_end(ranking: Ranking, board: int, tier: int, player: int) -> int:
    return signed(ranking.ends[np.uint64(2 * (board * MOST_TIERS + tier) + player)])


@step
def count_hands(ranking: Ranking, board: int, player: int) -> int:
    return tier_end(ranking, board, ranking.tiers[board] - 1, player)


@kernel
def _fill_in(
    first: Ints,
    second: Ints,
    boards: Ints,
    tables: Tables,
    ranking: Ranking,
    keys: IntRows,
    places: IntRows,
) -> None:
    """`keys` and `places` are scratch."""
    past_all = 1 << 40
    for board, cards in enumerate(boards):
        is_river, multiset, shift = (
            count_bits(cards) == BOARD_SIZE,
            np.uint16(multiset_of(cards)),
            flush_shift(cards),
        )
        for player in range(2):
            own, count = second if player else first, 0
            for lane, hole in enumerate(own):
                strength = look_up(
                    HOLE_MASKS[hole] | cards, HOLE_RANKS[hole], multiset, shift, tables
                )
                keys[player, count] = strength * is_river << 16 | lane
                count += HOLE_MASKS[hole] & cards == 0
            sort_by_strength(keys[player, :count], places, keys[2, :count])
            keys[player, count] = past_all
            for place in range(count):
                lane = hand_in(keys[player, place])
                packed = lane << 16 | HOLE_CARDS[own[lane], 0] << 8 | HOLE_CARDS[own[lane], 1]
                ranking.hands[(2 * board + player) * ranking.width + place] = packed
        tier = ours = theirs = 0
        while not tier or min(keys[0, ours], keys[1, theirs]) < past_all:
            strength = min(strength_in(min(keys[0, ours], keys[1, theirs])), 0xFFFF)
            while strength_in(keys[0, ours]) == strength:
                ours += 1
            while strength_in(keys[1, theirs]) == strength:
                theirs += 1
            start = 2 * (board * MOST_TIERS + tier)
            ranking.ends[start], ranking.ends[start + 1], tier = ours, theirs, tier + 1
        ranking.tiers[board] = tier
