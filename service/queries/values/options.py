"""What each option is worth, what the one chosen cost, and its grade."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from service.poker.betting.situation import Move

_MISTAKE_IN_POTS, _MISTAKE_IN_BIG_BLINDS = 0.1, 5  # either is enough
_LEAST_MISTAKE = 0.25  # big blinds
_AS_GOOD, _OFTEN = 0.01, 0.2  # in pots, and as a share of the solver's own play


class Grade(StrEnum):
    GOOD = "good"
    CLOSE = "close"
    MISTAKE = "mistake"


class CloseBecause(StrEnum):
    SMALL = "small"
    THE_READ = "the_read"
    PRIZES = "prizes"
    SIDE_POT = "side_pot"


class Graded(NamedTuple):
    cost: float = 0.0
    grade: Grade | None = None
    close_because: CloseBecause | None = None


class Option(NamedTuple):
    move: Move
    amount: float  # for a bet or a raise, the total. For a call, its cost
    ev: float  # a fold is worth 0
    frequency: float | None = None

    @property
    def is_raise(self) -> bool:
        return self.move is Move.RAISE or self.move is Move.BET


class Priced(NamedTuple):
    options: Sequence[Option]  # fold, then check or call, then the sizes in rising order
    taken: int

    @property
    def cost(self) -> float:
        return max([each.ev for each in self.options]) - self.options[self.taken].ev

    def graded(self, pot: float, big_blind: float) -> Graded:
        """`pot` is as it would be after a check or a call."""
        if (cost := self.cost) >= least_mistake(pot, big_blind):
            return Graded(cost, Grade.MISTAKE)
        if cost <= _AS_GOOD * pot or (self.options[self.taken].frequency or 0) >= _OFTEN:
            return Graded(cost, Grade.GOOD)
        return Graded(cost, Grade.CLOSE, CloseBecause.SMALL)


def least_mistake(pot: float, big_blind: float) -> float:
    return max(
        _LEAST_MISTAKE * big_blind, min(_MISTAKE_IN_POTS * pot, _MISTAKE_IN_BIG_BLINDS * big_blind)
    )
