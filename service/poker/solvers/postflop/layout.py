"""A street's trees as flat arrays, with the tables that a walk reads and writes.

Every node has a row, and a row holds 16 hands. The endings come first, with the folds last among
them. Then come the roots as they are dealt, and then the decisions, parents first.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Ints, Places, Singles
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.vectors import WIDTH, new_rows, padded
from service.poker.solvers.postflop.deals import Deals
from service.poker.solvers.postflop.tree import Node

NO_LOCK = -1

# For each player: what an ending pays against any hand, and what a tie adds. A win adds twice that.
Payoffs = tuple[tuple[float, float], tuple[float, float]]


class Forest(NamedTuple):
    endings: int  # rows, padded to whole vectors
    showdowns: int  # the first of those rows
    first_decision: int  # its row
    roots: Places  # the row of each
    actors: Places  # by decision
    first_edges: Places  # by decision, and one more
    slots: Places  # by decision: where its actions start, in a block of its actor's table
    locks: Ints  # by decision: where it starts in a block of `Stage.locks`, or NO_LOCK
    children: Places  # by edge: a row
    block_rows: Ints  # of each player's table, and of the locks
    payoffs: Singles  # [16 endings, player, any hand or tie]
    most_actions: int

    @property
    def nodes(self) -> int:
        return self.first_decision + len(self.actors)


class Stage(NamedTuple):
    """One street on each of its boards. A block is 16 hands."""

    forest: Forest
    deals: Deals
    blocks: Ints  # by side: where its blocks start in `regrets` and `averages`
    regrets: Singles
    averages: Singles
    locks: Singles  # [block]: for each lock, the share left free, then each action's fixed and free
    reach: Singles  # [16 endings, player, hand]: endings lie along a row
    values: Singles  # the same, weighted by the opponent's reach
    rows: Singles  # scratch: a row for each node
    record: Singles  # [player, block, node]: the first street's values under the average play
    spare: Singles  # scratch


class Numbering(NamedTuple):
    endings: list[Node]
    decisions: list[Node]
    roots: Sequence[Node]

    @classmethod
    def of(cls, roots: Sequence[Node]) -> "Numbering":
        """No node may stand in two of the trees."""
        nodes = [node for root in roots for node in root.nodes()]
        endings = sorted(
            (node for node in nodes if not node.plays), key=lambda node: -len(node.state.live)
        )
        return cls(endings, [node for node in nodes if node.plays], roots)

    def rows(self) -> dict[int, int]:
        """Return each node's row, by its `id`."""
        first_decision = padded(len(self.endings)) + padded(len(self.roots))
        numbered = *enumerate(self.endings), *enumerate(self.decisions, first_decision)
        return {id(node): row for row, node in numbered}


def flatten(
    numbering: Numbering, payoffs_of: Callable[[Node], Payoffs], locked: Sequence[Node] = ()
) -> Forest:
    endings, decisions, roots = numbering
    ending_rows = padded(len(endings))
    first_decision = ending_rows + padded(len(roots))
    rows = numbering.rows()
    slots, locks, block_rows, locked_ids = [], [], [0, 0, 0], set(map(id, locked))
    for node in decisions:
        slots.append(block_rows[node.state.seat])
        block_rows[node.state.seat] += len(node.plays)
        locks.append(block_rows[2] if id(node) in locked_ids else NO_LOCK)
        block_rows[2] += (1 + 2 * len(node.plays)) * (id(node) in locked_ids)
    paid = list(map(payoffs_of, endings))
    payoffs = np.zeros(4 * ending_rows, np.float32)
    payoffs[: 4 * len(paid)] = [*chain.from_iterable(chain.from_iterable(paid))]

    def places(values: Iterable[int]) -> Places:
        return np.fromiter(values, np.uint32)

    return Forest(
        endings=ending_rows,
        showdowns=max((row for row, each in enumerate(paid, 1) if each[0][1]), default=0),
        first_decision=first_decision,
        roots=places(rows[id(node)] for node in roots),
        actors=places(node.state.seat for node in decisions),
        first_edges=places(accumulate((len(node.plays) for node in decisions), initial=0)),
        slots=places(slots),
        locks=np.array(locks, np.int64),
        children=places(rows[id(child)] for node in decisions for child in node.children),
        block_rows=np.array(block_rows),
        payoffs=payoffs.reshape(-1, WIDTH, 2, 2).transpose(0, 2, 3, 1).ravel(),
        most_actions=max((len(node.plays) for node in decisions), default=0),
    )


def new_stage(forest: Forest, deals: Deals, *, is_first: bool) -> Stage:
    width, block_rows = deals.hands.shape[1], forest.block_rows.tolist()
    sides = enumerate(deals.counts.tolist())
    sizes = (padded(hands) // WIDTH * block_rows[side % 2] for side, hands in sides)
    blocks, vectors = list(accumulate(sizes, initial=0)), width // WIDTH
    rows = {
        "regrets": blocks[-1],
        "averages": blocks[-1],
        "locks": vectors * block_rows[2],
        "reach": 2 * vectors * forest.endings,
        "values": 2 * vectors * forest.endings,
        "rows": forest.nodes,
        "record": 2 * vectors * forest.nodes * is_first,
        "spare": CARD_SLOTS + forest.most_actions,
    }
    room, ends = new_rows(sum(rows.values())), accumulate(rows.values(), initial=0)
    parts = (room[start * WIDTH : end * WIDTH] for start, end in pairwise(ends))
    return Stage(forest, deals, np.array(blocks), **dict(zip(rows, parts, strict=True)))


NO_TREES = flatten(Numbering([], [], []), lambda _: ((0, 0), (0, 0)))
NO_STAGE = new_stage(
    NO_TREES, Deals(np.zeros((0, WIDTH), np.uint16), np.zeros(0, np.int64)), is_first=False
)
