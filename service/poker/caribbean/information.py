"""What seen cards are worth over the whole game.

Only the *gain* is sampled: what the best play earns over the usual optimal play, both valued
exactly on the cards seen. It is 0 on most deals, so it varies far less than a deal's result does.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from service.poker.caribbean.dealer import HAND_SIZE, OUTCOMES, count_dealer_hands
from service.poker.caribbean.enumeration import Deals
from service.poker.caribbean.paytables import FOLD, Outcomes, TableRules
from service.poker.caribbean.strategies import Strategy, calls
from service.poker.core.arrays import Array, Floats, IntRows, Ints
from service.poker.core.cards import FULL_DECK, LANE, LANE_BITS, RANKS
from service.poker.core.compiled import kernel
from service.poker.core.evaluator import LEVEL_SHIFT, evaluator_for
from service.poker.core.shuffling import draw_cards, random_bits
from service.poker.core.variants import HOLDEM, Category

TARGET_ERROR = 0.001
_BATCH = 10_000
# By dealer cards seen: the work of a trial, and the trials that reach the target at usual tables.
_TRIAL_WORK = {1: 9000, 2: 2500, 3: 900, 4: 550, 5: 450}
_USUAL_TRIALS = {1: 100_000, 2: 300_000, 3: 700_000, 4: 1_200_000, 5: 1_500_000}


class Sight(NamedTuple):
    dealer_cards: int
    other_hands: int

    @property
    def trial_work(self) -> int:
        return _TRIAL_WORK[self.dealer_cards] + 30 * self.other_hands

    @property
    def usual_trials(self) -> int:
        return _USUAL_TRIALS[self.dealer_cards]


USUAL_SIGHT = Sight(dealer_cards=1, other_hands=0)


class Gain(NamedTuple):
    mean: float  # in antes
    std_error: float
    trials: int


def sample_gain(
    deals: Deals, table: TableRules, sight: Sight, seed: int, least: int, most: int
) -> Gain:
    """Between `least` and `most` trials, it stops once the error is within the target."""
    usual = _UsualPlay(deals, table)
    sizes = np.array([HAND_SIZE, 1, sight.dealer_cards - 1, HAND_SIZE * sight.other_hands])
    seeds = np.random.default_rng(seed)
    total, squares, found = 0.0, 0.0, Gain(0.0, np.inf, 0)
    while found.trials < (least if found.std_error <= TARGET_ERROR else most):
        batch = min(_BATCH, most - found.trials)
        gains = _gains(deal_groups(int(seeds.integers(2**63)), batch, sizes), usual, table)
        total, squares, trials = (
            total + gains.sum(),
            squares + float(gains @ gains),
            found.trials + batch,
        )
        variance = max(0, squares / trials - (total / trials) ** 2)
        # A gain too rare to be drawn shows no spread, so allow for two of an ante each.
        found = Gain(float(total / trials), sqrt(variance / trials + 2 / trials**2), trials)
    return found


class _UsualPlay:
    def __init__(self, deals: Deals, table: TableRules) -> None:
        strengths = deals.strengths.repeat(np.diff(deals.starts))
        self._situations = (strengths << RANKS) | deals.lanes
        self._calls = calls(deals, Strategy.OPTIMAL, table)

    def calls(self, hands: Ints, strengths: Ints, upcards: Ints) -> Array:
        suits, ranks = np.divmod(np.bitwise_count(upcards - 1).astype(np.int64), LANE_BITS)
        situations = (strengths << RANKS) | ((hands >> (suits * LANE_BITS)) & LANE)
        return np.asarray(self._calls[np.searchsorted(self._situations, situations), ranks])


def _gains(dealt: IntRows, usual: _UsualPlay, table: TableRules) -> Floats:
    hands, upcards, also_seen, dead = dealt
    strengths = evaluator_for(HOLDEM).strengths(hands)
    counts = count_dealer_hands(hands, upcards | also_seen, dead)[:, :OUTCOMES]
    over_folding = np.empty(len(hands))
    for category in Category:
        these = np.flatnonzero(strengths >> LEVEL_SHIFT == category)
        over_folding[these] = table.call_value(Outcomes(*counts[these].T), category) - FOLD
    gains: Floats = over_folding.clip(0) - over_folding * usual.calls(hands, strengths, upcards)
    return gains


@kernel
def deal_groups(seed: int, deals: int, sizes: Ints) -> IntRows:
    """A row of masks for each of `sizes`."""
    dealt, used = np.empty((len(sizes), deals), np.int64), np.zeros(deals, np.int64)
    state, _ = random_bits(np.uint64(seed))
    for group, size in enumerate(sizes):
        state = draw_cards(state, size, FULL_DECK, used, dealt[group], np.empty_like(used))
        for deal in range(deals):
            used[deal] |= dealt[group, deal]
    return dealt
