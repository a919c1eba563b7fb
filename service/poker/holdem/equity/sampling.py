"""Sampled equity.

A seating is drawn whole and thrown away whole if two hands collide, which gives each its right
chance. Where that takes many tries, a *walk* spreads their cost: from the fresh seating, one player
at a time is offered a new hand and takes it if its cards are free. Such a step keeps the right
chances, so every deal of the walk has them. The standard error comes from the spread between
independent batches, so it allows for deals of one walk being alike.
"""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Floats, ShortRows
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.evaluator import evaluator_for
from service.poker.core.tally import Options, too_crowded
from service.poker.holdem.equity.crowding import balance, estimate_success
from service.poker.holdem.equity.dealing import Dealer, alias_table, fresh_seatings
from service.poker.holdem.equity.sampled_deals import SampleSpec, play_deals
from service.poker.holdem.equity.spot import Combos, Counts, HoldemSpot

USUAL_BATCHES, _FEWEST_BATCHES = 1024, 64
_WORTH_DAMPING, _CHEAP_ENOUGH_FOR_EVERY_DEAL = 0.05, 1 / 3  # chances that a blind draw is legal
# Work, in the units of `Budget`.
_DAMPING_WORK = 30_000_000
_TRY, _DEAL, _PLAYER = 25, 30, 6
_SEATING_WORK_PER_DEAL = 15  # what a walk's length brings it down to
_WORK_FOR_FIRST_SEATINGS, _MOST_SEATING_WORK = 10**9, 60_000_000


class Sampler(NamedTuple):
    dampers: Floats
    damped_weights: Floats
    walk: int
    seating_work: int

    @property
    def batches(self) -> int:
        """Each batch starts with a fresh seating, so dear seatings make for fewer."""
        return max(
            _FEWEST_BATCHES, min(USUAL_BATCHES, _WORK_FOR_FIRST_SEATINGS // self.seating_work)
        )

    def work(self, spot: HoldemSpot, trials: int) -> int:
        seatings = min(trials, self.batches + trials // self.walk) if self.walk else 0
        return seatings * self.seating_work + trials * (_DEAL + _PLAYER * len(spot.players))


def choose_sampler(spot: HoldemSpot, record: Callable[[int], None]) -> Sampler | None:
    """None if legal seatings are too rare to draw."""
    masks, _, weights, starts = spot.combos
    dampers = np.ones(CARD_SLOTS)
    success = estimate_success(masks, weights, starts, dampers)
    if len(spot.players) == 2 and success >= _CHEAP_ENOUGH_FOR_EVERY_DEAL:
        return Sampler(dampers, weights, 0, _TRY)
    if success < _WORTH_DAMPING:
        record(_DAMPING_WORK)
        dampers, weights = balance(masks, weights, starts)
        success = estimate_success(masks, weights, starts, dampers)
    if not success * _MOST_SEATING_WORK > _TRY:
        return None
    work = ceil(_TRY / success)
    return Sampler(dampers, weights, ceil(work / _SEATING_WORK_PER_DEAL), work)


def _dealer(combos: Combos, sampler: Sampler) -> Dealer:
    return Dealer(
        aliases=alias_table(combos.weights, combos.starts),
        damped_aliases=alias_table(sampler.damped_weights, combos.starts),
        dampers=sampler.dampers,
        is_damped=bool(sampler.dampers.min() < 1),
        walk=sampler.walk,
    )


def draw_seatings(spot: HoldemSpot, sampler: Sampler, count: int, seed: int) -> ShortRows:
    """Each is drawn afresh."""
    seatings = fresh_seatings(spot.combos, _dealer(spot.combos, sampler), count, seed)
    if len(seatings) < count:
        raise too_crowded()
    return seatings


def sample(spot: HoldemSpot, sampler: Sampler, options: Options) -> Counts:
    combos, dealer = spot.combos, _dealer(spot.combos, sampler)
    batches = min(options.trials, sampler.batches)
    spec = SampleSpec(
        spot.board, spot.unseen, options.trials, batches, options.seed, options.with_levels
    )
    drawn, is_finished = play_deals(combos, dealer, spec, evaluator_for(spot.rules).tables)
    if not is_finished:
        raise too_crowded()
    deals = drawn.by_winners.astype(np.float64)
    return Counts(deals.sum(axis=1), deals[:, 1:], drawn.levels, options.trials, drawn.batch_shares)
