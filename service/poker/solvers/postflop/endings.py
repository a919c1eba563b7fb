"""Value 16 endings at once, folds and showdowns alike.

Against a hand, an ending pays a * (all the opponent's weight that the hand does not block) +
b * (twice the weight that it beats + the weight that it ties). The hands are sorted, so those are
running sums, less the running sums of the hand's two cards.
"""

from service.poker.core.arrays import ShortRows, Singles
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import stage, step
from service.poker.core.vectors import WIDTH, Vector, load, spread, store
from service.poker.solvers.postflop.deals import (
    BEATS,
    BEATS_OR_TIES,
    FIELDS,
    FIRST_CARD,
    SECOND_CARD,
    TWIN,
)
from service.poker.solvers.postflop.layout import Stage


@stage
def sweep(street: Stage, side: int) -> None:
    """Fill in one player's values on one board, from the opponent's reach."""
    deals, payoffs, by_card = street.deals, street.forest.payoffs, street.spare
    reach, values = street.reach, street.values
    hands, count, player = deals.hands, deals.counts[side], side & 1
    own, theirs, width = FIELDS * side, FIELDS * (side ^ 1), hands.shape[1]
    for block in range(len(payoffs) // (4 * WIDTH)):
        target, source = (2 * block + player) * width, (2 * block + 1 - player) * width
        for card in range(CARD_SLOTS):
            store(by_card, card, spread(0))
        total, added, first = spread(0), 0, 0
        while first < count and block * WIDTH < street.forest.showdowns:  # folds need no order
            beats, beats_or_ties = hands[own + BEATS, first], hands[own + BEATS_OR_TIES, first]
            total = _add_up(hands, theirs, added, beats, reach, source, by_card, total)
            end = first
            while end < count and hands[own + BEATS_OR_TIES, end] == beats_or_ties:
                if hands[own + BEATS, end] != beats:
                    break
                store(values, target + end, _unblocked(hands, own, end, by_card, total))
                end += 1
            total = _add_up(hands, theirs, beats, beats_or_ties, reach, source, by_card, total)
            for hand in range(first, end):
                with_ties = _unblocked(hands, own, hand, by_card, total)
                store(values, target + hand, load(values, target + hand) + with_ties)
            added, first = beats_or_ties, end
        total = _add_up(hands, theirs, added, deals.counts[side ^ 1], reach, source, by_card, total)

        any_hand, tie = (
            load(payoffs, 4 * block + 2 * player),
            load(payoffs, 4 * block + 2 * player + 1),
        )
        for hand in range(count):
            twin = load(reach, source + hands[own + TWIN, hand])  # it was taken off for both cards
            met = _unblocked(hands, own, hand, by_card, total) + twin
            store(
                values, target + hand, any_hand * met + tie * (load(values, target + hand) + twin)
            )


@step
def _add_up(
    hands: ShortRows,
    side: int,
    first: int,
    end: int,
    reach: Singles,
    source: int,
    by_card: Singles,
    total: Vector,
) -> Vector:
    for hand in range(first, end):
        weight = load(reach, source + hand)
        one, other = hands[side + FIRST_CARD, hand], hands[side + SECOND_CARD, hand]
        store(by_card, one, load(by_card, one) + weight)
        store(by_card, other, load(by_card, other) + weight)
        total += weight
    return total


@step
def _unblocked(hands: ShortRows, side: int, hand: int, by_card: Singles, total: Vector) -> Vector:
    one, other = hands[side + FIRST_CARD, hand], hands[side + SECOND_CARD, hand]
    return total - load(by_card, one) - load(by_card, other)
