"""The sampler's kernel. Deals go through one stage at a time, a block of them together, which
keeps each loop short and free of branches.
"""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import FloatRows, Int32Rows, Ints, ShortRows, Shorts
from service.poker.core.cards import LANE_BITS
from service.poker.core.compiled import count_bits, kernel, lowest_bit, routine, step
from service.poker.core.evaluator import LEVEL_SHIFT, LEVELS, Tables, flush_shift, look_up
from service.poker.core.multisets import ADD
from service.poker.core.shuffling import State, draw_cards
from service.poker.core.tally import SHARE_AMONG
from service.poker.core.variants import BOARD_SIZE
from service.poker.holdem.equity.dealing import (
    MOST_TRIES,
    Dealer,
    seat_two_afresh,
    start_walk,
    walk_on,
)
from service.poker.holdem.equity.spot import Combos

_BLOCK = 1024


class SampleSpec(NamedTuple):
    board: int
    unseen: int
    trials: int
    batches: int
    seed: int
    with_levels: bool


class Sample(NamedTuple):
    # The work budget keeps trials far below 2^31, and narrow counters spare the processor's cache.
    by_winners: Int32Rows  # [combo, k]: deals in which it is one of k winners, or for 0 loses
    levels: FloatRows
    batch_shares: FloatRows  # [batch, player]


class _Block(NamedTuple):
    """Scratch, with a place for each deal."""

    seatings: ShortRows  # [player, deal]
    strengths: ShortRows
    used: Ints
    boards: Ints
    missing: Ints
    multisets: Shorts
    shifts: Shorts
    best: Shorts
    winners: Shorts


@routine
def _new_block(players: int) -> _Block:
    # Not unpacked from one array: Numba would forget that rows are contiguous, and not vectorise.
    return _Block(
        seatings=np.empty((players, _BLOCK), np.uint16),
        strengths=np.empty((players, _BLOCK), np.uint16),
        used=np.empty(_BLOCK, np.int64),
        boards=np.empty(_BLOCK, np.int64),
        missing=np.empty(_BLOCK, np.int64),
        multisets=np.empty(_BLOCK, np.uint16),
        shifts=np.empty(_BLOCK, np.uint16),
        best=np.empty(_BLOCK, np.uint16),
        winners=np.empty(_BLOCK, np.uint16),
    )


@kernel
def play_deals(
    combos: Combos, dealer: Dealer, spec: SampleSpec, tables: Tables
) -> tuple[Sample, bool]:
    """The sample, and whether it was finished before the tries at seatings ran out."""
    players = len(combos.starts) - 1
    sample = Sample(
        by_winners=np.zeros((len(combos.masks), players + 1), np.int32),
        levels=np.zeros((players, LEVELS)),
        batch_shares=np.zeros((spec.batches, players)),
    )
    block, seating = _new_block(players), np.empty(players, np.uint16)
    state, tries_left = np.uint64(spec.seed), MOST_TRIES
    for batch in range(spec.batches):
        batch_size = (spec.trials + batch) // spec.batches
        for done in range(0, batch_size, _BLOCK):
            deals = min(_BLOCK, batch_size - done)
            state, tries_left = _seat(
                state, combos, dealer, seating, block, deals, done, tries_left
            )
            if not tries_left:
                return sample, False
            state = _finish_boards(state, spec, block, deals)
            _rank_hands(combos, tables, block, deals)
            _find_winners(block, deals)
            if spec.with_levels:
                _count_levels(block, deals, sample.levels)
            _credit(block, deals, batch, sample)
    return sample, True


@step
def _seat(
    state: State,
    combos: Combos,
    dealer: Dealer,
    seating: Shorts,
    block: _Block,
    deals: int,
    done: int,
    tries_left: int,
) -> tuple[State, int]:
    """`seating` carries a walk on from the `done` deals of this batch's earlier blocks."""
    seatings, used = block.seatings, block.used[:deals]
    if not dealer.walk:
        return seat_two_afresh(state, combos, dealer.aliases, seatings, used), tries_left
    deal = 0
    while deal < deals:
        steps_taken = (done + deal) % dealer.walk
        if not steps_taken:
            state, tries_left = start_walk(state, combos, dealer, seating, tries_left)
            if not tries_left:
                break
        end = min(deals, deal + dealer.walk - steps_taken)
        state = walk_on(state, combos, dealer.aliases, seating, seatings, used, deal, end)
        deal = end
    return state, tries_left


@step
def _finish_boards(state: State, spec: SampleSpec, block: _Block, deals: int) -> State:
    boards, to_come = block.boards[:deals], BOARD_SIZE - count_bits(spec.board)
    state = draw_cards(
        state, to_come, spec.unseen, block.used[:deals], boards, block.missing[:deals]
    )
    for deal in range(len(boards)):
        boards[deal] |= spec.board
        block.shifts[deal] = flush_shift(boards[deal])
    for deal in range(len(boards)):
        cards, multiset = boards[deal], np.uint16(0)
        for _ in range(BOARD_SIZE):
            multiset = ADD[multiset, lowest_bit(cards) & (LANE_BITS - 1)]
            cards &= cards - 1
        block.multisets[deal] = multiset
    return state


@step
def _rank_hands(combos: Combos, tables: Tables, block: _Block, deals: int) -> None:
    for player in range(len(block.seatings)):
        held, strengths = block.seatings[player], block.strengths[player]
        for deal in range(deals):
            seven, ranks = combos.masks[held[deal]] | block.boards[deal], combos.ranks[held[deal]]
            strengths[deal] = look_up(
                seven, ranks, block.multisets[deal], block.shifts[deal], tables
            )


@step
def _find_winners(block: _Block, deals: int) -> None:
    strengths, best, winners = block.strengths, block.best[:deals], block.winners[:deals]
    best.fill(0)
    winners.fill(0)
    for player in range(len(strengths)):
        for deal in range(len(best)):
            best[deal] = max(best[deal], strengths[player, deal])
    for player in range(len(strengths)):
        for deal in range(len(best)):
            winners[deal] += strengths[player, deal] == best[deal]


@step
def _count_levels(block: _Block, deals: int, levels: FloatRows) -> None:
    for player in range(len(block.strengths)):
        for deal in range(deals):
            levels[player, block.strengths[player, deal] >> LEVEL_SHIFT] += 1


@step
def _credit(block: _Block, deals: int, batch: int, sample: Sample) -> None:
    """This uses up the block's strengths."""
    for player in range(len(block.seatings)):
        held, strengths = block.seatings[player], block.strengths[player]
        # A loop of its own: inside the next, this choice would compile to an unpredictable branch.
        columns, shares = strengths, 0
        for deal in range(deals):
            columns[deal] = block.winners[deal] * (strengths[deal] == block.best[deal])
        for deal in range(deals):
            column = columns[deal]
            sample.by_winners[held[deal], column] += 1
            shares += SHARE_AMONG[column]
        sample.batch_shares[batch, player] += shares
