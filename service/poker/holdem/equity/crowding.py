"""Make blind draws of whole seatings succeed more often, and estimate how often they do.

When ranges crowd onto the same cards, nearly every blind draw collides. So each card gets a *tilt*
of at most 1, which scales the weight of every hand that holds it, until no card is expected to be
drawn more than once. A legal draw is then kept with a chance equal to the product of the tilts of
the cards that it left unused. Every legal seating has thus been scaled by all the tilts once, so
their chances keep their true proportions exactly.
"""

import numpy as np

from service.poker.cards import CARD_SLOTS
from service.poker.compiled import Floats, Ints, kernel, lowest_bit, step
from service.poker.holdem.equity.dealing import State, keeping_chance, random_fraction

_MOST_ROUNDS, _TOLERANCE = 200, 0.05
_PILOT_SEATINGS, _MOST_PILOT_STEPS = 32, 5_000_000


@kernel("int64[::1]", "float64[::1]", "int64[::1]")
def balance(masks: Ints, weights: Floats, starts: Ints) -> tuple[Floats, Floats]:
    """Each card's tilt, and the tilted weights. Any tilts are right; these are also quick."""
    tilts, tilted, demand = np.ones(CARD_SLOTS), weights.copy(), np.empty(CARD_SLOTS)
    for _ in range(_MOST_ROUNDS):
        demand.fill(0)
        for player in range(len(starts) - 1):
            total = tilted[starts[player] : starts[player + 1]].sum()
            for combo in range(starts[player], starts[player + 1]):
                for card in _cards_of(masks[combo]):
                    demand[card] += tilted[combo] / total
        largest_change = 0.0
        for card in range(CARD_SLOTS):
            # Half a step, since a hand's two cards move at once.
            tilt = min(1.0, tilts[card] / max(demand[card], 0.01) ** 0.5)
            largest_change = max(largest_change, abs(tilt / tilts[card] - 1))
            tilts[card] = tilt
        for combo, mask in enumerate(masks):
            low, high = _cards_of(mask)
            tilted[combo] = weights[combo] * tilts[low] * tilts[high]
        if 2 * largest_change < _TOLERANCE:
            break
    return tilts, tilted


@step
def _cards_of(hole: int) -> tuple[int, int]:
    return lowest_bit(hole), lowest_bit(hole & hole - 1)


@kernel("int64[::1]", "float64[::1]", "int64[::1]", "float64[::1]")
def estimate_success(masks: Ints, tilted: Floats, starts: Ints, tilts: Floats) -> float:
    """The chance that one blind draw is kept, from a short run with a fixed seed.

    It draws each hand from those still free, which sees chances far too small to wait for. Such
    draws are biased as deals, so they serve only to plan the work.
    """
    state, found, tries, total = np.uint64(0), 0, 0, 0.0
    while found < _PILOT_SEATINGS and tries * len(masks) < _MOST_PILOT_STEPS:
        state, used, chance = _seat_in_turn(state, masks, tilted, starts)
        total += chance * keeping_chance(used, tilts)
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
