"""Fold equity."""

from collections.abc import Iterator

from service.api.calculation import calculation
from service.api.fields.base import Fields, Request
from service.api.fields.numbers import Amount, Probability
from service.api.replies import Json, Reply, number
from service.poker.core.errors import InputError
from service.poker.money.price import Bet
from service.workspace.work import Workspace


class BetOddsRequest(Request):
    pot = Amount("The pot before this street's betting.", required=True)
    bet = Amount("The bet; for a raise, the total.", required=True, zero=False)
    facing = Amount("The bet that is being raised. Below `bet`.", default=0)
    equity = Probability("The bettor's share of the pot when called.", default=0)
    fold_probability = Probability("The chance that the opponent folds.")

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if "bet" in read and read.get("facing", 0) >= read["bet"]:
            yield InputError("Must be above `facing`: for a raise, give the total.", "bet")


class BetOddsReply(Reply):
    ev_if_called = number("equity * (pot + 2 * bet) - bet.")
    ev = number("The bet's value, against giving up; null without `fold_probability`.", null=True)
    break_even_fold_probability = number("The folds that it needs; 0 if it gains when called.")
    minimum_defence = number("How often the opponent must go on to stop a pure bluff gaining.")
    caller_required_equity = number("The share of the pot that the opponent needs to call.")


@calculation(
    "/v1/odds/bet",
    BetOddsRequest,
    BetOddsReply,
    {"pot": 100, "facing": 50, "bet": 200, "equity": 0.35, "fold_probability": 0.3},
)
def bet_odds(request: Fields, _: Workspace) -> Json:
    """A bluff or semi-bluff

    The value of a bet or raise against one opponent who folds or calls, with no betting after it.
    """
    bet = Bet(request["pot"], request["bet"], request["facing"], request["equity"])
    return {
        "ev_if_called": bet.ev_if_called,
        "ev": bet.ev(request["fold_probability"]) if "fold_probability" in request else None,
        "break_even_fold_probability": bet.break_even_fold_probability,
        "minimum_defence": bet.minimum_defence,
        "caller_required_equity": bet.caller_required_equity,
    }
