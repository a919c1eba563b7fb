"""The body that delta odds and its charts share."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from marshmallow import fields, missing

from service.api.fields.base import Choice, Fields, Flag, Items
from service.api.fields.call_curve import CallCurveField
from service.api.fields.cards import Cards, Hand, Player, cards_of, rules_named_in
from service.api.fields.games import rules_of
from service.api.fields.money import rake_field, rake_of
from service.api.fields.numbers import (
    Amount,
    Number,
    Probability,
    Whole,
    method_field,
    seed_field,
    trials_field,
)
from service.api.fields.opponents import (
    FacesOpponents,
    OneOpponent,
    opponents_field,
    opponents_of,
    pointing_at_opponent,
)
from service.api.resources.odds.draw import check_outs, outs_field, street_field
from service.api.resources.odds.pot import MOST_CALLERS, FacesBet
from service.poker.betting.positions import POSITIONS
from service.poker.core.errors import Cause, InputError
from service.poker.core.hitting import usual_unseen
from service.poker.core.tally import DEFAULT_TRIALS, Options
from service.poker.core.variants import Street
from service.poker.money.payoff import Basis, CallCurve
from service.poker.opponent.typical import TYPICAL
from service.poker.opponent.typical_line import PotType, Setting, acts_later, seat_players
from service.queries.delta.answer import AnsweredLine, answer_line
from service.queries.delta.line import CallLine, LineStreet
from service.queries.delta.opponent import TYPICAL_OPPONENT
from service.workspace.work import Workspace

_STREETS, _BLINDS = list(Street), POSITIONS[:2]
RANGES = "ranges"

EXAMPLE = {
    "pot": 7.5,
    "stack": 122.59,
    "streets": [
        {"street": "flop", "bet": 5.5, "outs": 9},
        {"street": "turn", "bet": 14, "outs": 9},
    ],
    "call_curve": [
        {"bet": 0, "probability": 1},
        {"bet": 40, "probability": 0.94},
        {"bet": 70, "probability": 0.48},
        {"bet": 103.09, "probability": 0.1},
    ],
}


class StreetRequest(FacesBet):
    callers = Whole(
        "Others who match the bet too. With `opponents`, it defaults to their number less one.",
        0,
        MOST_CALLERS,
        default=0,
    )
    callers.load_default = missing  # so that the opponents can set it
    street = street_field()
    outs = outs_field()
    probability = Probability(
        "The chance to hit on the next street, in place of `outs`. On the river, the chance to win."
    )
    pot = Amount("The pot before this street's betting. By default, what the last street left.")

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        if "outs" in given and "probability" in given:
            yield InputError("Give `outs` or `probability`, not both.", "probability")
        elif "outs" in given and read.get("street") is Street.RIVER:
            yield InputError("No card is to come on the river. Give `probability`.", "outs")


class Bettor(Player):
    """A hand, a range, or the typical player."""

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        if not isinstance(value, str) or value.strip().casefold() != TYPICAL:
            return super().read(value, siblings)
        if (game := rules_named_in(siblings).game).is_omaha:
            raise InputError(f"There is no typical player in {game}. Name a range.")
        return TYPICAL_OPPONENT


class OneBettor(Bettor, OneOpponent):
    pass


class DeltaOddsRequest(FacesOpponents):
    opponent = OneBettor("One opponent's hand or range, or `typical`.")
    opponents = opponents_field(
        Bettor("A hand, a range, or `typical`. The first makes the bets, and the others call.")
    )
    pot = Amount("The pot before the first street's betting.", required=True)
    stack = Amount("The effective stack at that same moment.")
    streets = Items(
        fields.Nested(StreetRequest), "Streets in a row. One checked through has `bet: 0`.", 1, 4
    )
    odds_decimals = Whole("Round odds and pot odds half up before subtracting, as by hand.", 0, 12)
    rake = rake_field()
    hand = Hand("The hole cards, from which a street with no `outs` or `probability` gets them.")
    board = Cards("The board, in the order dealt. Each street sees only its own part.", 0, 3, 4, 5)
    later_bet = Number(
        "A script for the opponent: the share of the pot that they bet after each later card. With "
        "it, `advice` is for that script. Without it, `ev_played_out` takes 2/3.",
        "3",
    )
    in_position = Flag(
        "Whether the player acts last after the flop. By default the positions say, or else false."
    )
    position = Choice(POSITIONS, "The player's seat. Heads-up, the button is `BTN`.")
    opponent_position = Choice(POSITIONS, "The bettor's. Both choose the typical player's range.")
    big_blind = Amount(
        "With `stack`, it tells the typical player's depth. Before the flop, the pot is by default "
        "taken for the blinds.",
        zero=False,
    )
    pot_type = Choice(
        PotType, "The raises before the flop, for the typical opponent. By default `raised`."
    )
    raised_preflop = Flag("Whether the player made the last of those raises.", default=False)
    include = Items(
        Choice([RANGES], "A part to add."),
        "`ranges` adds each street's `opponents`.",
        0,
        10,
        required=False,
    )
    method = method_field()
    trials = trials_field("Deals to sample, where the answer is sampled.", default=DEFAULT_TRIALS)
    seed = seed_field()
    count_pair_outs = Flag("Without opponents: count cards that pair a hole card.", default=False)
    payoff_basis = Choice(
        Basis,
        "Pay off the whole `line`, or the `last_street` alone, earlier calls being sunk.",
        default=Basis.LINE.value,
    )
    payoff_bet = Amount("A bet to judge, made after the draw hits. At most the stack left.")
    call_curve = CallCurveField()
    points = Whole("Evenly spaced bets to tabulate: 0, or 2 to 500.", 0, 500, default=0)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        yield from _gaps_between_streets(read.get("streets", []))
        yield from _missing_chances(read, given)
        yield from _faults_in_positions(read)
        if read.get("points") == 1:
            yield InputError("Must be 0, or from 2 to 500.", "points", cause=Cause.OUT_OF_RANGE)


def _is_in_position(read: Fields) -> bool:
    own, other = read.get("position"), read.get("opponent_position")
    if own and other:
        usual = acts_later(own, other)
    else:
        usual = own not in _BLINDS if own else other in _BLINDS
    return bool(read.get("in_position", usual))


def _faults_in_positions(read: Fields) -> Iterator[InputError]:
    own, other = read.get("position"), read.get("opponent_position")
    setting = Setting(_is_in_position(read), position=own, opponent_position=other)
    if own and own == other:
        detail = f"Two players cannot both be {own}."
        yield InputError(detail, "opponent_position", cause=Cause.CONFLICT)
    elif (own or other) and not any(seat_players(setting, opens) for opens in (False, True)):
        order = "before" if setting.in_position else "after"
        detail = (
            f"{own or 'The player'} acts {order} {other or 'any opponent'} once the flop is dealt."
        )
        yield InputError(
            f"Contradicts the positions: {detail}", "in_position", cause=Cause.CONFLICT
        )


def _gaps_between_streets(streets: list[Fields]) -> Iterator[InputError]:
    for index, (before, street) in enumerate(pairwise(streets), start=1):
        step = _STREETS.index(street["street"]) - _STREETS.index(before["street"])
        if step > 1:
            skipped = _STREETS[_STREETS.index(before["street"]) + 1]
            detail = f"The {skipped} is left out. If it was checked through, add it with bet 0."
            yield InputError(detail, "streets", index, "street", cause=Cause.OUT_OF_ORDER)
        elif step < 1:
            detail = "Streets go in order, each once: preflop, flop, turn, river."
            yield InputError(detail, "streets", index, "street", cause=Cause.OUT_OF_ORDER)


def _missing_chances(read: Fields, given: Fields) -> Iterator[InputError]:
    """Each street needs outs that fit the deck, a probability, or enough cards."""
    if "hand" not in given:
        for name in ("board", "opponent", "opponents", "dead", "count_pair_outs"):
            if read.get(name):
                yield InputError("Needs `hand`, the hole cards.", name)
    board_is_wrong = "board" in given and "board" not in read
    for index, street in enumerate(read.get("streets", [])):
        name = street["street"]
        if "outs" in street and "game" in read:
            yield from check_outs(
                street["outs"], usual_unseen(rules_of(read), name), "streets", index, "outs"
            )
        if "outs" in street or "probability" in street:
            continue
        if "hand" not in given:
            detail = "Give `outs` or `probability` here, or `hand` and `board` at the top."
            yield InputError(detail, "streets", index, "outs", cause=Cause.MISSING)
        elif len(read.get("board", ())) < name.board_cards and not board_is_wrong:
            yield InputError(
                f"The {name} needs a board of {name.board_cards} cards.",
                "board",
                cause=Cause.WRONG_COUNT,
            )


def line_of(request: Fields) -> CallLine:
    return CallLine(
        pot=request["pot"],
        streets=[LineStreet(**street) for street in request["streets"]],
        stack=request.get("stack"),
        rake=rake_of(request),
        odds_decimals=request.get("odds_decimals"),
        rules=rules_of(request),
        hand=cards_of(request, "hand"),
        board=request.get("board", ()),
        dead=cards_of(request, "dead"),
        opponents=opponents_of(request),
        options=Options(request["method"], request["trials"], request["seed"]),
        later_bet=request.get("later_bet"),
        in_position=_is_in_position(request),
        position=request.get("position"),
        opponent_position=request.get("opponent_position"),
        big_blind=request.get("big_blind"),
        pot_type=request.get("pot_type"),
        raised_preflop=request["raised_preflop"],
        count_pair_outs=request["count_pair_outs"],
        payoff_basis=request["payoff_basis"],
        payoff_bet=request.get("payoff_bet"),
        call_curve=request.get("call_curve", CallCurve()),
        points=request["points"],
    )


def answer_to(request: Fields, workspace: Workspace) -> AnsweredLine:
    with pointing_at_opponent(request):
        return answer_line(workspace, line_of(request))
