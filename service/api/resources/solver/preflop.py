"""Solve a table before the flop."""

import numpy as np

from service.api.calculation import calculation
from service.api.fields.base import Fields
from service.api.questions import request_for
from service.api.replies import (
    ExplainingRequest,
    Json,
    Reply,
    WarningSchema,
    count,
    list_of,
    number,
    open_set,
    part,
    text,
    warnings_from,
)
from service.api.resources.solver.preflop_request import PreflopRequest, question_of
from service.api.resources.solver.reply import SolvedAction
from service.poker.betting.positions import POSITIONS, positions_at
from service.poker.betting.state import FOLD
from service.poker.core.arrays import Floats
from service.poker.core.variants import Game
from service.poker.holdem.class_matchups import CLASS_CHANCES, CLASS_NAMES
from service.poker.holdem.holes import CLASS_OF_HOLE
from service.poker.holdem.ranges.writer import write_range
from service.poker.solvers.preflop.table import USUAL_PRUNING, PreflopTable
from service.poker.solvers.preflop.walk import Point
from service.queries.solve import preflop
from service.queries.solve.next_street import range_of
from service.queries.solve.preflop import PreflopQuestion
from service.workspace.work import MILLISECOND, Workspace

_EXAMPLE = {"stacks": [40, 40, 40], "line": [{"raise": 2.25}, "fold"], "hand": "KJo"}
_WORK_PER_RANGE = MILLISECOND // 2
_SEAT = "Counted back from the button. Heads-up, the button is `SB`."


class PreflopAction(SolvedAction):
    range = text("The hands that take it, in normal form. If next to none do, it is scaled up.")


class PreflopHand(Reply):
    hand = text("A class, such as `AKs` or `22`.")
    weight = number("How often it gets here.")
    ev = number("With its own `frequencies`.")
    frequencies = list_of(number("From 0 to 1."), "In the order of `actions`.")
    evs = list_of(number("In chips. A fold is worth 0."), "The same. They are estimates.")


class PreflopPlayer(Reply):
    position = open_set(POSITIONS, _SEAT)
    range = text("What gets here, in normal form; null after a fold.", null=True)


class PreflopSizes(Reply):
    opens = list_of(
        list_of(number("In big blinds."), "One seat's."),
        "For each seat but the last: its raises once all have folded to it.",
    )
    raises = list_of(number("In big blinds."), "Those of the player to act.")


class PreflopReply(Reply):
    to_act = count("A place in `stacks`; null once the betting is over.", null=True)
    position = open_set(POSITIONS, f"Of the player to act. {_SEAT}", null=True)
    pot = number("With all that has been put in.")
    to_call = number("For the player to act.")
    sizes = part(PreflopSizes, "Those used.")
    actions = list_of(PreflopAction, "Fold, then check or call, then the sizes in rising order.")
    hands = list_of(PreflopHand, "Every class, for the player to act; or only that of `hand`.")
    players = list_of(PreflopPlayer, "In the order of `stacks`.")
    exploitability = number(
        "The most that one seat could gain within the model, in big blinds a deal: 0.01 at most, "
        "unless the reply warns."
    )
    next = part(
        ExplainingRequest,
        "The flop, when two players see it with chips behind. Add its `board`.",
        null=True,
    )
    warnings = list_of(WarningSchema, "What to know before relying on the answer.")


@calculation(
    "/v1/solve/preflop", PreflopRequest, PreflopReply, _EXAMPLE, cached=True, can_be_a_job=True
)
def solve_preflop(request: Fields, workspace: Workspace) -> Json:
    """Solve a table before the flop

    No-limit hold'em for two to nine players, in chips. What a hand wins after the flop is an
    estimate, learnt from the flop solver. One solve serves every line of its tree.
    """
    question = question_of(request)
    point, positions = (
        preflop.solve_preflop(workspace, question),
        positions_at(len(question.stacks)),
    )
    state, following = point.state, preflop.flop_question(question, point)
    workspace.spend(_WORK_PER_RANGE * (len(state.live) + len(point.plays)))
    return {
        "to_act": None if state.is_over else state.seat,
        "position": None if state.is_over else positions[state.seat],
        "pot": question.in_chips(state.pot),
        "to_call": 0.0 if state.is_over else question.in_chips(state.to_call),
        "sizes": {
            "opens": _opens(point.table),
            "raises": [play.total for play in point.plays if play.total],
        },
        "actions": [] if state.is_over else _actions(question, point),
        "players": [
            {"position": position, "range": _written(weights) if seat in state.live else None}
            for seat, (position, weights) in enumerate(zip(positions, point.ranges, strict=True))
        ],
        "exploitability": point.exploitability,
        "next": following and request_for(following),
        "warnings": warnings_from(preflop.warnings_at(point)),
        "hands": [] if state.is_over else _hands(question, point),
    }


def _written(weights: Floats) -> str:
    return (
        write_range(range_of(weights[CLASS_OF_HOLE]), Game.HOLDEM) if weights.any() else "random:0"
    )


def _opens(table: PreflopTable) -> list[list[float]]:
    state, opens = table.dealt, [list[float]() for _ in table.stacks[1:]]
    while not state.is_over and state.seat < len(opens):
        opens[state.seat] = [
            each.total for each in table.plays_at(state, USUAL_PRUNING) if each.total
        ]
        state = state.after(FOLD)
    return opens


def _actions(question: PreflopQuestion, point: Point) -> list[Json]:
    state, own = point.state, point.ranges[point.state.seat]
    return [
        {
            "action": play.move,
            "amount": question.in_chips(play.total or state.added_by(play)),
            "frequency": float((own * shares) @ CLASS_CHANCES / (own @ CLASS_CHANCES)),
            "range": _written(own * shares),
        }
        for play, shares in zip(point.plays, point.frequencies, strict=True)
    ]


def _hands(question: PreflopQuestion, point: Point) -> list[Json]:
    frequencies = point.frequencies.T.astype(float)
    evs = point.evs.T.astype(float) * float(question.big_blind)
    columns = point.ranges[point.state.seat], (frequencies * evs).sum(axis=1), frequencies, evs
    hands = [
        {"hand": name, "weight": weight, "ev": ev, "frequencies": mix, "evs": by_action}
        for name, weight, ev, mix, by_action in zip(
            CLASS_NAMES, *map(np.ndarray.tolist, columns), strict=True
        )
    ]
    return hands if question.hand is None else [hands[question.hand]]
