"""What solving a spot would take, known before any table is allocated."""

from collections.abc import Sequence
from typing import NamedTuple

from service.poker.core.vectors import WIDTH
from service.poker.solvers.postflop.boards import Boards
from service.poker.solvers.postflop.game import table_rows
from service.poker.solvers.postflop.grouped_river import GROUPS
from service.poker.solvers.postflop.grouping import count_rivers
from service.poker.solvers.postflop.ranking import MOST_TIERS
from service.poker.solvers.postflop.spot import PostflopSpot

_ROW_BYTES = 4 * WIDTH
_COPIES_OF_FIRST_STREET = 4  # while it is read out and packed
# In one iteration, for each hand:
_WORK_PER_ACTION, _WORK_PER_TERMINAL, _WORK_PER_DEALT_TILE = 0.5, 0.8, 5
# and besides:
_WORK_PER_BOARD, _WORK_PER_GROUPED_TILE, _WORK_PER_GROUPED_TERMINAL = 2000, 400, 70
_WORK_PER_RANKED_HAND, _WORK_PER_TRAVERSAL = 20, 2000


class Cost(NamedTuple):
    memory: int  # bytes
    to_set_up: int
    per_iteration: int

    def work(self, iterations: int) -> int:
        return self.to_set_up + iterations * self.per_iteration


def cost_of(spot: PostflopSpot, boards: Sequence[Boards]) -> Cost:
    lanes, width, counts = sum(spot.lanes), max(spot.lanes), [len(each.masks) for each in boards]
    played = list(zip(spot.plan.streets, counts, strict=True))[: len(counts) - spot.is_fast]
    memory, work = sum(counts) * (8 * width + 4 * MOST_TIERS), 2.0 * _WORK_PER_TRAVERSAL
    for place, (trees, count) in enumerate(played):
        rows = table_rows(trees, spot.lanes, count)
        copies = (1 if spot.is_fast else 2) if place else _COPIES_OF_FIRST_STREET
        memory += _ROW_BYTES * (copies * rows + (2 if place else 5) * trees.tiles * width)
        work += _WORK_PER_ACTION * WIDTH * rows
        work += count * (_WORK_PER_BOARD + _WORK_PER_TERMINAL * WIDTH * trees.tiles * lanes)
    if spot.is_fast:
        (dealt, kinds), (turn, river) = count_rivers(spot), spot.plan.streets[-2:]
        tiles = counts[-2] * turn.onward_tiles * dealt
        rows = GROUPS * (tiles + 2 * kinds * river.roots) + table_rows(river, [WIDTH] * 2, kinds)
        memory += _ROW_BYTES * rows + 2 * width * counts[-1]
        work += tiles * (_WORK_PER_DEALT_TILE * lanes + 2 * _WORK_PER_GROUPED_TILE)
        work += _WORK_PER_GROUPED_TERMINAL * kinds * river.tiles * WIDTH
    return Cost(memory, _WORK_PER_RANKED_HAND * lanes * sum(counts), int(work))
