"""A hand for a student to play against the solvers."""

from collections.abc import Iterator

from service.api.calculation import calculation
from service.api.fields.base import Choice, Fields, Items, Request
from service.api.fields.betting import line_field
from service.api.fields.numbers import Number, Whole, new_seed
from service.api.plain import to_plain
from service.api.replies import Json, Reply, cards, count, list_of, number, open_set, part, text
from service.api.resources.hands.schemas import schema_of
from service.api.resources.solver.preflop_request import DEEPEST
from service.poker.betting.situation import Move
from service.poker.core.cards import card_name, card_names
from service.poker.core.errors import Cause, InputError
from service.poker.core.variants import Street
from service.poker.holdem.holes import HOLE_MASKS
from service.poker.opponent.typical_line import PotType
from service.queries.play import hand
from service.queries.play.streets import BIG_BLIND
from service.queries.play.table import POSITIONS, PlayTable
from service.review.plays.recording import record_of_play
from service.review.records.play import ReviewedPlay
from service.workspace.work import Workspace

_MOST_ACTIONS, _RANGES = 40, "ranges"


class PlayRequest(Request):
    seed = Whole(
        "With the same other fields, it gives the same hand. By default a new one.", 0, 2**63 - 1
    )
    start = Choice(
        Street,
        "Past `preflop`, two players have reached the street by the solvers' play.",
        default=Street.FLOP.value,
    )
    position = Choice(POSITIONS, "The student's seat. By default any.")
    pot_type = Choice(PotType, "For a start after the flop is dealt. By default any.")
    stack = Number(
        "Everyone's, in big blinds.", str(DEEPEST), smallest="2", zero=False, default=100
    )
    actions = line_field(
        "The student's so far. Any legal size will do, to a hundredth of a big blind.",
        _MOST_ACTIONS,
    )
    include = Items(
        Choice([_RANGES], "Each play gains its `solver_request`."),
        "More to show.",
        0,
        1,
        required=False,
    )

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if read.get("start") is Street.PREFLOP and "pot_type" in given:
            detail = "From `preflop`, the play decides the kind of pot. Leave it out."
            yield InputError(detail, "pot_type", cause=Cause.CONFLICT)
        if read.get("actions") and "seed" not in given:
            yield InputError(
                "Send the first reply's, to go on with its hand.", "seed", cause=Cause.MISSING
            )


class PlayChoice(Reply):
    action = open_set([each for each in Move if each is not Move.POST], "The action.")
    amount = number("For a bet or a raise, the total. For a call, its cost. Else 0.")


class SeatInPlay(Reply):
    position = text("The seat.")
    stack = number("What is left to bet.")
    bet = number("What is in on this street.")


class ShownOpponent(Reply):
    position = text("The seat.")
    cards = cards("The two cards.")


class PlayResult(Reply):
    net = number("What the student won or lost; null if three saw the flop.", null=True)
    cost_bb = number("The sum of the plays' costs. Unlike `net`, it owes nothing to luck.")
    opponents = list_of(ShownOpponent, "Those who were still in when the student last acted.")


class PlayReply(Reply):
    seed = count("Send it back with the `actions`.")
    position = text("The student's seat.")
    street = open_set(Street, "The street that was dealt last.")
    board = cards("As far as it is dealt.")
    pot = number("With this street's bets. All money is in big blinds.")
    to_call = number("0 at the end.")
    line = text("The betting so far, as players write it.")
    players = list_of(SeatInPlay, "Those who have not folded, in the order of acting.")
    options = list_of(PlayChoice, "The usual actions. None are left at the end.")
    plays = list_of(schema_of(ReviewedPlay), "The student's, each with its price: an estimate.")
    result = part(PlayResult, "Null until the end.", null=True)
    cards = cards("The student's.")


@calculation("/v1/play", PlayRequest, PlayReply, {"seed": 7, "start": "river"}, cached=True)
def play_hand(request: Fields, workspace: Workspace) -> Json:
    """Play a hand

    Six-handed hold'em against the solvers, with each of the student's actions graded. The service
    keeps nothing: send the `seed` again, with one more action.
    """
    seed = request["seed"] if "seed" in request else new_seed()
    question = hand.PlayQuestion(
        seed,
        request["start"],
        request.get("position"),
        request.get("pot_type"),
        request["stack"],
        request.get("actions", ()),
    )
    table, student, turns, options = hand.play_hand(workspace, question)
    state, plays = table.state, [_record(each, request) for each in turns]
    order = sorted(state.live) if state.street is Street.PREFLOP else state.live
    return {
        "seed": seed,
        "cards": _cards_of(table, student),
        "position": POSITIONS[student],
        "street": state.street,
        "board": list(map(card_name, table.board)),
        "pot": state.pot / BIG_BLIND,
        "to_call": state.to_call / BIG_BLIND if options else 0.0,
        "line": table.line(),
        "players": [
            {
                "position": POSITIONS[seat],
                "stack": state.stacks[seat] / BIG_BLIND,
                "bet": state.bets[seat] / BIG_BLIND,
            }
            for seat in order
        ],
        "options": [
            {"action": each.move, "amount": (each.total or state.added_by(each)) / BIG_BLIND}
            for each in options
        ],
        "plays": list(map(to_plain, plays)),
        "result": None if options else _result(table, student, turns[-1], plays),
    }


def _record(turn: hand.Turn, request: Fields) -> ReviewedPlay:
    action, line, (priced, question) = turn
    pot = action.pot + action.to_call
    graded = priced.graded(pot, BIG_BLIND)
    play = record_of_play(action, POSITIONS[action.seat], pot, line, priced, graded, BIG_BLIND)
    play.solver_request = question if _RANGES in request.get("include", ()) else None
    return play


def _result(table: PlayTable, student: int, last: hand.Turn, plays: list[ReviewedPlay]) -> Json:
    net = table.net_of(student)
    return {
        "net": None if net is None else net / BIG_BLIND,
        "cost_bb": sum(each.cost_bb for each in plays),
        "opponents": [
            {"position": POSITIONS[seat], "cards": _cards_of(table, seat)}
            for seat in sorted(last.action.live)
            if seat != student
        ],
    }


def _cards_of(table: PlayTable, seat: int) -> list[str]:
    return card_names(int(HOLE_MASKS[table.holes[seat]]))
