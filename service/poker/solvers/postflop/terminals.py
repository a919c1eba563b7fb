"""Value 16 terminals at once, folds and showdowns alike.

Against a hand, a terminal pays a * (all the opponent's weight that the hand does not block) +
b * (twice the weight that it beats + the weight that it ties). The hands are sorted, so those are
running sums, less the running sums of the hand's two cards.
"""

import numpy as np

from service.poker.core.arrays import Places, Singles
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import stage, step
from service.poker.core.vectors import Vector, load, spread, store
from service.poker.solvers.postflop.ranking import (
    Ranking,
    cards_in,
    count_hands,
    lane_in,
    tier_end,
)
from service.poker.solvers.postflop.tables import Hands, Round

TIER_SUMS = CARD_SLOTS  # where a sweep leaves the opponent's weight in each tier, in `by_card`


@stage
def value_terminals(street: Round, board: int, player: int, hands: Hands, by_card: Singles) -> None:
    """Fill in one player's folds and showdowns on one board, and clear the terminals that go on."""
    trees, ranking, reach, values = street.trees, street.ranking, street.reach, street.values
    twins, own = hands.twins[player], (2 * board + player) * ranking.width
    for tile in range(trees.tiles):
        start = tile * hands.width
        for row in range(start, start + hands.width):
            store(values, row, spread(0))
        if tile < trees.onward_tiles:
            continue
        if tile < trees.onward_tiles + trees.showdown_tiles:
            total = add_wins(ranking, board, player, reach, values, start, by_card)
        else:
            total = add_up_cards(ranking, board, 1 - player, reach, start, by_card)
        any_hand, tie = payoffs_of(trees.payoffs, tile, player)
        for place in range(own, own + count_hands(ranking, board, player)):
            packed = ranking.hands[np.uint64(place)]
            row = start + lane_in(packed)
            # The same two cards were taken off once for each card.
            twin = load(reach, start + twins[np.uint64(lane_in(packed))])
            met = unblocked(packed, by_card, total) + twin
            store(values, row, any_hand * met + tie * (load(values, row) + twin))


@stage
def add_wins(
    ranking: Ranking,
    board: int,
    player: int,
    reach: Singles,
    values: Singles,
    start: int,
    by_card: Singles,
) -> Vector:
    """Add to each hand twice the weight that it beats, and what it ties. Return all the weight."""
    hands, width = ranking.hands, ranking.width
    own, theirs = (2 * board + player) * width, (2 * board + 1 - player) * width
    for card in range(CARD_SLOTS):
        store(by_card, card, spread(0))
    total, first, added = spread(0), own, theirs
    for tier in range(ranking.tiers[board]):
        end = own + tier_end(ranking, board, tier, player)
        their_end = theirs + tier_end(ranking, board, tier, 1 - player)
        _add_unblocked(hands, first, end, values, start, by_card, total)
        weight = _add_up(hands, added, their_end, reach, start, by_card)
        store(by_card, TIER_SUMS + tier, weight)
        total += weight
        _add_unblocked(hands, first, end, values, start, by_card, total)
        first, added = end, their_end
    return total


@step
def add_up_cards(
    ranking: Ranking, board: int, player: int, reach: Singles, start: int, by_card: Singles
) -> Vector:
    """Fill in a player's weight on each card, and return all their weight."""
    for card in range(CARD_SLOTS):
        store(by_card, card, spread(0))
    first = (2 * board + player) * ranking.width
    end = first + count_hands(ranking, board, player)
    return _add_up(ranking.hands, first, end, reach, start, by_card)


@step
def unblocked(packed: int, by_card: Singles, total: Vector) -> Vector:
    one, other = cards_in(packed)
    return total - load(by_card, one) - load(by_card, other)


@step
def payoffs_of(payoffs: Singles, tile: int, player: int) -> tuple[Vector, Vector]:
    return load(payoffs, 4 * tile + 2 * player), load(payoffs, 4 * tile + 2 * player + 1)


@step
def _add_up(
    hands: Places, first: int, end: int, reach: Singles, start: int, by_card: Singles
) -> Vector:
    total = spread(0)
    for place in range(first, end):
        packed = hands[np.uint64(place)]
        weight, (one, other) = load(reach, start + lane_in(packed)), cards_in(packed)
        store(by_card, one, load(by_card, one) + weight)
        store(by_card, other, load(by_card, other) + weight)
        total += weight
    return total


@step
def _add_unblocked(
    hands: Places,
    first: int,
    end: int,
    values: Singles,
    start: int,
    by_card: Singles,
    total: Vector,
) -> None:
    for place in range(first, end):
        packed = hands[np.uint64(place)]
        row = start + lane_in(packed)
        store(values, row, load(values, row) + unblocked(packed, by_card, total))
