"""The ranges of typical players who have made the bets of a line.

It is told as a hand at a table of six, or more if the positions need it. The raises before the flop
are the line's own, or else the usual ones for its kind of pot. Each later street that the line
leaves out was either checked through, or had a bet of half the pot.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple

import numpy as np

from service.poker.betting.positions import positions_at
from service.poker.betting.situation import NOBODY, Action, Move
from service.poker.betting.state import CALL, CHECK, FOLD, BettingState, Blinds, Play
from service.poker.core.arrays import Floats
from service.poker.core.variants import HOLDEM, MOST_PLAYERS, Rules, Street
from service.poker.opponent.hand_features import Board
from service.poker.opponent.moments import moments_of
from service.poker.opponent.policy import Policy
from service.poker.opponent.reads import Reads

_UNIT = 10_000  # chips to a big blind before the flop, and to the pot after it
USUAL_STACK = 100  # big blinds
USUAL_STACK_BEHIND = 5  # pots
_USUAL_RAISES, _USUAL_SEATS = (2.5, 10, 23), 6  # in big blinds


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
    position: str | None = None
    opponent_position: str | None = None
    depth: float = USUAL_STACK  # as the hand began, in big blinds


class Betting(NamedTuple):
    """One street of a line: in big blinds before the flop, and in any one unit after it."""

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
        reads, asked = Reads(policy, {}, setting.rules, story.table_size), None
        for moment, action in moments_of(story.seats, story.actions, board, _UNIT):
            if action is story.last_answer:  # nobody else's range may rest on it
                asked = moment, action
            else:
                reads.observe(moment, action)
        sums = reads.weights[story.seats].sum(axis=1)
        if bettor is not None:
            reads.weights[story.seats[1]] = bettor
        if asked:
            reads.observe(*asked)
        found = found + reads.weights[story.seats] * (sums.prod() / sums)[:, None]
    return TypicalRanges(*(found / found.max(axis=1, keepdims=True)))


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


def acts_later(position: str, other: str) -> bool:
    """Whether a seat acts after another once the flop is dealt."""
    *others, small, big = positions_at(MOST_PLAYERS)
    order = [small, big, *others]
    return order.index(position) > order.index(other)


def seat_players(setting: Setting, player_opens: bool) -> tuple[str, str] | None:
    """Fill in the positions left out, or return None if no seats fit `in_position`.

    As a rule the cutoff opens, and the button or the big blind answers.
    """
    given, order = (setting.position, setting.opponent_position), positions_at(MOST_PLAYERS)
    openers, answerers = ["CO", "HJ", "LJ", "UTG", "BTN", "SB", "BB"], ["BTN", "BB", "SB", "CO"]
    usual = (openers, answerers) if player_opens else (answerers, openers)
    pairs = [
        (own, other)
        for own, other in product(
            *([seat] if seat else each for seat, each in zip(given, usual, strict=True))
        )
        if own != other and acts_later(own, other) == setting.in_position
    ]
    in_turn = [
        pair for pair in pairs if (order.index(pair[0]) < order.index(pair[1])) == player_opens
    ]
    return next(iter(in_turn + pairs), None)


class _Story:
    """`seats` are the player's, the bettor's and a caller's."""

    def __init__(self, setting: Setting, preflop: Betting | None) -> None:
        self.actions: list[Action] = []
        self.last_answer: Action | None = None  # the player's, to the last street's bet
        totals: Sequence[float] = _USUAL_RAISES[: list(PotType).index(setting.pot_type)]
        player_is_last = setting.raised_preflop
        if preflop:
            totals = sorted(
                {min(each, 1e6) for each in (preflop.invested, preflop.bet) if each > 1}
            )
            player_is_last = preflop.invested == preflop.bet
        positions = seat_players(setting, player_is_last == len(totals) % 2) or ("BB", "CO")
        sizes = range(_USUAL_SEATS, MOST_PLAYERS + 1)
        self.table_size = next(size for size in sizes if {*positions} <= {*positions_at(size)})
        player, bettor = map(positions_at(self.table_size).index, positions)
        blinds_and_button = (self.table_size - place for place in (1, 3, 2))
        caller = next(seat for seat in blinds_and_button if seat not in (player, bettor))
        self.seats, self._raiser = [player, bettor, caller], NOBODY
        stack = _UNIT * min(1e6, max([setting.depth, *totals]))
        self.dealt = BettingState.dealt([stack] * self.table_size, Blinds(_UNIT / 2, _UNIT))
        self._live = [
            seat for seat in self.dealt.live if seat in self.seats[: 2 + setting.has_caller]
        ]
        if totals:  # a limp is too rare in the data to say anything
            raisers = [
                (bettor, player)[(player_is_last + back) % 2] for back in range(len(totals))
            ][::-1]
            raises = [
                (seat, round(total * _UNIT) * 1.0)
                for seat, total in zip(raisers, totals, strict=True)
            ]
            self._play(self.dealt, raises)

    def tell(self, betting: Betting) -> None:
        unit = max(betting.pot, betting.bet / 100) or 1
        amounts = (
            betting.bet,
            betting.invested,
            betting.stack or USUAL_STACK_BEHIND * unit + betting.bet,
        )
        bet, invested, stack = (round(min(each / unit, 1e6) * _UNIT) * 1.0 for each in amounts)
        raises = [(self.seats[0], invested)] * (invested > 0) + [(self.seats[1], bet)] * (
            bet > invested
        )
        stacks = [max(1, stack)] * self.table_size
        self._play(
            BettingState.opening(betting.street, _UNIT, stacks, self._live, self._raiser), raises
        )

    def _play(self, state: BettingState, raises: list[tuple[int, float]]) -> None:
        """`raises` hold a seat and a total each. At other turns the live seats check or call."""
        self.last_answer = None
        while not state.is_over:
            if raises and raises[0][0] == state.seat:
                play = Play(Move.RAISE if state.bet else Move.BET, raises.pop(0)[1])
            elif state.seat not in self._live:
                play = FOLD
            else:
                play = CALL if state.to_call else CHECK
            # Seats out of the usual order need a limp, which says nothing.
            if not (play is CALL and state.street is Street.PREFLOP and not state.raises):
                self.actions.append(state.action(play))
                if play is CALL and state.seat == self.seats[0] and not raises:
                    self.last_answer = self.actions[-1]
            state = state.after(play)
        self._raiser = state.raiser
