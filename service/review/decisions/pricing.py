"""The price of a call in a hand that was played."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from service.histories.settlement import Played
from service.poker.core.cards import mask_of
from service.poker.core.holding import Holding
from service.poker.core.variants import Street
from service.poker.money.ledger import Price
from service.poker.money.pots import make_pots
from service.poker.money.price import Call
from service.poker.money.rake import Rake
from service.queries.outlook import read_holding
from service.review.reading.showdown import known_cards, shares_of_pot
from service.review.records.decision import AgainstShownCards
from service.workspace.work import LocalWorkspace, Workspace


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
    def in_position(self) -> bool:
        return all(self.live.index(seat) < self.live.index(self.seat) for seat in self.matched)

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


def price_of(called: Called, invested: int, rake_rate: Fraction) -> Price:
    """`invested` is what the player already had in on this street."""
    bet, callers = invested + called.to_call, called.callers
    pot_before = called.pot - bet * (2 + callers)
    call = Call(Fraction(pot_before), Fraction(bet), Fraction(invested), callers, Rake(rake_rate))
    return Price(called.street, call, Fraction(called.stack_left))


def holding_of(played: Played, called: Called) -> Holding:
    board = mask_of(played.hand.board[: called.street.board_cards])
    return read_holding(
        LocalWorkspace(), played.hand.rules, played.cards[called.seat], board, 0, ()
    )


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
