"""Let six typical players play a hand. They hold ranges, so no hole cards are dealt."""

from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from service.poker.betting.situation import Action
from service.poker.betting.state import CALL, BettingState, Blinds, Play
from service.poker.core.arrays import Floats
from service.poker.core.variants import HOLDEM, Street
from service.poker.holdem.holes import CLASS_STARTS
from service.poker.opponent.choices import MOVES, SEATS_SEEN, choices_of
from service.poker.opponent.hand_features import Board, after_flop
from service.poker.opponent.policy import Policy
from service.poker.opponent.reads import Reads

_BIG_BLIND = 100
# In pots: a small raise, a medium one and a large one.
_SIZES_BEFORE_FLOP, _SIZES_AFTER_FLOP = (0.5, 0.7, 1.2), (0.33, 0.6, 1.0)


class Call(NamedTuple):
    """A call that ended a street, with two players left and chips behind."""

    caller: Floats
    bettor: Floats
    in_position: bool
    depth: float  # the stack behind, in pots


def play_to_call(dice: RandomState, policy: Policy, board: Board, stack: float) -> Call | None:
    """Return None unless the board's last street ends in such a call. `stack` is in big blinds."""
    reads, actions = Reads(policy, {}, seats=SEATS_SEEN), list[Action]()
    state = BettingState.dealt(
        [stack * _BIG_BLIND] * SEATS_SEEN, Blinds(_BIG_BLIND / 2, _BIG_BLIND)
    )
    for street in (each for each in Street if each.board_cards <= len(board)):
        if street is not Street.PREFLOP:
            state = state.next_street()
        while not state.is_over:
            play = _draw_play(dice, reads, state, actions, board)
            actions.append(state.action(play))
            *_, choice = choices_of([state.seat], actions, board, _BIG_BLIND)
            reads.observe(choice)
            state = state.after(play)
        if len(state.live) == 1 or not state.stacks[state.live[0]]:
            return None
    if len(state.live) > 2 or not state.raises:
        return None
    [caller] = set(state.live) - {state.raiser}
    weights, depth = reads.weights, state.stacks[caller] / state.pot
    return Call(weights[caller], weights[state.raiser], caller == state.live[-1], depth)


def _draw_play(
    dice: RandomState, reads: Reads, state: BettingState, actions: list[Action], board: Board
) -> Play:
    """Each move is as likely as the player's whole range makes it."""
    *_, choice = choices_of([state.seat], [*actions, state.action(CALL)], board, _BIG_BLIND)
    held = reads.weights[state.seat]
    if choice.board:
        held, sizes = held * after_flop(choice.board, HOLDEM).is_clear, _SIZES_AFTER_FLOP
    else:
        held, sizes = np.add.reduceat(held, CLASS_STARTS), _SIZES_BEFORE_FLOP
    chances = reads.view_of(choice).chances[:, : len(held)] @ held
    passive = state.passive_plays()
    raises = [state.raise_by(size) if state.can_raise else passive[-1] for size in sizes]
    return [passive[0], passive[-1], *raises][dice.choice(len(MOVES), p=chances / chances.sum())]
