"""Choose how to answer an equity question, before any of the work is done.

Work is counted in units that stand for about a nanosecond on one core. They come from the size of
the question and never from a clock, so a request always gets the same method.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from math import comb, prod
from typing import NamedTuple

from service.poker.errors import NoLegalDealError, TooExpensiveError
from service.poker.holdem.equity.boards import count_by_seating
from service.poker.holdem.equity.matchups import count_by_table
from service.poker.holdem.equity.runouts import count_by_runout, swept_holes
from service.poker.holdem.equity.sampling import USUAL_BATCHES, choose_sampler, sample, too_crowded
from service.poker.holdem.equity.seatings import cannot_be_seated, list_seatings
from service.poker.holdem.equity.spot import Spot, Tally
from service.poker.rules import Game

SECOND = 10**9
AUTO_WORK = SECOND
MOST_WORK = 5 * SECOND

_MATCHUP = 6
_BOARD_COUNT = {Game.HOLDEM: (45_000, 14_000), Game.SHORT_DECK: (22_000, 4_000)}  # fixed, a player
_RUNOUT, _RANKED_HAND, _SWEEP, _SWEPT_HAND = 500, 5, 60, 6
_PLANNED_SEATING, _MOST_PLANNING = 20, 15_000_000


class Method(StrEnum):
    AUTO = "auto"
    EXACT = "exact"
    SAMPLED = "sampled"


class Plan(NamedTuple):
    method: Method
    work: int
    run: Callable[[], Tally]
    warnings: tuple[tuple[str, str], ...] = ()


def planning_work(spot: Spot) -> int:
    """What `make_plan` itself may cost."""
    return min(_PLANNED_SEATING * prod(map(len, spot.players[:-1])), _MOST_PLANNING)


def make_plan(spot: Spot, method: Method, trials: int, seed: int, *, with_levels: bool) -> Plan:
    """`spot` is canonical. A plan's tally may still turn out to hold no deal."""
    if method is not Method.SAMPLED:
        budget = AUTO_WORK if method is Method.AUTO else MOST_WORK
        exact = _plan_by_runout if spot.board else _plan_before_flop
        if plan := exact(spot, budget, with_levels):
            return plan
    sampler = None if method is Method.EXACT else choose_sampler(spot)
    if sampler is None and cannot_be_seated(spot):
        raise no_legal_deal()
    if method is Method.EXACT:
        raise TooExpensiveError(
            "An exact answer would take more than about five seconds. "
            "Use method 'auto' or 'sampled', or narrow the ranges.",
            "method",
        )
    if sampler is None:
        raise too_crowded()
    work = sampler.work(spot, trials)
    if work > MOST_WORK:
        raise TooExpensiveError(
            f"{trials:,} trials would take more than about five seconds. Ask for fewer.", "trials"
        )
    run = partial(sample, spot, sampler, trials, seed, with_levels=with_levels)
    if sampler.batches >= min(trials, USUAL_BATCHES):
        return Plan(Method.SAMPLED, work, run)
    detail = (
        "The ranges block each other so much that few sets of hands were drawn afresh. "
        "`std_error` allows for this, and is larger than the trials suggest."
    )
    return Plan(Method.SAMPLED, work, run, (("crowded_ranges", detail),))


def no_legal_deal() -> NoLegalDealError:
    return NoLegalDealError("Every deal of these hands and ranges uses some card twice.", "players")


def _plan_before_flop(spot: Spot, budget: int, with_levels: bool) -> Plan | None:
    players = len(spot.players)
    if players == 2 and not spot.dead:
        work = _MATCHUP * prod(map(len, spot.players)) * (3 if with_levels else 1)
        return Plan(Method.EXACT, work, partial(count_by_table, spot, with_levels=with_levels))
    fixed, per_player = _BOARD_COUNT[spot.rules.game]
    each = fixed + per_player * players + with_levels * players * (fixed + per_player)
    seatings = list_seatings(spot, players, budget // each)
    if seatings is None:
        return None
    run = partial(count_by_seating, spot, seatings, with_levels=with_levels)
    return Plan(Method.EXACT, each * len(seatings), run)


def _plan_by_runout(spot: Spot, budget: int, with_levels: bool) -> Plan | None:
    runouts, swept = comb(spot.unseen.bit_count(), spot.cards_to_come), len(swept_holes(spot))
    passes = (runouts * 3 // 2 if with_levels else runouts) + 1
    fixed = passes * (_RUNOUT + _RANKED_HAND * len(spot.holes))
    each = passes * (_SWEEP + _SWEPT_HAND * swept)
    seatings = list_seatings(spot, len(spot.players) - 2, (budget - fixed) // each)
    if seatings is None:
        return None
    run = partial(count_by_runout, spot, seatings, with_levels=with_levels)
    return Plan(Method.EXACT, fixed + each * len(seatings), run)
