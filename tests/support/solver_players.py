"""Hands that the solvers play against each other, by drawing each action from their chances."""

from service.poker.betting.state import CALL, CHECK, FOLD
from service.poker.betting.tree import place_among
from service.poker.core.cards import mask_of
from service.poker.core.variants import Street
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_OF_MASK
from service.queries.dice import Dice
from service.queries.play.table import PlayTable
from service.workspace.work import LocalWorkspace
from tests.support.table import Table

_WORKSPACE = LocalWorkspace(64)


def solved_hand(number, habit=None, last_street=Street.RIVER):
    """Return the table, and what `habit` cost Hero in big blinds. Later streets are checked."""
    table, dice, cost = Table(number), Dice(f"solvers/{number}"), 0
    solved = PlayTable(_WORKSPACE, 10_000, table.board)
    while not (state := table.state).is_over:
        if list(Street).index(state.street) > list(Street).index(last_street):
            table.play(CHECK)
            continue
        solved.deal_on()
        if solved.is_multiway:
            table.play(CHECK)
            continue
        hole = HOLE_OF_MASK[mask_of(table.holes[state.seat])]
        plays, chances = solved.street.strategy(hole)
        drawn = plays[dice.draw(chances)]
        play = habit(state, drawn) if habit and state.seat == table.hero else drawn
        if play != drawn:
            values = solved.before_flop.point.evs[:, CLASS_OF_HOLE[hole]]
            cost += values[place_among(plays, drawn)] - values[place_among(plays, play)]
        table.play(play)
        solved.play(play)
    return table, cost


def from_every_seat(table, number):
    """Return the hand six times over, with each player as Hero."""
    text, hero = table.text(), f"P{table.hero}"
    dealt = next(line for line in text.splitlines() if line.startswith("Dealt to"))
    return [
        text.replace(dealt, table.dealt_line(seat).replace("Hero", "@"))
        .replace("Hero", hero)
        .replace(f"P{seat}", "Hero")
        .replace("@", "Hero")
        .replace(f"#{number}:", f"#{10 * number + seat}:")
        for seat in range(6)
    ]


def _faces_an_open(state, seat):
    return state.street is Street.PREFLOP and state.raises == 1 and state.seat == seat


def flats_every_open(state, play):
    return CALL if _faces_an_open(state, 3) and play == FOLD else play


def folds_to_opens(state, play):
    return FOLD if _faces_an_open(state, 5) else play
