"""Play a hand again from its seed, with the student's actions so far."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from math import isfinite
from typing import NamedTuple

from service.poker.betting.lines import legal_play
from service.poker.betting.situation import Action
from service.poker.betting.state import Play
from service.poker.core.errors import Cause, InputError
from service.poker.core.variants import BOARD_SIZE, Street
from service.poker.opponent.typical_line import PotType
from service.queries.dice import Dice
from service.queries.play.deal import deal_everyone, reach_flop, reach_street
from service.queries.play.streets import BIG_BLIND, Shown
from service.queries.play.table import POSITIONS, PlayTable
from service.workspace.work import Workspace

_RARELY = 0.05  # of a hand's likeliest play: below that, a frequency is the solver's own error


class PlayQuestion(NamedTuple):
    seed: int
    start: Street
    position: str | None
    pot_type: PotType | None
    stack: Fraction  # in big blinds, as the actions are
    actions: Sequence[Play]


class Turn(NamedTuple):
    action: Action
    line: str  # before it
    shown: Shown


class HandInPlay(NamedTuple):
    table: PlayTable
    student: int
    turns: list[Turn]
    options: list[Play]  # in chips. None are left at the end


def play_hand(workspace: Workspace, question: PlayQuestion) -> HandInPlay:
    table, student, dice = _deal(workspace, question)
    turns = []
    for step, written in enumerate(question.actions):
        if not _is_to_act(table, student):
            detail = "The hand is over, so no action can follow."
            raise InputError(detail, "actions", step, cause=Cause.CONFLICT)
        if isfinite(written.total):
            written = written._replace(
                total=max(round(written.total, 2), 0.01 * bool(written.total))
            )
        play = legal_play(table.state, written, Fraction(1, BIG_BLIND), ("actions", step))
        shown = table.street.price(table.holes[student], play)
        turns.append(Turn(table.state.action(play), table.line(), shown))
        table.play(play)
        _let_others_play(table, student, dice)
    return HandInPlay(
        table, student, turns, table.street.plays() if _is_to_act(table, student) else []
    )


def _deal(workspace: Workspace, question: PlayQuestion) -> tuple[PlayTable, int, Dice]:
    """Return the table at the student's first turn. A hand that gives them none is dealt again."""
    wanted = POSITIONS.index(question.position) if question.position else None
    for attempt in count():
        dice = Dice(f"play/{question.seed}/{attempt}")
        table = PlayTable(workspace, round(question.stack * BIG_BLIND), dice.deal(BOARD_SIZE))
        if question.start is not Street.PREFLOP:
            reach_flop(workspace, table, dice, wanted, question.pot_type)
        student = dice.pick(table.state.live) if wanted is None else wanted
        if question.start is Street.PREFLOP:
            deal_everyone(table, dice)
        else:
            reach_street(table, dice, question.start).seat_student(student, table.holes[student])
        _let_others_play(table, student, dice)
        if _is_to_act(table, student):
            break
    return table, student, dice


def _is_to_act(table: PlayTable, seat: int) -> bool:
    return not (table.state.is_over or table.is_multiway) and table.state.seat == seat


def _let_others_play(table: PlayTable, student: int, dice: Dice) -> None:
    while student in table.state.live:
        if street := table.deal_on():
            street.seat_student(student, table.holes[student])
        if table.state.is_over or table.is_multiway or table.state.seat == student:
            return
        plays, frequencies = table.street.strategy(table.holes[table.state.seat])
        table.play(plays[dice.draw(frequencies * (frequencies >= _RARELY * frequencies.max()))])
