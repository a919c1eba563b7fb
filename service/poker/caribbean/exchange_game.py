"""What exchanges do to the whole game.

Only the change from Stud is sampled, since it is nothing on most deals. Counting one deal's 230
new hands takes a millisecond. So many deals are played on Stud's own counts, which ignore the card
given up, and a few are played both ways to measure what that misses. The estimate has no bias.
"""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

import numpy as np

from service.poker.caribbean.dealer import HAND_SIZE, OUTCOMES
from service.poker.caribbean.enumeration import Deals
from service.poker.caribbean.exchange import call_values, count_outcomes, hands_after, strengths_of
from service.poker.caribbean.information import deal_groups
from service.poker.caribbean.paytables import FOLD, TableRules
from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.cards import LANE_BITS, RANKS
from service.poker.core.evaluator import LEVEL_SHIFT, LEVELS

_BATCH, _BATCHES = 1000, 300
_NEAR = 0.15  # antes: an exchange that seems to lose less than this may in truth gain
_NEAR_COUNTED, _FAR_COUNTED = 1800, 50  # if every deal were such; and at the least
_ENDINGS = 1 + LEVELS * OUTCOMES  # a fold, and then each category's outcomes

_Count = Callable[[Ints, Ints, Ints], Array]  # as `count_outcomes`


class Exchanges(NamedTuple):
    """Shares of all deals, for each ending: a fold, and then each category's outcomes."""

    forgone: list[float]  # how the exchanged deals would have ended as dealt
    drawn: list[float]  # how they do end
    std_error: float  # of the gain, in antes


NO_EXCHANGES = Exchanges([0.0] * _ENDINGS, [0.0] * _ENDINGS, 0.0)


class _Usual:
    """Stud's counts by a hand's strength and the upcard's rank, averaged over the suits."""

    def __init__(self, deals: Deals, table: TableRules) -> None:
        self._row_of = np.zeros(deals.strengths[-1] + 1, np.int64)
        self._row_of[deals.strengths] = RANKS * np.arange(len(deals.strengths))
        sums = [
            np.add.reduceat(each * (deals.ways * 1.0), deals.starts[:-1]) for each in deals.counts
        ]
        self._counts = np.stack(sums, axis=-1).reshape(-1, OUTCOMES) + 1e-300
        categories = (deals.strengths >> LEVEL_SHIFT).repeat(RANKS)
        self._values = call_values(table, categories, self._counts).clip(FOLD)

    def count(self, hands: Ints, upcards: Ints, _dead: Ints) -> Array:
        return np.asarray(self._counts.take(self._rows(hands, upcards), axis=0))

    def margins(self, hands: Ints, upcards: Ints) -> tuple[Floats, Ints]:
        """Return what each deal's best exchange gains before the fee, and the card given up."""
        new, _ = hands_after(hands, hands | upcards)
        drawn = self._values.take(self._rows(new, upcards[:, None, None])).mean(axis=2)
        as_dealt = self._values.take(self._rows(hands, upcards))
        return drawn.max(axis=1) - as_dealt, drawn.argmax(axis=1)

    def _rows(self, hands: Ints, upcards: Ints) -> Ints:
        ranks = np.bitwise_count(upcards - 1) % LANE_BITS
        return np.asarray(self._row_of.take(strengths_of(hands)) + ranks)


def sample_exchanges(deals: Deals, table: TableRules) -> Exchanges:
    usual, fee = _Usual(deals, table), table.exchange_fee or 0
    dealt, margins, endings = [], [], np.zeros((2, _ENDINGS))
    for batch in range(_BATCHES):
        dealt.append(deal_groups(batch, _BATCH, np.array([HAND_SIZE, 1])))
        gains, chosen = usual.margins(*dealt[-1])
        margins.append(gains - fee)
        endings += _play(table, usual.count, dealt[-1][:, gains > fee], chosen[gains > fee])[0]
    gains = np.concatenate(margins).clip(0)
    endings /= len(gains)
    # A gain too rare to be drawn shows no spread, so allow for two of an ante each.
    variance = gains.var() / len(gains) + 2 / len(gains) ** 2

    every_deal, is_near = np.concatenate(dealt, axis=1), np.concatenate(margins) > -_NEAR
    near = _FAR_COUNTED + round(_NEAR_COUNTED * is_near.mean())
    for is_among, most in ((is_near, near), (~is_near, _FAR_COUNTED)):
        if counted := min(most, int(is_among.sum())):
            some = every_deal[:, is_among][:, :counted]
            exact, rough = (_play(table, count, some) for count in (count_outcomes, usual.count))
            endings += (exact[0] - rough[0]) * is_among.mean() / counted
            variance += (exact[1] - rough[1]).var() * is_among.mean() ** 2 / counted
    return Exchanges(endings[0].tolist(), endings[1].tolist(), sqrt(variance))


def _play(
    table: TableRules, count: _Count, dealt: Ints, chosen: Ints | None = None
) -> tuple[Array, Array]:
    """Return the endings forgone and drawn, summed over the deals; and each deal's gain."""
    hands, upcards = dealt
    if not len(hands):
        return np.zeros((2, _ENDINGS)), np.zeros(0)
    new, given_up = hands_after(hands, hands | upcards)
    if chosen is not None:  # the best card to give up is known
        new, given_up = (each[np.arange(len(hands)), chosen, None] for each in (new, given_up))
    before = strengths_of(hands) >> LEVEL_SHIFT, count(hands, upcards, 0 * hands)
    after = strengths_of(new) >> LEVEL_SHIFT, count(new, upcards[:, None, None], given_up)
    values = call_values(table, *after).clip(FOLD).mean(axis=2) - (table.exchange_fee or 0)
    gains = (values.max(axis=1) - call_values(table, *before).clip(FOLD)).clip(0)
    taken = np.flatnonzero(gains)
    forgone = _endings(table, *(each[taken] for each in before))
    drawn = _endings(table, *(each[taken, values[taken].argmax(axis=1)] for each in after))
    return np.array((forgone, drawn / new.shape[2])), gains


def _endings(table: TableRules, categories: Array, counts: Array) -> Array:
    calls = call_values(table, categories, counts) >= FOLD
    chances = counts[calls] / counts[calls].sum(axis=-1, keepdims=True)
    called = [np.bincount(categories[calls], each, LEVELS) for each in chances.T]
    return np.append((~calls).sum(), np.transpose(called))
