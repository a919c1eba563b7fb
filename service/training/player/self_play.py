"""Let typical players play a hand."""

import numpy as np
from numpy.random import RandomState

from service.poker.betting.state import BettingState, Blinds, Play
from service.poker.core.variants import HOLDEM, Rules
from service.poker.holdem.holes import CLASS_OF_HOLE, CLASS_STARTS, HOLES
from service.poker.opponent.hand_features import Board, after_flop
from service.poker.opponent.moments import HandSoFar, Moment
from service.poker.opponent.policy import Policy
from service.poker.opponent.reads import Reads

BIG_BLIND, _SEATS = 100, 6
_STACKS = 30, 100, 200  # in big blinds: the least, the commonest and the most
# In pots: an open, a three-bet, a later raise, and any bet or raise after the flop.
_SIZES = (0.4, 0.5, 0.6), (0.9, 1.1, 1.3), (0.5, 0.7, 0.9), (0.33, 0.6, 1.0)


class SelfPlay:
    """A table of six. The players hold ranges, so no hole cards need be dealt."""

    def __init__(self, policy: Policy, board: Board, stack: float, rules: Rules = HOLDEM) -> None:
        stacks = [round(stack) * BIG_BLIND] * _SEATS
        self.state = self.opening = BettingState.dealt(stacks, Blinds(BIG_BLIND / 2, BIG_BLIND))
        self.line: list[Play] = []  # since this street's `opening`
        self.reads, self.rules = Reads(policy, {}, rules, _SEATS), rules
        self.so_far = HandSoFar(board, BIG_BLIND)

    @property
    def moment(self) -> Moment:
        return self.so_far.moment(self.state.situation())

    def choose(self, dice: RandomState, hole: int | None = None) -> Play:
        """Each answer is as likely as that hand makes it, or else the player's whole range."""
        state, moment = self.state, self.moment
        chances, held = self.reads.view_of(moment).chances, self.reads.weights[state.seat]
        if hole is not None:
            chances = chances[:, hole if moment.board else CLASS_OF_HOLE[hole]].astype(float)
        elif moment.board:
            chances = chances[:, :HOLES] @ (held * after_flop(moment.board, self.rules).is_clear)
        else:
            chances = chances[:, : len(CLASS_STARTS)] @ np.add.reduceat(held, CLASS_STARTS)
        passive, size = (
            state.passive_plays(),
            dice.choice(_SIZES[-1 if moment.board else min(2, state.raises)]),
        )
        raised = (
            state.raise_to(round(state.raise_by(size).total)) if state.can_raise else passive[-1]
        )
        return [passive[0], passive[-1], raised][dice.choice(3, p=chances / chances.sum())]

    def play(self, play: Play) -> None:
        action = self.state.action(play)
        self.reads.observe(self.moment, action)
        self.so_far.add(action)
        self.state = self.state.after(play)
        self.line.append(play)

    def deal(self) -> bool:
        """Go on to the next street, if this one is over. Return whether anyone is to act."""
        if self.state.is_over and self.state.goes_on:
            self.state = self.opening = self.state.next_street()
            self.line = []
        return not self.state.is_over


def any_stack(dice: RandomState) -> float:
    return float(np.exp(dice.triangular(*np.log(_STACKS))))
