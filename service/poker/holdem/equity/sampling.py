"""Sampled equity.

A seating is drawn whole and thrown away whole if two hands collide, which gives each its right
chance. Where that takes many tries, a *walk* spreads their cost: from the fresh seating, one player
at a time is offered a new hand and takes it if its cards are free. Such a step keeps the right
chances, so every deal of the walk has them. The standard error comes from the spread between
independent batches, so it allows for deals of one walk being alike.

Where ranges overlap so much that whole seatings are almost never legal, a walk starts from hands
drawn in turn, and carries a weight that corrects for this.
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from service.poker.cards import LANE, LANE_BITS
from service.poker.compiled import (
    Array,
    Floats,
    Ints,
    Strengths,
    count_bits,
    kernel,
    lowest_bit,
    step,
)
from service.poker.evaluator import LEVEL_SHIFT, LEVELS, TABLE_TYPES, evaluator_for, flush_shift
from service.poker.holdem.equity.dealing import (
    alias_table,
    draw_boards,
    seat_afresh,
    seat_at_once,
    seat_by_walking,
    seat_in_turn,
)
from service.poker.holdem.equity.spot import COMBO_TYPES, Spot, Tally
from service.poker.multisets import ADD
from service.poker.rules import BOARD_SIZE

_FEWEST_BATCHES = _LARGEST_BATCH = 1024
_PILOT_SEATINGS = 50
_PILOT_TRIES_AT_ONCE, _PILOT_TRIES_IN_TURN = 100_000, 5_000
_FEWEST_PILOT_SEATINGS = 10
# Work, in the units of `planning`.
_TRY_AT_ONCE, _COMBO_IN_TURN, _DEAL, _PLAYER = 20, 3, 30, 5
_SEATING_WORK_PER_DEAL = 15  # what a walk's length brings it down to


class Sampler(NamedTuple):
    aliases: Ints
    in_turn: bool
    walk: int
    seating_work: int

    def work(self, spot: Spot, trials: int) -> int:
        seatings = min(trials, _batches(trials) + trials // self.walk)
        return seatings * self.seating_work + trials * (_DEAL + _PLAYER * len(spot.players))


def choose_sampler(spot: Spot) -> Sampler | None:
    """From a short run with a fixed seed. None if it finds too few legal seatings to go on."""
    masks, _, weights, starts = spot.combos
    aliases = alias_table(weights, starts)
    for in_turn, most_tries, try_work in (
        (False, _PILOT_TRIES_AT_ONCE, _TRY_AT_ONCE),
        (True, _PILOT_TRIES_IN_TURN, _COMBO_IN_TURN * len(masks)),
    ):
        found, tries = _pilot(masks, weights, starts, aliases, in_turn, most_tries)
        if found >= _FEWEST_PILOT_SEATINGS:
            work = try_work * tries // found
            # With two players, whole seatings are cheap enough to give every deal its own.
            is_cheap = len(spot.players) == 2 and tries <= 3 * found
            return Sampler(
                aliases, in_turn, 1 if is_cheap else ceil(work / _SEATING_WORK_PER_DEAL), work
            )
    return None


def sample(spot: Spot, sampler: Sampler, trials: int, seed: int, *, with_levels: bool) -> Tally:
    outcomes, levels, batches = _sample(
        *spot.combos,
        *sampler[:3],
        spot.board,
        spot.unseen,
        _batches(trials),
        trials,
        seed,
        with_levels,
        *evaluator_for(spot.rules).tables,
    )
    outcomes[:, 0] = outcomes.sum(axis=1)
    return Tally(outcomes, levels, trials, _standard_errors(batches))


def _batches(trials: int) -> int:
    return max(min(trials, _FEWEST_BATCHES), ceil(trials / _LARGEST_BATCH))


def _standard_errors(batches: Floats) -> list[float | None]:
    if len(batches) == 1:
        return [None] * batches.shape[1]
    shares = batches / batches.sum()
    residuals = shares - np.outer(shares.sum(axis=1), shares.sum(axis=0))
    variances = (residuals**2).sum(axis=0) * len(batches) / (len(batches) - 1)
    return list(np.sqrt(variances).tolist())


@kernel("int64[::1]", "float64[::1]", "int64[::1]", "int64[::1]", "boolean", "int64")
def _pilot(
    masks: Ints, weights: Floats, starts: Ints, aliases: Ints, in_turn: bool, most_tries: int
) -> tuple[int, int]:
    seating = np.empty(len(starts) - 1, np.uint16)
    state, found, tries = np.uint64(0), 0, 0
    while found < _PILOT_SEATINGS and tries < most_tries:
        if in_turn:
            state, used, _ = seat_in_turn(state, masks, weights, starts, seating)
        else:
            state, used = seat_at_once(state, masks, starts, aliases, seating)
        found, tries = found + (used != 0), tries + 1
    return found, tries


@step
def _read_boards(known: int, boards: Ints, multisets: Array, shifts: Array) -> None:
    for deal in range(len(boards)):
        boards[deal] |= known
        shifts[deal] = flush_shift(boards[deal])
    for deal in range(len(boards)):
        cards, multiset = boards[deal], np.uint16(0)
        for _ in range(BOARD_SIZE):
            multiset = ADD[multiset, lowest_bit(cards) & LANE_BITS - 1]
            cards &= cards - 1
        multisets[deal] = multiset


@step
def _find_winners(strengths: Array, best: Array, winners: Array) -> None:
    best[:], winners[:] = 0, 0
    for player in range(len(strengths)):
        for deal in range(len(best)):
            best[deal] = max(best[deal], strengths[player, deal])
    for player in range(len(strengths)):
        for deal in range(len(best)):
            winners[deal] += strengths[player, deal] == best[deal]


@kernel(*COMBO_TYPES, "int64[::1]", "boolean", *["int64"] * 6, "boolean", *TABLE_TYPES)
def _sample(
    masks: Ints,
    ranks: Array,
    weights: Floats,
    starts: Ints,
    aliases: Ints,
    in_turn: bool,
    walk: int,
    board: int,
    unseen: int,
    batches: int,
    trials: int,
    seed: int,
    with_levels: bool,
    with_hole: Strengths,
    by_flush: Strengths,
) -> tuple[Floats, Floats, Floats]:
    """The arrays of a `Tally`, but with lost deals in column 0; and each batch's pot shares.

    A batch goes through one stage at a time, which keeps each loop short and free of branches.
    """
    players = len(starts) - 1
    outcomes, levels = np.zeros((len(masks), players + 1)), np.zeros((players, LEVELS))
    shares, share_of = np.zeros((batches, players)), np.zeros(players + 1)
    for sharers in range(1, players + 1):
        share_of[sharers] = 1 / sharers
    seating, corrections = np.empty(players, np.uint16), np.ones(_LARGEST_BATCH)
    seatings, strengths = np.empty((2, players, _LARGEST_BATCH), np.uint16)
    multisets, shifts, best, winners = np.empty((4, _LARGEST_BATCH), np.uint16)
    scratch = np.empty((3, _LARGEST_BATCH), np.int64)
    state = np.uint64(seed)

    for batch in range(batches):
        deals = (trials + batch) // batches
        used, boards, missing = scratch[0, :deals], scratch[1, :deals], scratch[2, :deals]
        if walk == 1 and not in_turn:
            state = seat_afresh(state, masks, starts, aliases, seatings, used)
        else:
            state = seat_by_walking(
                state,
                masks,
                weights,
                starts,
                aliases,
                in_turn,
                walk,
                seating,
                seatings,
                used,
                corrections,
            )
        state = draw_boards(state, BOARD_SIZE - count_bits(board), unseen, used, boards, missing)
        _read_boards(board, boards, multisets, shifts)
        for player in range(players):
            for deal in range(deals):
                combo = seatings[player, deal]
                flush = by_flush[(masks[combo] | boards[deal]) >> shifts[deal] & LANE]
                strengths[player, deal] = max(flush, with_hole[ranks[combo], multisets[deal]])
        _find_winners(strengths, best[:deals], winners[:deals])
        for player in range(players):
            share = 0.0
            for deal in range(deals):
                column = np.uint16(winners[deal] * (strengths[player, deal] == best[deal]))
                outcomes[seatings[player, deal], column] += corrections[deal]
                share += corrections[deal] * share_of[column]
            shares[batch, player] = share
            for deal in range(deals * with_levels):
                levels[player, strengths[player, deal] >> LEVEL_SHIFT] += corrections[deal]
    return outcomes, levels, shares
