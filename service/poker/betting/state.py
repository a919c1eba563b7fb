"""One street's betting, as a state to branch on. Amounts are in any one unit."""

from collections.abc import Sequence
from typing import NamedTuple

from service.poker.betting.situation import NOBODY, Action, Move
from service.poker.core.variants import Street


class Play(NamedTuple):
    move: Move
    total: float = 0.0  # for a bet or a raise: all that the player then has in on this street


FOLD, CHECK, CALL = Play(Move.FOLD), Play(Move.CHECK), Play(Move.CALL)


class BettingState(NamedTuple):
    """Lists go by seat.

    >>> state = BettingState.opening(Street.RIVER, pot=10, stacks=(40, 40))
    >>> facing = state.after(state.raise_by(0.5))
    >>> facing.seat, facing.to_call, facing.raise_by(1).total
    (1, 5.0, 25.0)
    """

    street: Street
    pot: float  # this street's bets included
    stacks: tuple[float, ...]  # what each can still bet
    bets: tuple[float, ...]
    live: tuple[int, ...]  # who has not folded, in the order of acting after the flop
    waiting: tuple[int, ...]  # who has yet to act, in order
    raises: int = 0  # a bet counts as one, and a blind does not
    raiser: int = NOBODY  # the last, on any street
    least_raise: float = 0.0

    @classmethod
    def opening(
        cls,
        street: Street,
        pot: float,
        stacks: Sequence[float],
        live: Sequence[int] | None = None,
        raiser: int = NOBODY,
    ) -> "BettingState":
        """Return a street after the flop is dealt, before anyone has acted."""
        seats = tuple(range(len(stacks)) if live is None else live)
        able = tuple(seat for seat in seats if stacks[seat])
        waiting = able if len(able) > 1 else ()
        return cls(street, pot, tuple(stacks), (0.0,) * len(stacks), seats, waiting, 0, raiser)

    @classmethod
    def after_blinds(cls, big_blind: float, stacks: Sequence[float]) -> "BettingState":
        """The small blind is seat 0. There are three seats or more."""
        bets, seats = (big_blind / 2, big_blind, *[0.0] * (len(stacks) - 2)), range(len(stacks))
        left = tuple(stack - bet for stack, bet in zip(stacks, bets, strict=True))
        waiting = *seats[2:], 0, 1
        return cls(Street.PREFLOP, sum(bets), left, bets, (*seats,), waiting, 0, NOBODY, big_blind)

    @property
    def is_over(self) -> bool:
        return not self.waiting

    @property
    def seat(self) -> int:
        return self.waiting[0]

    @property
    def to_call(self) -> float:
        seat = self.waiting[0]
        return min(max(self.bets) - self.bets[seat], self.stacks[seat])

    @property
    def all_in_total(self) -> float:
        seat = self.waiting[0]
        return self.bets[seat] + self.stacks[seat]

    @property
    def can_raise(self) -> bool:
        with_chips = [seat for seat in self.live if self.stacks[seat]]
        return len(with_chips) > 1 and self.all_in_total > max(self.bets)

    @property
    def least_total(self) -> float:
        """The smallest raise: as much again as the last, or all-in for less."""
        return min(max(self.bets) + self.least_raise, self.all_in_total)

    def passive_plays(self) -> list[Play]:
        return [FOLD, CALL] if self.to_call else [CHECK]

    def raise_to(self, total: float) -> Play:
        """Return the bet or the raise nearest to that total which the rules allow."""
        move = Move.RAISE if max(self.bets) else Move.BET
        return Play(move, min(max(total, self.least_total), self.all_in_total))

    def raise_by(self, pot_share: float) -> Play:
        """The same for one that adds a share of the pot as it would be after a call."""
        return self.raise_to(max(self.bets) + pot_share * (self.pot + self.to_call))

    def added_by(self, play: Play) -> float:
        if play.move is Move.CALL:
            return self.to_call
        return play.total - self.bets[self.seat] if play.total else 0.0

    def after(self, play: Play) -> "BettingState":
        street, pot, stacks, bets, live, (seat, *waiting), raises, raiser, least_raise = self
        top, all_in = max(bets), self.all_in_total
        if play.move is Move.FOLD:
            live = tuple([each for each in live if each != seat])
            waiting = waiting if len(live) > 1 else []
        else:
            total, pot = play.total or min(top, all_in), pot + self.added_by(play)
            # Set from the totals, since a sum of floats could leave a stack a hair above 0.
            stacks = (*stacks[:seat], all_in - total, *stacks[seat + 1 :])
            bets = (*bets[:seat], total, *bets[seat + 1 :])
        if play.total:
            place = live.index(seat)
            waiting = [each for each in live[place + 1 :] + live[:place] if stacks[each]]
            raises, raiser, least_raise = raises + 1, seat, max(least_raise, play.total - top)
        return BettingState(
            street, pot, stacks, bets, live, tuple(waiting), raises, raiser, least_raise
        )

    def action(self, play: Play) -> Action:
        """Return the play as a hand history would record it, in whole units."""
        return Action(
            self.street, self.seat, round(self.pot), round(max(self.bets)),
            round(self.bets[self.seat]), self.raises, self.raiser, self.live,
            list(map(round, self.stacks)), play.move, round(self.added_by(play)),
        )  # fmt: skip
