"""Each hand's share of the pot against the other range, if nobody bets again."""

from collections.abc import Sequence

import numpy as np

from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import brief_kernel
from service.poker.holdem.holes import HOLE_CARDS, HOLES
from service.poker.solvers.postflop.best_response import unblocked
from service.poker.solvers.postflop.deals import BEATS, BEATS_OR_TIES, FIELDS, SOURCE, Deals
from service.poker.solvers.postflop.game import PostflopSpot


def equities(spot: PostflopSpot, reach: Sequence[Floats]) -> Array:
    """Return [player, hole]: the share of the pot against the other's `reach`, checked down."""
    deals, shares = spot.river_deals if spot.is_turn else spot.deals, np.zeros((2, HOLES))
    for player, own in enumerate(spot.holes):
        theirs = spot.holes[1 - player], reach[1 - player]
        _add_shares(
            deals,
            player,
            own,
            *theirs,
            unblocked(reach[1 - player]),
            spot.river_chance,
            shares[player],
        )
    return shares


@brief_kernel
def _add_shares(
    deals: Deals,
    player: int,
    own: Ints,
    theirs: Ints,
    reach: Floats,
    met: Floats,
    chance: float,
    shares: Floats,
) -> None:
    """Half of the weight that a hand beats, and half of what it beats or ties, on each river."""
    hands, by_card = deals.hands, np.empty(CARD_SLOTS)
    for side in range(player, len(deals.counts), 2):
        row, their_row = FIELDS * side, FIELDS * (side ^ 1)
        for field in (BEATS, BEATS_OR_TIES):
            by_card.fill(0)
            total, added = 0.0, 0
            for place in range(deals.counts[side]):
                while added < hands[row + field, place]:
                    hole = theirs[hands[their_row + SOURCE, added]]
                    by_card[HOLE_CARDS[hole, 0]] += reach[hole]
                    by_card[HOLE_CARDS[hole, 1]] += reach[hole]
                    total, added = total + reach[hole], added + 1
                hole = own[hands[row + SOURCE, place]]
                weight = total - by_card[HOLE_CARDS[hole, 0]] - by_card[HOLE_CARDS[hole, 1]]
                weight += reach[hole] * (field == BEATS_OR_TIES)  # it was taken off for both cards
                if met[hole]:
                    shares[hole] = max(0, min(1, shares[hole] + chance * weight / (2 * met[hole])))
