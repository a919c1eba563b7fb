"""The betting of a whole hand, as a state to branch on. Amounts are in any one unit."""

from collections.abc import Sequence
from typing import NamedTuple

from service.poker.betting.situation import NOBODY, Action, Move, Situation
from service.poker.core.variants import Street

_NEXT_STREET = dict(zip(Street, list(Street)[1:], strict=False))
_ROUNDING = 1 - 1e-9


class Play(NamedTuple):
    move: Move
    total: float = 0.0  # for a bet or a raise: all that the player then has in on this street


FOLD, CHECK, CALL = Play(Move.FOLD), Play(Move.CHECK), Play(Move.CALL)


class Blinds(NamedTuple):
    small: float
    big: float
    ante: float = 0.0
    big_blind_ante: float = 0.0  # paid only once the blind is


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
    bet: float = 0.0  # the total to match
    raises: int = 0  # a bet counts as one, and a blind does not
    raiser: int = NOBODY  # the last, on any street
    least_raise: float = 0.0
    acted: int = 0  # a bit for each seat that has acted on this street
    big_blind: float = 0.0

    @classmethod
    def dealt(cls, stacks: Sequence[float], blinds: Blinds) -> "BettingState":
        """Return a hand once all have posted. Seats are in the order of acting: blinds last."""
        seats = range(len(stacks))
        left = [stack - min(stack, blinds.ante) for stack in stacks]
        due = [*[0.0] * (len(stacks) - 2), blinds.small, blinds.big]
        bets = tuple(map(min, left, due))
        left = [stack - bet for stack, bet in zip(left, bets, strict=True)]
        left[-1] -= min(left[-1], blinds.big_blind_ante)
        live = (1, 0) if len(stacks) == 2 else (*seats[-2:], *seats[:-2])
        state = cls(Street.PREFLOP, sum(stacks) - sum(left), tuple(left), bets, live, ())
        state = state._replace(bet=blinds.big, least_raise=blinds.big, big_blind=blinds.big)
        return state._replace(waiting=_with_a_choice(seats, state.stacks, bets, live))

    @classmethod
    def opening(
        cls,
        street: Street,
        pot: float,
        stacks: Sequence[float],
        live: Sequence[int] | None = None,
        raiser: int = NOBODY,
        big_blind: float = 0.0,
    ) -> "BettingState":
        """Return a street after the flop is dealt, before anyone has acted."""
        seats, bets = tuple(range(len(stacks)) if live is None else live), (0.0,) * len(stacks)
        waiting = _with_a_choice(seats, stacks, bets, seats)
        return cls(
            street,
            pot,
            tuple(stacks),
            bets,
            seats,
            waiting,
            0.0,
            0,
            raiser,
            big_blind,
            0,
            big_blind,
        )

    @property
    def is_over(self) -> bool:
        """Whether this street's betting is."""
        return not self.waiting

    @property
    def goes_on(self) -> bool:
        """Whether another street is dealt, once this one is over."""
        return len(self.live) > 1 and self.street is not Street.RIVER

    @property
    def seat(self) -> int:
        return self.waiting[0]

    @property
    def to_call(self) -> float:
        seat = self.waiting[0]
        return min(self.bet - self.bets[seat], self.stacks[seat])

    @property
    def all_in_total(self) -> float:
        seat = self.waiting[0]
        return self.bets[seat] + self.stacks[seat]

    @property
    def is_reopened(self) -> bool:
        """An all-in for less than a full raise lets nobody who has acted raise again."""
        seat = self.waiting[0]
        faced = self.bet - self.bets[seat]
        return not self.acted >> seat & 1 or faced >= _ROUNDING * self.least_raise

    @property
    def deepest_rival(self) -> float:
        """The most that any other player could have in on this street."""
        seat = self.waiting[0]
        return max([self.bets[each] + self.stacks[each] for each in self.live if each != seat])

    @property
    def can_raise(self) -> bool:
        return min(self.all_in_total, self.deepest_rival) > self.bet and self.is_reopened

    @property
    def least_total(self) -> float:
        """The smallest raise: as much again as the last, or all-in for less."""
        return min(self.bet + self.least_raise, self.all_in_total)

    @property
    def uncalled(self) -> float:
        """The part of the largest bet that nobody has matched."""
        second, top = sorted(self.bets)[-2:]
        return top - second

    def passive_plays(self) -> list[Play]:
        return [FOLD, CALL] if self.to_call else [CHECK]

    def raise_to(self, total: float) -> Play:
        """Return the bet or the raise nearest to that total which the rules allow."""
        move = Move.RAISE if self.bet else Move.BET
        return Play(move, min(max(total, self.bet + self.least_raise), self.all_in_total))

    def raise_by(self, pot_share: float) -> Play:
        """The same for one that adds a share of the pot as it would be after a call."""
        return self.raise_to(self.bet + pot_share * (self.pot + self.to_call))

    def added_by(self, play: Play) -> float:
        if play.move is Move.CALL:
            return self.to_call
        return play.total - self.bets[self.seat] if play.total else 0.0

    def after(self, play: Play) -> "BettingState":
        street, pot, stacks, bets, live, (seat, *rest), bet, raises, raiser, least, acted, _ = self
        if play.move is Move.FOLD:
            live = tuple([each for each in live if each != seat])
        else:
            all_in = bets[seat] + stacks[seat]
            total = play.total or min(bet, all_in)
            pot += total - bets[seat]
            # Set from the totals, since a sum of floats could leave a stack a hair above 0.
            stacks = (*stacks[:seat], all_in - total, *stacks[seat + 1 :])
            bets = (*bets[:seat], total, *bets[seat + 1 :])
        if play.total:
            place = live.index(seat)
            rest = [*live[place + 1 :], *live[:place]]
            acted = acted if bet else 0  # whoever checked may raise a bet of any size
            bet, raises, raiser, least = play.total, raises + 1, seat, max(least, play.total - bet)
        waiting = _with_a_choice(rest, stacks, bets, live) if rest else ()
        return BettingState(
            street, pot, stacks, bets, live, waiting, bet, raises, raiser, least,
            acted | 1 << seat, self.big_blind,
        )  # fmt: skip

    def next_street(self) -> "BettingState":
        """Return the next street's opening. An uncalled bet goes back."""
        stacks, uncalled = list(self.stacks), self.uncalled
        stacks[self.bets.index(max(self.bets))] += uncalled
        street, pot = _NEXT_STREET[self.street], self.pot - uncalled
        return self.opening(street, pot, stacks, self.live, self.raiser, self.big_blind)

    def situation(self) -> Situation:
        """Return what the player faces, as a hand history would record it: in whole units."""
        return Situation(*self._recorded())

    def action(self, play: Play) -> Action:
        return Action(*self._recorded(), play.move, round(self.added_by(play)))

    def _recorded(self) -> tuple[Street, int, int, int, int, int, int, Sequence[int], list[int]]:
        pot, bet, invested = map(round, (self.pot, self.bet, self.bets[self.seat]))
        stacks = list(map(round, self.stacks))
        return (
            self.street,
            self.seat,
            pot,
            bet,
            invested,
            self.raises,
            self.raiser,
            self.live,
            stacks,
        )


def _with_a_choice(
    seats: Sequence[int], stacks: Sequence[float], bets: Sequence[float], live: Sequence[int]
) -> tuple[int, ...]:
    """Return those of `seats` who must act. The last player with chips acts only if behind."""
    able = [seat for seat in live if stacks[seat]]
    if len(live) < 2 or (len(able) == 1 and bets[able[0]] >= max([bets[each] for each in live])):
        return ()
    return tuple([seat for seat in seats if stacks[seat]])
