"""One pass over the game for each player: the opponent's reach goes down, and the values come up.

Sixteen hands go through a whole street together, so its nodes stay in the nearest cache and the
regrets are read in order. At the endings the rows are transposed, for `endings.sweep`.
"""

from typing import NamedTuple

from service.poker.core.arrays import Singles
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import kernel, signed, stage, step
from service.poker.core.vectors import WIDTH, if_above, load, spread, store, transpose
from service.poker.solvers.postflop.deals import FIELDS, SOURCE
from service.poker.solvers.postflop.endings import sweep
from service.poker.solvers.postflop.layout import NO_LOCK, Stage

LEARN, FOLLOW, EXPLOIT = range(3)  # match regrets; play the average; answer it as well as can be
_MIX = CARD_SLOTS  # where a decision's frequencies stand in `Stage.spare`
_TINY = 1e-25  # keeps numbers from becoming denormal, which some processors are very slow with
_LOSSES_KEPT = 0.3  # of a negative regret. The paper's half takes 4% more iterations
_TREMBLE = 1e-4  # a hand that never gets to a node still has an average play there


class Game(NamedTuple):
    first: Stage
    rivers: Stage  # it has no boards if the first street is the river
    river_chance: float
    weights: Singles  # [player, hand], in the first lane
    results: Singles  # the same for the values


@kernel
def walk(game: Game, mode: int, first_iteration: int, last_iteration: int) -> None:
    """Learn by discounted regret matching (Brown and Sandholm, 2019), or find the values."""
    first, rivers = game.first, game.rivers
    for iteration in range(first_iteration, last_iteration + 1):
        power = (iteration - 1) ** 1.5
        kept, weight = power / (power + 1), float(iteration) ** 3
        for player in range(2):
            _pass_down(first, 1 - player, game.weights, mode, weight)
            sweep(first, player)
            for side in range(player, len(rivers.deals.counts), 2):
                _pass_down(rivers, side ^ 1, first.reach, mode, weight)
                sweep(rivers, side)
                _pass_up(rivers, side, first.values, game.river_chance, mode, kept)
            _pass_up(first, player, game.results, 1.0, mode, kept)


@stage
def _pass_down(street: Stage, side: int, source: Singles, mode: int, weight: float) -> None:
    """Carry one player's reach from `source` to the endings, and add to their average play."""
    forest, hands, rows, spare = street.forest, street.deals.hands, street.rows, street.spare
    player, width, children = side & 1, hands.shape[1], forest.children
    table = street.regrets if mode == LEARN else street.averages
    for block in range(-(-street.deals.counts[side] // WIDTH)):
        start = street.blocks[side] + block * forest.block_rows[player]
        for roots in range(forest.first_decision // WIDTH - forest.endings // WIDTH):
            for lane in range(WIDTH):
                hand = hands[FIELDS * side + SOURCE, block * WIDTH + lane]
                store(spare, lane, load(source, (2 * roots + player) * width + hand))
            transpose(spare, 0, rows, forest.endings + roots * WIDTH)
        for root in range(len(forest.roots)):
            store(rows, forest.roots[root], load(rows, forest.endings + root))

        for decision in range(len(forest.actors)):
            reach, edge = load(rows, forest.first_decision + decision), forest.first_edges[decision]
            actions = signed(forest.first_edges[decision + 1] - edge)
            if forest.actors[decision] != player:
                for action in range(actions):
                    store(rows, children[edge + action], reach)
                continue
            slot, lock = start + forest.slots[decision], forest.locks[decision]
            lock = NO_LOCK if lock == NO_LOCK else lock + block * forest.block_rows[2]
            _match(table, slot, actions, street.locks, lock, spare)
            counted = (reach + spread(_TREMBLE)) * spread(weight)
            for action in range(actions):
                share = load(spare, _MIX + action)
                if mode == LEARN:
                    average = load(street.averages, slot + action) + counted * share
                    store(street.averages, slot + action, average)
                if lock != NO_LOCK:
                    fixed = load(street.locks, lock + 1 + 2 * action)
                    share = fixed + load(street.locks, lock) * share
                store(rows, children[edge + action], reach * share)

        for endings in range(forest.endings // WIDTH):
            target = (2 * endings + player) * width + block * WIDTH
            transpose(rows, endings * WIDTH, street.reach, target)


@stage
def _pass_up(
    street: Stage, side: int, target: Singles, chance: float, mode: int, kept: float
) -> None:
    """Carry one player's values from the endings, add them to `target`, and update the regrets."""
    forest, hands, rows, spare = street.forest, street.deals.hands, street.rows, street.spare
    player, width, children = side & 1, hands.shape[1], forest.children
    table, count = street.regrets if mode == LEARN else street.averages, street.deals.counts[side]
    for block in range(-(-count // WIDTH)):
        start = street.blocks[side] + block * forest.block_rows[player]
        for endings in range(forest.endings // WIDTH):
            source = (2 * endings + player) * width + block * WIDTH
            transpose(street.values, source, rows, endings * WIDTH)

        for decision in range(len(forest.actors) - 1, -1, -1):
            value, edge = spread(0), forest.first_edges[decision]
            actions = signed(forest.first_edges[decision + 1] - edge)
            if forest.actors[decision] != player:
                for action in range(actions):
                    value += load(rows, children[edge + action])
                store(rows, forest.first_decision + decision, value)
                continue
            slot, lock = start + forest.slots[decision], forest.locks[decision]
            lock = NO_LOCK if lock == NO_LOCK else lock + block * forest.block_rows[2]
            _match(table, slot, actions, street.locks, lock, spare)
            for action in range(actions):
                value += load(spare, _MIX + action) * load(rows, children[edge + action])
            for action in range(actions if mode != FOLLOW else 0):
                other = load(rows, children[edge + action])
                if mode == LEARN:
                    regret = load(table, slot + action)
                    regret *= if_above(regret, spread(0), spread(kept), spread(_LOSSES_KEPT))
                    store(table, slot + action, regret + (other - value) - spread(_TINY))
                    continue
                if lock != NO_LOCK:
                    other = if_above(
                        load(street.locks, lock + 2 + 2 * action), spread(0), other, value
                    )
                value = if_above(other, value, other, value)
            if lock != NO_LOCK:
                value *= load(street.locks, lock)
                for action in range(actions):
                    fixed = load(street.locks, lock + 1 + 2 * action)
                    value += fixed * load(rows, children[edge + action])
            store(rows, forest.first_decision + decision, value)

        if mode == LEARN and len(street.record):
            continue  # the first street's values lead nowhere
        nodes = len(rows) // WIDTH
        for node in range(nodes if mode == FOLLOW and len(street.record) else 0):
            store(street.record, (player * width // WIDTH + block) * nodes + node, load(rows, node))
        for root in range(forest.first_decision - forest.endings):
            is_used = root < len(forest.roots)
            store(
                rows,
                forest.endings + root,
                load(rows, forest.roots[root]) if is_used else spread(0),
            )
        for roots in range(forest.first_decision // WIDTH - forest.endings // WIDTH):
            transpose(rows, forest.endings + roots * WIDTH, spare, 0)
            for lane in range(min(WIDTH, count - block * WIDTH)):
                row = (2 * roots + player) * width + hands[
                    FIELDS * side + SOURCE, block * WIDTH + lane
                ]
                store(target, row, load(target, row) + spread(chance) * load(spare, lane))


@step
def _match(
    table: Singles, slot: int, actions: int, locks: Singles, lock: int, spare: Singles
) -> None:
    """Share a decision's free play among its free actions, as their entries above 0 stand."""
    total = spread(0)
    for action in range(actions):
        entry = load(table, slot + action)
        entry = if_above(entry, spread(_TINY), entry, spread(_TINY))
        if lock != NO_LOCK:
            entry *= load(locks, lock + 2 + 2 * action)
        store(spare, _MIX + action, entry)
        total += entry
    scale = if_above(total, spread(0), spread(1) / total, spread(0))
    for action in range(actions):
        share = load(spare, _MIX + action) * scale
        store(spare, _MIX + action, if_above(share, spread(1e-9), share, spread(0)))
