"""Hands that the reference itself plays, by drawing each action from its own chances."""

from numpy.random import RandomState

from service.poker.betting.state import CALL, FOLD
from service.poker.core.cards import mask_of
from service.poker.core.variants import Street
from service.poker.holdem.holes import HOLE_OF_MASK
from service.poker.opponent.typical import typical_policy
from service.training.player.self_play import SelfPlay
from tests.support.table import Table


def never_defends(state, play):
    return FOLD if state.street is Street.PREFLOP and state.seat == 5 and play == CALL else play


def play_hand(number, habit=None):
    """Return its text. `habit` may change Hero's play, given the state."""
    table, dice = Table(number), RandomState(number)
    players = SelfPlay(typical_policy(), table.board, 100)
    while players.deal():
        state = players.state
        play = players.choose(dice, HOLE_OF_MASK[mask_of(table.holes[state.seat])])
        play = habit(state, play) if habit and state.seat == table.hero else play
        table.play(play)
        players.play(play)
    return table.text()
