"""The games, their streets, and the order of the hand categories."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cached_property

from service.poker.core.cards import ACE, EVERY_SUIT, LANE, RANKS, SIX

BOARD_SIZE = 5
MOST_PLAYERS = 10


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9

    @cached_property
    def label(self) -> str:
        return self.name.lower()


class Game(StrEnum):
    HOLDEM = "holdem"
    SHORT_DECK = "short_deck"
    OMAHA = "omaha"
    OMAHA_HI_LO = "omaha_hi_lo"

    @cached_property
    def is_omaha(self) -> bool:
        """Whether exactly two hole cards must play."""
        return self in (Game.OMAHA, Game.OMAHA_HI_LO)

    @cached_property
    def has_low(self) -> bool:
        """Whether half the pot goes to the best hand of five ranks from ace to eight."""
        return self is Game.OMAHA_HI_LO

    @cached_property
    def hand_sizes(self) -> tuple[int, ...]:
        return (4, 5, 6) if self.is_omaha else (2,)

    @cached_property
    def lowest_rank(self) -> int:
        return SIX if self is Game.SHORT_DECK else 0

    @cached_property
    def deck(self) -> int:
        return ((LANE >> self.lowest_rank) << self.lowest_rank) * EVERY_SUIT

    @cached_property
    def straights(self) -> tuple[int, ...]:
        """The ranks of each straight as a lane, lowest first. The ace also plays low."""
        ace_low = (1 << ACE) | (0b1111 << self.lowest_rank)
        return ace_low, *(0b11111 << low for low in range(self.lowest_rank, RANKS - 4))


class Street(StrEnum):
    PREFLOP = "preflop"
    FLOP = "flop"
    TURN = "turn"
    RIVER = "river"

    @cached_property
    def board_cards(self) -> int:
        return {Street.PREFLOP: 0, Street.FLOP: 3, Street.TURN: 4, Street.RIVER: 5}[self]

    def cards_to_come(self, *, to_river: bool) -> int:
        if to_river or self is Street.RIVER:
            return BOARD_SIZE - self.board_cards
        return 3 if self is Street.PREFLOP else 1


@dataclass(frozen=True)
class Rules:
    """A variant: a game, its order of hands, and the number of hole cards."""

    game: Game = Game.HOLDEM
    flush_beats_full_house: bool = False
    trips_beat_straight: bool = False
    hole_cards: int = 2

    @cached_property
    def order(self) -> tuple[Category, ...]:
        """The categories from weakest to strongest. A category's place here is its *level*."""
        order = list(Category)
        if self.trips_beat_straight:
            order[3:5] = Category.STRAIGHT, Category.THREE_OF_A_KIND
        if self.flush_beats_full_house:
            order[5:7] = Category.FULL_HOUSE, Category.FLUSH
        return tuple(order)

    @cached_property
    def name(self) -> str:
        flush = "+flush" if self.flush_beats_full_house else ""
        trips = "+trips" if self.trips_beat_straight else ""
        size = f"+{self.hole_cards}" if self.game.is_omaha else ""
        return f"{self.game}{flush}{trips}{size}"


HOLDEM = Rules()
SHORT_DECK = Rules(Game.SHORT_DECK, flush_beats_full_house=True)
USUAL_RULES = {
    Game.HOLDEM: HOLDEM,
    Game.SHORT_DECK: SHORT_DECK,
    Game.OMAHA: Rules(Game.OMAHA, hole_cards=4),
    Game.OMAHA_HI_LO: Rules(Game.OMAHA_HI_LO, hole_cards=4),
}
# Each of these has a table of match-ups before the flop.
TWO_CARD_RULES = (
    HOLDEM,
    *(Rules(Game.SHORT_DECK, flush, trips) for flush in (True, False) for trips in (False, True)),
)
