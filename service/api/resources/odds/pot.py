"""Pot odds."""

from collections.abc import Iterator

from service.api.calculation import calculation
from service.api.fields.base import Fields, Request
from service.api.fields.money import rake_field, rake_of
from service.api.fields.numbers import Amount, Probability, Whole
from service.api.replies import Json, Reply, number
from service.poker.core.errors import InputError
from service.poker.money.ledger import cut_to_stack
from service.poker.money.price import Call
from service.workspace.work import Workspace

MOST_CALLERS = 20


class FacesBet(Request):
    bet = Amount(
        "The total to match on this street: after a raise, what it was raised to.", required=True
    )
    invested = Amount("The player's own chips already in on this street. At most `bet`.", default=0)
    callers = Whole("Others who match the bet too.", 0, MOST_CALLERS, default=0)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if "bet" in read and read.get("invested", 0) > read["bet"]:
            yield InputError("Must be at most `bet`, which is the total to match.", "invested")


class PotOddsRequest(FacesBet):
    pot = Amount(
        "The pot before this street's betting, dead blinds and antes included.", required=True
    )
    equity = Probability("The player's share of the pot after calling.")
    stack = Amount("The effective stack before this street's betting. The bet is cut to it.")
    rake = rake_field()


class PriceOfCall(Reply):
    to_call = number("`bet` less `invested`.")
    pot_odds = number("Chips won per chip called; null with nothing to call.", null=True)
    required_equity = number("The share of the pot at which a call breaks even.")


class PotOddsReply(PriceOfCall):
    ev = number("The value of calling, against folding; null without `equity`.", null=True)


@calculation("/v1/odds/pot", PotOddsRequest, PotOddsReply, {"pot": 7.5, "bet": 5.5, "equity": 0.19})
def pot_odds(request: Fields, _: Workspace) -> Json:
    """Pot odds

    The price of a call, the equity that it needs, and its value at a given equity.
    """
    call = Call(
        request["pot"], request["bet"], request["invested"], request["callers"], rake_of(request)
    )
    call = cut_to_stack(call, request.get("stack"))
    return {
        "to_call": call.to_call,
        "pot_odds": call.pot_odds,
        "required_equity": call.required_equity,
        "ev": call.ev(request["equity"]) if "equity" in request else None,
    }
