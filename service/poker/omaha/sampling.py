"""Random Omaha deals.

Drawing whole hands blind and throwing collisions away would almost never seat eight players. So
each player draws a class, and then takes its cards from those still free. The deal's weight is
the chance that a blind draw would have found them free, which gives it its right share.
"""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Floats, IntRows, Ints
from service.poker.core.cards import SUITS
from service.poker.core.compiled import count_bits, kernel, signed, step
from service.poker.core.shuffling import LOW_HALF, State, draw_cards, random_bits, random_fraction
from service.poker.core.tally import too_crowded
from service.poker.omaha.showdown import Seatings
from service.poker.omaha.spot import OmahaSpot

_PILOT_DEALS, _MOST_PILOT_TRIES, _FEWEST_PILOT_DEALS = 64, 20_000, 8
_SPARE_TRIES = 20  # times those expected: a stop in case the pilot was badly out
_WORK_PER_CARD = 20


class _Ranges(NamedTuple):
    """The players' classes end to end. A named hand is one class with no slots to fill."""

    named: Ints  # by player
    slots: IntRows
    running_weights: Floats  # each player's, up to 1
    starts: Ints


class _Deals(NamedTuple):
    seatings: Seatings
    runouts: Ints
    tries: int
    state: int


class Dealer:
    def __init__(self, spot: OmahaSpot, seed: int) -> None:
        slots, running = [], []
        for player in spot.players:
            if player.named_hand:
                slots.append(np.zeros((1, spot.rules.hole_cards), np.int64))
                running.append(np.ones(1))
            else:
                sums = np.cumsum(player.classes.ways * player.classes.weights.astype(np.float64))
                slots.append(player.slots)
                running.append(sums / sums[-1])
        named = np.array([player.named_hand for player in spot.players])
        starts = np.cumsum([0, *map(len, running)])
        self._ranges = _Ranges(named, np.concatenate(slots), np.concatenate(running), starts)
        self._unseen, self._state = spot.unseen, seed
        pilot = _draw(self._ranges, self._unseen, 0, _PILOT_DEALS, _MOST_PILOT_TRIES, 0)
        if len(pilot.runouts) < _FEWEST_PILOT_DEALS:
            raise too_crowded()
        self._tries_per_deal = pilot.tries / len(pilot.runouts)
        cards = np.count_nonzero(named == 0) * spot.rules.hole_cards
        self.work_per_deal = int(self._tries_per_deal * _WORK_PER_CARD * (cards + 1))

    def deal(self, count: int, board_cards: int) -> tuple[Seatings, Ints]:
        most_tries = int(_SPARE_TRIES * self._tries_per_deal * (count + _PILOT_DEALS))
        deals = _draw(self._ranges, self._unseen, board_cards, count, most_tries, self._state)
        if len(deals.runouts) < count:
            raise too_crowded()
        self._state = deals.state
        return deals.seatings, deals.runouts


@kernel
def _draw(
    ranges: _Ranges, unseen: int, board_cards: int, count: int, most_tries: int, seed: int
) -> _Deals:
    """Fewer than `count` if the tries run out."""
    hands, weights = np.empty((count, len(ranges.named)), np.int64), np.empty(count)
    used, runouts, missing = (
        np.empty(count, np.int64),
        np.empty(count, np.int64),
        np.empty(count, np.int64),
    )
    classes, state, dealt, tries = np.empty(len(ranges.named), np.int64), np.uint64(seed), 0, 0
    while dealt < count and tries < most_tries:
        state, free, weights[dealt] = _seat(state, ranges, unseen, classes, hands, dealt)
        used[dealt] = ~free
        dealt, tries = dealt + (weights[dealt] > 0), tries + 1
    state = draw_cards(state, board_cards, unseen, used[:dealt], runouts[:dealt], missing[:dealt])
    return _Deals(Seatings(hands[:dealt], weights[:dealt]), runouts[:dealt], tries, signed(state))


@step
def _seat(
    state: State, ranges: _Ranges, free: int, classes: Ints, hands: IntRows, deal: int
) -> tuple[State, int, float]:
    """Returns the cards left and the weight, which is 0 if somebody finds no card."""
    for player in range(len(classes)):
        state, classes[player] = _draw_class(state, ranges, player)
        hands[deal, player] = ranges.named[player]
        free &= ~ranges.named[player]
    found = blind = 1.0
    # Scarce cards first, so that a wild card seldom takes one that another player needs.
    for is_scarce in (True, False):
        for player in range(len(classes)):
            for group in ranges.slots[classes[player]]:
                if not group or (count_bits(group) <= SUITS) != is_scarce:
                    continue
                choices = count_bits(group & free)
                if not choices:
                    return state, free, 0.0
                found, blind = found * choices, blind * count_bits(group & ~hands[deal, player])
                state, bits = random_bits(state)
                card = _nth_card(group & free, ((bits & LOW_HALF) * choices) >> 32)
                hands[deal, player] |= card
                free ^= card
    return state, free, found / blind


@step
def _draw_class(state: State, ranges: _Ranges, player: int) -> tuple[State, int]:
    low, high = ranges.starts[player], ranges.starts[player + 1] - 1
    if low < high:
        state, fraction = random_fraction(state)
        while low < high:
            middle = (low + high) >> 1
            low, high = (
                (middle + 1, high) if ranges.running_weights[middle] <= fraction else (low, middle)
            )
    return state, low


@step
def _nth_card(cards: int, place: int) -> int:
    """Its mask, found by halving."""
    shift = 0
    for power in range(5, -1, -1):
        below = count_bits((cards >> shift) & ((1 << (1 << power)) - 1))
        is_above = place >= below
        place, shift = place - below * is_above, shift + (is_above << power)
    return 1 << shift
