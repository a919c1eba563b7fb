"""Traverse the whole game, once for each player: down the streets, and back up."""

import numpy as np

from service.poker.core.arrays import Ints, Singles
from service.poker.core.compiled import kernel, signed, stage
from service.poker.core.vectors import WIDTH, load, spread, store, transpose
from service.poker.solvers.postflop.grouped_river import find_gains, learn_river, value_by_groups
from service.poker.solvers.postflop.passes import LEARN, Pass, pass_down, pass_up
from service.poker.solvers.postflop.tables import Hands, PostflopGame, Round
from service.poker.solvers.postflop.terminals import value_terminals

# Of a negative regret. The paper's half takes 4% more iterations. Sampled rivers need more memory.
_LOSSES_KEPT, _SAMPLED_LOSSES_KEPT = 0.3, 0.5


@kernel
def traverse(game: PostflopGame, mode: int, first: int, end: int) -> None:
    """Learn by discounted regret matching (Brown and Sandholm, 2019), or find a player's values.

    Traversals are counted from 0, and the players take turns: two make an iteration.
    """
    boards = np.zeros(3, np.int64)
    for count in range(first, end):
        _traverse_for(game, mode, count & 1, 1 + count // 2, boards)


@stage
def _traverse_for(game: PostflopGame, mode: int, player: int, iteration: int, boards: Ints) -> None:
    """Depth first. `boards` is scratch: the board of each street."""
    hands, groups, power = game.hands, game.river, (iteration - 1) ** 1.5
    losses_kept = _SAMPLED_LOSSES_KEPT if groups.dealt else _LOSSES_KEPT
    weight = float(iteration) ** (4 if groups.dealt else 3)
    gains_kept = power / (power + 1)
    how = Pass(mode, hands.blocks, hands.width, weight, gains_kept, losses_kept, game.tremble)
    by_groups = Pass(mode, (1, 1), WIDTH, 0.0, 1.0, 0.0, 0.0)
    last, river = game.played - 1, game.rounds[min(2, game.played)]
    if groups.dealt:
        find_gains(game.rounds[last], river, groups, player, by_groups)
    boards[0], depth, is_new = 0, 0, True
    while depth >= 0:
        street, parent, board = game.rounds[depth], game.rounds[max(0, depth - 1)], boards[depth]
        if is_new:
            source = parent.reach if depth else hands.weights[1 - player]
            pass_down(street, board, 1 - player, source, how)
            value_terminals(street, board, player, hands, game.by_card)
            if depth < last:
                depth += 1
                boards[depth] = game.rounds[depth].firsts[board]
                continue
            if groups.dealt:
                value_by_groups(
                    street, river, groups, board, player, iteration, hands, game.by_card
                )
        if len(street.mirrors):
            _share_among_mirrors(street, board, player, hands)
        if not depth and len(game.means):
            _add_to_means(street, player, how.weight, game.means)
        pass_up(street, board, player, parent.values if depth else game.results, how)
        boards[depth] += 1
        is_new = depth > 0 and boards[depth] < street.firsts[boards[depth - 1] + 1]
        depth -= not is_new
    if groups.dealt and player and mode == LEARN:
        learn_river(river, groups, by_groups)


@stage
def _share_among_mirrors(street: Round, board: int, player: int, hands: Hands) -> None:
    """A card that stood for several favoured some suits. Each hand gets the mean of its mirrors."""
    values, first, counts = street.values, (2 * board + player) * hands.width, street.rows
    lanes = hands.blocks[player] * WIDTH
    for lane in range(lanes):
        counts[lane] = 0
    for lane in range(lanes):
        counts[street.mirrors[first + lane]] += 1
    for tile in range(street.trees.tiles):
        start = tile * hands.width
        if tile < street.first_swept:
            _transpose_blocks(values, start, lanes)
        for lane in range(lanes):
            total = start + signed(street.mirrors[first + lane])
            if total != start + lane:
                store(values, total, load(values, total) + load(values, start + lane))
        for lane in range(lanes - 1, -1, -1):
            mirror = signed(street.mirrors[first + lane])
            store(values, start + lane, load(values, start + mirror) / spread(counts[mirror]))
        if tile < street.first_swept:
            _transpose_blocks(values, start, lanes)


@stage
def _transpose_blocks(tiles: Singles, start: int, lanes: int) -> None:
    for row in range(start, start + lanes, WIDTH):
        transpose(tiles, row, tiles, row)


@stage
def _add_to_means(street: Round, player: int, weight: float, means: Singles) -> None:
    rows = len(street.reach) // WIDTH
    for row in range(rows):
        reach, values = 2 * player * rows + row, (2 * player + 1) * rows + row
        store(means, reach, load(means, reach) + spread(weight) * load(street.reach, row))
        store(means, values, load(means, values) + spread(weight) * load(street.values, row))
