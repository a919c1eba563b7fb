"""Seatings: one hand for each player, with no card used twice."""

import numpy as np

from service.poker.core.arrays import Array, Bytes, Ints
from service.poker.core.cards import EVERY_SUIT, LANE, LANE_BITS, SUITS
from service.poker.core.compiled import kernel
from service.poker.holdem.equity.spot import HoldemSpot

MOST_SEATINGS = 250_000
_MOST_STEPS = 3_000_000


def list_seatings(spot: HoldemSpot, players: int, most: int = MOST_SEATINGS) -> Array | None:
    """Shape (seatings, players), for the first `players`. None if there are too many to list."""
    combos = spot.combos
    seatings, complete = _search(combos.masks, combos.starts, players, min(most, MOST_SEATINGS))
    return seatings if complete else None


def cannot_be_seated(spot: HoldemSpot) -> bool:
    """Whether the ranges provably leave no legal deal."""
    seatings = list_seatings(spot, len(spot.players), most=0)
    if seatings is not None:
        return True
    # The search gave up or found one. Look for ranks or suits with fewer cards than are needed.
    lanes = [LANE << (suit * LANE_BITS) for suit in range(SUITS)]
    suit_sets = [
        sum(lanes[suit] for suit in range(SUITS) if (bits >> suit) & 1) for bits in range(16)
    ]
    card_sets = np.append(np.arange(LANE + 1) * EVERY_SUIT, suit_sets) & spot.unseen
    return _too_few_cards(
        card_sets, np.bitwise_count(card_sets), spot.combos.masks, spot.combos.starts
    )


@kernel
def _search(masks: Ints, starts: Ints, players: int, most: int) -> tuple[Array, bool]:
    """Depth first. It gives up past `most` seatings, or after a fixed number of steps."""
    seatings = np.empty((most, players), np.uint16)
    trying = starts.copy()
    used = np.zeros(players + 1, np.int64)
    found = player = 0
    for _ in range(_MOST_STEPS):
        if player == players:
            if found == most:
                break
            for seat in range(players):
                seatings[found, seat] = trying[seat] - 1
            found += 1
            player -= 1
        elif trying[player] == starts[player + 1]:
            trying[player] = starts[player]
            player -= 1
        else:
            mask = masks[trying[player]]
            trying[player] += 1
            if not mask & used[player]:
                used[player + 1] = used[player] | mask
                player += 1
        if player < 0:
            return seatings[:found], True
    return seatings[:0], False


@kernel
def _too_few_cards(card_sets: Ints, sizes: Bytes, masks: Ints, starts: Ints) -> bool:
    for index, cards in enumerate(card_sets):
        needed = 0
        for player in range(len(starts) - 1):
            fewest = 2
            for mask in masks[starts[player] : starts[player + 1]]:
                fewest = min(fewest, (mask & cards != 0) + (mask & cards == mask))
                if fewest == 0:
                    break
            needed += fewest
        if needed > sizes[index]:
            return True
    return False
