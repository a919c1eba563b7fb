"""The ranges of typical players who have made the bets of a line.

A line says nothing of positions, so it is told as the commonest story: six players, a raise from
the cutoff, and the player in the big blind. Any others who call sit on the button. Each street
that the line leaves out was either checked through, or had a bet of half the pot.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from service.poker.betting.situation import NOBODY, Action, Move
from service.poker.core.arrays import Floats
from service.poker.core.variants import Street
from service.poker.holdem.holes import HOLES
from service.poker.opponent.choices import choices_of
from service.poker.opponent.hand_features import Board
from service.poker.opponent.policy import Policy
from service.poker.opponent.reads import Reads

_SEATS = _SMALL_BLIND, _PLAYER, _LOJACK, _HIJACK, _BETTOR, _CALLER = range(6)
_UNIT = 10_000  # chips to a big blind before the flop, and to the pot after it
_USUAL_STACK, _USUAL_STACK_BEHIND = 100, 5  # in big blinds, and in pots
_USUAL_RAISE = 2.5


class Betting(NamedTuple):
    """One street of a line, in any one unit."""

    street: Street
    pot: float  # before it
    bet: float
    invested: float
    stack: float | None  # before it


def read_line(
    line: Sequence[Betting], board: Board, has_caller: bool, policy: Policy
) -> list[Floats]:
    """Return the weights of the bettor, and of a caller, as the last street's bet is faced."""
    found = np.zeros((2, HOLES))
    for streets in _whole_hands(line):
        story = _Story(has_caller)
        for betting in streets:
            story.tell(betting)
        if story.actions[-1].seat == _PLAYER:  # the answer that is being asked about
            story.actions.pop()
        reads = Reads(policy, {})
        for choice in choices_of((_PLAYER, _BETTOR, _CALLER), story.actions, board, _UNIT):
            reads.observe(choice)
        player, bettor, caller = (reads.weights[seat] for seat in (_PLAYER, _BETTOR, _CALLER))
        found += player.sum() * np.array([bettor * caller.sum(), caller * bettor.sum()])
    return [weights / weights.max() for weights in found]


def _whole_hands(line: Sequence[Betting]) -> Iterator[list[Betting]]:
    """Yield each way in which the streets before the line may have gone."""
    first = line[0]
    if first.street is Street.PREFLOP:
        yield list(line)
        return
    left_out = list(Street)[1 : list(Street).index(first.street)]
    for were_bet in product((False, True), repeat=len(left_out)):
        streets, pot, stack = list(line), first.pot, first.stack
        for street, was_bet in zip(reversed(left_out), were_bet, strict=True):
            bet = pot / 4 * was_bet
            pot, stack = pot - 2 * bet, stack and stack + bet
            streets.insert(0, Betting(street, pot, bet, 0, stack))
        yield [Betting(Street.PREFLOP, 0.5, _USUAL_RAISE, 1, None), *streets]


def _has_opened(betting: Betting) -> bool:
    """Whether the player's chips are a raise. A big blind is twice the small one in the pot."""
    pot, invested = betting.pot, betting.invested
    return 0 < pot < invested and abs(invested - 2 * pot) > 0.01 * invested


def _big_blind(betting: Betting) -> float:
    if _has_opened(betting):
        return betting.pot / 1.5
    if betting.pot:
        return (betting.pot + betting.invested) / 1.5
    return betting.invested or betting.bet / _USUAL_RAISE or 1


def depth_of_push(betting: Betting) -> float | None:
    """Return the bet in big blinds, if it is a first all-in before the flop."""
    is_push = betting.bet == betting.stack and not _has_opened(betting)
    return (
        betting.bet / _big_blind(betting) if betting.street is Street.PREFLOP and is_push else None
    )


class _Story:
    """Each street has its own scale, since the model sees only ratios."""

    def __init__(self, has_caller: bool) -> None:
        self.actions: list[Action] = []
        self._has_caller, self._live, self._raiser = has_caller, list(_SEATS), NOBODY

    def tell(self, betting: Betting) -> None:
        is_preflop = betting.street is Street.PREFLOP
        unit = _big_blind(betting) if is_preflop else max(betting.pot, betting.bet / 100) or 1
        usual = (_USUAL_STACK if is_preflop else _USUAL_STACK_BEHIND) * unit + betting.bet
        amounts = betting.bet, betting.invested, betting.stack or usual
        bet, invested, stack = (round(min(each / unit, 1e6) * _UNIT) for each in amounts)
        self._street, self._stack, self._raises = betting.street, max(1, stack), 0
        self._bets, self._pot = [0] * len(_SEATS), 0 if is_preflop else _UNIT
        if is_preflop:
            self._before_flop(max(bet, _UNIT), invested * _has_opened(betting))
            return
        self._put_in(_PLAYER, invested)
        self._put_in(_BETTOR, bet)
        if self._has_caller:
            self._put_in(_CALLER, bet)
        if bet > invested:
            self._put_in(_PLAYER, bet)

    def _before_flop(self, bet: int, opened_to: int) -> None:
        self._bets[_SMALL_BLIND], self._bets[_PLAYER] = _UNIT // 2, _UNIT
        self._stack = max(self._stack, bet)
        self._fold(_LOJACK)
        if opened_to:
            self._put_in(_PLAYER, opened_to)
        else:
            self._fold(_HIJACK)
        if bet > _UNIT:  # a limp is too rare in the data to say anything
            self._put_in(_BETTOR, bet)
            if self._has_caller:
                self._put_in(_CALLER, bet)
        self._live = [_PLAYER, _BETTOR, *[_CALLER] * self._has_caller]
        if bet > opened_to:
            self._put_in(_PLAYER, bet)

    def _fold(self, seat: int) -> None:
        self._record(seat, Move.FOLD, 0)
        self._live = [each for each in self._live if each != seat]

    def _put_in(self, seat: int, total: int) -> None:
        added, is_raise = max(0, total - self._bets[seat]), total > max(self._bets)
        self._record(seat, Move.RAISE if is_raise else Move.CALL if added else Move.CHECK, added)
        self._bets[seat] += added
        if is_raise:
            self._raises, self._raiser = self._raises + 1, seat

    def _record(self, seat: int, move: Move, amount: int) -> None:
        bets, stacks = self._bets, [self._stack - bet for bet in self._bets]
        self.actions.append(
            Action(
                self._street, seat, self._pot + sum(bets), max(bets), bets[seat], self._raises,
                self._raiser, self._live, stacks, move, amount,
            )
        )  # fmt: skip
