"""Solve a flop, a turn or a river."""

import numpy as np
from marshmallow import fields

from service.api.calculation import calculation
from service.api.fields.base import Fields
from service.api.questions import PLAYERS, request_for, written_sizes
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
    open_set,
    part,
    tables_to_json,
    text,
)
from service.api.resources.solver.request import SolveRequest, question_of
from service.poker.betting.situation import Move
from service.poker.core.cards import mask_of
from service.poker.holdem.holes import HOLE_MASKS, HOLE_NAMES
from service.poker.holdem.labels import Label, label_hands
from service.poker.holdem.ranges.writer import write_range
from service.queries.solve.answer import Solved, solve_street
from service.queries.solve.next_street import next_question, range_of
from service.queries.solve.question import SolveMethod, SolveQuestion
from service.workspace.work import Workspace

_EXAMPLE = {
    "board": "Ks7d2c3h9s",
    "ranges": ["KK,QhJh,QdJd,QcJc", "TT"],
    "pot": 100,
    "stack": 100,
    "bets": [1],
}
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


class PlayerSizes(Reply):
    bets = list_of(fields.Raw(), "As a request writes them.")
    raises = list_of(fields.Raw(), "The same.")


class StreetSizes(Reply):
    first = part(PlayerSizes, "The first to act.")
    second = part(PlayerSizes, "The player in position.")


class SolveReply(GameReply):
    method = open_set([SolveMethod.EXACT, SolveMethod.FAST], "`fast` is an estimate.")
    sizes = map_of(StreetSizes, "Those used, by street.")
    exploitability = number(
        "The mean of what the two could gain by a best response, as a share of the starting pot. "
        "Null for `fast`.",
        null=True,
    )
    iterations = count("Those that it took.")
    to_act = count("0 or 1; null once the street is over.", null=True)
    pot = number("With this street's bets.")
    to_call = number("For the player to act.")
    players = list_of(SolvedPlayer, "In the order of `ranges`.")
    actions = list_of(SolvedAction, "Fold, then check or call, then the sizes in rising order.")
    hands = list_of(SolvedHand, "Those of the player to act that get here; or only `hand`.")
    made = map_of(SolvedGroup, "The same, by the labels of `/v1/odds/board`.")
    next = part(
        ExplainingRequest,
        "The next street, once the betting is over with chips behind. Add its card to `board`.",
        null=True,
    )


@calculation("/v1/solve", SolveRequest, SolveReply, _EXAMPLE, cached=True, can_be_a_job=True)
def solve(request: Fields, workspace: Workspace) -> str:
    """Solve a flop, a turn or a river

    Two ranges play on, each as well as it can with the sizes given. The reply is about the point
    that `line` reaches, and one solve serves every line of its tree.
    """
    question = question_of(request)
    solved = solve_street(workspace, question)
    view, state = solved.view, solved.view.node.state
    ranges = *question.ranges, *(lock.hands for lock in question.locks)
    warnings = [each for hands in ranges for each in hands.warnings] + request["warnings"]
    following = next_question(question, view)
    reply = game_reply(question.rules, (*warnings, *solved.warnings)) | {
        "method": SolveMethod.FAST if solved.exploitability is None else SolveMethod.EXACT,
        "sizes": _sizes(question),
        "exploitability": solved.exploitability,
        "iterations": solved.iterations,
        "to_act": None if state.is_over else state.seat,
        "pot": question.in_money(state.pot),
        "to_call": 0.0 if state.is_over else question.in_money(state.to_call),
        "players": [
            {
                "ev": player.ev * float(question.pot),
                "equity": player.mean(equities),
                "range": write_range(range_of(player.reach), question.rules.game),
            }
            for player, equities in zip(view.players, solved.equities, strict=True)
        ],
        "actions": [] if state.is_over else _actions(question, solved),
        "made": {} if state.is_over else _made(question, solved),
        "next": following and request_for(following),
        "hands": [] if state.is_over else _hands(question, solved),
    }
    return tables_to_json(reply)


def _sizes(question: SolveQuestion) -> Json:
    return {
        street.value: {
            name: {"bets": written_sizes(bets), "raises": written_sizes(raises)}
            for name, bets, raises in zip(PLAYERS, sizes.bets, sizes.raises, strict=True)
        }
        for street, sizes in question.sizes().items()
    }


def _actions(question: SolveQuestion, solved: Solved) -> list[Json]:
    (state, plays, _), players, frequencies, _ = solved.view
    return [
        {
            "action": play.move,
            "amount": question.in_money(play.total or state.added_by(play)),
            "frequency": frequency,
        }
        for play, frequency in zip(plays, players[state.seat].mean(frequencies), strict=True)
    ]


def _made(question: SolveQuestion, solved: Solved) -> Json:
    node, players, frequencies, _ = solved.view
    deals = players[node.state.seat].deals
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


def _hands(question: SolveQuestion, solved: Solved) -> list[Json]:
    node, players, frequencies, evs = solved.view
    seat, holes, evs = node.state.seat, solved.shown, evs * float(question.pot)
    tables = (
        players[seat].reach,
        solved.equities[seat],
        (frequencies * evs).sum(0),
        frequencies,
        evs,
    )
    columns = (np.ascontiguousarray(table.take(holes, -1).T, np.float32) for table in tables)
    return [
        {
            "hand": HOLE_NAMES[hole],
            "weight": weight,
            "equity": equity,
            "ev": ev,
            "frequencies": mix,
            "evs": by_action,
        }
        for hole, weight, equity, ev, mix, by_action in zip(holes.tolist(), *columns, strict=True)
    ]
