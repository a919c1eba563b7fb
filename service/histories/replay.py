"""Replay a hand's betting, for every room alike, and refuse what no table would allow."""

from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from service.histories.hand import Act, Event, Hand, Skip, SkipError, money
from service.poker.core.errors import quote
from service.poker.core.variants import Street

_STREETS = list(Street)
# Looking a member up on its class is the slowest step of an event.
_FOLD, _CHECK, _CALL, _BET, _ANTE = Act.FOLD, Act.CHECK, Act.CALL, Act.BET, Act.ANTE
_SMALL_BLIND, _BIG_BLIND, _NEXT_STREET = Act.SMALL_BLIND, Act.BIG_BLIND, Act.NEXT_STREET
_TO_A_TOTAL = (Act.RAISE_TO, Act.STRADDLE)


@dataclass(slots=True)
class Round:
    """How things stand once a street's betting has ended. Lists go by seat."""

    street: Street
    staked: list[int]  # so far, and open to being matched: no dead blinds
    behind: list[int]  # what a live player can still bet
    live: list[int]  # seats
    calls: dict[int, int]  # by those who ended the street by calling

    @property
    def ends_the_betting(self) -> bool:
        return len(self.live) > 1 and len(self.behind) - self.behind.count(0) < 2


class Betting(NamedTuple):
    players: list[str]  # those dealt in
    big_blind: int
    dead: list[int]
    rounds: list[Round]


def replay(hand: Hand, *, extra_blinds_are_live: bool) -> Betting:
    table = _Table(hand, extra_blinds_are_live)
    table.play(hand.events)
    return Betting(table.players, table.big_blind, table.dead, table.rounds)


def unbalanced(detail: str) -> SkipError:
    return SkipError(Skip.DOES_NOT_BALANCE, detail)


class _Table:
    def __init__(self, hand: Hand, extra_blinds_are_live: bool) -> None:
        took_part = {*map(itemgetter(1), hand.events), *hand.cards}
        self.players = list(filter(took_part.__contains__, hand.stacks))
        self.big_blind = _big_blind(hand)
        self.rounds: list[Round] = []
        self.dead = [0] * len(self.players)
        self._hand = hand
        self._stacks = list(map(hand.stacks.__getitem__, self.players))
        self._extra_blinds_are_live, self._has_small_blind = extra_blinds_are_live, False
        self._staked, self._bets = self.dead.copy(), self.dead.copy()
        self._live = list(range(len(self.players)))
        self._done: set[int] = set()
        self._calls: dict[int, int] = {}

    def play(self, events: list[Event]) -> None:
        seat_of = self.players.index
        for act, name, amount, is_last in events:
            if act is _NEXT_STREET:
                self._end_street()
                continue
            seat = seat_of(name)
            if seat in self._calls:
                del self._calls[seat]
            if seat not in self._live:
                if act is not _FOLD:
                    raise unbalanced(f"{quote(name)} acts after folding.")
            elif act is _FOLD:
                self._live.remove(seat)
            elif act is not _CHECK:
                self._put_in(seat, act, amount, is_last)
        self._end_street()

    def _put_in(self, seat: int, act: Act, amount: int, is_last: bool) -> None:
        if act is _CALL:
            self._call(seat, amount, is_last)
        elif act is _BET or act is _BIG_BLIND:
            self._bet(seat, amount)
        elif act in _TO_A_TOTAL:
            if amount <= self._bets[seat]:
                name = quote(self.players[seat])
                raise unbalanced(f"{name} raises to no more than was already in.")
            self._bet(seat, amount - self._bets[seat])
        elif act is _SMALL_BLIND and not self._has_small_blind:
            self._has_small_blind = True
            self._bet(seat, amount)
        else:
            self._post(seat, act, amount)
        left = self._stacks[seat] - self._staked[seat] - self.dead[seat]
        if left < 0:
            name, stack = quote(self.players[seat]), money(self._stacks[seat])
            raise unbalanced(f"{name} puts in more than a stack of {stack}.")
        if is_last or not left or self._staked[seat] == self._hand.cap:
            self._done.add(seat)

    def _end_street(self) -> None:
        if len(self.rounds) == len(_STREETS):
            raise SkipError(Skip.UNREADABLE, "It has a street after the river.")
        top, live, behind = max(self._bets or [0]), [], [0] * len(self._bets)
        cap = self._hand.cap
        for seat in self._live:
            if seat in self._done:
                live.append(seat)
            elif self._bets[seat] == top:  # one who leaves or is cut off may have no line for it
                live.append(seat)
                reach = self._stacks[seat] - self.dead[seat]
                behind[seat] = (min(reach, cap) if cap else reach) - self._staked[seat]
        street = _STREETS[len(self.rounds)]
        self.rounds.append(Round(street, self._staked.copy(), behind, live, self._calls))
        self._live, self._bets, self._calls = live.copy(), [0] * len(self.players), {}

    def _bet(self, seat: int, amount: int) -> None:
        self._bets[seat] += amount
        self._staked[seat] += amount

    def _call(self, seat: int, amount: int, is_last: bool) -> None:
        already_in = self._bets[seat]
        due = max(self._bets) - already_in
        self._bet(seat, amount)
        if amount == due > 0:
            self._calls[seat] = amount
            return
        is_all_in = (
            is_last
            or self._staked[seat] + self.dead[seat] == self._stacks[seat]
            or self._staked[seat] == self._hand.cap
        )
        # A big blind that is all-in for less still sets the full price.
        most = due if self.rounds else max(due, self.big_blind - already_in)
        if not amount or amount > most or (amount < due and not is_all_in):
            name = quote(self.players[seat])
            raise unbalanced(f"{name} calls {money(amount)}, where {money(due)} is to call.")
        self._calls[seat] = amount

    def _post(self, seat: int, act: Act, amount: int) -> None:
        if act is _ANTE:
            self._staked[seat] += min(amount, self._usual_ante)
            self.dead[seat] += max(0, amount - self._usual_ante)
        elif act is Act.ENTRY_FEE:
            self._staked[seat] += amount
            self._bets[seat] = self.big_blind
        else:
            is_extra = act is _SMALL_BLIND or amount < self.big_blind
            if act is Act.DEAD_BLIND or (is_extra and not self._extra_blinds_are_live):
                live = 0
            else:
                live = min(amount, self.big_blind) if act is Act.LATE_BLINDS else amount
            self._bet(seat, live)
            self.dead[seat] += amount - live

    @cached_property
    def _usual_ante(self) -> int:
        """What an ante has beyond this is dead money, as when the big blind antes for the table."""
        antes = sorted((amount, name) for act, name, amount, _ in self._hand.events if act is _ANTE)
        if len(antes) < 2:
            return 0
        (second, runner_up), (largest, _) = antes[-2:]
        return largest if second == self._hand.stacks[runner_up] else second


def _big_blind(hand: Hand) -> int:
    """As posted, unless that took the player's stack; then as the first line has it."""
    for place, (act, name, amount, is_last) in enumerate(hand.events):
        if act is _BIG_BLIND:
            if amount == hand.big_blind or is_last or not amount:
                break
            posted = sum(each[2] for each in hand.events[: place + 1] if each[1] == name)
            return hand.big_blind if posted == hand.stacks[name] else amount
    return hand.big_blind
