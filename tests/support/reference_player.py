"""Hands that the reference itself plays, by drawing each action from its own chances."""

from service.poker.betting.situation import Move
from service.poker.betting.state import CALL, CHECK, FOLD, Play
from service.poker.core.cards import mask_of
from service.poker.core.variants import Street
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_OF_MASK
from service.poker.opponent.choices import choices_of
from service.poker.opponent.reads import Reads
from service.poker.opponent.typical import typical_policy
from tests.support.table import Table

SEATS, BIG_BLIND = range(6), 100
POT_SHARES = {True: (0.5, 0.7, 1.2), False: (0.33, 0.66, 1)}  # before the flop, and after it


def choose(rng, state, actions, board, hole, reads):
    *_, choice = choices_of([state.seat], [*actions, state.action(CALL)], board, BIG_BLIND)
    chances = reads.view_of(choice).chances[:, hole if choice.board else CLASS_OF_HOLE[hole]]
    [move] = rng.choices(range(5), chances.tolist())
    if move > 1 and choice.action.can_raise:
        size = POT_SHARES[not choice.board][move - 2] * (state.pot + state.to_call)
        most = state.bets[state.seat] + state.stacks[state.seat]
        total = min(most, max(2 * max(state.bets), round(max(state.bets) + size)))
        return Play(Move.RAISE if max(state.bets) else Move.BET, total)
    return FOLD if move == 0 else CALL if state.to_call else CHECK


def never_defends(state, play):
    return FOLD if state.street is Street.PREFLOP and state.seat == 5 and play is CALL else play


def play_hand(number, habit=None):
    """Return its text. `habit` may change Hero's play, given the state."""
    table, reads = Table(number), Reads(typical_policy(), {}, seats=len(SEATS))
    while not (state := table.state).is_over:
        hole = HOLE_OF_MASK[mask_of(table.holes[state.seat])]
        play = choose(table.rng, state, table.actions, table.board, hole, reads)
        table.play(habit(state, play) if habit and state.seat == table.hero else play)
        reads.observe([*choices_of([state.seat], table.actions, table.board, BIG_BLIND)][-1])
    return table.text()
