"""Every heads-up match-up before the flop, counted once.

Up to suit symmetry there are 47,008 in hold'em, so any two ranges are a weighted sum over a table.
"""

from functools import cache
from math import comb

import numpy as np

from service.poker.core import keeping
from service.poker.core.arrays import (
    Array,
    Bytes,
    FloatRows,
    Floats,
    Int32Rows,
    IntRows,
    Ints,
    ShortRows,
)
from service.poker.core.compiled import kernel
from service.poker.core.evaluator import LEVELS, Tables, evaluator_for
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.variants import BOARD_SIZE, USUAL_RULES, Game, Rules
from service.poker.holdem.equity.boards import count_boards
from service.poker.holdem.equity.spot import Counts, HoldemSpot
from service.poker.holdem.holes import (
    HOLE_MASKS,
    HOLE_RANKS,
    HOLES,
    HOLES_OF_CLASS,
    RENAMED_HOLES,
    holes_within,
)
from service.poker.holdem.ranges.model import Range

# Rows 2n and 2n + 1 of a table are the two sides of match-up n, and hold these columns.
_WINS, _TIES, _FIRST_LEVEL = range(3)
_COLLISION = -1


@cache
def matchup_index() -> tuple[Array, Array]:
    """The row for each hole against each other hole, and the two holes of each match-up."""
    return _number_matchups(HOLE_MASKS, RENAMED_HOLES)


def build_table(rules: Rules) -> Array:
    _, matchups = matchup_index()
    tables = evaluator_for(rules).tables
    return _count_matchups(matchups, HOLE_MASKS, HOLE_RANKS, rules.game.deck, tables)


@cache
def table_for(rules: Rules) -> Array:
    return keeping.keeper.table(rules.name, __name__, lambda: build_table(rules))


def count_by_table(spot: HoldemSpot, *, with_levels: bool) -> Counts:
    rows, _ = matchup_index()
    boards = comb(spot.unseen.bit_count() - 4, BOARD_SIZE)
    met, won, levels, seatings = _sum_matchups(
        spot.holes,
        spot.combos.weights,
        len(spot.players[0]),
        rows,
        table_for(spot.rules),
        with_levels,
    )
    return Counts(met * boards, won, levels, seatings * boards)


@cache
def classes_by_strength(game: Game) -> tuple[Ints, Ints]:
    """All holes, by class from the best against a random hand down; and where each class ends."""
    holes = holes_within(game.deck)
    anything = Range(holes, np.full(len(holes), FULL_WEIGHT))
    counts = count_by_table(
        HoldemSpot(USUAL_RULES[game], (anything, anything), 0, 0), with_levels=False
    )
    shares = dict(zip(holes.tolist(), counts.won[: len(holes)] @ [2, 1], strict=True))
    classes = [members for members in HOLES_OF_CLASS.values() if members[0] in shares]
    classes.sort(key=lambda members: -shares[members[0]])
    return np.concatenate(classes), np.cumsum([len(members) for members in classes])


@kernel
def _number_matchups(masks: Ints, renamed: IntRows) -> tuple[Array, Array]:
    rows = np.full((HOLES, HOLES), _COLLISION, np.int32)
    matchups = np.empty((HOLES * HOLES // 2, 2), np.uint16)
    found = 0
    for hero in range(HOLES):
        for villain in range(hero):
            if rows[hero, villain] == _COLLISION and not masks[hero] & masks[villain]:
                for becomes in renamed:
                    rows[becomes[hero], becomes[villain]] = 2 * found
                    rows[becomes[villain], becomes[hero]] = 2 * found + 1
                matchups[found, 0], matchups[found, 1] = hero, villain
                found += 1
    return rows, matchups[:found].copy()


@kernel
def _count_matchups(
    matchups: ShortRows, masks: Ints, ranks: Bytes, deck: int, tables: Tables
) -> Array:
    """Match-ups with a card that is not in `deck` keep rows of zeros."""
    table = np.zeros((2 * len(matchups), _FIRST_LEVEL + LEVELS), np.int32)
    held, held_ranks = np.empty(2, np.int64), np.empty(2, np.uint8)
    for index, holes in enumerate(matchups):
        for side in range(2):
            held[side], held_ranks[side] = masks[holes[side]], ranks[holes[side]]
        if (held[0] | held[1]) & ~deck:
            continue
        unseen = deck & ~(held[0] | held[1])
        by_winners = count_boards(held, held_ranks, unseen, tables, by_level=False)
        for side in range(2):
            row, alone = table[2 * index + side], slice(side, side + 1)
            row[_WINS], row[_TIES] = by_winners[1 << side], by_winners[0b11]
            by_level = count_boards(held[alone], held_ranks[alone], unseen, tables, by_level=True)
            for level in range(LEVELS):
                row[_FIRST_LEVEL + level] = by_level[level]
    return table


@kernel
def _sum_matchups(
    holes: Ints, weights: Floats, heroes: int, rows: Int32Rows, table: Int32Rows, with_levels: bool
) -> tuple[Floats, FloatRows, FloatRows, int]:
    """The fields of `Counts`, but with seatings in the place of deals in the first and last."""
    met, won, levels = np.zeros(len(holes)), np.zeros((len(holes), 2)), np.zeros((2, LEVELS))
    seatings = 0
    for hero in range(heroes):
        for villain in range(heroes, len(holes)):
            row = rows[holes[hero], holes[villain]]
            if row == _COLLISION:
                continue
            seatings += 1
            weight = weights[hero] * weights[villain]
            for side in range(2):
                combo = villain if side else hero
                met[combo] += weight
                won[combo, 0] += weight * table[row ^ side, _WINS]
                won[combo, 1] += weight * table[row ^ side, _TIES]
                if with_levels:
                    for level in range(LEVELS):
                        levels[side, level] += weight * table[row ^ side, _FIRST_LEVEL + level]
    return met, won, levels, seatings
