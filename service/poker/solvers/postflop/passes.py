"""One player's two passes over one street on one board: reach goes down, and values come up.

Sixteen hands go through a whole street together, so its rows stay in the nearest cache and the
regrets are read in order.
"""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Singles
from service.poker.core.compiled import signed, stage, step
from service.poker.core.vectors import WIDTH, Vector, if_above, load, spread, store, transpose
from service.poker.solvers.postflop.tables import Round

LEARN, FOLLOW, EXPLOIT = range(3)  # match regrets; play the average; answer it as well as can be
# These keep numbers from becoming denormal, which some processors are very slow with.
_TINY, _LEAST_TOTAL, _LEAST_REACH = 1e-20, 1e-30, 1e-18
_LEAST_COUNTED = 1e-4  # a hand that never gets to a node still has an average play there


class Pass(NamedTuple):
    mode: int
    blocks: tuple[int, int]  # by player
    width: int
    weight: float  # of this iteration, in the average play
    gains_kept: float  # of a positive regret
    losses_kept: float
    tremble: float  # every free action is taken this often, so that its answer is learnt too


@stage
def pass_down(street: Round, board: int, player: int, source: Singles, how: Pass) -> None:
    """Carry a player's reach from the tiles in `source` to the terminals. Add to their average."""
    trees, rows, averages, locks = street.trees, street.rows, street.averages, street.locks
    starts, parents, of_terminals = trees.players[player]
    table = street.regrets if how.mode == LEARN else averages
    is_averaged, spare = how.mode == LEARN and len(averages) > 0, signed(starts[-1])
    store(rows, spare, spread(0))
    for block in range(how.blocks[player]):
        shift = _first_slot(street, board, player, block, how) - trees.roots
        for root in range(trees.roots):
            store(rows, root, load(source, _row_in_tiles(root, block, how.width)))
        for decision in range(len(parents)):
            first, end = signed(starts[decision]), signed(starts[decision + 1])
            reach, total = load(rows, parents[decision]), spread(_LEAST_TOTAL)
            for row in range(first, end):
                total += _preference(table, locks, shift + row)
            free_share = _free_share(locks, shift + first, shift + end)
            scale, tremble = free_share / total, free_share * spread(how.tremble)
            for row in range(first, end):
                share = _preference(table, locks, shift + row) * scale
                if is_averaged:
                    is_free = load(locks, 2 * (shift + row) + 1) if len(locks) else spread(1)
                    share += is_free * tremble
                    counted = (reach + spread(_LEAST_COUNTED)) * spread(how.weight)
                    store(averages, shift + row, load(averages, shift + row) + counted * share)
                if len(locks):
                    share += load(locks, 2 * (shift + row))
                share *= reach
                store(rows, row, if_above(share, spread(_LEAST_REACH), share, spread(0)))
        for tile in range(trees.tiles):
            target = tile * how.width + block * WIDTH
            is_swept = tile >= street.first_swept
            for lane in range(WIDTH):
                reach = load(rows, of_terminals[np.uint64(tile * WIDTH + lane)])
                if is_swept:
                    store(rows, spare + 1 + lane, reach)
                else:
                    store(street.reach, target + lane, reach)
            if is_swept:
                transpose(rows, spare + 1, street.reach, target)


@stage
def pass_up(street: Round, board: int, player: int, target: Singles, how: Pass) -> None:
    """Carry a player's values from the terminals, add them to `target`, and update the regrets."""
    trees, rows, locks = street.trees, street.rows, street.locks
    starts, parents, of_terminals = trees.players[player]
    table, spare = street.regrets if how.mode == LEARN else street.averages, signed(starts[-1])
    for block in range(how.blocks[player]):
        shift = _first_slot(street, board, player, block, how) - trees.roots
        for row in range(spare + 1):
            store(rows, row, spread(0))
        for tile in range(trees.tiles):
            values, source = street.values, tile * how.width + block * WIDTH
            if tile >= street.first_swept:
                transpose(values, source, rows, spare + 1)
                values, source = rows, spare + 1
            for lane in range(WIDTH):
                leading = of_terminals[np.uint64(tile * WIDTH + lane)]
                store(rows, leading, load(rows, leading) + load(values, source + lane))
        for decision in range(len(parents) - 1, -1, -1):
            first, end = signed(starts[decision]), signed(starts[decision + 1])
            total, value = spread(_LEAST_TOTAL), spread(0)
            for row in range(first, end):
                preference = _preference(table, locks, shift + row)
                total, value = total + preference, value + preference * load(rows, row)
            value /= total
            for row in range(first, end):
                other = load(rows, row)
                if how.mode == LEARN:
                    regret = load(table, shift + row)
                    kept = spread(how.gains_kept), spread(how.losses_kept)
                    regret *= if_above(regret, spread(0), kept[0], kept[1])
                    store(table, shift + row, regret + (other - value) - spread(_TINY))
                elif how.mode == EXPLOIT:
                    if len(locks):
                        other = if_above(
                            load(locks, 2 * (shift + row) + 1), spread(0), other, value
                        )
                    value = if_above(other, value, other, value)
            if len(locks):
                value *= _free_share(locks, shift + first, shift + end)
                for row in range(first, end):
                    value += load(locks, 2 * (shift + row)) * load(rows, row)
            store(rows, parents[decision], load(rows, parents[decision]) + value)
        for root in range(trees.roots):
            row = _row_in_tiles(root, block, how.width)
            store(target, row, load(target, row) + spread(street.chances[board]) * load(rows, root))


@step
def _first_slot(street: Round, board: int, player: int, block: int, how: Pass) -> int:
    """Return where a block's actions start in a table."""
    roots, (first, second) = street.trees.roots, street.trees.players
    firsts, seconds = signed(first.starts[-1]) - roots, signed(second.starts[-1]) - roots
    start = board * (how.blocks[0] * firsts + how.blocks[1] * seconds)
    return start + (how.blocks[0] * firsts + block * seconds if player else block * firsts)


@step
def _row_in_tiles(terminal: int, block: int, width: int) -> int:
    return (terminal >> 4) * width + block * WIDTH + (terminal & WIDTH - 1)


@step
def _preference(table: Singles, locks: Singles, slot: int) -> Vector:
    """Regret matching over the unlocked actions: each is played in proportion to this."""
    entry = load(table, slot)
    entry = if_above(entry, spread(_TINY), entry, spread(_TINY))
    return entry * load(locks, 2 * slot + 1) if len(locks) else entry


@step
def _free_share(locks: Singles, first: int, end: int) -> Vector:
    share = spread(1)
    if len(locks):
        for slot in range(first, end):
            share -= load(locks, 2 * slot)
    return share
