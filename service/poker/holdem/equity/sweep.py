"""The kernels behind `runouts`.

Both take boards and the times that each counts; the seatings, masks, ranks and weights of the
seated players' combos; the masks, ranks, cards and weights of the swept hands; and the evaluator's
tables. Both return one array for the seated combos, and one for the swept hands, indexed by
`[column * hands + hand, opposing side]`. The caller multiplies the swept hands' own weights in.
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
from service.poker.pairs import Pair, make_pair, pair_at, put_pair, side_of

_SEATED_TYPES = (SEATINGS_TYPE, "int64[::1]", "uint8[::1]", "float64[::1]")
_SWEPT_TYPES = ("int64[::1]", "uint8[::1]", "uint8[:, ::1]", "float64[:, ::1]")
_ARGUMENT_TYPES = ("int64[::1]", "int64[::1]", *_SEATED_TYPES, *_SWEPT_TYPES, *TABLE_TYPES)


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
def _add_to(rows: Floats, row: int, amounts: Pair) -> None:
    put_pair(rows, row, pair_at(rows, row) + amounts)


@step
def _add(hand: int, cards: Array, weights: Floats, by_card: Floats, totals: Pair) -> Pair:
    own, high, low = pair_at(weights, hand), cards[hand, 0], cards[hand, 1]
    _add_to(by_card, high, own)
    _add_to(by_card, low, own)
    return totals + own


@step
def _clear_of(hand: int, cards: Array, by_card: Floats, totals: Pair) -> Pair:
    """Each side's weight so far that shares no card with `hand`.

    Once `hand` itself is in the totals it is taken out twice, so callers add it back.
    """
    return totals - pair_at(by_card, cards[hand, 0]) - pair_at(by_card, cards[hand, 1])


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
    of_seated, of_swept = (
        np.zeros((len(seated_masks), columns)),
        np.zeros((columns * len(masks), 2)),
    )
    seated_keys = np.empty(seatings.max() + 1 if seatings.size else 0, np.uint32)
    keys, live = np.empty(len(masks), np.uint32), np.empty(len(masks), np.uint32)
    places = np.empty((2, 256), np.uint32)
    by_card, weaker = np.empty((CARD_SLOTS, 2)), np.empty((len(masks), 2))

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
                live[:count], cards, weights, weight, to_beat, sharers, by_card, weaker, of_swept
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
    weaker: Floats,
    outcomes: Floats,
) -> tuple[float, float, float]:
    """Credit the swept hands that reach `to_beat`, which `sharers` seated players hold.

    Returns the weight with which those players win beside none, one and both of the swept two.
    """
    by_card.fill(0)
    totals, end = make_pair(0, 0), np.uint64(0)
    beside_none = beside_one = beside_both = 0.0
    while end < len(keys) and keys[end] >> 16 < to_beat:
        totals = _add(keys[end] & 0xFFFF, cards, weights, by_card, totals)
        end += np.uint64(1)
    for index in range(end):
        hand = keys[index] & 0xFFFF
        met = _clear_of(hand, cards, by_card, totals) + pair_at(weights, hand)
        beside_none += weights[hand, 0] * side_of(met, 1)

    scale, hands = make_pair(weight, weight), len(weights)
    while end < len(keys):
        start, strength = end, keys[end] >> 16
        while end < len(keys) and keys[end] >> 16 == strength:
            put_pair(weaker, end - start, _clear_of(keys[end] & 0xFFFF, cards, by_card, totals))
            end += np.uint64(1)
        for index in range(start, end):
            totals = _add(keys[index] & 0xFFFF, cards, weights, by_card, totals)
        winners = 1 + sharers * (strength == to_beat)
        for index in range(start, end):
            hand, beaten = keys[index] & 0xFFFF, pair_at(weaker, index - start)
            tied = _clear_of(hand, cards, by_card, totals) + pair_at(weights, hand) - beaten
            if strength == to_beat:
                first, second = weights[hand, 0], weights[hand, 1]
                beside_one += first * side_of(beaten, 1) + second * side_of(beaten, 0)
                beside_both += first * side_of(tied, 1)
            _add_to(outcomes, winners * hands + hand, scale * beaten)
            _add_to(outcomes, (winners + 1) * hands + hand, scale * tied)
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
    of_seated, of_swept = np.zeros((len(seated_masks), LEVELS)), np.zeros((LEVELS * len(masks), 2))
    seated_keys = np.empty(seatings.max() + 1 if seatings.size else 0, np.uint32)
    keys, live = np.empty(len(masks), np.uint32), np.empty(len(masks), np.uint32)
    by_card = np.empty((CARD_SLOTS, 2))

    for index, board in enumerate(boards):
        rank_hands(board, seated_masks, seated_ranks, with_hole, by_flush, seated_keys)
        rank_hands(board, masks, ranks, with_hole, by_flush, keys)
        for seating in seatings:
            taken, weight = _seat(seating, board, repeats[index], seated_masks, seated_weights)
            count = keep_unblocked(keys, masks, taken, live) if weight else 0
            by_card.fill(0)
            totals, meetings = make_pair(0, 0), 0.0
            for key in live[:count]:
                totals = _add(key & 0xFFFF, cards, weights, by_card, totals)
            for key in live[:count]:
                hand, level = key & 0xFFFF, key >> 16 + LEVEL_SHIFT
                met = _clear_of(hand, cards, by_card, totals) + pair_at(weights, hand)
                _add_to(of_swept, level * len(masks) + hand, make_pair(weight, weight) * met)
                meetings += weights[hand, 0] * side_of(met, 1)
            for combo in seating:
                of_seated[combo, seated_keys[combo] >> 16 + LEVEL_SHIFT] += weight * meetings
    return of_seated, of_swept
