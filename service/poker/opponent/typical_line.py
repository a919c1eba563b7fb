"""The ranges of typical players who have made the bets of a line.

A line says little of the table, so it is told as the commonest story with six players. The cutoff
opens, and the big blind or the button answers, whichever gives the player the position stated. Each
street that the line leaves out was either checked through, or had a bet of half the pot.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple

import numpy as np

from service.poker.betting.situation import NOBODY, Action, Move
from service.poker.betting.state import CALL, CHECK, FOLD, BettingState, Blinds, Play
from service.poker.core.arrays import Floats
from service.poker.core.variants import HOLDEM, Rules, Street
from service.poker.opponent.choices import choices_of
from service.poker.opponent.hand_features import Board
from service.poker.opponent.policy import Policy
from service.poker.opponent.reads import Reads

_SEATS = _LOJACK, _HIJACK, _CUTOFF, _BUTTON, _SMALL_BLIND, _BIG_BLIND = range(6)
_UNIT = 10_000  # chips to a big blind before the flop, and to the pot after it
_USUAL_STACK = 100  # big blinds
USUAL_STACK_BEHIND = 5  # pots
_USUAL_RAISES = 2.5, 10, 23  # in big blinds


class PotType(StrEnum):
    """In the order of the raises before the flop."""

    LIMPED = "limped"
    RAISED = "raised"
    THREE_BET = "three_bet"
    FOUR_BET = "four_bet"


class Setting(NamedTuple):
    in_position: bool = False
    pot_type: PotType = PotType.RAISED
    raised_preflop: bool = False  # whether the player made the last raise
    has_caller: bool = False
    rules: Rules = HOLDEM
    blockers: int = 0  # the player's cards, and dead ones. Only a very large bet's read heeds them


class Betting(NamedTuple):
    """One street of a line, in any one unit."""

    street: Street
    pot: float  # before it
    bet: float
    invested: float
    stack: float | None  # before it


class TypicalRanges(NamedTuple):
    player: Floats  # who has called
    bettor: Floats
    caller: Floats


def read_line(
    line: Sequence[Betting],
    board: Board,
    setting: Setting,
    policy: Policy,
    bettor: Floats | None = None,
) -> TypicalRanges:
    """Return each one's weights, once the last street's bet has been called.

    `bettor` is the range that the player is known to face, if it is not the typical one.
    """
    found = np.zeros((3, 1))
    for streets in _whole_hands(line):
        story = _Story(setting, streets[0] if streets[0].street is Street.PREFLOP else None)
        for betting in streets:
            if betting.street is not Street.PREFLOP:
                story.tell(betting)
        reads, asked = Reads(policy, {}, setting.rules, len(_SEATS)), None
        for choice in choices_of(story.seats, story.actions, board, _UNIT):
            if choice.action is story.last_answer:  # nobody else's range may rest on it
                asked = choice
            else:
                is_own = choice.seat == story.seats[0]
                reads.observe(choice, blockers=0 if is_own else setting.blockers)
        sums = reads.weights[story.seats].sum(axis=1)
        if bettor is not None:
            reads.weights[story.seats[1]] = bettor
        if asked:
            reads.observe(asked)
        found = found + reads.weights[story.seats] * (sums.prod() / sums)[:, None]
    return TypicalRanges(*(found / found.max(axis=1, keepdims=True)))


def depth_of_push(betting: Betting) -> float | None:
    """Return the bet in big blinds, if it is a first all-in before the flop."""
    is_push = betting.bet == betting.stack and not _has_opened(betting)
    return (
        betting.bet / _big_blind(betting) if betting.street is Street.PREFLOP and is_push else None
    )


def _whole_hands(line: Sequence[Betting]) -> Iterator[list[Betting]]:
    """Yield each way in which the streets from the flop up to the line may have gone."""
    first = line[0]
    left_out = list(Street)[1 : list(Street).index(first.street)]
    for were_bet in product((False, True), repeat=len(left_out)):
        streets, pot, stack = list(line), first.pot, first.stack
        for street, was_bet in zip(reversed(left_out), were_bet, strict=True):
            bet = pot / 4 * was_bet
            pot, stack = pot - 2 * bet, stack and stack + bet
            streets.insert(0, Betting(street, pot, bet, 0, stack))
        yield streets


def _has_opened(betting: Betting) -> bool:
    """Whether the player's chips are a raise. A big blind is twice the small one in the pot."""
    pot, invested = betting.pot, betting.invested
    return 0 < pot < invested and abs(invested - 2 * pot) > 0.01 * invested


def _big_blind(betting: Betting) -> float:
    if _has_opened(betting):
        return betting.pot / 1.5
    if betting.pot:
        return (betting.pot + betting.invested) / 1.5
    return betting.invested or betting.bet / _USUAL_RAISES[0] or 1


def _in_chips(betting: Betting, unit: float, usual_stack: float) -> list[float]:
    """Return the bet, what the player has in, and the stack. The model sees only their ratios."""
    amounts = betting.bet, betting.invested, betting.stack or usual_stack * unit + betting.bet
    return [round(min(each / unit, 1e6) * _UNIT) for each in amounts]


class _Story:
    def __init__(self, setting: Setting, preflop: Betting | None) -> None:
        self.actions: list[Action] = []
        self.last_answer: Action | None = None  # the player's, to the last street's bet
        totals: list[float] = [
            _UNIT * each for each in _USUAL_RAISES[: list(PotType).index(setting.pot_type)]
        ]
        stack, player_opens = _USUAL_STACK * _UNIT * 1.0, setting.raised_preflop == len(totals) % 2
        if preflop:
            bet, invested, stack = _in_chips(preflop, _big_blind(preflop), _USUAL_STACK)
            player_opens = _has_opened(preflop) and invested > _UNIT
            totals = sorted({total for total in (invested * player_opens, bet) if total > _UNIT})
        is_opener_last = player_opens == setting.in_position
        answerer = _BIG_BLIND if is_opener_last else _BUTTON
        player, bettor = (_CUTOFF, answerer) if player_opens else (answerer, _CUTOFF)
        caller = _BIG_BLIND if not is_opener_last else _SMALL_BLIND if player_opens else _BUTTON
        self.seats = [player, bettor, caller]
        self._live = sorted(self.seats[: 2 + setting.has_caller], key=lambda s: (s + 2) % 6)
        self._raiser = NOBODY
        if totals:  # a limp is too rare in the data to say anything
            raisers = (_CUTOFF, answerer, _CUTOFF)
            stacks = [max(stack, totals[-1])] * len(_SEATS)
            self._play(
                BettingState.dealt(stacks, Blinds(_UNIT / 2, _UNIT)),
                list(zip(raisers, totals, strict=False)),
            )

    def tell(self, betting: Betting) -> None:
        unit = max(betting.pot, betting.bet / 100) or 1
        bet, invested, stack = _in_chips(betting, unit, USUAL_STACK_BEHIND)
        stacks = [max(1, stack)] * len(_SEATS)
        raises = [(self.seats[0], invested)] * (invested > 0) + [(self.seats[1], bet)] * (
            bet > invested
        )
        self._play(
            BettingState.opening(betting.street, _UNIT, stacks, self._live, self._raiser), raises
        )

    def _play(self, state: BettingState, raises: list[tuple[int, float]]) -> None:
        """`raises` hold a seat and a total each. At other turns the live seats check or call."""
        self.last_answer = None
        while not state.is_over:
            if raises and raises[0][0] == state.seat:
                play = Play(Move.RAISE if max(state.bets) else Move.BET, raises.pop(0)[1])
            elif state.seat not in self._live:
                play = FOLD
            else:
                play = CALL if state.to_call else CHECK
            self.actions.append(state.action(play))
            if play is CALL and state.seat == self.seats[0] and not raises:
                self.last_answer = self.actions[-1]
            state = state.after(play)
        self._raiser = state.raiser
