"""Choose how to answer an Omaha question, before any of the work is done."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from math import comb
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import FloatRows, Ints
from service.poker.core.contest import (
    DEALT,
    LARGEST_POOL,
    BoardResults,
    Contest,
    contest_work,
    deals_per_board,
    sample_work,
)
from service.poker.core.errors import InputError
from service.poker.core.runouts import every_runout
from service.poker.core.tally import (
    Budget,
    Method,
    Options,
    Plan,
    Result,
    Tally,
    no_legal_deal,
    pool_alike,
    pot_share,
    standard_errors,
    too_much_to_count,
)
from service.poker.core.variants import BOARD_SIZE
from service.poker.omaha.boards import count_by_seating
from service.poker.omaha.ranges import OmahaRange
from service.poker.omaha.sampling import Dealer
from service.poker.omaha.showdown import Seatings, Totals, deal_out, no_results
from service.poker.omaha.sieve import Sieving, sieve
from service.poker.omaha.spot import OmahaSpot
from service.poker.omaha.tables import tables_for

_MOST_SEATINGS, _MOST_STEMS = 1_000_000, 1_000_000
_MOST_DRAWING = 250_000_000  # the work of drawing a pool of seatings
_BATCHES, _WORK_PER_BATCH, _PILOT_WORK = 256, 40_000, 12_000_000
_COUNTING, _COUNTING_A_PLAYER = 150_000, 40_000
_DEAL, _LOOK_UP, _SIEVING, _STEM_CARD = 15, 2, 400, 0.7


class _Play(NamedTuple):
    """A way to play boards. It adds to the totals, and returns the number of deals."""

    work: int
    run: Callable[[Ints, Totals, BoardResults], int]


def planning_work(spot: OmahaSpot) -> int:
    return sum(player.handling_work for player in spot.players)


def make_plan(spot: OmahaSpot, options: Options, budget: Budget) -> Plan:
    """`spot` is canonical. Running the plan may still find that it has no deal."""
    if options.with_combos and not all(player.named_hand for player in spot.players):
        raise InputError(
            "An Omaha range has too many hands to list. Leave `combos` out.", "include"
        )
    if spot.wants_missing_cards:
        raise no_legal_deal()
    if options.method is not Method.SAMPLED:
        plan = _after_flop(spot, options) if spot.board else _before_flop(spot, options)
        if plan and plan.work <= budget.for_exact(options.method):
            return plan
    if options.method is Method.EXACT:
        raise too_much_to_count()
    budget.record(_PILOT_WORK)
    dealer = Dealer(spot, options.seed)
    work = options.trials * (dealer.work_per_deal + _deal_work(spot)) + _BATCHES * _WORK_PER_BATCH
    budget.check_sample(work, options.trials)
    return Plan(work, partial(_sample, spot, dealer, options))


def make_contest(
    opponents: OmahaSpot, hand: int, boards: int, options: Options, budget: Budget
) -> Contest:
    """Choose how to play `boards` finished boards."""
    spot = replace(opponents, players=(OmahaRange.of_hand(hand), *opponents.players))
    if spot.wants_missing_cards:
        raise no_legal_deal()
    if options.method is not Method.SAMPLED:
        play = _exact_play(spot, boards, with_levels=False)
        if play and play.work <= budget.for_exact(options.method):
            return Contest(play.work, [partial(_results_on, spot, play)])
        if options.method is Method.EXACT:
            raise too_much_to_count()
    return _sampled_contest(spot, boards, options, budget)


def _sampled_contest(spot: OmahaSpot, boards: int, options: Options, budget: Budget) -> Contest:
    budget.record(_PILOT_WORK)
    dealer = Dealer(spot, options.seed)
    half = max(1, min(LARGEST_POOL, options.trials, _MOST_DRAWING // dealer.work_per_deal) // 2)
    work = sample_work(boards, options.trials, _deal_work(spot))
    budget.check_sample(work, options.trials)
    drawn = [dealer.deal(half, 0)[0] for _ in range(2)]
    budget.record(2 * half * dealer.work_per_deal)
    weights = np.concatenate([each.weights for each in drawn])
    halves = [each._replace(weights=each.weights / weights.mean()) for each in drawn]

    def play(seatings: Seatings, some: Ints) -> BoardResults:
        are_finished = int(some[0]).bit_count() == BOARD_SIZE
        per_board = deals_per_board(options.trials, boards if are_finished else len(some), half)
        return _results_on(spot, _dealing(spot, lambda: seatings, boards, per_board), some)

    pool = max(1, int(weights.sum() ** 2 / (weights**2).sum()))  # uneven weights are worth fewer
    return Contest(work, [partial(play, each) for each in halves], pool)


def _results_on(spot: OmahaSpot, play: "_Play", boards: Ints) -> BoardResults:
    results = no_results(len(boards))
    play.run(boards, Totals.empty(len(spot.players)), results)
    return results


def _deal_work(spot: OmahaSpot) -> int:
    look_ups = comb(spot.rules.hole_cards, 2) * (2 if spot.rules.game.has_low else 1)
    return _DEAL + _LOOK_UP * look_ups * len(spot.players)


def _before_flop(spot: OmahaSpot, options: Options) -> Plan:
    players, has_low = len(spot.players), spot.rules.game.has_low
    each = (_COUNTING + _COUNTING_A_PLAYER * players) * (1 + players * options.with_levels)

    def count() -> Tally:
        seatings, totals = spot.list_seatings(players), Totals.empty(players)
        count_by_seating(
            seatings, spot.unseen, has_low, options.with_levels, tables_for(has_low), totals
        )
        boards = comb(spot.unseen.bit_count() - players * spot.rules.hole_cards, BOARD_SIZE)
        return _tally(
            spot, options, totals, boards * seatings.weights.sum(), boards * len(seatings.weights)
        )

    return Plan(each * spot.most_seatings(players), count)


def _after_flop(spot: OmahaSpot, options: Options) -> Plan | None:
    unseen = spot.unseen & ~sum(player.named_hand for player in spot.players)
    play = _exact_play(spot, comb(unseen.bit_count(), spot.cards_to_come), options.with_levels)
    if play is None:
        return None

    def count() -> Tally:
        boards = every_runout(unseen, spot.cards_to_come) | spot.board
        totals, results = Totals.empty(len(spot.players)), no_results(len(boards))
        deals = play.run(boards, totals, results)
        return _tally(spot, options, totals, results[DEALT].sum(), deals)

    return Plan(play.work, count)


def _exact_play(spot: OmahaSpot, boards: int, with_levels: bool) -> _Play | None:
    """The cheaper of dealing every seating, and sieving the widest range."""
    players, widest, plays = len(spot.players), spot.players[-1], []
    if (seatings := spot.most_seatings(players)) <= _MOST_SEATINGS:
        plays.append(_dealing(spot, cache(partial(spot.list_seatings, players)), boards, seatings))
    if (
        not widest.named_hand
        and spot.most_seatings(players - 1) <= _MOST_SEATINGS
        and widest.most_stems <= _MOST_STEMS
    ):
        plays.append(_sieving(spot, boards, with_levels))
    return min(plays, key=lambda play: play.work, default=None)


def _dealing(spot: OmahaSpot, seated: Callable[[], Seatings], boards: int, per_board: int) -> _Play:
    has_low = spot.rules.game.has_low

    def run(some: Ints, totals: Totals, results: BoardResults) -> int:
        seatings = seated()
        if not (count := len(seatings.weights)):
            raise no_legal_deal()
        deal_out(
            some, seatings, min(count, per_board), has_low, tables_for(has_low), totals, results
        )
        left = spot.unseen.bit_count() - len(spot.players) * spot.rules.hole_cards
        return count * comb(left, spot.cards_to_come)

    return _Play(contest_work(boards, per_board, _deal_work(spot)), run)


def _sieving(spot: OmahaSpot, boards: int, with_levels: bool) -> _Play:
    others, has_low, stems = len(spot.players) - 1, spot.rules.game.has_low, spot.players[-1].stems
    seated = cache(partial(spot.list_seatings, others))
    passes = (8 if has_low else 3) + 10 * with_levels
    each = _deal_work(spot) + passes * int(
        _SIEVING + _STEM_CARD * spot.rules.hole_cards * len(stems.cards)
    )

    def run(some: Ints, totals: Totals, results: BoardResults) -> int:
        return sieve(
            some,
            seated(),
            Sieving(stems, has_low, with_levels),
            tables_for(has_low),
            totals,
            results,
        )

    return _Play(contest_work(boards, spot.most_seatings(others), each), run)


def _sample(spot: OmahaSpot, dealer: Dealer, options: Options) -> Tally:
    has_low, batches = spot.rules.game.has_low, min(_BATCHES, options.trials)
    totals, dealt, running = Totals.empty(len(spot.players)), 0.0, []
    for batch in range(batches):
        seatings, runouts = dealer.deal((options.trials + batch) // batches, spot.cards_to_come)
        deal_out(
            runouts | spot.board,
            seatings,
            0,
            has_low,
            tables_for(has_low),
            totals,
            no_results(len(runouts)),
        )
        dealt += seatings.weights.sum()
        running.append(totals.shares.copy())
    return _tally(spot, options, totals, dealt, options.trials, np.diff(running, axis=0, prepend=0))


def _tally(
    spot: OmahaSpot,
    options: Options,
    totals: Totals,
    dealt: float,
    deals: int,
    batches: FloatRows | None = None,
) -> Tally:
    if not deals:
        raise no_legal_deal()
    errors = (
        [0.0] * len(spot.players)
        if batches is None
        else standard_errors(batches, spot.names, deals)
    )
    players = []
    for row, error in zip(
        pool_alike(list(np.column_stack(totals)), spot.names), errors, strict=True
    ):
        wins, ties, shares, low_shares, *levels = row.tolist()
        combos = [pot_share(shares, float(dealt))] if options.with_combos else []
        players.append(
            Result(
                float(dealt),
                wins,
                ties,
                shares,
                low_shares,
                error,
                levels if options.with_levels else [],
                combos,
            )
        )
    return Tally(deals, players, is_sampled=batches is not None)
