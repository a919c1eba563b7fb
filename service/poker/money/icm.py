"""The Independent Chip Model of Malmuth and Harville, for a field of any size.

Its finishing order is that of a race of exponential clocks, with the stacks as rates: the first to
ring takes first place. So a player's equity is one integral over time, of their clock's density
times the payout expected from the number of others that have rung.
"""

from collections.abc import Sequence
from math import log, sqrt

import numpy as np

from service.poker.core.arrays import Floats
from service.poker.core.compiled import kernel

_EARLIEST = -3.4  # the first clock rings before this node once in 10^14
_SURELY_RUNG = 32.0  # times a clock's mean
# Added at each step, and a bound on each clock: denormal numbers would be many times slower.
_TINY, _LONGEST_WAIT = 1e-100, 100.0


def prize_equities(stacks: Sequence[float], payouts: Sequence[float]) -> list[float]:
    """The stacks are above 0, and the payouts never rise."""
    sizes, places, ties = np.unique(stacks, return_inverse=True, return_counts=True)
    rates, prizes = _rates(stacks), np.array(payouts[: len(stacks)], float)
    equities = _integrate(rates, prizes, *_nodes(rates, len(prizes)))
    # Rounding must not part equal stacks, or pay a larger one less.
    by_size = np.bincount(np.arange(len(sizes)).repeat(ties), equities) / ties
    return list(np.maximum.accumulate(by_size).clip(0, prizes[0])[places].tolist())


def work_for(stacks: Sequence[float], payouts: Sequence[float]) -> int:
    places = min(len(stacks), len(payouts))
    return len(_nodes(_rates(stacks), places)[0]) * len(stacks) * (places + 40)


def _rates(stacks: Sequence[float]) -> Floats:
    """Rising, with a sum of 1."""
    chips = sum(stacks)
    return np.array([stack / chips for stack in sorted(stacks)])


def _nodes(rates: Floats, places: int) -> tuple[Floats, Floats]:
    """Times and weights of the trapezoid rule in log time, which thins out quickly towards 0.

    The time at which place k is taken has a spread of at least 1 / sqrt(k) on that scale.
    """
    unpaid_and_last = rates[: len(rates) - places + 1]
    all_are_paid = min(
        (_SURELY_RUNG + log(places)) / unpaid_and_last[-1],
        (_SURELY_RUNG + places + 8 * sqrt(places)) / unpaid_and_last.sum(),
    )
    step = 0.9 / sqrt(places + 16)
    nodes = np.arange(_EARLIEST, log(all_are_paid) + step, step)
    times = np.exp(nodes - np.exp(-nodes))
    return times, step * times * (1 + np.exp(-nodes))


@kernel
def _integrate(rates: Floats, prizes: Floats, times: Floats, weights: Floats) -> Floats:
    players, places = len(rates), len(prizes)
    equities, silent, rung = np.zeros(players), np.empty(players), np.empty(players)
    # [player, k]: their payout if k of those before them have rung, over those after them.
    expected = np.zeros((players, places + 1))
    expected[-1, :places] = prizes
    for node, time in enumerate(times):
        for player in range(players):
            wait = min(rates[player] * time, _LONGEST_WAIT)
            silent[player], rung[player] = np.exp(-wait), -np.expm1(-wait)
        for player in range(players - 1, 0, -1):
            later, here, stays, rings = (
                expected[player],
                expected[player - 1],
                silent[player],
                rung[player],
            )
            for count in range(min(player, places)):
                here[count] = stays * later[count] + rings * later[count + 1] + _TINY
        # [k + 1]: the chance that k of the players so far have rung.
        chances, following = np.zeros(places + 2), np.zeros(places + 2)
        chances[1] = 1
        for player in range(players):
            payout, own, stays, rings = 0.0, expected[player], silent[player], rung[player]
            for count in range(min(player + 1, places)):
                payout += chances[count + 1] * own[count]
            equities[player] += weights[node] * rates[player] * stays * payout
            for count in range(min(player + 2, places)):
                following[count + 1] = stays * chances[count + 1] + rings * chances[count] + _TINY
            chances, following = following, chances
    return equities


def prize_of_busted(
    before: Sequence[float], after: Sequence[float], payouts: Sequence[float], seat: int
) -> float:
    """Those who bust in one hand take the last places, by their stacks before it. Equals share."""
    busted = [stack for stack, left in zip(before, after, strict=True) if not left]
    first = len(after) - sum(stack <= before[seat] for stack in busted)
    equals = busted.count(before[seat])
    return sum(payouts[first : first + equals]) / equals
