"""What is asked of the solver after the flop."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from service.poker.betting.sizes import ByPlayer, Sizes, StreetSizes, pot_shares
from service.poker.betting.state import Play
from service.poker.core.variants import HOLDEM, Rules, Street
from service.poker.holdem.ranges.model import Range
from service.poker.money.rake import NO_RAKE, Rake
from service.poker.solvers.postflop.iteration import USUAL_TARGET

MOST_RAISES = 2
_RAISES = pot_shares(0.6)
_USUAL_BETS = {  # from each street to the river
    Street.FLOP: (pot_shares(0.33, 0.75), pot_shares(0.66), pot_shares(0.75)),
    Street.TURN: (pot_shares(0.66), pot_shares(0.66)),
    Street.RIVER: (pot_shares(0.33, 0.75, 1.5),),
}
_STREET_OF_BOARD = {street.board_cards: street for street in Street}

GivenSizes = tuple[Sizes | None, Sizes | None]  # by player
NOT_GIVEN: GivenSizes = None, None


class SolveMethod(StrEnum):
    AUTO = "auto"
    EXACT = "exact"
    FAST = "fast"


class LockedPlay(NamedTuple):
    line: Sequence[Play]
    play: Play
    hands: Range


class SolveQuestion(NamedTuple):
    """Amounts are money. What is None is left to its default."""

    board: Sequence[int]
    ranges: Sequence[Range]
    pot: Fraction
    stack: Fraction
    rules: Rules = HOLDEM
    rake: Rake = NO_RAKE
    bets: GivenSizes = NOT_GIVEN
    turn_bets: GivenSizes = NOT_GIVEN
    river_bets: GivenSizes = NOT_GIVEN
    raises: GivenSizes = NOT_GIVEN
    most_raises: int = MOST_RAISES
    line: Sequence[Play] = ()
    locks: Sequence[LockedPlay] = ()
    target: float = USUAL_TARGET
    method: SolveMethod = SolveMethod.AUTO
    hand: Sequence[int] = ()
    seat: int | None = None  # whose `hand` it is. None: the player to act
    add: Play | None = None  # to the tree, at the point that the line leads to

    @property
    def street(self) -> Street:
        return _STREET_OF_BOARD[len(self.board)]

    def given_bets(self) -> dict[Street, GivenSizes]:
        """Return each street's from this one on. Later streets fall back on `bets`."""
        later = {Street.TURN: self.turn_bets, Street.RIVER: self.river_bets}
        return {self.street: self.bets} | {
            street: (_either(own[0], self.bets[0]), _either(own[1], self.bets[1]))
            for street, own in later.items()
            if street.board_cards > len(self.board)
        }

    def sizes(self) -> dict[Street, StreetSizes]:
        raises, given = _or_usual(self.raises, _RAISES), self.given_bets()
        return {
            street: StreetSizes(_or_usual(given[street], usual), raises, self.most_raises)
            for street, usual in zip(given, _USUAL_BETS[self.street], strict=True)
        }

    def in_money(self, pots: float) -> float:
        """Return an amount without the last digits that floats add to it."""
        return float(f"{pots * float(self.pot):.13g}")


def _either(sizes: Sizes | None, otherwise: Sizes | None) -> Sizes | None:
    return otherwise if sizes is None else sizes


def _or_usual(given: GivenSizes, usual: ByPlayer) -> ByPlayer:
    first, second = (
        tuple(sorted(set(default if own is None else own)))
        for own, default in zip(given, usual, strict=True)
    )
    return first, second
