"""Settle deals one by one, and keep the totals that every Omaha method fills."""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import FloatRows, Floats, IntRows, Ints
from service.poker.core.compiled import count_bits, kernel, lowest_bit, signed, step
from service.poker.core.contest import DEALT, SHARES, WINS, BoardResults, first_seating
from service.poker.core.evaluator import LEVEL_SHIFT, LEVELS
from service.poker.core.tally import POT, SHARE_AMONG
from service.poker.omaha.tables import BoardRows, Tables, best_two, high_strength, rows_for


class Seatings(NamedTuple):
    hands: IntRows  # [seating, player]
    weights: Floats


class Totals(NamedTuple):
    """Weighted deals by player, as in `Result`."""

    wins: Floats
    ties: Floats
    shares: Floats
    low_shares: Floats
    levels: FloatRows

    @classmethod
    def empty(cls, players: int) -> "Totals":
        wins, ties, shares, low_shares = np.zeros((4, players))
        return cls(wins, ties, shares, low_shares, np.zeros((players, LEVELS)))


class Leaders(NamedTuple):
    """The best strengths, and a bit for each player who has them."""

    high: int
    high_winners: int
    low: int
    low_winners: int  # 0 if nobody has a low


def no_results(boards: int) -> BoardResults:
    return np.zeros((3, boards))


@step
def cards_of(hands: Ints) -> int:
    cards = 0
    for hand in hands:
        cards |= hand
    return cards


@step
def find_leaders(
    hands: Ints, rows: BoardRows, has_low: bool, tables: Tables, weight: float, totals: Totals
) -> Leaders:
    """Also counts each hand's level, with `weight`."""
    high = high_winners = low = low_winners = 0
    for player in range(len(hands)):
        strength = high_strength(hands[player], rows, tables)
        totals.levels[player, strength >> LEVEL_SHIFT] += weight
        high_winners = (high_winners * (strength <= high)) | ((strength >= high) << player)
        high = max(high, strength)
        if has_low and rows.has_low:
            strength = best_two(hands[player], tables.low[rows.ranks])
            low_winners = (low_winners * (strength <= low)) | ((strength >= max(low, 1)) << player)
            low = max(low, strength)
    return Leaders(high, high_winners, low, low_winners)


@step
def credit(high_winners: int, low_winners: int, weight: float, totals: Totals) -> int:
    """Share out `weight` pots. Returns the first player's share of one."""
    high_share = SHARE_AMONG[count_bits(high_winners)] >> (low_winners != 0)
    low_share = SHARE_AMONG[count_bits(low_winners)] >> 1
    winners = high_winners | low_winners
    counts = totals.wins if count_bits(winners) == 1 else totals.ties
    while winners:
        player = lowest_bit(winners)
        from_low = low_share * ((low_winners >> player) & 1)
        counts[player] += weight
        totals.shares[player] += weight * (high_share * ((high_winners >> player) & 1) + from_low)
        totals.low_shares[player] += weight * from_low
        winners &= winners - 1
    return int(high_share * (high_winners & 1) + low_share * (low_winners & 1))


@step
def note_first_player(results: BoardResults, board: int, share: int, weight: float) -> None:
    results[DEALT, board] += weight
    results[WINS, board] += weight * (share == POT)
    results[SHARES, board] += weight * share


@kernel
def deal_out(
    boards: Ints,
    seatings: Seatings,
    per_board: int,
    has_low: bool,
    tables: Tables,
    totals: Totals,
    results: BoardResults,
) -> None:
    """Play `per_board` seatings on each board; with 0, the one seating that stands beside it."""
    _deal_out(boards, seatings, per_board, has_low, tables, totals, results)


@step
def _deal_out(
    boards: Ints,
    seatings: Seatings,
    per_board: int,
    has_low: bool,
    tables: Tables,
    totals: Totals,
    results: BoardResults,
) -> None:
    """A step, so that taking a table's rows counts no references."""
    for index in range(len(boards)):
        rows, first = rows_for(boards[index]), index
        if per_board:
            first = signed(first_seating(boards[index], len(seatings.weights), per_board))
        for seating in range(first, first + max(1, per_board)):
            hands, weight = seatings.hands[seating], seatings.weights[seating]
            if not cards_of(hands) & boards[index]:
                leaders = find_leaders(hands, rows, has_low, tables, weight, totals)
                share = credit(leaders.high_winners, leaders.low_winners, weight, totals)
                note_first_player(results, index, share, weight)
