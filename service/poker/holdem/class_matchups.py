"""Each of the 169 classes of hold'em hands against each other, all-in before the flop."""

from functools import cache
from math import comb

import numpy as np

from service.poker.core import keeping
from service.poker.core.arrays import Array, Floats
from service.poker.core.cards import FULL_DECK, cards_in, mask_of
from service.poker.core.evaluator import evaluator_for
from service.poker.core.variants import BOARD_SIZE, HOLDEM, MOST_PLAYERS
from service.poker.holdem.equity.matchups import matchup_index, table_for
from service.poker.holdem.holes import CLASS_SIZES, CLASS_STARTS, HOLE_MASKS, HOLES, HOLES_OF_CLASS

CLASS_NAMES = [each.name for each in HOLES_OF_CLASS]
CLASS_CHANCES = CLASS_SIZES / HOLES
CLASSES = len(CLASS_NAMES)
MEETS, WINS, TIES = range(3)
_DECK, _SAMPLED_BOARDS = np.array(cards_in(FULL_DECK)), 1500


@cache
def class_matchups() -> Array:
    """Return [class, MEETS or WINS or TIES, other class]: chances over all deals of two hands."""
    return keeping.keeper.table("class-matchups", __name__, _sum_by_class)


@cache
def given_a_class() -> tuple[Array, Array]:
    """Return [class, other class]: the chance of meeting the other, and the equity against it."""
    meets, wins, ties = class_matchups().swapaxes(0, 1)
    return meets / meets.sum(axis=1, keepdims=True), (wins + ties / 2) / meets


def equities_against(theirs: Floats) -> Floats:
    """Return each class's, against a weight for each class."""
    meets, equities = given_a_class()
    found: Floats = (meets * equities) @ theirs / (meets @ theirs)
    return found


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


@cache
def against_random_hands() -> Array:
    """Return [hands, class]: the share of the pot against that many random hands.

    It is exact up to one hand. Beyond, it is a sample of boards, with no regard to blockers.
    """
    return keeping.keeper.table("against-random-hands", __name__, _sample_crowds)


def _sample_crowds() -> Array:
    generator, shares = np.random.RandomState(0), np.zeros((MOST_PLAYERS, HOLES))
    dealt, crowds = np.zeros(HOLES), np.arange(1, MOST_PLAYERS + 1)[:, None]
    for _ in range(_SAMPLED_BOARDS):
        board = mask_of(generator.choice(_DECK, BOARD_SIZE, replace=False).tolist())
        holes = np.flatnonzero(HOLE_MASKS & board == 0)
        strengths = evaluator_for(HOLDEM).strengths(HOLE_MASKS[holes] | board)
        _, places, ties = np.unique(strengths, return_inverse=True, return_counts=True)
        top, tied = ties.cumsum() / len(holes), ties / len(holes)
        shares[:, holes] += ((top**crowds - (top - tied) ** crowds) / (crowds * tied))[:, places]
        dealt[holes] += 1
    by_class = np.add.reduceat(shares, CLASS_STARTS, 1) / np.add.reduceat(dealt, CLASS_STARTS)
    meets, wins, ties = class_matchups().sum(axis=2).T
    heads_up = (wins + ties / 2) / meets
    by_class[1:] *= heads_up / by_class[1]  # most of the sample's luck is in this one too
    found: Array = by_class
    return found
