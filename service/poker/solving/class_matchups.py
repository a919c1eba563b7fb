"""Each of the 169 classes of hold'em hands against each other, all-in before the flop."""

from functools import cache
from math import comb

import numpy as np

from service.poker.core import keeping
from service.poker.core.arrays import Array
from service.poker.core.variants import BOARD_SIZE, HOLDEM
from service.poker.holdem.equity.matchups import matchup_index, table_for
from service.poker.holdem.holes import CLASS_SIZES, CLASS_STARTS, HOLES, HOLES_OF_CLASS

CLASS_NAMES = [each.name for each in HOLES_OF_CLASS]
CLASS_CHANCES = CLASS_SIZES / HOLES
MEETS, WINS, TIES = range(3)


@cache
def class_matchups() -> Array:
    """Return [class, MEETS or WINS or TIES, other class]: chances over all deals of two hands."""
    return keeping.keeper.table("class-matchups", __name__, _sum_by_class)


def _sum_by_class() -> Array:
    rows, _ = matchup_index()
    starts, boards = CLASS_STARTS, comb(48, BOARD_SIZE)
    meets, table = rows >= 0, table_for(HOLDEM)
    counts = [
        np.add.reduceat(np.add.reduceat(each * meets, starts, 0, np.int64), starts, 1)
        for each in (np.int32(boards), table[:, 0][rows], table[:, 1][rows])
    ]
    chances: Array = np.stack(counts, axis=1) / (int(meets.sum()) * boards)
    return chances
