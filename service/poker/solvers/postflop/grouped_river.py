"""The cheap river of the `fast` method, played between 16 groups of hands by strength.

A hand's value is its exact checked-down value on the rivers dealt, blockers and all, plus what
betting adds for its group. All rivers of one kind share one strategy, so for each line that gain is
a matrix from group to group. The regrets are updated once an iteration, from how often groups met.
"""

import numpy as np

from service.poker.core.arrays import Singles
from service.poker.core.compiled import signed, stage, step
from service.poker.core.vectors import WIDTH, Vector, load, spread, store, transpose
from service.poker.solvers.postflop.passes import Pass, pass_down, pass_up
from service.poker.solvers.postflop.ranking import MOST_TIERS, count_hands, lane_in
from service.poker.solvers.postflop.tables import GroupedRiver, Hands, Round
from service.poker.solvers.postflop.terminals import (
    TIER_SUMS,
    add_up_cards,
    add_wins,
    payoffs_of,
    unblocked,
)

GROUPS = WIDTH
# Rows of `GroupedRiver.scratch`.
BEATEN = 0  # by their group: 2 for each own group that beats it, and 1 for a tie
_GROUP_REACH, _SPARE, _OWN_REACH = GROUPS, 2 * GROUPS, 3 * GROUPS
GAINS = 4 * GROUPS  # [river dealt, group], with a row of zeros for a blocked hand
_SMOOTHING = 0.002  # of a range, in every group: one that never takes a line still learns its river


@stage
def value_by_groups(
    turn: Round,
    river: Round,
    groups: GroupedRiver,
    board: int,
    player: int,
    iteration: int,
    hands: Hands,
    by_card: Singles,
) -> None:
    """Fill in one player's values at the terminals that go on from one turn."""
    rivers = river.firsts[1]
    rotation = (iteration + board) % (rivers // groups.dealt)
    first, scratch = board * rivers + rotation * groups.dealt, groups.scratch
    dealt, roots = groups.schedule[first : first + groups.dealt], river.trees.roots
    reach, values, own = turn.reach, turn.values, (2 * board + player) * turn.ranking.width
    for tile in range(turn.trees.onward_tiles):
        start, lines = tile * hands.width, min(WIDTH, roots - tile * WIDTH)
        for place in range(groups.dealt):
            card = signed(dealt[place])
            add_wins(river.ranking, card, player, reach, values, start, by_card)
            for group in range(GROUPS):
                store(scratch, _GROUP_REACH + group, spread(0))
            for tier in range(river.ranking.tiers[card]):
                row = _GROUP_REACH + groups.tier_groups[np.uint64(card * MOST_TIERS + tier)]
                store(scratch, row, load(scratch, row) + load(by_card, TIER_SUMS + tier))
            matrices = (groups.kinds[card] * roots + tile * WIDTH) * GROUPS
            for line in range(lines):
                store(scratch, _SPARE + line, _gain(groups.gains, matrices, scratch, line))
            transpose(scratch, _SPARE, scratch, GAINS + place * (GROUPS + 1))
            kept = ((board * turn.trees.onward_tiles + tile) * groups.dealt + place) * GROUPS
            _count_meetings(groups, player, kept, matrices, lines)
        total = add_up_cards(turn.ranking, board, 1 - player, reach, start, by_card)
        any_hand, tie = payoffs_of(turn.trees.payoffs, tile, player)
        per_weight = spread(1) / (total + spread(1e-30))
        for place in range(own, own + count_hands(turn.ranking, board, player)):
            packed = turn.ranking.hands[np.uint64(place)]
            lane, gain, seen = lane_in(packed), spread(0), 0
            for each in range(groups.dealt):
                group = groups.hand_groups[
                    np.uint64((2 * dealt[each] + player) * hands.width + lane)
                ]
                gain += load(scratch, GAINS + each * (GROUPS + 1) + group)
                seen += group < GROUPS
            twin = load(reach, start + hands.twins[player][np.uint64(lane)])
            met = unblocked(packed, by_card, total) + twin
            wins = load(values, start + lane) + spread(seen) * twin
            # The mean over the rivers that the hand does not block. The opponent blocks two more.
            mean = spread(rivers - 2) / spread((rivers - 4) * seen)
            value = any_hand * met + mean * (tie * wins + gain * met * per_weight)
            store(values, start + lane, value)


@step
def _gain(gains: Singles, matrices: int, scratch: Singles, line: int) -> Vector:
    """Return each own group's gain in one line, against the opponent's groups."""
    even, odd, matrix = spread(0), spread(0), matrices + line * GROUPS
    for group in range(0, GROUPS, 2):
        weight = np.uint64((_GROUP_REACH + group) * WIDTH + line)
        even += spread(scratch[weight]) * load(gains, matrix + group)
        odd += spread(scratch[weight + np.uint64(WIDTH)]) * load(gains, matrix + group + 1)
    return even + odd


@step
def _count_meetings(
    groups: GroupedRiver, player: int, kept: int, matrices: int, lines: int
) -> None:
    """The first player's pass finds the second's reach, which waits for the other pass."""
    scratch, total = groups.scratch, spread(0)
    for group in range(GROUPS):
        total += load(scratch, _GROUP_REACH + group)
    for group in range(GROUPS):
        reach = load(scratch, _GROUP_REACH + group) + total * spread(_SMOOTHING / GROUPS)
        if player:
            store(scratch, _GROUP_REACH + group, reach)
        else:
            store(groups.group_reach, kept + group, reach)
    if player:
        transpose(scratch, _GROUP_REACH, scratch, _OWN_REACH)
        for line in range(lines):
            firsts = load(scratch, _OWN_REACH + line)
            for group in range(GROUPS):
                row = matrices + line * GROUPS + group
                second = spread(groups.group_reach[np.uint64((kept + group) * WIDTH + line)])
                store(groups.meetings, row, load(groups.meetings, row) + firsts * second)


@stage
def learn_river(river: Round, groups: GroupedRiver, how: Pass) -> None:
    """Update both players' regrets on each kind of river, and forget the meetings."""
    trees, meetings, scratch = river.trees, groups.meetings, groups.scratch
    for kind in range(len(river.chances)):
        matrices = kind * trees.roots * GROUPS
        # Every iteration counts alike. Or the first ones, which try every line, would outweigh all.
        for matrix in range(matrices, matrices + trees.roots * GROUPS, GROUPS):
            store(scratch, _SPARE, spread(0))
            for row in range(matrix, matrix + GROUPS):
                store(scratch, _SPARE, load(scratch, _SPARE) + load(meetings, row))
            total = 1e-20
            for group in range(GROUPS):
                total += scratch[_SPARE * WIDTH + group]
            for row in range(matrix, matrix + GROUPS):
                store(meetings, row, load(meetings, row) * spread(1 / total))
        for player in range(2):
            pass_down(river, kind, 1 - player, groups.ones, how)
            for terminal in range(trees.tiles * WIDTH):
                matrix, value = matrices + trees.terminal_roots[terminal] * GROUPS, spread(0)
                any_hand, tie = _payoffs(river, terminal, player)
                for group in range(GROUPS):
                    played = spread(river.reach[np.uint64(terminal * WIDTH + group)])
                    payoff = any_hand + tie * load(scratch, BEATEN + group)
                    value += played * load(meetings, matrix + group) * payoff
                store(river.values, terminal, value)
            pass_up(river, kind, player, groups.gains, how)  # which is written anew before its use
            for matrix in range(matrices, matrices + trees.roots * GROUPS, GROUPS):
                transpose(meetings, matrix, meetings, matrix)
        for row in range(matrices, matrices + trees.roots * GROUPS):
            store(meetings, row, spread(0))


@stage
def find_gains(turn: Round, river: Round, groups: GroupedRiver, player: int, how: Pass) -> None:
    """Fill in what the river's betting adds for one player, as both now play it."""
    trees, gains, scratch = river.trees, groups.gains, groups.scratch
    for kind in range(len(river.chances)):
        matrices = kind * trees.roots * GROUPS
        for root in range(trees.roots):
            any_hand, tie = _payoffs(turn, root, player)
            for group in range(GROUPS):
                checked_down = any_hand + tie * load(scratch, BEATEN + group)
                store(gains, matrices + root * GROUPS + group, spread(0) - checked_down)
        pass_down(river, kind, player, groups.ones, how)
        for terminal in range(trees.tiles * WIDTH):
            store(river.values, terminal, load(river.reach, terminal))
        pass_down(river, kind, 1 - player, groups.ones, how)
        for terminal in range(trees.tiles * WIDTH):
            matrix = matrices + trees.terminal_roots[terminal] * GROUPS
            any_hand, tie = _payoffs(river, terminal, player)
            own = load(river.values, terminal)
            any_hand, tie = any_hand * own, tie * own
            for group in range(GROUPS):
                played = spread(river.reach[np.uint64(terminal * WIDTH + group)])
                payoff = any_hand + tie * load(scratch, BEATEN + group)
                store(gains, matrix + group, load(gains, matrix + group) + played * payoff)


@step
def _payoffs(street: Round, terminal: int, player: int) -> tuple[Vector, Vector]:
    place = np.uint64(((terminal >> 4) * 4 + 2 * player) * WIDTH + (terminal & WIDTH - 1))
    return spread(street.trees.payoffs[place]), spread(
        street.trees.payoffs[place + np.uint64(WIDTH)]
    )
