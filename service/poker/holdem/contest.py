"""Play one hand against its opponents on given boards, for an outlook."""

from functools import cache
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import ByteRows, Floats, IntRows, Ints, ShortRows
from service.poker.core.compiled import kernel
from service.poker.core.evaluator import Tables, evaluate, evaluator_for, flush_shift, look_up
from service.poker.core.multisets import multiset_of
from service.poker.core.outlook import (
    LARGEST_POOL,
    BoardResults,
    Contest,
    contest_work,
    first_seating,
    seatings_within,
)
from service.poker.core.tally import SHARE_AMONG, Budget, no_legal_deal, too_crowded
from service.poker.holdem.equity.sampling import choose_sampler, draw_seatings
from service.poker.holdem.equity.seatings import cannot_be_seated, list_seatings
from service.poker.holdem.equity.spot import Spot

_SEATING, _OPPONENT = 2, 3
_SMALLEST_POOL = 1000


class _Seatings(NamedTuple):
    masks: IntRows  # [seating, opponent]
    ranks: ByteRows
    weights: Floats


def make_contest(spot: Spot, hand: int, boards: int, budget: Budget) -> Contest:
    """`spot` holds the opponents, clear of `hand`."""
    opponents, tables = len(spot.players), evaluator_for(spot.rules).tables
    each = _SEATING + _OPPONENT * opponents
    listed = list_seatings(spot, opponents, seatings_within(budget.auto, boards, each))
    if listed is not None:
        # As small as whole numbers go, so that sums stay exact.
        weights = np.concatenate([_lowest_terms(player.weights) for player in spot.players])
        seatings = _seatings(spot, listed, weights[listed].prod(axis=1))
        work = contest_work(boards, len(listed), each)
        return Contest(work, lambda some: _play(hand, some, seatings, len(listed), tables))

    sampler = choose_sampler(spot, budget.record)
    pool = min(LARGEST_POOL, budget.auto // 2 // sampler.seating_work) if sampler else 0
    if sampler is None or pool < _SMALLEST_POOL:
        raise no_legal_deal() if cannot_be_seated(spot) else too_crowded()
    per_board = min(pool, seatings_within(budget.auto // 2, boards, each))
    drawn = cache(lambda: _seatings(spot, draw_seatings(spot, sampler, pool), np.ones(pool)))
    work = pool * sampler.seating_work + contest_work(boards, per_board, each)
    return Contest(work, lambda some: _play(hand, some, drawn(), per_board, tables), pool)


def _lowest_terms(weights: Ints) -> Floats:
    lowest: Floats = weights / np.gcd.reduce(weights)
    return lowest


def _seatings(spot: Spot, combos: ShortRows, weights: Floats) -> _Seatings:
    return _Seatings(spot.combos.masks[combos], spot.combos.ranks[combos], weights)


@kernel
def _play(
    hand: int, boards: Ints, seatings: _Seatings, per_board: int, tables: Tables
) -> BoardResults:
    masks, ranks, weights = seatings
    found = BoardResults(np.empty(len(boards)), np.empty(len(boards)), np.empty(len(boards)))
    for index, board in enumerate(boards):
        ours = evaluate(hand | board, tables)
        multiset, shift = np.uint16(multiset_of(board)), flush_shift(board)
        dealt = wins = shares = 0.0
        first = first_seating(board, len(weights), per_board)
        for seating in range(first, first + np.uint64(per_board)):
            used = best = tied = 0
            for opponent in range(masks.shape[1]):
                held = masks[seating, opponent]
                theirs = look_up(held | board, ranks[seating, opponent], multiset, shift, tables)
                used, best, tied = used | held, max(best, theirs), tied + (theirs == ours)
            weight = weights[seating] * (used & board == 0)
            dealt += weight
            wins += weight * (ours > best)
            shares += weight * SHARE_AMONG[(ours >= best) * (tied + 1)]
        found.dealt[index], found.wins[index], found.shares[index] = dealt, wins, shares
    return found
