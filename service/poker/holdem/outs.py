"""The cards that help a hand: by what they make, or against an opponent."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Bytes, Ints
from service.poker.core.cards import EVERY_SUIT, LANE, RANKS, cards_in, ranks_in, subsets
from service.poker.core.chance import Chance
from service.poker.core.compiled import kernel
from service.poker.core.evaluator import Tables, evaluate, evaluator_for, flush_shift
from service.poker.core.hitting import hit_chance
from service.poker.core.multisets import multiset_of
from service.poker.core.variants import BOARD_SIZE, Category, Rules
from service.poker.holdem.draw_kinds import DrawKind, find_draws
from service.poker.holdem.holes import HOLE_MASKS, HOLE_RANKS
from service.poker.holdem.ranges.model import Range

_DRAWN_TO = {category for category in Category if category >= Category.STRAIGHT}
_WORK_PER_HOLDING, _WORK_PER_BOARD = 3, 250


@dataclass(frozen=True)
class Holding:
    """A hand on a board of no, three or four cards. Sets of cards are masks."""

    rules: Rules
    hand: int
    board: int
    dead: int
    opponent: Range | None = None  # clear of all those cards

    @property
    def unseen(self) -> int:
        shown = self.opponent.named_hand if self.opponent else 0
        return self.rules.game.deck & ~(self.hand | self.board | self.dead | shown)

    @property
    def next_cards(self) -> int:
        return 1 if self.board else 3

    @property
    def cards_to_river(self) -> int:
        return BOARD_SIZE - self.board.bit_count()

    def category_with(self, cards: int = 0) -> Category:
        evaluator = evaluator_for(self.rules)
        return evaluator.category(evaluator.strength(self.hand | self.board | cards))

    def draws(self) -> list[DrawKind]:
        found = find_draws(self.hand, np.array([self.board]), self.rules.game)
        return [draw for draw, boards in found.items() if boards[0]]

    def drawing_outs(self) -> int:
        """The cards that make a straight or better, above both the hand now and the board."""
        level = self.rules.order.index
        present = level(self.category_with())
        made = {1 << card: self.category_with(1 << card) for card in cards_in(self.unseen)}
        return sum(
            card
            for card, category in made.items()
            if category in _DRAWN_TO and level(category) > present and not self._board_makes(card)
        )

    def pair_outs(self) -> int:
        """The other cards of a hole card's rank."""
        others = self.unseen & (ranks_in(self.hand) * EVERY_SUIT)
        return others & ~self.drawing_outs() if self.board else others

    def chance_of(self, outs: int, cards: int) -> Chance:
        return hit_chance(outs.bit_count(), self.unseen.bit_count(), cards)

    def _board_makes(self, card: int) -> bool:
        board = self.board | card
        if any((board & (EVERY_SUIT << rank)).bit_count() == 4 for rank in range(RANKS)):
            return True  # a better kicker does not make the board's quads the hand's own
        strength = evaluator_for(self.rules).strength
        return board.bit_count() == BOARD_SIZE and strength(board) == strength(board | self.hand)


class Lead(NamedTuple):
    """How a hand stands after the next street. The masks are for streets of one card."""

    chance: Chance
    ahead: int
    level: int
    behind: int


def lead_work(holding: Holding, opponent: Range) -> int:
    boards = comb(holding.unseen.bit_count(), holding.next_cards)
    return boards * (_WORK_PER_BOARD + _WORK_PER_HOLDING * len(opponent))


def lead_after_next_street(holding: Holding, opponent: Range) -> Lead:
    cards = subsets(holding.unseen, holding.next_cards)
    weights = opponent.weights // np.gcd.reduce(opponent.weights)
    holdings = HOLE_MASKS[opponent.holes], HOLE_RANKS[opponent.holes], weights
    tables = evaluator_for(holding.rules).tables
    beaten, tied, total = _compare(holding.hand, cards | holding.board, *holdings, tables)
    halves = 2 * beaten + tied
    # Python's integers: weighted sums over every flop would overflow 64 bits.
    hits, deals = Fraction(sum(halves.tolist()), 2), sum(total.tolist())
    return Lead(
        Chance(hits, deals, is_count=not (opponent.is_weighted or tied.any())),
        ahead=int(np.bitwise_or.reduce(cards[halves > total])),
        level=int(np.bitwise_or.reduce(cards[(halves == total) & (total > 0)])),
        behind=int(np.bitwise_or.reduce(cards[halves < total])),
    )


@kernel
def _compare(
    hand: int,
    boards: Ints,
    masks: Ints,
    ranks: Bytes,
    weights: Ints,
    tables: Tables,
) -> Ints:
    """Shape (3, boards): the weight of holdings beaten, tied, and not blocked by the board."""
    counts, (_, by_flush, with_hole) = np.empty((3, len(boards)), np.int64), tables
    for index, board in enumerate(boards):
        ours = evaluate(hand | board, tables)
        multiset, shift = multiset_of(board), flush_shift(board)
        beaten = tied = total = 0
        for holding in range(len(masks)):
            flush = by_flush[((masks[holding] | board) >> shift) & LANE]
            theirs = max(flush, with_hole[ranks[holding], multiset])
            weight = weights[holding] * (masks[holding] & board == 0)
            beaten += weight * (theirs < ours)
            tied += weight * (theirs == ours)
            total += weight
        counts[0, index], counts[1, index], counts[2, index] = beaten, tied, total
    return counts
