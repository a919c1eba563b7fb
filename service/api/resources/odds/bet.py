"""Fold equity."""

from collections.abc import Iterator
from fractions import Fraction

from service.api.calculation import calculation
from service.api.fields.base import Fields
from service.api.fields.cards import Cards, Hand, Player, cards_of
from service.api.fields.games import ComparesHands, card_faults, rules_of
from service.api.fields.numbers import Amount, Probability
from service.api.replies import GameReply, Json, a_method, game_reply, method_of, number
from service.poker.core.errors import Cause, InputError
from service.poker.money.price import Bet
from service.queries.fold_equity import FoldEquity, find_fold_equity
from service.queries.outlook import read_holding, warnings_of
from service.workspace.work import Workspace

_NEEDED_WITH_CARDS = ("hand", "range", "calling_range")


class BetOddsRequest(ComparesHands):
    pot = Amount("The pot before this street's betting.", required=True)
    bet = Amount("The bet; for a raise, the total.", required=True, zero=False)
    facing = Amount("The bet that is being raised. Below `bet`.", default=0)
    invested = Amount(
        "The player's own chips already in on this street, such as a blind. They are part of "
        "`bet`, and at most `facing`.",
        default=0,
    )
    equity = Probability("The bettor's share of the pot when called.", default=0)
    fold_probability = Probability("The chance that the opponent folds.")
    hand = Hand("The hole cards, in place of `equity` and `fold_probability`.")
    board = Cards("The board so far.", 0, 3, 4, 5)
    range = Player("All that the opponent may hold.")
    calling_range = Player("The part of `range` that does not fold.")

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        if "bet" in read and read.get("facing", 0) >= read["bet"]:
            yield InputError("Must be above `facing`: for a raise, give the total.", "bet")
        if "facing" in read and read.get("invested", 0) > read["facing"]:
            yield InputError("Must be at most `facing`, the bet that is being raised.", "invested")
        if any(name in given for name in (*_NEEDED_WITH_CARDS, "board", "dead")):
            yield from _faults_with_cards(read, given)


def _faults_with_cards(read: Fields, given: Fields) -> Iterator[InputError]:
    for name in _NEEDED_WITH_CARDS:
        if name not in given:
            detail = "A bet from cards needs `hand`, `range` and `calling_range`."
            yield InputError(detail, name, cause=Cause.MISSING)
    for name in ("equity", "fold_probability"):
        if name in given:
            yield InputError("Comes from the cards. Give it or them, not both.", name)
    shown = read["range"].named_hand if "range" in read else 0
    yield from card_faults(read, {("hand",): cards_of(read, "hand"), ("range",): shown})


class BetOddsReply(GameReply):
    method = a_method()
    equity = number("When called: as given, or from the cards. Null if no hand calls.", null=True)
    fold_probability = number("As given, or from the cards after blockers.", null=True)
    std_error = number("Of the equities found from cards: 0 when exact.")
    ev_if_called = number("equity * (pot + 2 * bet) - (bet - invested).")
    ev = number("The bet's value, against giving up; null without `fold_probability`.", null=True)
    ev_passive = number(
        "The value of checking or calling instead, checked down against all of `range`; null "
        "without cards.",
        null=True,
    )
    break_even_fold_probability = number("The folds that it needs; 0 if it gains when called.")
    minimum_defence = number("How often the opponent must go on to stop a pure bluff gaining.")
    caller_required_equity = number("The share of the pot that the opponent needs to call.")


@calculation(
    "/v1/odds/bet",
    BetOddsRequest,
    BetOddsReply,
    {"pot": 100, "facing": 50, "bet": 200, "equity": 0.35, "fold_probability": 0.3},
)
def bet_odds(request: Fields, workspace: Workspace) -> Json:
    """A bluff or semi-bluff

    The value of a bet or raise against one opponent who folds or calls, with no betting after it.
    The chances are given, or come from the cards.
    """
    equity, folds, error = request["equity"], request.get("fold_probability"), 0.0
    ranges = [request[name] for name in ("range", "calling_range") if name in request]
    found = _from_cards(request, workspace) if ranges else None
    if found:
        equity, folds = found.when_called and found.when_called.equity, found.fold_probability
        error = max(share.std_error for share in (found.when_called, found.against_all) if share)
    pot, facing, invested = request["pot"], request["facing"], request["invested"]
    bet = Bet(pot, request["bet"], facing, equity or Fraction(0), invested)
    return game_reply(rules_of(request), warnings_of(ranges)) | {
        "method": method_of([error]),
        "equity": equity,
        "fold_probability": folds,
        "std_error": error,
        "ev_if_called": bet.ev_if_called,
        "ev": None if folds is None else bet.ev(folds),
        "ev_passive": found and bet.ev_passive(found.against_all.equity),
        "break_even_fold_probability": bet.break_even_fold_probability,
        "minimum_defence": bet.minimum_defence,
        "caller_required_equity": bet.caller_required_equity,
    }


def _from_cards(request: Fields, workspace: Workspace) -> FoldEquity:
    hand, board, dead = (cards_of(request, name) for name in ("hand", "board", "dead"))
    holding = read_holding(workspace, rules_of(request), hand, board, dead, [request["range"]])
    return find_fold_equity(workspace, holding, request["range"], request["calling_range"])
