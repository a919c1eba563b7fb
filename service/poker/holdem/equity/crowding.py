"""Make blind draws of whole seatings succeed more often, and estimate how often they do.

When ranges crowd onto the same cards, nearly every blind draw collides. So each card gets a
*damper* of at most 1, which scales the weight of every hand that holds it, until no card is
expected to be drawn more than once. A legal draw is then kept with a chance equal to the product
of the dampers of the cards that it left unused. Every legal seating has thus been scaled by all
the dampers once, so their chances keep their true proportions exactly.
"""

import numpy as np

from service.poker.core.arrays import Floats, Ints
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import kernel, lowest_bit, step
from service.poker.core.shuffling import State, random_fraction
from service.poker.holdem.equity.dealing import keeping_chance

_MOST_ROUNDS, _TOLERANCE = 200, 0.05
_PILOT_SEATINGS, _MOST_PILOT_STEPS = 32, 5_000_000


@kernel
def balance(masks: Ints, weights: Floats, starts: Ints) -> tuple[Floats, Floats]:
    """Each card's damper, and the damped weights. Any dampers are right; these are also quick."""
    dampers, damped, demand = np.ones(CARD_SLOTS), weights.copy(), np.empty(CARD_SLOTS)
    for _ in range(_MOST_ROUNDS):
        demand.fill(0)
        for player in range(len(starts) - 1):
            total = damped[starts[player] : starts[player + 1]].sum()
            for combo in range(starts[player], starts[player + 1]):
                for card in _cards_of(masks[combo]):
                    demand[card] += damped[combo] / total
        largest_change = 0.0
        for card in range(CARD_SLOTS):
            # Half a step, since a hand's two cards move at once.
            damper = min(1.0, dampers[card] / max(demand[card], 0.01) ** 0.5)
            largest_change = max(largest_change, abs(damper / dampers[card] - 1))
            dampers[card] = damper
        for combo, mask in enumerate(masks):
            low, high = _cards_of(mask)
            damped[combo] = weights[combo] * dampers[low] * dampers[high]
        if 2 * largest_change < _TOLERANCE:
            break
    return dampers, damped


@step
def _cards_of(hole: int) -> tuple[int, int]:
    return lowest_bit(hole), lowest_bit(hole & (hole - 1))


@kernel
def estimate_success(masks: Ints, damped: Floats, starts: Ints, dampers: Floats) -> float:
    """The chance that one blind draw is kept, from a short run with a fixed seed.

    It draws each hand from those still free, which sees chances far too small to wait for. Such
    draws are biased as deals, so they serve only to plan the work.
    """
    state, found, tries, total = np.uint64(0), 0, 0, 0.0
    while found < _PILOT_SEATINGS and tries * len(masks) < _MOST_PILOT_STEPS:
        state, used, chance = _seat_in_turn(state, masks, damped, starts)
        total += chance * keeping_chance(used, dampers)
        found, tries = found + (chance > 0), tries + 1
    return total / tries


@step
def _seat_in_turn(
    state: State, masks: Ints, weights: Floats, starts: Ints
) -> tuple[State, int, float]:
    """The cards used, and the chance that blind draws would have found each player a free hand."""
    used, chance = 0, 1.0
    for player in range(len(starts) - 1):
        free = total = 0.0
        for combo in range(starts[player], starts[player + 1]):
            total += weights[combo]
            free += weights[combo] * (masks[combo] & used == 0)
        if not free:
            return state, used, 0.0
        state, fraction = random_fraction(state)
        point, combo = free * fraction, starts[player] - 1
        while point >= 0 and combo + 1 < starts[player + 1]:
            combo += 1
            point -= weights[combo] * (masks[combo] & used == 0)
        used, chance = used | masks[combo], chance * free / total
    return state, used, chance
