"""One pass over the tree, for all seats at once.

Ranges are independent, but for the blockers between each pair. So to a seat that holds a class,
another's action is a chance event, and a node's value is the mean of its children's.
"""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Floats, Ints, Singles
from service.poker.core.compiled import kernel, signed, stage
from service.poker.core.vectors import WIDTH, add_lanes, if_above, load, spread, store
from service.poker.holdem.class_matchups import CLASSES
from service.poker.solvers.preflop.flat_tree import NO_NODE, FlatTree
from service.poker.solvers.preflop.ranges import (
    MET,
    REACH,
    ROW,
    SCALARS,
    SLOT,
    TOTAL,
    ClassTables,
    find_equities,
    find_met,
)
from service.poker.solvers.preflop.terminals import Payouts, value_terminal

LEARN, FOLLOW, EXPLOIT = range(3)
_NEGLIGIBLE = 1e-5  # of a range, while learning
_LEAST_COUNTED = 1e-3  # a hand that never gets to a node still has an average play there
_UNCOUNTED, _LOSSES_KEPT = 50, 0.5  # the first iterations, in the average; of a negative regret
_TREMBLE = 1e-5  # every action is taken this often, so that its answer is learnt too
_TINY = 1e-12


class PreflopGame(NamedTuple):
    tree: FlatTree
    tables: ClassTables
    payouts: Payouts
    # A row for each action:
    strategy: Singles
    regrets: Singles
    averages: Singles
    evs: Singles
    # Scratch:
    slots: Singles
    values: Singles  # [depth, seat]
    totals: Floats  # by seat: its value, over the deals in which it has a choice


@kernel
def traverse(game: PreflopGame, mode: int, first: int, end: int) -> None:
    """Make the iterations from `first` to `end`, or find the values of `strategy`."""
    depths = len(game.slots) // (SLOT * WIDTH)
    nodes, actions = np.empty(depths, np.int64), np.empty(depths, np.int64)
    held = np.empty(CLASSES + 1, np.int64)
    for seat in range(len(game.totals)):
        find_met(game.slots, seat * SLOT, game.tables)
        find_equities(game.slots, seat * SLOT, game.tables, 0.0, held)
    for iteration in range(first, end):
        _traverse_once(game, mode, iteration + 1, nodes, actions, held)


@stage
def _traverse_once(
    game: PreflopGame, mode: int, iteration: int, nodes: Ints, actions: Ints, held: Ints
) -> None:
    """Depth first. `nodes` and `actions` are the path."""
    tree, slots, values, seats = game.tree, game.slots, game.values, len(game.totals)
    depth, nodes[0], actions[0] = signed(0), 0, 0
    while True:
        node, action = nodes[depth], actions[depth]
        if action == tree.first_actions[node + 1]:
            _finish_node(game, mode, iteration, node, depth)
            if not depth:
                return
            depth -= 1
        elif tree.children[action] != NO_NODE:
            child = tree.children[action]
            source, slot = tree.slots[node, tree.seats[node]] * SLOT, (seats + depth) * SLOT
            for block in range(ROW):
                share = load(game.strategy, action * ROW + block)
                store(slots, slot + REACH + block, load(slots, source + REACH + block) * share)
            find_met(slots, slot, game.tables)
            if tree.sees_flop[action]:
                find_equities(slots, slot, game.tables, _NEGLIGIBLE * (mode == LEARN), held)
            if tree.seats[child] >= 0:
                depth += 1
                nodes[depth], actions[depth] = child, tree.first_actions[child]
                continue
            below = (depth + 1) * seats * ROW
            value_terminal(tree, child, slots, game.tables.chances, game.payouts, values, below)
        _gather(game, nodes[depth], actions[depth], depth)
        actions[depth] += 1


@stage
def _gather(game: PreflopGame, node: int, action: int, depth: int) -> None:
    """Take one child's values: as they are for the player, and by their chance for the others."""
    tree, slots, values, seats = game.tree, game.slots, game.values, len(game.totals)
    player, is_first = tree.seats[node], action == tree.first_actions[node]
    before, after = tree.slots[node, player] * SLOT + MET, (seats + depth) * SLOT + MET
    for seat in range(seats):
        here, below = (depth * seats + seat) * ROW, ((depth + 1) * seats + seat) * ROW
        if seat == player and not tree.is_settled[action]:
            for block in range(ROW):
                store(game.evs, action * ROW + block, load(values, below + block))
        elif seat != player and tree.valued[node] >> seat & 1:
            for block in range(ROW):
                chance = load(slots, after + block) / load(slots, before + block)
                earlier = spread(0) if is_first else load(values, here + block)
                store(values, here + block, earlier + chance * load(values, below + block))


@stage
def _finish_node(game: PreflopGame, mode: int, iteration: int, node: int, depth: int) -> None:
    """Find the player's own value, and learn from it."""
    tree, slots, strategy, evs, seats = (
        game.tree,
        game.slots,
        game.strategy,
        game.evs,
        len(game.totals),
    )
    player, first, end = tree.seats[node], tree.first_actions[node], tree.first_actions[node + 1]
    here = (depth * seats + player) * ROW
    for block in range(ROW):
        value = spread(0)
        for row in range(first * ROW + block, end * ROW, ROW):
            value += load(strategy, row) * load(evs, row)
        for row in range(first * ROW + block, end * ROW * (mode == EXPLOIT), ROW):
            value = if_above(load(evs, row), value, load(evs, row), value)
        store(game.values, here + block, value)
    if mode == LEARN:
        _learn(game, iteration, node, here)
    elif not tree.valued[node] >> player & 1:
        for block in range(ROW):
            deals = load(game.tables.chances, block) * load(slots, player * SLOT + REACH + block)
            for seat in range(seats):
                if seat != player:
                    deals *= load(slots, tree.slots[node, seat] * SLOT + MET + block)
            game.totals[player] += add_lanes(deals * load(game.values, here + block))


@stage
def _learn(game: PreflopGame, iteration: int, node: int, here: int) -> None:
    """Regret matching. By the root of the others' reach, and not all of it, rare nodes keep up."""
    tree, slots, strategy, regrets = game.tree, game.slots, game.strategy, game.regrets
    player, first, end = tree.seats[node], tree.first_actions[node], tree.first_actions[node + 1]
    others = 1.0
    for seat in range(len(game.totals)):
        if seat != player:
            others *= slots[(tree.slots[node, seat] * SLOT + SCALARS) * WIDTH + TOTAL]
    weight, own = spread(np.sqrt(others) + 1e-9), tree.slots[node, player] * SLOT + REACH
    counted = spread(max(0, iteration - _UNCOUNTED) ** 2)
    for block in range(ROW):
        value, total = load(game.values, here + block), spread(0)
        reach = (load(slots, own + block) + spread(_LEAST_COUNTED)) * counted
        for row in range(first * ROW + block, end * ROW, ROW):
            store(game.averages, row, load(game.averages, row) + reach * load(strategy, row))
            regret = load(regrets, row) + weight * (load(game.evs, row) - value)
            store(regrets, row, if_above(regret, spread(0), regret, regret * spread(_LOSSES_KEPT)))
            store(strategy, row, if_above(regret, spread(_TINY), regret, spread(_TINY)))
            total += load(strategy, row)
        # A player who errs mostly does so with a hand that they would have played some other way.
        folds = load(strategy, first * ROW + block) / total * spread(tree.is_settled[first])
        slip = spread(_TREMBLE) * (spread(1.01) - folds)
        kept = (spread(1) - slip * spread(end - first)) / total
        for row in range(first * ROW + block, end * ROW, ROW):
            store(strategy, row, load(strategy, row) * kept + slip)
