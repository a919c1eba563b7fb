"""Choose how to answer an equity question, before any of the work is done."""

from collections.abc import Callable
from functools import partial
from math import comb, prod
from typing import NamedTuple

from service.poker.core.errors import Warnings
from service.poker.core.tally import (
    Budget,
    Method,
    Options,
    Plan,
    no_legal_deal,
    too_crowded,
    too_much_to_count,
)
from service.poker.core.variants import Game
from service.poker.holdem.equity.boards import count_by_seating
from service.poker.holdem.equity.lone_hand import is_lone_hand, plan_lone_hand
from service.poker.holdem.equity.matchups import count_by_table
from service.poker.holdem.equity.named import can_be_dealt, count_by_dealing
from service.poker.holdem.equity.runouts import count_by_runout, swept_holes
from service.poker.holdem.equity.sampling import USUAL_BATCHES, choose_sampler, sample
from service.poker.holdem.equity.seatings import cannot_be_seated, list_seatings
from service.poker.holdem.equity.spot import Counts, HoldemSpot
from service.poker.holdem.equity.summary import summarise

_MATCHUP, _DEALT_HAND = 6, 20
_BOARD_COUNT = {Game.HOLDEM: (45_000, 14_000), Game.SHORT_DECK: (22_000, 4_000)}  # fixed, a player
_RUNOUT, _RANKED_HAND, _SWEEP, _SWEPT_HAND = 500, 5, 60, 6
_PLANNED_SEATING, _MOST_PLANNING, _PROOF_OF_NO_DEAL = 20, 15_000_000, 25_000_000

_CROWDED = (
    "crowded_ranges",
    "The ranges block each other so much that few sets of hands were drawn afresh. "
    "`std_error` allows for this, and is larger than the trials suggest.",
)


class _Way(NamedTuple):
    work: int
    run: Callable[[], Counts]
    warnings: Warnings = ()


def planning_work(spot: HoldemSpot) -> int:
    """What `make_plan` itself usually costs."""
    return min(_PLANNED_SEATING * prod(map(len, spot.players[:-1])), _MOST_PLANNING)


def make_plan(spot: HoldemSpot, options: Options, budget: Budget) -> Plan:
    """`spot` is canonical. Running the plan may still find that it has no deal."""
    way = None
    if options.method is not Method.SAMPLED:
        if is_lone_hand(spot) and not (options.with_levels or options.with_combos):
            return plan_lone_hand(spot)
        exact = _by_runout if spot.board else _before_flop
        way = exact(spot, budget.for_exact(options.method), options.with_levels)
    work, count, warnings = way or _by_sampling(spot, options, budget)
    return Plan(work, lambda: summarise(spot, count(), options)._replace(warnings=warnings))


def _by_sampling(spot: HoldemSpot, options: Options, budget: Budget) -> _Way:
    must_be_exact = options.method is Method.EXACT
    sampler = None if must_be_exact else choose_sampler(spot, budget.record)
    if sampler is None:
        budget.record(_PROOF_OF_NO_DEAL)
        if cannot_be_seated(spot):
            raise no_legal_deal()
        raise too_much_to_count() if must_be_exact else too_crowded()
    work = sampler.work(spot, options.trials)
    budget.check_sample(work, options.trials)
    is_crowded = sampler.batches < min(options.trials, USUAL_BATCHES)
    return _Way(work, partial(sample, spot, sampler, options), (_CROWDED,) if is_crowded else ())


def _before_flop(spot: HoldemSpot, budget: int, with_levels: bool) -> _Way | None:
    players = len(spot.players)
    # Two named hands are quick to count, which spares a first review the building of the table.
    if players == 2 and not spot.dead and not can_be_dealt(spot):
        work = _MATCHUP * prod(map(len, spot.players)) * (3 if with_levels else 1)
        return _Way(work, partial(count_by_table, spot, with_levels=with_levels))
    fixed, per_player = _BOARD_COUNT[spot.rules.game]
    alone = players * (fixed + per_player) if with_levels else 0
    each = fixed + per_player * players + alone
    seatings = list_seatings(spot, players, budget // each)
    if seatings is None:
        return None
    return _Way(
        each * len(seatings), partial(count_by_seating, spot, seatings, with_levels=with_levels)
    )


def _by_runout(spot: HoldemSpot, budget: int, with_levels: bool) -> _Way | None:
    runouts = comb(spot.unseen.bit_count(), spot.cards_to_come)
    if can_be_dealt(spot):
        return _Way(runouts * _DEALT_HAND * len(spot.players), partial(count_by_dealing, spot))
    swept = len(swept_holes(spot))
    passes = (runouts * 3 // 2 if with_levels else runouts) + 1
    fixed = passes * (_RUNOUT + _RANKED_HAND * len(spot.holes))
    each = passes * (_SWEEP + _SWEPT_HAND * swept)
    seatings = list_seatings(spot, len(spot.players) - 2, (budget - fixed) // each)
    if seatings is None:
        return None
    count = partial(count_by_runout, spot, seatings, with_levels=with_levels)
    return _Way(fixed + each * len(seatings), count)
