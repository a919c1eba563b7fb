"""Caribbean Stud: pay a hand that has been played."""

from collections.abc import Iterator

from marshmallow import fields

from service.api.calculation import calculation
from service.api.fields.base import CATEGORIES, Choice, Fields, Request
from service.api.fields.cards import Cards, cards_of, cards_used_twice
from service.api.replies import Json, Reply, flag, number, one_of, open_set, text
from service.api.resources.caribbean.bonus_bet import BonusBetRequest, bonus_of
from service.api.resources.caribbean.call_ev import PLAYS
from service.api.resources.caribbean.table_rules import MayExchange, table_rules_of
from service.poker.caribbean.chart import Action
from service.poker.caribbean.dealer import HAND_SIZE
from service.poker.core.cards import card_name
from service.poker.core.errors import Cause, InputError, Path
from service.queries.caribbean_table import Exchange, Outcome, settle
from service.workspace.work import Workspace

ACTIONS = [Action.CALL, Action.FOLD]
_EXAMPLE = {"hand": "AsAd9c5h2d", "dealer": "KsKd8c4h3d", "action": "call", "ante": 10}


class ExchangedRequest(Request):
    card = Cards("The card of `hand` that was given up.", 1, required=True)
    drawn = Cards("The new card.", 1, required=True)


class SettleRequest(MayExchange):
    hand = Cards("The player's five cards, as dealt.", HAND_SIZE, required=True)
    dealer = Cards("The dealer's five cards, the upcard first.", HAND_SIZE, required=True)
    action = Choice(ACTIONS, "What the player did.", required=True)
    bonus = fields.Nested(
        BonusBetRequest,
        metadata={"description": "A bonus bet, if one was made. `{}` is the usual."},
    )
    exchanged = fields.Nested(
        ExchangedRequest, metadata={"description": "With `exchange_fee`: the exchange, if any."}
    )

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        exchanged = read.get("exchanged", {})
        dealt: list[tuple[Path, int]] = [((n,), cards_of(read, n)) for n in ("hand", "dealer")]
        yield from cards_used_twice(
            [*dealt, (("exchanged", "drawn"), cards_of(exchanged, "drawn"))]
        )
        if "hand" in read and cards_of(exchanged, "card") & ~cards_of(read, "hand"):
            yield InputError(
                "Is not in `hand`, which is the five cards as dealt.", "exchanged", "card"
            )
        if "exchanged" in given and "exchange_fee" not in given:
            yield InputError("An exchange needs its fee.", "exchange_fee", cause=Cause.MISSING)


class SettledHand(Reply):
    category = open_set(CATEGORIES, "The player's hand.")
    dealer_category = open_set(CATEGORIES, "The dealer's hand.")
    outcome = open_set(Outcome, "How the hand ended.")
    ante_net = number("Won or lost on the ante.")
    cost = number("What the player's choices lost against the best ones, on the cards then seen.")


class SettleReply(SettledHand):
    dealer_qualifies = flag("Whether the dealer has ace-king high or better.")
    call_net = number("Won or lost on the call bet, within `max_payout`.")
    bonus_net = number("Won or lost on the bonus bet; null without one.", null=True)
    fee_net = number("Lost on the exchange's fee; 0 without one.")
    net = number("The sum of the four.")
    best_action = one_of(
        PLAYS,
        "The best play, on the player's cards, the upcard and any bonus at stake. After an "
        "exchange, it is for the new hand.",
    )
    best_exchange = text("The card that was best given up; null if none was.", null=True)


@calculation("/v1/caribbean/settle", SettleRequest, SettleReply, _EXAMPLE, cached=True)
def settle_hand(request: Fields, workspace: Workspace) -> Json:
    """Settle a hand

    What each bet wins or loses once the dealer's cards are shown, and whether the play was right.
    """
    bonus = bonus_of(request["bonus"]) if "bonus" in request else None
    cards = cards_of(request, "hand"), request["dealer"]
    swap = request.get("exchanged")
    exchanged = Exchange(swap["card"][0], swap["drawn"][0]) if swap else None
    paid = settle(workspace, table_rules_of(request), *cards, request["action"], bonus, exchanged)
    return paid._asdict() | {
        "best_exchange": None if paid.best_exchange is None else card_name(paid.best_exchange),
        "category": paid.category.label,
        "dealer_category": paid.dealer_category.label,
    }
