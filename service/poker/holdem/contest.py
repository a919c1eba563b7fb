"""Play one hand against its opponents on given boards, for an outlook."""

from functools import cache, partial
from math import prod
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import ByteRows, Floats, IntRows, Ints, ShortRows
from service.poker.core.compiled import kernel
from service.poker.core.contest import (
    DEALT,
    LARGEST_POOL,
    SHARES,
    WINS,
    BoardResults,
    Contest,
    contest_work,
    deals_per_board,
    first_seating,
    sample_work,
    seatings_within,
)
from service.poker.core.evaluator import Tables, evaluate, evaluator_for, flush_shift, look_up
from service.poker.core.multisets import multiset_of
from service.poker.core.tally import (
    SHARE_AMONG,
    Budget,
    Method,
    Options,
    no_legal_deal,
    too_crowded,
    too_much_to_count,
)
from service.poker.core.variants import BOARD_SIZE
from service.poker.holdem import one_range, one_range_flops, two_ranges
from service.poker.holdem.equity.sampling import choose_sampler, draw_seatings
from service.poker.holdem.equity.seatings import cannot_be_seated, list_seatings
from service.poker.holdem.equity.spot import HoldemSpot

_SEATING, _OPPONENT = 2, 3
_SEARCH_STEP, _LONGEST_SEARCH = 5, 15_000_000
_SMALLEST_POOL, _MOST_DRAWING = 1000, 500_000_000
_FEW_HOLDINGS, _FEW_PAIRINGS = 16, 64  # so few are quicker to play one by one


class _Seatings(NamedTuple):
    masks: IntRows  # [seating, opponent]
    ranks: ByteRows
    weights: Floats


def make_contest(
    spot: HoldemSpot, hand: int, boards: int, options: Options, budget: Budget
) -> Contest:
    """Choose how to play `boards` finished boards. `spot` holds the opponents, clear of `hand`."""
    if options.method is not Method.SAMPLED:
        most = budget.for_exact(options.method)
        if (contest := _exact(spot, hand, boards, most)) and contest.work <= most:
            return contest
        if options.method is Method.EXACT:
            raise no_legal_deal() if cannot_be_seated(spot) else too_much_to_count()
    return _sampled(spot, hand, boards, options, budget)


def planning_work(spot: HoldemSpot) -> int:
    """Return what `make_contest` itself may cost: only three or more opponents need a search."""
    if len(spot.players) <= 2:
        return 0
    return min(_SEARCH_STEP * prod(map(len, spot.players)), _LONGEST_SEARCH)


def _exact(spot: HoldemSpot, hand: int, boards: int, most: int) -> Contest | None:
    opponents, tables = len(spot.players), evaluator_for(spot.rules).tables
    pairings = prod(map(len, spot.players))
    if opponents == 1 and (pairings > _FEW_HOLDINGS or not spot.board):
        [held] = spot.players
        play = partial(one_range.play_one_range, hand, spot.board)
        weights = held.lowest_weights
        plays = [lambda some: play(some, held.holes, weights, tables)]
        if spot.board:
            return Contest(boards * one_range.WORK_PER_BOARD, plays)
        unseen, work = spot.unseen & ~hand, boards * one_range_flops.WORK_PER_BOARD
        by_flop = partial(one_range_flops.add_up_by_flop, hand, unseen, held.holes, weights, tables)
        return Contest(work, plays, add_up_by_flop=by_flop)
    if opponents == 2 and pairings > len(spot.holes) + _FEW_PAIRINGS:
        return _against_two(spot, hand, boards)
    each = _SEATING + _OPPONENT * opponents
    listed = list_seatings(spot, opponents, seatings_within(most, boards, each))
    if listed is None:
        return None
    weights = np.concatenate([player.lowest_weights for player in spot.players])
    seatings = _seatings(spot, listed, weights[listed].prod(axis=1))
    work = contest_work(boards, len(listed), each)
    return Contest(work, [lambda some: _play(hand, some, seatings, len(listed), tables)])


def _against_two(spot: HoldemSpot, hand: int, boards: int) -> Contest:
    holes, tables = np.unique(spot.holes), evaluator_for(spot.rules).tables
    weights = np.zeros((len(holes), 2))
    for side, player in enumerate(spot.players):
        weights[holes.searchsorted(player.holes), side] = player.lowest_weights
    work = boards * (two_ranges.WORK_PER_BOARD + two_ranges.WORK_PER_HOLDING * len(holes))
    return Contest(
        work, [lambda some: two_ranges.play_two_ranges(hand, some, holes, weights, tables)]
    )


def _sampled(spot: HoldemSpot, hand: int, boards: int, options: Options, budget: Budget) -> Contest:
    sampler, tables = choose_sampler(spot, budget.record), evaluator_for(spot.rules).tables
    affordable = _MOST_DRAWING // sampler.seating_work if sampler else 0
    if sampler is None or affordable < _SMALLEST_POOL:
        raise no_legal_deal() if cannot_be_seated(spot) else too_crowded()
    half = max(1, min(LARGEST_POOL, affordable, options.trials) // 2)
    work = 2 * half * sampler.seating_work
    work += sample_work(boards, options.trials, _SEATING + _OPPONENT * len(spot.players))
    budget.check_sample(work, options.trials)

    @cache
    def halves() -> list[_Seatings]:
        drawn = draw_seatings(spot, sampler, 2 * half, options.seed)
        return [_seatings(spot, each, np.ones(half)) for each in np.split(drawn, 2)]

    def play(which: int, some: Ints) -> BoardResults:
        are_finished = int(some[0]).bit_count() == BOARD_SIZE
        per_board = deals_per_board(options.trials, boards if are_finished else len(some), half)
        return _play(hand, some, halves()[which], per_board, tables)

    return Contest(work, [partial(play, 0), partial(play, 1)], 2 * half)


def _seatings(spot: HoldemSpot, combos: ShortRows, weights: Floats) -> _Seatings:
    return _Seatings(spot.combos.masks[combos], spot.combos.ranks[combos], weights)


@kernel
def _play(
    hand: int, boards: Ints, seatings: _Seatings, per_board: int, tables: Tables
) -> BoardResults:
    masks, ranks, weights = seatings
    found = np.empty((3, len(boards)))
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
        found[DEALT, index], found[WINS, index], found[SHARES, index] = dealt, wins, shares
    return found
