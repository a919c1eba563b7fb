"""A hand on a board, as its player sees it: what it is, and the cards that improve it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from service.poker.core.arrays import Ints
from service.poker.core.cards import EVERY_SUIT, ranks_in
from service.poker.core.chance import Chance
from service.poker.core.evaluator import LEVEL_SHIFT
from service.poker.core.hitting import hit_chance
from service.poker.core.runouts import every_runout
from service.poker.core.variants import BOARD_SIZE, Category, Rules


class DrawKind(StrEnum):
    FLUSH_DRAW = "flush_draw"
    BACKDOOR_FLUSH_DRAW = "backdoor_flush_draw"
    OPEN_ENDED = "open_ended"
    DOUBLE_GUTSHOT = "double_gutshot"
    GUTSHOT = "gutshot"
    WRAP = "wrap"


_DRAWS_TO_ONE_CARD = frozenset(DrawKind) - {DrawKind.BACKDOOR_FLUSH_DRAW}


@dataclass(frozen=True)
class Holding(ABC):
    """Sets of cards are masks. Before the flop only `unseen` and `pair_outs` have a meaning."""

    rules: Rules
    hand: int
    board: int
    dead: int = 0
    shown: int = 0  # named opponents' cards

    @abstractmethod
    def strengths(self, hands: Ints, boards: Ints) -> Ints:
        """Of each high hand on the board beside it."""

    @abstractmethod
    def draws(self) -> list[DrawKind]: ...

    @abstractmethod
    def board_makes(self, card: int, strength: int) -> bool:
        """Whether the hand's `strength` with this card to come is the board's own."""

    @abstractmethod
    def best_five(self) -> list[int]:
        """The cards that play, most telling first."""

    @property
    @abstractmethod
    def name(self) -> str:
        """What players would call the hand."""

    @property
    @abstractmethod
    def is_made(self) -> bool:
        """Whether it is too strong to be taken for a draw."""

    @property
    @abstractmethod
    def has_nothing_yet(self) -> bool:
        """Whether a call must be for the cards to come, since the hand has nothing to show."""

    @property
    @abstractmethod
    def is_below_top_pair(self) -> bool: ...

    @property
    def has_draw(self) -> bool:
        """Whether one card can make it a flush or a straight."""
        return not _DRAWS_TO_ONE_CARD.isdisjoint(self.draws())

    @property
    def is_draw(self) -> bool:
        """Whether it is played for its draw, and not for what it has made."""
        return self.has_draw and self.is_below_top_pair

    @property
    def unseen(self) -> int:
        return self.rules.game.deck & ~(self.hand | self.board | self.dead | self.shown)

    @property
    def cards_to_river(self) -> int:
        return BOARD_SIZE - self.board.bit_count()

    @cached_property
    def strength(self) -> int:
        return int(self.strengths(np.array([self.hand]), np.array([self.board]))[0])

    @property
    def category(self) -> Category:
        return self.rules.order[self.strength >> LEVEL_SHIFT]

    def category_with(self, card: int) -> Category:
        return self.rules.order[self._strength_with[card] >> LEVEL_SHIFT]

    @cached_property
    def drawing_outs(self) -> int:
        """The cards that make a straight or better, above both the hand now and the board."""
        better = enumerate(self.rules.order)
        present = self.strength >> LEVEL_SHIFT
        levels = {level for level, kind in better if level > present and kind >= Category.STRAIGHT}
        return sum(
            card
            for card, strength in self._strength_with.items()
            if strength >> LEVEL_SHIFT in levels and not self.board_makes(card, strength)
        )

    @property
    def pair_outs(self) -> int:
        """The other cards of a hole card's rank."""
        others = self.unseen & (ranks_in(self.hand) * EVERY_SUIT)
        return others & ~self.drawing_outs if self.board else others

    def nut_outs(self, outs: int, *, as_players_count: bool = False) -> int:
        """Those of `outs` after which no two cards beat the hand.

        Players pay no heed to straight flushes and quads.
        """
        rivals = every_runout(self.unseen | self.shown, 2)
        quads = self.rules.order.index(Category.FOUR_OF_A_KIND) << LEVEL_SHIFT

        def best_rival(card: int) -> int:
            hands = rivals[rivals & card == 0]
            strengths = self.strengths(hands, np.full_like(hands, self.board | card))
            return int(
                strengths.max(initial=0, where=strengths < quads if as_players_count else True)
            )

        with_outs = ((card, own) for card, own in self._strength_with.items() if card & outs)
        return sum(card for card, own in with_outs if own >= best_rival(card))

    def chance_of(self, outs: int, cards: int) -> Chance:
        return hit_chance(outs.bit_count(), self.unseen.bit_count(), cards)

    @cached_property
    def _strength_with(self) -> dict[int, int]:
        """By the mask of each card that can come next."""
        if not self.cards_to_river:
            return {}
        cards = every_runout(self.unseen, 1)
        strengths = self.strengths(np.full_like(cards, self.hand), cards | self.board)
        return dict(zip(cards.tolist(), strengths.tolist(), strict=True))
