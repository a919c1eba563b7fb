"""An Omaha hand on a board. Only the high hand is looked at."""

from itertools import combinations, product

import numpy as np

from service.poker.core.arrays import Ints
from service.poker.core.cards import EVERY_SUIT, RANKS, cards_in, lanes_of, mask_of, ranks_in
from service.poker.core.evaluator import LEVEL_SHIFT, evaluator_for
from service.poker.core.holding import DrawKind, Holding
from service.poker.core.runouts import every_runout
from service.poker.core.variants import HOLDEM, Category
from service.poker.omaha.tables import high_strengths, tables_for

_STRAIGHT_DRAWS = {0: [], 1: [DrawKind.GUTSHOT], 2: [DrawKind.OPEN_ENDED]}


class OmahaHolding(Holding):
    def strengths(self, hands: Ints, boards: Ints) -> Ints:
        return high_strengths(hands, boards, tables_for(False))

    def draws(self) -> list[DrawKind]:
        if not self.cards_to_river:
            return []
        suits = zip(lanes_of(self.hand), lanes_of(self.board), strict=True)
        on_board = {board.bit_count() for held, board in suits if held.bit_count() >= 2}
        draws = [DrawKind.FLUSH_DRAW] if 2 in on_board else []
        if 1 in on_board and self.cards_to_river == 2:
            draws.append(DrawKind.BACKDOOR_FLUSH_DRAW)
        if self._has_straight(ranks_in(self.board)):
            return draws
        completing = sum(
            self._has_straight(ranks_in(self.board) | (1 << rank)) for rank in range(RANKS)
        )
        return draws + _STRAIGHT_DRAWS.get(completing, [DrawKind.WRAP])

    def board_makes(self, card: int, strength: int) -> bool:
        return False  # two hole cards always play

    def best_five(self) -> list[int]:
        evaluator = evaluator_for(HOLDEM)
        picks = product(combinations(cards_in(self.hand), 2), combinations(cards_in(self.board), 3))
        return evaluator.best_five(
            max((mask_of(two + three) for two, three in picks), key=evaluator.strength)
        )

    @property
    def name(self) -> str:
        return self.category.label

    @property
    def is_made(self) -> bool:
        """Not where the board's own pair or trips is all that lifts it to two pair or trips."""
        if self.category not in (Category.TWO_PAIR, Category.THREE_OF_A_KIND):
            return self.category > Category.PAIR
        copies = [(self.board & (EVERY_SUIT << rank)).bit_count() for rank in range(RANKS)]
        if self.category is Category.THREE_OF_A_KIND:
            return max(copies) < 3
        twos = every_runout(self.hand, 2)
        levels = self.strengths(twos, np.full_like(twos, self.board)) >> LEVEL_SHIFT
        return any(
            ranks.bit_count() == 1 or not ranks & ~ranks_in(self.board)
            for ranks in map(ranks_in, twos[levels == Category.TWO_PAIR].tolist())
        )

    @property
    def has_nothing_yet(self) -> bool:
        return not self.is_made

    @property
    def is_below_top_pair(self) -> bool:
        """One pair seldom wins in Omaha, however high."""
        return not self.is_made

    def _has_straight(self, board_ranks: int) -> bool:
        held = ranks_in(self.hand)
        return any(
            not run & ~(held | board_ranks)
            and (run & held).bit_count() >= 2
            and (run & board_ranks).bit_count() >= 3
            for run in self.rules.game.straights
        )
