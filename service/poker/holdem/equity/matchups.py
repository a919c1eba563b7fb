"""Every heads-up match-up before the flop, counted once.

Up to suit symmetry there are 47,008 in hold'em, so any two ranges are a weighted sum over a table.
"""

from functools import cache
from math import comb

import numpy as np

from service.poker.compiled import Array, Floats, Ints, Strengths, kernel
from service.poker.evaluator import LEVELS, TABLE_TYPES, evaluator_for
from service.poker.holdem.equity.boards import count_boards
from service.poker.holdem.equity.spot import Spot, Tally
from service.poker.holdem.holes import (
    HOLE_MASKS,
    HOLE_RANKS,
    HOLES,
    HOLES_OF_CLASS,
    RENAMED_HOLES,
    holes_within,
)
from service.poker.holdem.ranges.model import FULL_WEIGHT, Range
from service.poker.rules import BOARD_SIZE, USUAL_RULES, Game, Rules

# Rows 2n and 2n + 1 of a table are the two sides of match-up n, and hold these columns.
_WINS, _TIES, _FIRST_LEVEL = range(3)
_COLLISION = -1

_tables: dict[Rules, Array] = {}


@cache
def matchup_index() -> tuple[Array, Array]:
    """The row for each hole against each other hole, and the two holes of each match-up."""
    return _number_matchups(HOLE_MASKS, RENAMED_HOLES)


def build_table(rules: Rules) -> Array:
    _, matchups = matchup_index()
    tables = evaluator_for(rules).tables
    return _count_matchups(matchups, HOLE_MASKS, HOLE_RANKS, rules.game.deck, *tables)


def adopt_table(rules: Rules, table: Array) -> None:
    """Use a table that was built earlier."""
    _tables[rules] = table


def count_by_table(spot: Spot, *, with_levels: bool) -> Tally:
    if spot.rules not in _tables:
        adopt_table(spot.rules, build_table(spot.rules))
    rows, _ = matchup_index()
    boards = comb(spot.unseen.bit_count() - 4, BOARD_SIZE)
    outcomes, levels, seatings = _sum_matchups(
        spot.holes,
        spot.combos.weights,
        len(spot.players[0]),
        rows,
        _tables[spot.rules],
        with_levels,
    )
    outcomes[:, 0] *= boards
    return Tally(outcomes, levels, seatings * boards)


@cache
def classes_by_strength(game: Game) -> tuple[Ints, Ints]:
    """All holes, by class from the best against a random hand down; and where each class ends."""
    holes = holes_within(game.deck)
    anything = Range(holes, np.full(len(holes), FULL_WEIGHT))
    tally = count_by_table(Spot(USUAL_RULES[game], (anything, anything), 0, 0), with_levels=False)
    shares = dict(zip(holes.tolist(), tally.outcomes[: len(holes)] @ [0, 2, 1], strict=True))
    classes = [members for members in HOLES_OF_CLASS.values() if members[0] in shares]
    classes.sort(key=lambda members: -shares[members[0]])
    return np.concatenate(classes), np.cumsum([len(members) for members in classes])


@kernel("int64[::1]", "int64[:, ::1]")
def _number_matchups(masks: Ints, renamed: Ints) -> tuple[Array, Array]:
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


@kernel("uint16[:, ::1]", "int64[::1]", "uint8[::1]", "int64", *TABLE_TYPES)
def _count_matchups(
    matchups: Array, masks: Ints, ranks: Array, deck: int, with_hole: Strengths, by_flush: Strengths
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
        by_winners = count_boards(held, held_ranks, unseen, False, with_hole, by_flush)
        for side in range(2):
            row, alone = table[2 * index + side], slice(side, side + 1)
            row[_WINS], row[_TIES] = by_winners[1 << side], by_winners[0b11]
            by_level = count_boards(
                held[alone], held_ranks[alone], unseen, True, with_hole, by_flush
            )
            for level in range(LEVELS):
                row[_FIRST_LEVEL + level] = by_level[level]
    return table


@kernel("int64[::1]", "float64[::1]", "int64", "int32[:, ::1]", "int32[:, ::1]", "boolean")
def _sum_matchups(
    holes: Ints, weights: Floats, heroes: int, rows: Array, table: Array, with_levels: bool
) -> tuple[Floats, Floats, int]:
    """The arrays of a `Tally`, but with seatings in column 0; and the number of seatings."""
    outcomes, levels = np.zeros((len(holes), 3)), np.zeros((2, LEVELS))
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
                outcomes[combo, 0] += weight
                outcomes[combo, 1] += weight * table[row ^ side, _WINS]
                outcomes[combo, 2] += weight * table[row ^ side, _TIES]
                for level in range(LEVELS * with_levels):
                    levels[side, level] += weight * table[row ^ side, _FIRST_LEVEL + level]
    return outcomes, levels, seatings
