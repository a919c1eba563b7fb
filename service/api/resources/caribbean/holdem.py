"""Caribbean Hold'em: call or fold, and the whole game."""

from collections.abc import Iterator

from service.api.calculation import calculation
from service.api.fields.base import Fields, Request
from service.api.fields.cards import Cards, cards_of, cards_used_twice
from service.api.fields.numbers import Amount
from service.api.replies import (
    Json,
    Reply,
    a_method,
    chance,
    count,
    equivalence_class,
    number,
    part,
)
from service.api.resources.caribbean.call_ev import CallOrFold, HandOutcomes
from service.api.resources.caribbean.table_rules import PaytableField, refusal_of_fee
from service.poker.caribbean.holdem_game import DEALS
from service.poker.caribbean.paytables import CARIBBEAN_HOLDEM, FOLD, HOLDEM_PAYTABLE, TableRules
from service.poker.core.errors import Cause, InputError
from service.poker.core.tally import Method
from service.queries.caribbean_holdem import holdem_returns, judge_call
from service.workspace.work import Workspace

_MOST_DEAD = 43


class CaribbeanHoldemGameRequest(Request):
    paytable = PaytableField(
        "What the ante wins, by the player's final hand. Odds are laid over `usual`: 100, 20, 10, "
        "3 and 2 to 1 from a royal flush down to a flush, else 1 to 1.",
        {"usual": HOLDEM_PAYTABLE},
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

    The player has anted and seen the flop, and folds (-1) or calls with 2 more. The pay table pays
    the ante unless a dealer with a pair of fours or better wins or ties. The call wins even money,
    and is returned if the dealer does not qualify.
    """
    table = TableRules(request["paytable"], float(request["ante"]), game=CARIBBEAN_HOLDEM)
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
    table = TableRules(request["paytable"], game=CARIBBEAN_HOLDEM)
    edge, call_rate = holdem_returns(workspace, table)
    return {
        "house_edge": edge,
        "call_rate": call_rate,
        "element_of_risk": edge / (1 + table.game.call_bet * call_rate),
        "deals": DEALS,
        "method": Method.EXACT,
    }
