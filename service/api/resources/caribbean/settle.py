"""Caribbean Stud: pay a hand that has been played."""

from collections.abc import Iterator

from marshmallow import fields

from service.api.calculation import calculation
from service.api.fields.base import CATEGORIES, Choice, Fields
from service.api.fields.cards import Cards, cards_of, cards_used_twice
from service.api.replies import Json, Reply, flag, number, one_of, open_set
from service.api.resources.caribbean.bonus_bet import BonusBetRequest, bonus_of
from service.api.resources.caribbean.table_rules import TableRulesRequest, table_rules_of
from service.poker.caribbean.chart import Action
from service.poker.caribbean.dealer import HAND_SIZE
from service.poker.core.errors import InputError
from service.queries.caribbean_table import Outcome, settle
from service.workspace.work import Workspace

_ACTIONS = [Action.CALL, Action.FOLD]
_EXAMPLE = {"hand": "AsAd9c5h2d", "dealer": "KsKd8c4h3d", "action": "call", "ante": 10}


class SettleRequest(TableRulesRequest):
    hand = Cards("The player's five cards.", HAND_SIZE, required=True)
    dealer = Cards("The dealer's five cards, the upcard first.", HAND_SIZE, required=True)
    action = Choice(_ACTIONS, "What the player did.", required=True)
    bonus = fields.Nested(
        BonusBetRequest,
        metadata={"description": "A bonus bet, if one was made. `{}` is the usual."},
    )

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from cards_used_twice(((name,), cards_of(read, name)) for name in ("hand", "dealer"))


class SettleReply(Reply):
    category = open_set(CATEGORIES, "The player's hand.")
    dealer_category = open_set(CATEGORIES, "The dealer's hand.")
    dealer_qualifies = flag("Whether the dealer has ace-king high or better.")
    outcome = open_set(Outcome, "How the hand ended.")
    ante_net = number("Won or lost on the ante.")
    call_net = number("Won or lost on the call bet, within `max_payout`.")
    bonus_net = number("Won or lost on the bonus bet; null without one.", null=True)
    net = number("The sum of the three.")
    best_action = one_of(
        _ACTIONS, "The best play, on the player's cards, the upcard and any bonus at stake."
    )
    cost = number("What `action` lost against `best_action`, on those same cards.")


@calculation("/v1/caribbean/settle", SettleRequest, SettleReply, _EXAMPLE, cached=True)
def settle_hand(request: Fields, workspace: Workspace) -> Json:
    """Settle a hand

    What each bet wins or loses once the dealer's cards are shown, and whether the play was right.
    """
    bonus = bonus_of(request["bonus"]) if "bonus" in request else None
    cards = cards_of(request, "hand"), request["dealer"]
    paid = settle(workspace, table_rules_of(request), *cards, request["action"], bonus)
    return paid._asdict() | {
        "category": paid.category.label,
        "dealer_category": paid.dealer_category.label,
    }
