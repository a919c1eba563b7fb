"""The sizes that two players may bet and raise after the flop."""

from enum import IntEnum
from math import inf
from typing import NamedTuple

from service.poker.betting.state import BettingState, Play
from service.poker.betting.tree import in_order
from service.poker.core.variants import BOARD_SIZE


class Unit(IntEnum):
    POT = 0  # added after calling, by the pot after that call
    BET = 1  # the total, by the bet that is raised
    GEOMETRIC = 2  # the one share of the pot that is all-in by the river


class Size(NamedTuple):
    value: float
    unit: Unit = Unit.POT

    def play_at(self, state: BettingState) -> Play:
        if self.unit is Unit.POT:
            return state.raise_by(self.value)
        if self.unit is Unit.BET:
            return state.raise_to(self.value * state.bet)
        pot, streets = state.pot + state.to_call, 1 + BOARD_SIZE - state.street.board_cards
        growth = 1 + 2 * (state.all_in_total - state.bet) / pot
        return state.raise_by((growth ** (1 / streets) - 1) / 2 if streets > 1 else inf)


ALL_IN, GEOMETRIC = Size(inf), Size(1, Unit.GEOMETRIC)
Sizes = tuple[Size, ...]
ByPlayer = tuple[Sizes, Sizes]


def pot_shares(*shares: float) -> ByPlayer:
    """Return the same sizes for both players."""
    return (sizes := tuple(map(Size, shares))), sizes


class StreetSizes(NamedTuple):
    bets: ByPlayer
    raises: ByPlayer
    most_raises: int

    def plays_at(self, state: BettingState) -> list[Play]:
        plays = state.passive_plays()
        if state.raises > self.most_raises or not state.can_raise:
            return plays
        sizes = (self.raises if state.raises else self.bets)[state.seat]
        return in_order(state, [*plays, *[size.play_at(state) for size in sizes]])
