"""Caribbean Hold'em: call or fold, settling a hand, and the whole game."""

from collections.abc import Iterator

from service.api.calculation import calculation
from service.api.fields.base import Choice, Fields, Request
from service.api.fields.cards import Cards, cards_of, cards_used_twice
from service.api.fields.numbers import Amount
from service.api.replies import (
    Json,
    Reply,
    a_method,
    chance,
    count,
    equivalence_class,
    flag,
    number,
    one_of,
    part,
)
from service.api.resources.caribbean.call_ev import CallOrFold, HandOutcomes
from service.api.resources.caribbean.settle import ACTIONS, SettledHand
from service.api.resources.caribbean.table_rules import PaytableField, refusal_of_fee
from service.poker.caribbean.holdem_game import DEALS
from service.poker.caribbean.paytables import FOLD, HOLDEM_PAYTABLE, HOLDEM_RULES, TableRules
from service.poker.core.errors import Cause, InputError
from service.poker.core.tally import Method
from service.queries.caribbean_holdem import holdem_returns, judge_call, settle_holdem
from service.workspace.work import Workspace

_MOST_DEAD = 43


class CaribbeanHoldemGameRequest(Request):
    paytable = PaytableField(
        "What the ante wins, by the player's final hand. Odds are laid over `usual`: 100, 20, 10, "
        "3 and 2 to 1 from a royal flush down to a flush, else 1 to 1.",
        {"usual": HOLDEM_PAYTABLE},
    )
    rules = Choice(
        HOLDEM_RULES,
        "What the ante wins when the dealer does not qualify: even money under `caribbean`, and "
        "the pay table's odds under `casino`.",
        default="caribbean",
    )

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from refusal_of_fee(given)


class CaribbeanHoldemCallRequest(CaribbeanHoldemGameRequest):
    hand = Cards("The player's two cards.", 2, required=True)
    board = Cards("The flop: the player decides before the turn.", 3, required=True)
    dead = Cards("Other players' cards.")
    ante = Amount("Every `*_ev` scales with it.", zero=False, default=1)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        yield from cards_used_twice(((n,), cards_of(read, n)) for n in ("hand", "board", "dead"))
        if len(read.get("dead", ())) > _MOST_DEAD:
            detail = f"Leaves too few cards to deal. At most {_MOST_DEAD} can be dead."
            yield InputError(detail, "dead", cause=Cause.WRONG_COUNT)


class CaribbeanHoldemSettleRequest(CaribbeanHoldemGameRequest):
    hand = Cards("The player's two cards.", 2, required=True)
    dealer = Cards("The dealer's two cards.", 2, required=True)
    board = Cards("All five, the flop first.", 5, required=True)
    action = Choice(ACTIONS, "What the player did.", required=True)
    ante = Amount("Every amount scales with it.", zero=False, default=1)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        yield from cards_used_twice(((n,), cards_of(read, n)) for n in ("hand", "board", "dealer"))


class CaribbeanHoldemSettleReply(SettledHand):
    dealer_qualifies = flag("Whether the dealer has a pair of fours or better.")
    call_net = number("Won or lost on the call bet.")
    net = number("The sum of the two.")
    best_action = one_of(ACTIONS, "The best play, on the player's cards and the flop.")


class CaribbeanHoldemCallReply(CallOrFold):
    equivalence_class = equivalence_class()
    deals = count("Every turn, river and dealer's hand.")
    outcomes = part(HandOutcomes, "How a call ends.")
    fold_ev = number("The ante, lost.")


class CaribbeanHoldemGameReply(Reply):
    house_edge = number("The mean loss per ante, with the best play.")
    call_rate = number("The share of deals called.")
    element_of_risk = number("The mean loss per unit staked.")
    deals = count("Every hand, board and dealer's hand.")
    method = a_method()


@calculation(
    "/v1/caribbean/holdem/call-ev",
    CaribbeanHoldemCallRequest,
    CaribbeanHoldemCallReply,
    {"hand": "Js3d", "board": "Kh9c5s"},
    cached=True,
)
def holdem_call_ev(request: Fields, workspace: Workspace) -> Json:
    """Hold'em: call or fold

    The player has anted and seen the flop, and folds (-1) or calls with 2 more. Against a dealer
    with a pair of fours or better, a win pays the ante by the pay table, and the call even money.
    If the dealer does not qualify, the ante wins as `rules` say, and the call is returned.
    """
    table = _table_of(request)
    cards = (cards_of(request, name) for name in ("hand", "board", "dead"))
    name, outcomes, best = judge_call(workspace, table, *cards)
    return {
        "equivalence_class": name,
        "deals": sum(outcomes),
        "outcomes": {
            name: chance(ways, sum(outcomes)) for name, ways in outcomes._asdict().items()
        },
        **best._asdict(),
        "fold_ev": FOLD * table.ante,
    }


@calculation(
    "/v1/caribbean/holdem/settle",
    CaribbeanHoldemSettleRequest,
    CaribbeanHoldemSettleReply,
    {"hand": "AhKh", "dealer": "QsQd", "board": "Qh7h2c3h9s", "action": "call", "ante": 10},
    cached=True,
)
def holdem_settle_hand(request: Fields, workspace: Workspace) -> Json:
    """Hold'em: settle a hand

    What each bet wins or loses once the dealer's cards are shown, and whether the play was right.
    """
    hand, dealer = cards_of(request, "hand"), cards_of(request, "dealer")
    paid = settle_holdem(
        workspace, _table_of(request), hand, dealer, request["board"], request["action"]
    )
    return paid._asdict() | {
        "category": paid.category.label,
        "dealer_category": paid.dealer_category.label,
    }


@calculation(
    "/v1/caribbean/holdem/game",
    CaribbeanHoldemGameRequest,
    CaribbeanHoldemGameReply,
    {},
    cached=True,
)
def holdem_whole_game(request: Fields, workspace: Workspace) -> Json:
    """Hold'em: the whole game

    The exact house edge of Caribbean Hold'em, for any pay table.
    """
    table = _table_of(request)
    edge, call_rate = holdem_returns(workspace, table)
    return {
        "house_edge": edge,
        "call_rate": call_rate,
        "element_of_risk": edge / (1 + table.game.call_bet * call_rate),
        "deals": DEALS,
        "method": Method.EXACT,
    }


def _table_of(request: Fields) -> TableRules:
    ante = float(request.get("ante", 1))
    return TableRules(request["paytable"], ante, game=HOLDEM_RULES[request["rules"]])
