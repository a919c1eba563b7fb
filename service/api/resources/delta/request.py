"""The body that delta odds and its charts share, and the ledger that it leads to."""

from collections.abc import Iterator
from itertools import pairwise

from marshmallow import fields

from service.api.fields.base import Choice, Fields, Flag, Items, Request
from service.api.fields.cards import (
    Cards,
    ComparesHands,
    Player,
    cards_of,
    hand_and_opponent,
    rules_of,
)
from service.api.fields.numbers import Amount, Probability, Whole
from service.api.resources.odds.draw import check_outs, outs_field, street_field
from service.api.resources.odds.pot import FacesBet
from service.poker.core.cards import mask_of
from service.poker.core.errors import InputError, NotADrawError
from service.poker.core.hitting import usual_unseen
from service.poker.core.variants import Street
from service.poker.money.ledger import Betting, Draw, Entry, keep_ledger
from service.poker.money.payoff import Basis, Payoff, find_payoff
from service.queries.outs import draw_from_cards, read_holding
from service.queries.workspace import Workspace

_STREETS = list(Street)
_WORK_PER_POINT = 50_000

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
    street = street_field()
    outs = outs_field()
    probability = Probability("The chance to hit on the next street, in place of `outs`.")
    pot = Amount("The pot before this street's betting. By default, what the last street left.")

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        if "outs" in given and "probability" in given:
            yield InputError("Give `outs` or `probability`, not both.", "probability")


class CallCurvePoint(Request):
    bet = Amount("A bet made after the draw hits.", required=True)
    probability = Probability("The chance that it is called.", required=True)


class DeltaOddsRequest(ComparesHands):
    pot = Amount("The pot before the first street's betting.", required=True)
    stack = Amount("The effective stack at that same moment.")
    streets = Items(
        fields.Nested(StreetRequest), "Streets in a row. One checked through has `bet: 0`.", 1, 3
    )
    odds_decimals = Whole("Round odds and pot odds half up before subtracting, as by hand.", 0, 12)
    hand = Cards(
        "Two hole cards, from which a street with no `outs` or `probability` gets them.", 2
    )
    board = Cards("The board, in the order dealt. Each street sees only its own part.", 0, 3, 4, 5)
    opponent = Player("A hand or a range. Without it, `hand` is taken to be behind.")
    count_pair_outs = Flag("Without `opponent`: count cards that pair a hole card.", default=False)
    payoff_basis = Choice(
        Basis,
        "Pay off the whole `line`, or the `last_street` alone, earlier calls being sunk.",
        default=Basis.LINE.value,
    )
    payoff_bet = Amount("A bet to judge, made after the draw hits. At most the stack left.")
    call_curve = Items(
        fields.Nested(CallCurvePoint),
        "Rising bets: straight between points, level beyond them.",
        2,
        100,
        required=False,
    )
    points = Whole("Evenly spaced bets to tabulate: 0, or 2 to 500.", 0, 500, default=0)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        yield from self.card_faults(read, hand_and_opponent(read))
        yield from _gaps_between_streets(read.get("streets", []))
        yield from _missing_chances(read, given)
        for index, (before, point) in enumerate(pairwise(read.get("call_curve", [])), start=1):
            if point["bet"] <= before["bet"]:
                yield InputError(
                    "Must be larger than the bet before it.", "call_curve", index, "bet"
                )
        if read.get("points") == 1:
            yield InputError("Must be 0, or from 2 to 500.", "points")


def _gaps_between_streets(streets: list[Fields]) -> Iterator[InputError]:
    for index, (before, street) in enumerate(pairwise(streets), start=1):
        step = _STREETS.index(street["street"]) - _STREETS.index(before["street"])
        if step > 1:
            detail = "The flop is left out. If it was checked through, add it with bet 0."
            yield InputError(detail, "streets", index, "street")
        elif step < 1:
            detail = "Streets go in order, each once: preflop, flop, turn."
            yield InputError(detail, "streets", index, "street")


def _missing_chances(read: Fields, given: Fields) -> Iterator[InputError]:
    """Each street needs outs that fit the deck, a probability, or enough cards."""
    if "hand" not in given:
        for name in ("board", "opponent", "dead", "count_pair_outs"):
            if read.get(name):
                yield InputError("Needs `hand`, the two hole cards.", name)
    board_is_wrong = "board" in given and "board" not in read
    for index, street in enumerate(read.get("streets", [])):
        name = street["street"]
        if "outs" in street and "game" in read:
            yield from check_outs(
                street["outs"], usual_unseen(read["game"], name), "streets", index, "outs"
            )
        if "outs" in street or "probability" in street:
            continue
        if "hand" not in given:
            detail = "Give `outs` or `probability` here, or `hand` and `board` at the top."
            yield InputError(detail, "streets", index, "outs")
        elif len(read.get("board", ())) < name.board_cards and not board_is_wrong:
            yield InputError(f"The {name} needs a board of {name.board_cards} cards.", "board")


def settle(request: Fields, workspace: Workspace) -> tuple[list[Entry], Payoff | None]:
    workspace.spend(_WORK_PER_POINT * (request["points"] + 3 * len(request.get("call_curve", ()))))
    streets = [
        Betting(
            street["street"],
            _draw(request, street, workspace),
            street["bet"],
            street["invested"],
            street["callers"],
            street.get("pot"),
        )
        for street in request["streets"]
    ]
    entries = keep_ledger(
        request["pot"], request.get("stack"), streets, request.get("odds_decimals")
    )
    for index, (entry, street) in enumerate(zip(entries, request["streets"], strict=True)):
        counted_alone = not ({"outs", "probability"} & street.keys() or "opponent" in request)
        if counted_alone and entry.call.to_call and not entry.probability:
            raise NotADrawError(
                f"The hand has no outs to a better category on the {street['street']}. Name an "
                "`opponent`, set `count_pair_outs`, or give this street's `outs`.",
                *("streets", index),
            )
    stack_left = entries[-1].stack_left
    if stack_left is not None and request.get("payoff_bet", 0) > stack_left:
        raise InputError(f"Must be at most the stack left, {float(stack_left):.15g}.", "payoff_bet")
    curve = [(point["bet"], point["probability"]) for point in request.get("call_curve", ())]
    return entries, find_payoff(entries, request["payoff_basis"], curve)


def _draw(request: Fields, street: Fields, workspace: Workspace) -> Draw:
    name = street["street"]
    if "probability" in street:
        return Draw.of_probability(street["probability"])
    if "outs" in street:
        return Draw.of_outs(street["outs"], usual_unseen(request["game"], name), name)
    hand, dead = cards_of(request, "hand"), cards_of(request, "dead")
    board = mask_of(request.get("board", ())[: name.board_cards])
    holding = read_holding(workspace, rules_of(request), hand, board, dead, request.get("opponent"))
    return draw_from_cards(workspace, holding, name, count_pair_outs=request["count_pair_outs"])
