"""The kernels behind `runouts`."""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, ByteRows, Bytes, FloatRows, Ints, ShortRows
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import kernel, routine, signed, step
from service.poker.core.duos import Duo, duo_at, make_duo, put_duo, side_of
from service.poker.core.evaluator import LEVEL_SHIFT, LEVELS, Tables
from service.poker.holdem.equity.ranking import (
    hand_in,
    keep_unblocked,
    rank_hands,
    sort_by_strength,
    strength_in,
    what_ranks_hands,
)
from service.poker.holdem.equity.spot import Combos


class Boards(NamedTuple):
    masks: Ints
    repeats: Ints  # the boards that each stands for


class Swept(NamedTuple):
    """The hands that either of the two widest ranges holds."""

    masks: Ints
    ranks: Bytes
    cards: ByteRows
    weights: FloatRows  # a column for each of the two ranges


class SweptDeals(NamedTuple):
    """Weighted deals. The caller multiplies the swept hands' own weights in."""

    of_seated: FloatRows  # [combo, column]
    of_swept: FloatRows  # [column * hands + hand, opposing side]


class _Scratch(NamedTuple):
    seated_keys: Array
    keys: Array
    live: Array  # the keys of the hands that a board and seating leave
    places: Array  # for the sort
    by_card: FloatRows  # each side's weight so far in hands that hold the card
    beaten: FloatRows  # for each of a run of equal hands: the weight below it


class _Leaders(NamedTuple):
    """The best of the seated players."""

    strength: int
    players: int


@routine
def _prepare(
    seatings: ShortRows, seated: Combos, swept: Swept, columns: int
) -> tuple[SweptDeals, _Scratch]:
    hands = len(swept.masks)
    sums = SweptDeals(np.zeros((len(seated.masks), columns)), np.zeros((columns * hands, 2)))
    return sums, _Scratch(
        seated_keys=np.empty(seated.starts[seatings.shape[1]], np.uint32),
        keys=np.empty(hands, np.uint32),
        live=np.empty(hands, np.uint32),
        places=np.empty((2, 256), np.uint32),
        by_card=np.empty((CARD_SLOTS, 2)),
        beaten=np.empty((hands, 2)),
    )


@kernel
def sweep_runouts(
    boards: Boards, seatings: ShortRows, seated: Combos, swept: Swept, tables: Tables
) -> SweptDeals:
    """Deals won. Column k holds those won together with k others."""
    sums, scratch = _prepare(seatings, seated, swept, seatings.shape[1] + 2)
    ranked_for = -1
    for index, board in enumerate(boards.masks):
        if what_ranks_hands(board) != ranked_for:
            ranked_for = what_ranks_hands(board)
            _rank_all(board, seated, swept, tables, scratch)
            sort_by_strength(scratch.keys, scratch.places, scratch.live)
        _sweep_board(board, boards.repeats[index], seatings, seated, swept, scratch, sums)
    return sums


@kernel
def weigh_runouts(
    boards: Boards, seatings: ShortRows, seated: Combos, swept: Swept, tables: Tables
) -> SweptDeals:
    """All deals, won or lost, with a column for each level. Boards may be unfinished."""
    sums, scratch = _prepare(seatings, seated, swept, LEVELS)
    for index, board in enumerate(boards.masks):
        _rank_all(board, seated, swept, tables, scratch)
        _weigh_board(board, boards.repeats[index], seatings, seated, swept, scratch, sums)
    return sums


@step
def _rank_all(board: int, seated: Combos, swept: Swept, tables: Tables, scratch: _Scratch) -> None:
    rank_hands(board, seated.masks, seated.ranks, tables, scratch.seated_keys)
    rank_hands(board, swept.masks, swept.ranks, tables, scratch.keys)


@step
def _sweep_board(
    board: int,
    repeats: int,
    seatings: ShortRows,
    seated: Combos,
    swept: Swept,
    scratch: _Scratch,
    sums: SweptDeals,
) -> None:
    for seating in seatings:
        taken, weight = _seat(seating, board, repeats, seated)
        if not weight:
            continue
        leaders = _leaders_of(seating, scratch.seated_keys)
        keys = scratch.live[: keep_unblocked(scratch.keys, swept.masks, taken, scratch.live)]
        passed, totals = _pass_beaten_hands(keys, leaders.strength, swept, scratch.by_card)
        beside_none = _meetings(keys[:passed], swept, scratch.by_card, totals)
        beside_one, beside_both = _credit_other_hands(
            keys[passed:], totals, leaders, weight, swept, scratch, sums.of_swept
        )
        for combo in seating:
            if strength_in(scratch.seated_keys[combo]) == leaders.strength:
                sums.of_seated[combo, leaders.players - 1] += weight * beside_none
                sums.of_seated[combo, leaders.players] += weight * beside_one
                sums.of_seated[combo, leaders.players + 1] += weight * beside_both


@step
def _weigh_board(
    board: int,
    repeats: int,
    seatings: ShortRows,
    seated: Combos,
    swept: Swept,
    scratch: _Scratch,
    sums: SweptDeals,
) -> None:
    for seating in seatings:
        taken, weight = _seat(seating, board, repeats, seated)
        if not weight:
            continue
        keys = scratch.live[: keep_unblocked(scratch.keys, swept.masks, taken, scratch.live)]
        _, totals = _pass_beaten_hands(keys, LEVELS << LEVEL_SHIFT, swept, scratch.by_card)
        for key in keys:
            met = _met_by(hand_in(key), swept, scratch.by_card, totals)
            row = (strength_in(key) >> LEVEL_SHIFT) * len(swept.masks) + hand_in(key)
            _add_to(sums.of_swept, row, make_duo(weight, weight) * met)
        meetings = _meetings(keys, swept, scratch.by_card, totals)
        for combo in seating:
            level = strength_in(scratch.seated_keys[combo]) >> LEVEL_SHIFT
            sums.of_seated[combo, level] += weight * meetings


@step
def _seat(seating: Array, board: int, repeats: int, seated: Combos) -> tuple[int, float]:
    """The cards now taken, and the seating's weight: 0 if the board blocks it."""
    taken, weight = board, float(repeats)
    for combo in seating:
        taken |= seated.masks[combo]
        weight *= seated.weights[combo] * (seated.masks[combo] & board == 0)
    return taken, weight


@step
def _leaders_of(seating: Array, seated_keys: Array) -> _Leaders:
    best = players = 0
    for combo in seating:
        strength = strength_in(seated_keys[combo])
        players = players * (strength <= best) + (strength >= best)
        best = max(best, strength)
    return _Leaders(best, players)


@step
def _pass_beaten_hands(
    keys: Array, to_beat: int, swept: Swept, by_card: FloatRows
) -> tuple[int, Duo]:
    """Start the totals with the hands below `to_beat`. Returns their number, and the totals."""
    by_card.fill(0)
    totals, end = make_duo(0, 0), np.uint64(0)
    while end < len(keys) and strength_in(keys[end]) < to_beat:
        totals = _add(hand_in(keys[end]), swept, by_card, totals)
        end += np.uint64(1)
    return signed(end), totals


@step
def _meetings(keys: Array, swept: Swept, by_card: FloatRows, totals: Duo) -> float:
    """The weight with which both sides hold one of `keys`, all of which are in the totals."""
    weight = 0.0
    for index in range(len(keys)):
        hand = hand_in(keys[index])
        weight += swept.weights[hand, 0] * side_of(_met_by(hand, swept, by_card, totals), 1)
    return weight


@step
def _credit_other_hands(
    keys: Array,
    totals: Duo,
    leaders: _Leaders,
    weight: float,
    swept: Swept,
    scratch: _Scratch,
    won: FloatRows,
) -> tuple[float, float]:
    """Credit the hands that reach the leaders, one run of equal hands at a time.

    Returns the weight with which the leaders win beside one, and beside both, of the swept two.
    """
    by_card, scale, hands = scratch.by_card, make_duo(weight, weight), len(swept.masks)
    beside_one = beside_both = 0.0
    end = np.uint64(0)
    while end < len(keys):
        start, strength = end, strength_in(keys[end])
        while end < len(keys) and strength_in(keys[end]) == strength:
            put_duo(
                scratch.beaten, end - start, _clear_of(hand_in(keys[end]), swept, by_card, totals)
            )
            end += np.uint64(1)
        for index in range(start, end):
            totals = _add(hand_in(keys[index]), swept, by_card, totals)
        others = leaders.players if strength == leaders.strength else 0
        for index in range(start, end):
            hand, beaten = hand_in(keys[index]), duo_at(scratch.beaten, index - start)
            tied = _met_by(hand, swept, by_card, totals) - beaten
            if others:
                first, second = swept.weights[hand, 0], swept.weights[hand, 1]
                beside_one += first * side_of(beaten, 1) + second * side_of(beaten, 0)
                beside_both += first * side_of(tied, 1)
            _add_to(won, others * hands + hand, scale * beaten)
            _add_to(won, (others + 1) * hands + hand, scale * tied)
    return beside_one, beside_both


@step
def _add_to(rows: FloatRows, row: int, amounts: Duo) -> None:
    put_duo(rows, row, duo_at(rows, row) + amounts)


@step
def _add(hand: int, swept: Swept, by_card: FloatRows, totals: Duo) -> Duo:
    own, high, low = duo_at(swept.weights, hand), swept.cards[hand, 0], swept.cards[hand, 1]
    _add_to(by_card, high, own)
    _add_to(by_card, low, own)
    return totals + own


@step
def _clear_of(hand: int, swept: Swept, by_card: FloatRows, totals: Duo) -> Duo:
    """Each side's weight so far that shares no card with `hand`, which is not in it yet."""
    return totals - duo_at(by_card, swept.cards[hand, 0]) - duo_at(by_card, swept.cards[hand, 1])


@step
def _met_by(hand: int, swept: Swept, by_card: FloatRows, totals: Duo) -> Duo:
    """The same once `hand` is in the totals, from which its two cards take it twice."""
    return _clear_of(hand, swept, by_card, totals) + duo_at(swept.weights, hand)
