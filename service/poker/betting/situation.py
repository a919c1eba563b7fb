"""What a player faces when it is their turn, and what they then do."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from service.poker.core.variants import Street

NOBODY = -1


class Move(StrEnum):
    POST = "post"
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


@dataclass(slots=True)
class Situation:
    """Seats are places in a hand's list of players. Amounts are in any one unit."""

    street: Street
    seat: int
    pot: int  # every chip put in so far, this street's bets included
    bet: int  # the total to match on this street
    invested: int  # the player's own part of that
    raises: int  # on this street. A bet counts as one, and a blind does not
    raiser: int  # who last bet or raised, on any street, or NOBODY
    live: Sequence[int]  # who has not folded, in the order of acting after the flop
    stacks: Sequence[int]  # what each seat can still bet

    @property
    def to_call(self) -> int:
        return min(self.bet - self.invested, self.stacks[self.seat])

    @property
    def can_raise(self) -> bool:
        """Whether the player has more than a call, and somebody has chips to answer with."""
        stacks, seat = self.stacks, self.seat
        if stacks[seat] <= self.bet - self.invested:
            return False
        return all(stacks) or any(stacks[other] for other in self.live if other != seat)


@dataclass(slots=True)
class Action(Situation):
    move: Move
    amount: int  # the chips added
