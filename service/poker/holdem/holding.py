"""A hold'em hand on a board."""

from functools import cached_property

import numpy as np

from service.poker.core.arrays import Ints
from service.poker.core.cards import lanes_of
from service.poker.core.evaluator import evaluator_for
from service.poker.core.holding import DrawKind, Holding
from service.poker.core.variants import BOARD_SIZE
from service.poker.holdem.draw_kinds import DRAW_FLAGS, find_draws
from service.poker.holdem.labels import Label, label_hands


class HoldemHolding(Holding):
    def strengths(self, hands: Ints, boards: Ints) -> Ints:
        return evaluator_for(self.rules).strengths(hands | boards)

    def draws(self) -> list[DrawKind]:
        return self._draws

    @cached_property
    def _draws(self) -> list[DrawKind]:
        [flags] = find_draws(
            np.array([self.hand]), np.array([self.board]), self.rules.game
        ).tolist()
        return [draw for draw, flag in DRAW_FLAGS.items() if flags & flag]

    def board_makes(self, card: int, strength: int) -> bool:
        board = self.board | card
        spades, hearts, diamonds, clubs = lanes_of(board)
        if spades & hearts & diamonds & clubs:
            return True  # a better kicker does not make the board's quads the hand's own
        return (
            board.bit_count() == BOARD_SIZE
            and evaluator_for(self.rules).strength(board) == strength
        )

    def best_five(self) -> list[int]:
        return evaluator_for(self.rules).best_five(self.hand | self.board)

    @cached_property
    def label(self) -> Label:
        return Label(label_hands(np.array([self.hand]), self.board, self.rules)[0])

    @property
    def name(self) -> str:
        return self.label.label

    @property
    def is_made(self) -> bool:
        return self.label >= Label.TWO_PAIR

    @property
    def has_nothing_yet(self) -> bool:
        return self.label <= Label.ACE_HIGH

    @property
    def is_below_top_pair(self) -> bool:
        return self.label < Label.TOP_PAIR
