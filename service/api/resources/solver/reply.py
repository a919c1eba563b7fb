"""Solve the turn or the river."""

import numpy as np
import orjson

from service.api.calculation import calculation
from service.api.fields.base import Fields
from service.api.questions import request_for
from service.api.replies import (
    ExplainingRequest,
    GameReply,
    Json,
    Reply,
    cards,
    count,
    game_reply,
    list_of,
    map_of,
    number,
    one_of,
    part,
    text,
    to_json,
)
from service.api.resources.solver.request import SolveRequest, question_of
from service.poker.betting.situation import Move
from service.poker.core.arrays import Array
from service.poker.core.cards import mask_of
from service.poker.holdem.holes import HOLE_MASKS, HOLE_NAMES
from service.poker.holdem.labels import Label, label_hands
from service.poker.holdem.ranges.writer import write_range
from service.queries.solve import (
    Solved,
    SolveQuestion,
    in_money,
    next_question,
    range_of,
    solve_street,
)
from service.workspace.work import Workspace

_EXAMPLE = {
    "board": "Ks7d2c3h9s",
    "ranges": ["KK,QhJh,QdJd,QcJc", "TT"],
    "pot": 100,
    "stack": 100,
    "bets": [1],
}
_HANDS = list(map(to_json, HOLE_NAMES))
_RANGE_DECIMALS, _NUMPY = 4, orjson.OPT_SERIALIZE_NUMPY
_LABELS = [label.label for label in Label]


class SolvedPlayer(Reply):
    ev = number("What they take from the pot from here on, less what they still put in.")
    equity = number("Their share of the pot, if it were checked down from here.")
    range = text("What gets here, in normal form. If next to nothing does, it is scaled up.")


class SolvedAction(Reply):
    action = one_of([move for move in Move if move is not Move.POST], "The action.")
    amount = number("For a bet or a raise, the total. For a call, its cost. Else 0.")
    frequency = number("How often it is taken, over the deals that get here.")


class SolvedHand(Reply):
    hand = cards("The two cards.")
    weight = number("Its weight in the range, times how often it gets here.")
    equity = number("Against the other range here.")
    ev = number("With its own `frequencies`.")
    frequencies = list_of(number("From 0 to 1."), "In the order of `actions`.")
    evs = list_of(number("In money."), "The same, for actions that it never takes too.")


class SolvedGroup(Reply):
    share = number("Of the deals that get here.")
    frequencies = list_of(
        number("From 0 to 1."), "In the order of `actions`; null with no hand.", null=True
    )


class SolveReply(GameReply):
    exploitability = number(
        "The mean of what the two could gain by a best response, as a share of the starting pot."
    )
    iterations = count("Those that it took.")
    to_act = count("0 or 1; null once the street is over.", null=True)
    pot = number("With this street's bets.")
    to_call = number("For the player to act.")
    players = list_of(SolvedPlayer, "In the order of `ranges`.")
    actions = list_of(SolvedAction, "Fold, then check or call, then the sizes in rising order.")
    hands = list_of(SolvedHand, "Those of the player to act that get here.")
    made = map_of(SolvedGroup, "The same, by the labels of `/v1/odds/board`.")
    next = part(
        ExplainingRequest,
        "The river, once a turn's betting is over with chips behind. Add the card to its `board`.",
        null=True,
    )


@calculation("/v1/solve", SolveRequest, SolveReply, _EXAMPLE, cached=True)
def solve(request: Fields, workspace: Workspace) -> str:
    """Solve the turn or the river

    Two ranges play on, each as well as it can with the sizes given. The reply is about the point
    that `line` reaches, and one solve serves every line of its tree.
    """
    question = question_of(request)
    solved = solve_street(workspace, question)
    view, state = solved.view, solved.view.node.state
    ranges = *question.ranges, *(lock.hands for lock in question.locks)
    warnings = *(each for hands in ranges for each in hands.warnings), *solved.warnings
    river = next_question(question, view)
    reply = game_reply(question.rules, warnings) | {
        "exploitability": solved.exploitability,
        "iterations": solved.iterations,
        "to_act": None if state.is_over else state.seat,
        "pot": in_money(state.pot, question),
        "to_call": 0.0 if state.is_over else in_money(state.to_call, question),
        "players": [
            {
                "ev": float(side.mean(side.evs)) * float(question.pot),
                "equity": float(side.mean(equities)),
                "range": write_range(range_of(side.reach, _RANGE_DECIMALS), question.rules.game),
            }
            for side, equities in zip(view.sides, solved.equities, strict=True)
        ],
        "actions": [] if state.is_over else _actions(question, solved),
        "made": {} if state.is_over else _made(question, solved),
        "next": river and request_for(river),
    }
    return f'{to_json(reply)[:-1]},"hands":[{"" if state.is_over else _hands(question, solved)}]}}'


def _actions(question: SolveQuestion, solved: Solved) -> list[Json]:
    (state, plays, _), sides, frequencies, _ = solved.view
    return [
        {
            "action": play.move,
            "amount": in_money(play.total or state.added_by(play), question),
            "frequency": frequency,
        }
        for play, frequency in zip(plays, sides[state.seat].mean(frequencies).tolist(), strict=True)
    ]


def _made(question: SolveQuestion, solved: Solved) -> Json:
    node, sides, frequencies, _ = solved.view
    deals = sides[node.state.seat].deals
    holes = np.flatnonzero(deals)
    labels = label_hands(HOLE_MASKS[holes], mask_of(question.board), question.rules)
    weights = deals[holes] / deals.sum()
    shares, *plays = (
        np.bincount(labels, each, len(Label)).tolist()
        for each in (weights, *weights * frequencies.take(holes, 1))
    )
    return {
        label: {"share": share, "frequencies": [each / share for each in mix] if share else None}
        for label, share, *mix in reversed(list(zip(_LABELS, shares, *plays, strict=True)))
    }


def _hands(question: SolveQuestion, solved: Solved) -> str:
    """This is most of the reply. Python's own JSON would take as long as the solve does."""
    node, sides, frequencies, evs = solved.view
    side, pot = sides[node.state.seat], float(question.pot)
    holes = np.flatnonzero(side.deals)
    tables = side.reach, solved.equities[node.state.seat], side.evs * pot, frequencies, evs * pot
    columns = (_json_by_hand(table.take(holes, -1).T) for table in tables)
    return ",".join(
        [
            f'{{"hand":{_HANDS[hole]},"weight":{weight},"equity":{equity},"ev":{ev},'
            f'"frequencies":[{mix}],"evs":[{by_action}]}}'
            for hole, weight, equity, ev, mix, by_action in zip(
                holes.tolist(), *columns, strict=True
            )
        ]
    )


def _json_by_hand(table: Array) -> list[str]:
    """Return each hand's number, or its list of numbers without the brackets."""
    text = orjson.dumps(np.ascontiguousarray(table, np.float32), None, _NUMPY).decode()
    return text[1:-1].split(",") if table.ndim == 1 else text[2:-2].split("],[")
