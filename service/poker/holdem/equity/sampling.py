"""Sampled equity.

A seating is drawn whole and thrown away whole if two hands collide, which gives each its right
chance. Where that takes many tries, a *walk* spreads their cost: from the fresh seating, one player
at a time is offered a new hand and takes it if its cards are free. Such a step keeps the right
chances, so every deal of the walk has them. The standard error comes from the spread between
independent batches, so it allows for deals of one walk being alike.
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from service.poker.cards import CARD_SLOTS
from service.poker.compiled import Floats
from service.poker.errors import TooExpensiveError
from service.poker.evaluator import evaluator_for
from service.poker.holdem.equity.crowding import balance, estimate_success
from service.poker.holdem.equity.dealing import alias_table
from service.poker.holdem.equity.showdowns import play_deals
from service.poker.holdem.equity.spot import Spot, Tally

USUAL_BATCHES, _FEWEST_BATCHES = 1024, 64
_WORTH_TILTING, _CHEAP_ENOUGH_FOR_EVERY_DEAL = 0.05, 1 / 3  # chances that a blind draw is legal
# Work, in the units of `planning`.
_TRY, _DEAL, _PLAYER = 25, 30, 6
_SEATING_WORK_PER_DEAL = 15  # what a walk's length brings it down to
_WORK_FOR_FIRST_SEATINGS, _MOST_SEATING_WORK = 10**9, 60_000_000


class Sampler(NamedTuple):
    tilts: Floats
    tilted_weights: Floats
    walk: int  # deals from one fresh seating; 0 if two players get one for every deal
    seating_work: int

    @property
    def batches(self) -> int:
        """Each batch starts with a fresh seating, so dear seatings make for fewer."""
        return max(
            _FEWEST_BATCHES, min(USUAL_BATCHES, _WORK_FOR_FIRST_SEATINGS // self.seating_work)
        )

    def work(self, spot: Spot, trials: int) -> int:
        seatings = min(trials, self.batches + trials // self.walk) if self.walk else 0
        return seatings * self.seating_work + trials * (_DEAL + _PLAYER * len(spot.players))


def choose_sampler(spot: Spot) -> Sampler | None:
    """None if legal seatings are too rare to draw."""
    masks, _, weights, starts = spot.combos
    tilts = np.ones(CARD_SLOTS)
    success = estimate_success(masks, weights, starts, tilts)
    if len(spot.players) == 2 and success >= _CHEAP_ENOUGH_FOR_EVERY_DEAL:
        return Sampler(tilts, weights, 0, _TRY)
    if success < _WORTH_TILTING:
        tilts, weights = balance(masks, weights, starts)
        success = estimate_success(masks, weights, starts, tilts)
    if not success * _MOST_SEATING_WORK > _TRY:
        return None
    work = ceil(_TRY / success)
    return Sampler(tilts, weights, ceil(work / _SEATING_WORK_PER_DEAL), work)


def too_crowded() -> TooExpensiveError:
    return TooExpensiveError(
        "The ranges block each other so much that legal deals, if there are any, are too rare to "
        "sample. Widen a range or leave a player out.",
        "players",
    )


def sample(spot: Spot, sampler: Sampler, trials: int, seed: int, *, with_levels: bool) -> Tally:
    masks, ranks, weights, starts = spot.combos
    outcomes, levels, batches = play_deals(
        masks,
        ranks,
        starts,
        alias_table(weights, starts),
        alias_table(sampler.tilted_weights, starts),
        sampler.tilts,
        sampler.walk,
        min(trials, sampler.batches),
        spot.board,
        spot.unseen,
        trials,
        seed,
        with_levels,
        *evaluator_for(spot.rules).tables,
    )
    if not len(batches):
        raise too_crowded()
    outcomes[:, 0] = outcomes.sum(axis=1)
    return Tally(outcomes.astype(np.float64), levels, trials, _standard_errors(batches))


def _standard_errors(batches: Floats) -> list[float | None]:
    if len(batches) == 1:
        return [None] * batches.shape[1]
    shares = batches / batches.sum()
    residuals = shares - np.outer(shares.sum(axis=1), shares.sum(axis=0))
    variances = (residuals**2).sum(axis=0) * len(batches) / (len(batches) - 1)
    return list(np.sqrt(variances).tolist())
