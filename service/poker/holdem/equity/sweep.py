"""The kernels behind `runouts`.

Both take boards and the times that each counts; the seatings, masks, ranks and weights of the
seated players' combos; the masks, ranks, cards and weights of the swept hands; and the evaluator's
tables. Both return one array for the seated combos and one, by (hand, side), for the swept hands,
whose own weights are left for the caller to multiply in.
"""

import numpy as np

from service.poker.cards import CARD_SLOTS
from service.poker.compiled import Array, Floats, Ints, Strengths, kernel, step
from service.poker.evaluator import LEVEL_SHIFT, LEVELS, TABLE_TYPES
from service.poker.holdem.equity.ranking import (
    keep_unblocked,
    rank_hands,
    sort_by_strength,
    what_ranks_hands,
)
from service.poker.holdem.equity.seatings import SEATINGS_TYPE

_SEATED_TYPES = (SEATINGS_TYPE, "int64[::1]", "uint8[::1]", "float64[::1]")
_SWEPT_TYPES = ("int64[::1]", "uint8[::1]", "uint8[:, ::1]", "float64[:, ::1]")
_ARGUMENT_TYPES = ("int64[::1]", "int64[::1]", *_SEATED_TYPES, *_SWEPT_TYPES, *TABLE_TYPES)

Pair = tuple[float, float]


@step
def _seat(
    seating: Array, board: int, repeats: int, masks: Ints, weights: Floats
) -> tuple[int, float]:
    """The cards now taken, and the seating's weight: 0 if the board blocks it."""
    taken, weight = board, float(repeats)
    for combo in seating:
        taken |= masks[combo]
        weight *= weights[combo] * (masks[combo] & board == 0)
    return taken, weight


@step
def _add(hand: int, cards: Array, weights: Floats, by_card: Floats, totals: Pair) -> Pair:
    first, second = weights[hand, 0], weights[hand, 1]
    for place in range(2):
        by_card[cards[hand, place], 0] += first
        by_card[cards[hand, place], 1] += second
    return totals[0] + first, totals[1] + second


@step
def _clear_of(hand: int, cards: Array, by_card: Floats, totals: Pair) -> Pair:
    """Each side's weight so far that shares no card with `hand`.

    Once `hand` itself is in the totals it is taken out twice, so callers add it back.
    """
    high, low = cards[hand, 0], cards[hand, 1]
    return (
        totals[0] - by_card[high, 0] - by_card[low, 0],
        totals[1] - by_card[high, 1] - by_card[low, 1],
    )


@kernel(*_ARGUMENT_TYPES)
def sweep_runouts(
    boards: Ints,
    repeats: Ints,
    seatings: Array,
    seated_masks: Ints,
    seated_ranks: Array,
    seated_weights: Floats,
    masks: Ints,
    ranks: Array,
    cards: Array,
    weights: Floats,
    with_hole: Strengths,
    by_flush: Strengths,
) -> tuple[Floats, Floats]:
    """Weighted deals won, by the number of winners."""
    columns = seatings.shape[1] + 3
    of_seated, of_swept = np.zeros((len(seated_masks), columns)), np.zeros((len(masks), 2, columns))
    seated_keys = np.empty(seatings.max() + 1 if seatings.size else 0, np.uint32)
    keys, live = np.empty(len(masks), np.uint32), np.empty(len(masks), np.uint32)
    places = np.empty(256, np.uint32)
    by_card, beaten = np.empty((CARD_SLOTS, 2)), np.empty((len(masks), 2))

    ranked_for = -1
    for index, board in enumerate(boards):
        if what_ranks_hands(board) != ranked_for:
            ranked_for = what_ranks_hands(board)
            rank_hands(board, seated_masks, seated_ranks, with_hole, by_flush, seated_keys)
            rank_hands(board, masks, ranks, with_hole, by_flush, keys)
            sort_by_strength(keys, places, live)
        for seating in seatings:
            taken, weight = _seat(seating, board, repeats[index], seated_masks, seated_weights)
            if not weight:
                continue
            to_beat = sharers = 0
            for combo in seating:
                strength = seated_keys[combo] >> 16
                sharers = sharers * (strength <= to_beat) + (strength >= to_beat)
                to_beat = max(to_beat, strength)
            count = keep_unblocked(keys, masks, taken, live)
            joined_by = _sweep(
                live[:count], cards, weights, weight, to_beat, sharers, by_card, beaten, of_swept
            )
            for combo in seating:
                for others in range(3 * (seated_keys[combo] >> 16 == to_beat)):
                    of_seated[combo, sharers + others] += weight * joined_by[others]
    return of_seated, of_swept


@step
def _sweep(
    keys: Array,
    cards: Array,
    weights: Floats,
    weight: float,
    to_beat: int,
    sharers: int,
    by_card: Floats,
    beaten: Floats,
    outcomes: Floats,
) -> tuple[float, float, float]:
    """Credit the swept hands that reach `to_beat`, which `sharers` seated players hold.

    Returns the weight with which those players win beside none, one and both of the swept two.
    """
    by_card[:] = 0
    totals, end = (0.0, 0.0), np.uint64(0)
    beside_none = beside_one = beside_both = 0.0
    while end < len(keys) and keys[end] >> 16 < to_beat:
        totals = _add(keys[end] & 0xFFFF, cards, weights, by_card, totals)
        end += np.uint64(1)
    for index in range(end):
        hand = keys[index] & 0xFFFF
        beside_none += weights[hand, 0] * (
            _clear_of(hand, cards, by_card, totals)[1] + weights[hand, 1]
        )

    while end < len(keys):
        start, strength = end, keys[end] >> 16
        while end < len(keys) and keys[end] >> 16 == strength:
            beaten[end, 0], beaten[end, 1] = _clear_of(keys[end] & 0xFFFF, cards, by_card, totals)
            end += np.uint64(1)
        for index in range(start, end):
            totals = _add(keys[index] & 0xFFFF, cards, weights, by_card, totals)
        winners = np.uint64(1 + sharers * (strength == to_beat))
        for index in range(start, end):
            hand = keys[index] & 0xFFFF
            reached = _clear_of(hand, cards, by_card, totals)
            first_beaten, second_beaten = beaten[index, 0], beaten[index, 1]
            first_tied = reached[0] + weights[hand, 0] - first_beaten
            second_tied = reached[1] + weights[hand, 1] - second_beaten
            if strength == to_beat:
                beside_one += weights[hand, 0] * second_beaten + weights[hand, 1] * first_beaten
                beside_both += weights[hand, 0] * second_tied
            outcomes[hand, 0, winners] += weight * second_beaten
            outcomes[hand, 1, winners] += weight * first_beaten
            outcomes[hand, 0, winners + np.uint64(1)] += weight * second_tied
            outcomes[hand, 1, winners + np.uint64(1)] += weight * first_tied
    return beside_none, beside_one, beside_both


@kernel(*_ARGUMENT_TYPES)
def weigh_runouts(
    boards: Ints,
    repeats: Ints,
    seatings: Array,
    seated_masks: Ints,
    seated_ranks: Array,
    seated_weights: Floats,
    masks: Ints,
    ranks: Array,
    cards: Array,
    weights: Floats,
    with_hole: Strengths,
    by_flush: Strengths,
) -> tuple[Floats, Floats]:
    """All weighted deals, won or lost, by the level of the hand. Boards may be unfinished."""
    of_seated, of_swept = np.zeros((len(seated_masks), LEVELS)), np.zeros((len(masks), 2, LEVELS))
    seated_keys = np.empty(seatings.max() + 1 if seatings.size else 0, np.uint32)
    keys, live = np.empty(len(masks), np.uint32), np.empty(len(masks), np.uint32)
    by_card = np.empty((CARD_SLOTS, 2))

    for index, board in enumerate(boards):
        rank_hands(board, seated_masks, seated_ranks, with_hole, by_flush, seated_keys)
        rank_hands(board, masks, ranks, with_hole, by_flush, keys)
        for seating in seatings:
            taken, weight = _seat(seating, board, repeats[index], seated_masks, seated_weights)
            count = keep_unblocked(keys, masks, taken, live) if weight else 0
            by_card[:] = 0
            totals, pairs = (0.0, 0.0), 0.0
            for key in live[:count]:
                totals = _add(key & 0xFFFF, cards, weights, by_card, totals)
            for key in live[:count]:
                hand, level = key & 0xFFFF, key >> 16 + LEVEL_SHIFT
                first, second = _clear_of(hand, cards, by_card, totals)
                of_swept[hand, 0, level] += weight * (second + weights[hand, 1])
                of_swept[hand, 1, level] += weight * (first + weights[hand, 0])
                pairs += weights[hand, 0] * (second + weights[hand, 1])
            for combo in seating:
                of_seated[combo, seated_keys[combo] >> 16 + LEVEL_SHIFT] += weight * pairs
    return of_seated, of_swept
