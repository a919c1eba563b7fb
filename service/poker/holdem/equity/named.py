"""Exact equity of named hands after the flop: there are few enough run-outs to deal them all."""

import numpy as np

from service.poker.core.arrays import FloatRows, Ints
from service.poker.core.compiled import brief_kernel
from service.poker.core.evaluator import (
    LEVEL_SHIFT,
    LEVELS,
    Tables,
    evaluator_for,
    flush_shift,
    hole_ranks,
    look_up,
)
from service.poker.core.multisets import multiset_of
from service.poker.core.runouts import every_runout
from service.poker.core.tally import POT, SHARE_AMONG
from service.poker.core.variants import BOARD_SIZE, Rules
from service.poker.holdem.equity.spot import Counts, HoldemSpot


def count_by_dealing(spot: HoldemSpot) -> Counts:
    hands = [player.named_hand for player in spot.players]
    boards = every_runout(spot.unseen & ~sum(hands), spot.cards_to_come) | spot.board
    won, levels = _deal(np.array(hands), boards, evaluator_for(spot.rules).tables)
    return Counts(np.full(len(hands), float(len(boards))), won, levels, len(boards))


def shares_by_dealing(rules: Rules, hands: list[int], board: int, dead: int) -> list[float]:
    """Return each hand's equity. This is quicker than finding its class in a cache would be."""
    unseen = rules.game.deck & ~(sum(hands) | board | dead)
    boards = every_runout(unseen, BOARD_SIZE - board.bit_count()) | board
    won, _ = _deal(np.array(hands), boards, evaluator_for(rules).tables)
    shares: list[float] = (won @ SHARE_AMONG[1 : len(hands) + 1] / (POT * len(boards))).tolist()
    return shares


def can_be_dealt(spot: HoldemSpot) -> bool:
    """Whether every player has one hand, and no two share a card."""
    return sum(player.named_hand for player in spot.players).bit_count() == 2 * len(spot.players)


@brief_kernel
def _deal(hands: Ints, boards: Ints, tables: Tables) -> tuple[FloatRows, FloatRows]:
    won, levels = np.zeros((len(hands), len(hands))), np.zeros((len(hands), LEVELS))
    strengths = np.empty(len(hands), np.int64)
    holes = [hole_ranks(hand) for hand in hands]
    for board in boards:
        best = others = 0
        ranks, shift = multiset_of(board), flush_shift(board)
        for player in range(len(hands)):
            strength = look_up(hands[player] | board, holes[player], ranks, shift, tables)
            strengths[player] = strength
            others = 0 if strength > best else others + (strength == best)
            best = max(best, strength)
        for player in range(len(hands)):
            won[player, others] += strengths[player] == best
            levels[player, strengths[player] >> LEVEL_SHIFT] += 1
    return won, levels
