"""The sampler's kernel. Deals go through one stage at a time, a block of them together, which
keeps each loop short and free of branches.
"""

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
from service.poker.evaluator import LEVEL_SHIFT, LEVELS, TABLE_TYPES, flush_shift
from service.poker.holdem.equity.dealing import draw_boards, seat_two_afresh, start_walk, walk_on
from service.poker.multisets import ADD
from service.poker.rules import BOARD_SIZE

_BLOCK = 1024
_POT = 2520  # divides evenly among any number of players up to ten
_MOST_TRIES = 500_000_000  # at seatings: a stop in case the plan was badly out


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
    best.fill(0)
    winners.fill(0)
    for player in range(len(strengths)):
        for deal in range(len(best)):
            best[deal] = max(best[deal], strengths[player, deal])
    for player in range(len(strengths)):
        for deal in range(len(best)):
            winners[deal] += strengths[player, deal] == best[deal]


@kernel(
    *("int64[::1]", "uint8[::1]", "int64[::1]"),
    *("int64[::1]", "int64[::1]", "float64[::1]", "int64", "int64"),
    *("int64", "int64", "int64", "int64", "boolean"),
    *TABLE_TYPES,
)
def play_deals(
    masks: Ints,
    ranks: Array,
    starts: Ints,
    aliases: Ints,
    tilted_aliases: Ints,
    tilts: Floats,
    walk: int,
    batches: int,
    board: int,
    unseen: int,
    trials: int,
    seed: int,
    with_levels: bool,
    with_hole: Strengths,
    by_flush: Strengths,
) -> tuple[Array, Floats, Floats]:
    """The arrays of a `Tally`, but with lost deals in column 0; and each batch's pot shares.

    If the tries at seatings run out, there are no batches.
    """
    players = len(starts) - 1
    # The work budget keeps trials far below 2^31, and narrow counters spare the processor's cache.
    outcomes, levels = np.zeros((len(masks), players + 1), np.int32), np.zeros((players, LEVELS))
    shares, share_of = np.zeros((batches, players)), np.zeros(players + 1, np.int64)
    for sharers in range(1, players + 1):
        share_of[sharers] = _POT // sharers
    seating, scratch = np.empty(players, np.uint16), np.empty((3, _BLOCK), np.int64)
    # Not unpacked from one array: Numba would forget that rows are contiguous, and not vectorise.
    seatings = np.empty((players, _BLOCK), np.uint16)
    strengths = np.empty((players, _BLOCK), np.uint16)
    multisets, shifts = np.empty(_BLOCK, np.uint16), np.empty(_BLOCK, np.uint16)
    best, winners = np.empty(_BLOCK, np.uint16), np.empty(_BLOCK, np.uint16)
    state, is_tilted, tries_left = np.uint64(seed), bool(tilts.min() < 1), _MOST_TRIES

    for batch in range(batches):
        batch_size = (trials + batch) // batches
        for done in range(0, batch_size, _BLOCK):
            deals = min(_BLOCK, batch_size - done)
            used, boards, missing = scratch[0, :deals], scratch[1, :deals], scratch[2, :deals]
            deal = 0
            while walk and deal < deals:
                steps_taken = (done + deal) % walk
                if not steps_taken:
                    state, tries_left = start_walk(
                        state, masks, starts, tilted_aliases, tilts, is_tilted, seating, tries_left
                    )
                    if not tries_left:
                        return outcomes, levels, shares[:0]
                end = min(deals, deal + walk - steps_taken)
                state = walk_on(state, masks, starts, aliases, seating, seatings, used, deal, end)
                deal = end
            if not walk:
                state = seat_two_afresh(state, masks, starts, aliases, seatings, used)

            state = draw_boards(
                state, BOARD_SIZE - count_bits(board), unseen, used, boards, missing
            )
            _read_boards(board, boards, multisets, shifts)
            for player in range(players):
                _rank_hands(
                    seatings[player],
                    masks,
                    ranks,
                    boards,
                    multisets,
                    shifts,
                    with_hole,
                    by_flush,
                    strengths[player],
                )
            _find_winners(strengths, best[:deals], winners[:deals])
            for player in range(players):
                held, own = seatings[player], strengths[player]
                for deal in range(deals * with_levels):
                    levels[player, own[deal] >> LEVEL_SHIFT] += 1
                pots = _credit(held, own, best[:deals], winners, share_of, outcomes)
                shares[batch, player] += pots
    return outcomes, levels, shares


@step
def _rank_hands(
    combos: Array,
    masks: Ints,
    ranks: Array,
    boards: Ints,
    multisets: Array,
    shifts: Array,
    with_hole: Strengths,
    by_flush: Strengths,
    strengths: Array,
) -> None:
    for deal in range(len(boards)):
        flush = by_flush[(masks[combos[deal]] | boards[deal]) >> shifts[deal] & LANE]
        strengths[deal] = max(flush, with_hole[ranks[combos[deal]], multisets[deal]])


@step
def _credit(
    combos: Array, strengths: Array, best: Array, winners: Array, share_of: Ints, outcomes: Array
) -> float:
    """Count one player's deals into `outcomes`, using up `strengths`. Returns the pots won."""
    # A loop of its own: inside the next one, this choice would compile to an unpredictable branch.
    columns, pots = strengths, 0
    for deal in range(len(best)):
        columns[deal] = winners[deal] * (strengths[deal] == best[deal])
    for deal in range(len(best)):
        column = columns[deal]
        outcomes[combos[deal], column] += 1
        pots += share_of[column]
    return pots / _POT
