"""The price of a call in a hand that was played."""

from collections.abc import Sequence
from typing import NamedTuple

from service.histories.settlement import Played
from service.poker.core.variants import Street
from service.poker.money.pots import make_pots
from service.review.reading.showdown import known_cards, shares_of_pot
from service.review.records.decision import AgainstShownCards
from service.workspace.work import Workspace


class Called(NamedTuple):
    """The table once a seat has called. Lists go by seat."""

    street: Street
    seat: int
    to_call: int
    staked: Sequence[int]
    stacks: Sequence[int]
    live: Sequence[int]
    dead_money: int

    @property
    def pot(self) -> int:
        return self.pot_within(self.staked[self.seat])

    def pot_within(self, reach: int) -> int:
        return self.dead_money + sum(min(chips, reach) for chips in self.staked)

    @property
    def to_act(self) -> list[int]:
        """Those who have yet to answer the bet."""
        top = max(self.staked)
        return [s for s in self.live if s != self.seat and self.stacks[s] and self.staked[s] < top]

    @property
    def matched(self) -> list[int]:
        """The opponents who have matched the bet, or are all-in for less."""
        left_out = (self.seat, *self.to_act)
        return [seat for seat in self.live if seat not in left_out]

    @property
    def stack_left(self) -> int:
        deepest = max((self.stacks[seat] for seat in self.matched), default=0)
        return min(self.stacks[self.seat], deepest)

    @property
    def callers(self) -> int:
        return max(0, sum(bool(self.stacks[seat]) for seat in self.matched) - 1)


def call_at(played: Played, place: int) -> Called:
    """Return the table as it would be if the action at `place` were a call."""
    action = played.actions[place]
    seat, to_call, stacks = action.seat, action.to_call, [*action.stacks]
    staked = [live - paid for live, paid in zip(played.staked, played.put_in, strict=True)]
    for earlier in played.actions[:place]:
        staked[earlier.seat] += earlier.amount
    staked[seat] += to_call
    stacks[seat] -= to_call
    return Called(action.street, seat, to_call, staked, stacks, action.live, played.dead_money)


def against_shown_cards(
    workspace: Workspace, played: Played, called: Called
) -> AgainstShownCards | None:
    """Those who have yet to act are taken to fold."""
    seat, live = called.seat, [called.seat, *called.matched]
    if len(live) < 2 or not all(played.cards[each] for each in live):
        return None
    cards = known_cards(played, live, called.street)
    staked = [min(chips, called.staked[seat]) for chips in called.staked]
    winnings = sum(
        amount * shares_of_pot(workspace, cards, eligible)[eligible.index(seat)]
        for amount, eligible in make_pots(staked, live, called.dead_money)
    )
    return AgainstShownCards(min(1.0, winnings / called.pot), winnings - called.to_call)
