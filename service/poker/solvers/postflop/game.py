"""Allocate a spot's tables."""

from collections.abc import Sequence

import numpy as np

from service.poker.core.arrays import Array, Singles
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.vectors import WIDTH, new_rows
from service.poker.holdem.holes import HOLES, RENAMED_HOLES
from service.poker.solvers.postflop.boards import Boards
from service.poker.solvers.postflop.grouping import NO_GROUPS, group_rivers
from service.poker.solvers.postflop.locks import Locked
from service.poker.solvers.postflop.ranking import MOST_TIERS, rank_hands
from service.poker.solvers.postflop.sequences import Trees, count_actions
from service.poker.solvers.postflop.spot import PostflopSpot
from service.poker.solvers.postflop.tables import Hands, PostflopGame, Round

_NO_MIRRORS = np.zeros(0, np.uint16)
_COST_OF_TREMBLING = 3e-5  # in pots, about


def lay_out(spot: PostflopSpot, boards: Sequence[Boards], locks: Sequence[Locked]) -> PostflopGame:
    """Each player's largest weight becomes 1."""
    hands, played = _hands_of(spot), len(boards) - spot.is_fast
    rounds = [_round(spot, hands, place, boards[place], played) for place in range(played)]
    if locks:
        fixed_and_free = (in_blocks(np.stack(each, axis=1)[1:]) for each in locks)
        rounds[0] = rounds[0]._replace(locks=np.concatenate(list(fixed_and_free)))
    groups = NO_GROUPS
    if spot.is_fast:
        trees, ranking = spot.plan.streets[-1], rank_hands(spot.holes, boards[-1].masks, spot.rules)
        groups = group_rivers(spot, boards[-2], boards[-1], ranking, hands.width)
        kinds = int(groups.kinds.max()) + 1
        tables = _tables(trees, kinds * sum(count_actions(trees)), WIDTH, is_averaged=False)
        chances, firsts = np.ones(kinds, np.float32), boards[-1].firsts
        rounds.append(Round(trees, ranking, chances, firsts, _NO_MIRRORS, trees.tiles, *tables))
    first, second, third, *_ = rounds * 3
    return PostflopGame(
        (first, second, third),
        played,
        hands,
        groups,
        tremble=_COST_OF_TREMBLING / max(10, spot.plan.largest_pot),
        by_card=new_rows(CARD_SLOTS + MOST_TIERS),
        results=new_rows(hands.width),
        means=new_rows(4 * len(first.reach) // WIDTH * spot.is_fast),
    )


def table_rows(trees: Trees, lanes: Sequence[int], boards: int) -> int:
    first, second = count_actions(trees)
    return boards * (first * lanes[0] + second * lanes[1]) // WIDTH


def in_blocks(by_action: Array) -> Singles:
    """Return [action, ..., lane] as a table's [block, action, ...]."""
    blocks = by_action.reshape(-1, by_action.shape[-1] // WIDTH, WIDTH).swapaxes(0, 1)
    return blocks.astype(np.float32).ravel()


def _hands_of(spot: PostflopSpot) -> Hands:
    width, weights, twins = max(spot.lanes), [], []
    for player, own in enumerate(spot.holes):
        given, theirs = np.zeros(width), spot.holes[1 - player]
        given[: len(own)] = spot.weights[player][own] / spot.weights[player].max()
        weights.append(new_rows(width))
        weights[-1].reshape(-1, WIDTH, WIDTH)[:, 0] = given.reshape(-1, WIDTH)
        lanes = np.full(HOLES, len(theirs), np.uint16)
        lanes[theirs] = np.arange(len(theirs))
        twins.append(lanes[own])
    blocks = spot.lanes[0] // WIDTH, spot.lanes[1] // WIDTH
    return Hands(blocks, width, (weights[0], weights[1]), (twins[0], twins[1]))


def _round(spot: PostflopSpot, hands: Hands, place: int, boards: Boards, played: int) -> Round:
    trees, is_last = spot.plan.streets[place], place == played - 1
    rows = table_rows(trees, spot.lanes, len(boards.masks))
    return Round(
        trees,
        rank_hands(spot.holes, boards.masks, spot.rules),
        boards.chances,
        boards.firsts,
        _NO_MIRRORS if place and is_last else _mirrors(spot, boards, hands.width),
        0 if is_last else trees.onward_tiles,
        *_tables(trees, rows, hands.width, is_averaged=not (spot.is_fast and place)),
    )


def _tables(
    trees: Trees, rows: int, width: int, *, is_averaged: bool
) -> tuple[Singles, Singles, Singles, Singles, Singles, Singles]:
    """Return the regrets, averages, locks, reach, values and scratch rows of a `Round`."""
    scratch = trees.roots + max(count_actions(trees)) + 1 + WIDTH + width // WIDTH
    reach, values = (new_rows(trees.tiles * width) for _ in range(2))
    return (
        new_rows(rows),
        new_rows(rows * is_averaged),
        new_rows(0),
        reach,
        values,
        new_rows(scratch),
    )


def _mirrors(spot: PostflopSpot, boards: Boards, width: int) -> Array:
    if len(spot.symmetries) == 1:
        return _NO_MIRRORS
    mirrors = np.tile(np.arange(width, dtype=np.uint16), (len(boards.masks), 2, 1))
    for player, own in enumerate(spot.holes):
        images = own.searchsorted(RENAMED_HOLES[spot.symmetries][:, own])
        kept = np.where(boards.symmetries[:, :, None], images, width)
        mirrors[:, player, : len(own)] = kept.min(axis=1)
    return mirrors.ravel()
