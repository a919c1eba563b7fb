"""Replay a hand's betting, for every room alike, and refuse what no table would allow.

Each event becomes an `Action`, which holds the state that the player faced.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from service.histories.hand import Act, Event, Hand, Post, money, unbalanced, unreadable
from service.histories.positions import Seating, ring_from_button, rotated
from service.poker.betting.situation import NOBODY, Action, Move
from service.poker.core.errors import quote
from service.poker.core.variants import Street

_NEXT_STREET = {Street.PREFLOP: Street.FLOP, Street.FLOP: Street.TURN, Street.TURN: Street.RIVER}


@dataclass(slots=True)
class Round:
    """How things stand once a street's betting has ended. Lists go by seat."""

    street: Street
    staked: Sequence[int]  # so far, and open to being matched: no dead blinds
    stacks: Sequence[int]  # what each can still bet
    live: Sequence[int]  # seats

    @property
    def ends_the_betting(self) -> bool:
        return len(self.live) > 1 and sum(self.stacks[seat] > 0 for seat in self.live) < 2


class Replay:
    """Run `actions` to its end. `rounds` and `dead` then say where every chip went."""

    def __init__(
        self, hand: Hand, players: list[str], seating: Seating, *, extra_blinds_are_live: bool
    ) -> None:
        self.big_blind = _big_blind(hand)
        self.rounds: list[Round] = []
        self.dead = [0] * len(players)
        self._hand, self._players, self._seating = hand, players, seating
        self._extra_blinds_are_live = extra_blinds_are_live
        self._posted: set[tuple[object, int]] = set()
        self._small_blind = NOBODY
        self._last_before_flop = seating.last_before_flop
        self._staked, self._bets = self.dead.copy(), self.dead.copy()
        # Actions share these two lists, so each change makes a new one.
        self._stacks = [hand.stacks[name] for name in players]
        if hand.cap:
            self._stacks = [min(stack, hand.cap) for stack in self._stacks]
        self._live = seating.order
        self._street, self._pot = Street.PREFLOP, hand.dropped
        self._bet, self._raises, self._raiser = 0, 0, NOBODY
        self._waiting: list[int] | None = None  # who has yet to act, in order; None while posting
        self._is_opened = False  # whether anyone has done more than fold on this street

    def actions(self) -> Iterator[Action]:
        seat_of = self._players.index
        for event in self._hand.events:
            act = event.act
            if type(act) is Post:
                yield self._post(seat_of(event.player), act, event)
            elif act is Act.NEXT_STREET:
                self._end_street()
                self._start_street(event.amount)
            elif (seat := seat_of(event.player)) in self._live:
                if self._hand.streets_are_unwritten and not self._who_waits():
                    self._deal_unwritten_street()
                yield self._fold(seat) if act is Act.FOLD else self._take_turn(seat, event)
            elif act is not Act.FOLD:  # some rooms fold a player again who leaves the table
                raise self._refusal(seat, "acts after folding")
        while self._hand.streets_are_unwritten and self._street.board_cards < len(self._hand.board):
            self._deal_unwritten_street()
        self._end_street()

    def _deal_unwritten_street(self) -> None:
        self._end_street()
        self._start_street(max(Street.FLOP.board_cards, self._street.board_cards + 1))

    def _action(self, seat: int, move: Move, amount: int) -> Action:
        return Action(
            self._street, seat, self._pot, self._bet, self._bets[seat], self._raises,
            self._raiser, self._live, self._stacks, move, amount,
        )  # fmt: skip

    def _fold(self, seat: int) -> Action:
        """A player may fold out of turn, by leaving."""
        waiting = self._waiting or self._who_waits()
        action = self._action(seat, Move.FOLD, 0)
        self._live = self._live.copy()
        self._live.remove(seat)
        if seat in waiting:
            waiting.remove(seat)
        return action

    def _take_turn(self, seat: int, event: Event) -> Action:
        waiting = self._waiting or self._who_waits()
        if not waiting or waiting[0] != seat:
            waiting = self._waiting = self._other_opening_order(seat, waiting)
        del waiting[0]
        self._is_opened = True
        due = self._bet - self._bets[seat]
        if event.act is Act.CHECK:
            if due and max(self._bets) > self._bets[seat]:
                raise self._refusal(seat, f"checks, where {money(due)} is to call")
            return self._action(seat, Move.CHECK, 0)

        added = self._chips_added(seat, event, due)
        if added <= due:
            self._check_call(seat, added, due, event.is_all_in)
            action = self._action(seat, Move.CALL, added)
        else:
            action = self._action(seat, Move.RAISE if self._bet else Move.BET, added)
            self._bet, self._raises, self._raiser = self._bets[seat] + added, self._raises + 1, seat
            self._waiting = self._able_after(seat)[:-1]
        self._pay(seat, added, event.is_all_in)
        self._bets[seat] += added
        self._staked[seat] += added
        return action

    def _chips_added(self, seat: int, event: Event, due: int) -> int:
        act, added = event.act, event.amount
        if act is Act.RAISE_TO or act is Act.CALL_TO:
            added -= self._bets[seat]
        elif act is Act.RAISE_BY:
            added += due
        elif act is Act.SHOVE:
            stack = self._stacks[seat]
            if added not in (stack, stack + self._bets[seat], stack - due):
                raise self._refusal(seat, f"is all-in for {money(added)}, but has {money(stack)}")
            added = stack
        if act is Act.RAISE_TO and not (
            self._bet or event.is_all_in or self._street is Street.PREFLOP
        ):
            raise self._refusal(seat, "raises, but nobody has bet")
        if added <= 0 or (added > due and act in (Act.CALL, Act.CALL_TO)):
            raise self._refusal(seat, f"puts in {money(added)}, where {money(due)} is to call")
        return added

    def _check_call(self, seat: int, added: int, due: int, is_all_in: bool) -> None:
        """Where the big blind is all-in for less, rooms differ in what a call costs."""
        is_short = added < due and not is_all_in and added != self._stacks[seat]
        if is_short and self._bets[seat] + added != max(self._bets):
            raise self._refusal(seat, f"calls {money(added)}, where {money(due)} is to call")

    def _pay(self, seat: int, amount: int, is_all_in: bool) -> None:
        left = self._stacks[seat] - amount
        if left < 0:
            stack = money(self._hand.stacks[self._players[seat]])
            raise self._refusal(seat, f"puts in more than a stack of {stack}")
        self._stacks = self._stacks.copy()
        self._stacks[seat] = 0 if is_all_in else left
        self._pot += amount

    def _who_waits(self) -> list[int]:
        if self._waiting is None:
            self._waiting = self._able_after(self._last_before_flop)
        return self._waiting

    def _able_after(self, last: int) -> list[int]:
        """Return those who can still bet, clockwise, in an order that ends at `last`."""
        order, live, stacks = self._seating.order, self._live, self._stacks
        start = order.index(last) + 1
        return [seat for seat in order[start:] + order[:start] if seat in live and stacks[seat]]

    def _other_opening_order(self, seat: int, waiting: list[int]) -> list[int]:
        """Return the order if `seat` may open the street after all.

        Rooms differ in who opens heads-up, after a straddle, and beside a dead button.
        """
        if seat in waiting and not self._is_opened:
            if self._street is Street.PREFLOP:
                others = self._able_after(self._seating.last_before_flop)
                others.sort(key=lambda other: other == self._last_before_flop)
            elif len(self._players) == 2:
                others = rotated(waiting, seat)
            else:
                others = [s for s in ring_from_button(self._hand, self._players) if s in waiting]
            if others[0] == seat:
                return others
        if not waiting:
            raise self._refusal(seat, f"acts after the {self._street}'s betting has ended")
        raise self._refusal(seat, f"acts when it is the turn of {quote(self._players[waiting[0]])}")

    def _end_street(self) -> None:
        waiting = self._who_waits()
        if waiting and len(self._live) > 1:
            top, can_be_called = max(self._bets), len(self._able_after(waiting[0])) > 1
            is_bomb_pot = self._street is Street.PREFLOP and not top
            if self._bets[waiting[0]] < top or (can_be_called and not is_bomb_pot):
                raise self._refusal(waiting[0], f"has yet to act when the {self._street} ends")
        self.rounds.append(Round(self._street, self._staked.copy(), self._stacks, self._live))

    def _start_street(self, board_cards: int) -> None:
        street = _NEXT_STREET.get(self._street)
        if street is None or street.board_cards != board_cards:
            raise unreadable(f"The street that follows its {self._street} is the wrong one.")
        self._street, self._bets = street, [0] * len(self._players)
        self._bet, self._raises, self._is_opened = 0, 0, False
        self._waiting = [seat for seat in self._live if self._stacks[seat]]

    def _post(self, seat: int, post: Post, event: Event) -> Action:
        amount = event.amount
        if self._waiting is not None:
            raise self._refusal(seat, "posts after the betting has begun")
        if (post, seat) in self._posted and post is not Post.STRADDLE:
            raise self._refusal(seat, "posts the same blind or ante twice")
        self._posted.add((post, seat))
        if post is Post.STRADDLE:
            if amount <= self._bets[seat]:
                raise self._refusal(seat, "straddles to no more than was already in")
            amount, self._last_before_flop = amount - self._bets[seat], seat
        action = self._action(seat, Move.POST, amount)
        self._pay(seat, amount, event.is_all_in)
        staked = (
            min(amount, self._usual_ante) if post is Post.ANTE else self._live_part(post, amount)
        )
        self._staked[seat] += staked
        self.dead[seat] += amount - staked
        if post is not Post.ANTE and staked:
            has_paid_to_enter = (Post.ENTRY_FEE, seat) in self._posted
            self._bets[seat] = self.big_blind if has_paid_to_enter else self._bets[seat] + staked
            self._bet = max(self._bet, self._bets[seat], self.big_blind)
        if post is Post.SMALL_BLIND and self._small_blind == NOBODY:
            self._small_blind = seat
        return action

    def _live_part(self, post: Post, amount: int) -> int:
        if post is Post.DEAD_BLIND:
            return 0
        if post is Post.LATE_BLINDS and amount >= self.big_blind:
            return self.big_blind
        is_second_small_blind = post is Post.SMALL_BLIND and self._small_blind != NOBODY
        if is_second_small_blind or post in (Post.LATE_BLINDS, Post.MISSED_BLIND):
            return min(amount, self.big_blind) if self._extra_blinds_are_live else 0
        return amount

    @cached_property
    def _usual_ante(self) -> int:
        """What an ante has beyond this is dead money, as when the big blind antes for the table."""
        antes = sorted((e.amount, e.player) for e in self._hand.events if e.act is Post.ANTE)
        if len(antes) < 2:
            return 0
        (second, runner_up), (largest, _) = antes[-2:]
        return largest if second == self._hand.stacks[runner_up] else second

    def _refusal(self, seat: int, what: str) -> Exception:
        return unbalanced(f"{quote(self._players[seat])} {what}.")


def _big_blind(hand: Hand) -> int:
    """Return it as posted, unless that took the player's stack; then as the first line has it."""
    for place, event in enumerate(hand.events):
        if event.act is Post.BIG_BLIND or event.act is Post.BUTTON_BLIND:
            if event.amount == hand.big_blind or not event.amount:
                break
            posted = sum(e.amount for e in hand.events[: place + 1] if e.player == event.player)
            is_short = event.is_all_in or posted == hand.stacks[event.player]
            return max(hand.big_blind, event.amount) if is_short else event.amount
    return hand.big_blind
