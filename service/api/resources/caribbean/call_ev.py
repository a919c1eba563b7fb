"""Caribbean Stud: call or fold."""

from service.api.calculation import calculation
from service.api.fields.base import CATEGORIES, Fields
from service.api.fields.cards import cards_of
from service.api.replies import (
    Json,
    Reply,
    a_chance,
    cards,
    chance,
    count,
    equivalence_class,
    flag,
    list_of,
    number,
    one_of,
    open_set,
    optional,
    part,
    text,
)
from service.api.resources.caribbean.call_ev_request import CallEvRequest, Ranks
from service.api.resources.caribbean.table_rules import table_rules_of
from service.poker.caribbean.chart import Action
from service.poker.caribbean.dealer import HAND_SIZE, OUTCOMES
from service.poker.caribbean.paytables import FOLD, TableRules
from service.poker.core.cards import card_name, card_names, rank_of
from service.poker.core.variants import Category
from service.queries.caribbean_hand import (
    Spread,
    Suiting,
    best_exchange,
    call_ev_floor,
    count_ranks_only,
    count_suited,
    decide,
    outcomes_in,
    value_exchanges,
)
from service.queries.caribbean_table import follow_strategy
from service.workspace.work import Workspace

PLAYS = Action.CALL, Action.FOLD, Action.EXCHANGE


class HandOutcomes(Reply):
    dealer_not_qualified = a_chance(
        "The dealer has less than ace-king; in Hold'em, than two fours."
    )
    win = a_chance("The player beats a qualified dealer.")
    tie = a_chance("The player ties a qualified dealer.")
    lose = a_chance("A qualified dealer beats the player.")


class CallOrFold(Reply):
    call_ev = number("The mean result of calling, in money.")
    action = one_of(
        [Action.CALL, Action.FOLD], "`call` when it is worth at least as much as folding."
    )


class UpcardDecision(CallOrFold):
    upcard = text("A card, or a rank for a hand of ranks.")


class SuitedExample(Reply):
    hand = cards("Five cards.")
    upcard = text("A card; null if the request had no upcard.", null=True)


class SpreadOverSuits(Reply):
    min_ev = number("The `call_ev` of the worst suiting.")
    max_ev = number("The `call_ev` of the best suiting.")
    worst = part(SuitedExample, "One worst suiting.")
    best = part(SuitedExample, "One best suiting.")
    action_depends_on_suits = flag("Whether some suitings call and others fold.")


class StrategyPlay(Reply):
    action = one_of(PLAYS, "The strategy's play.")
    rule = text("The rule that decides it, in a sentence.")
    cost = number("What it loses against the best play, in money.")


class ExchangeValue(Reply):
    card = text("The card given up.")
    ev = number("The mean result in money, after the fee, with the best play on each new card.")


class CallEvReply(CallOrFold):
    action = one_of(PLAYS, "The play that is worth most. It is `exchange` only with a fee.")
    exchange = optional(text("With `exchange_fee`: the card to give up, or null.", null=True))
    exchanges = optional(list_of(ExchangeValue, "With `exchange_fee`: in the order of `hand`."))
    equivalence_class = equivalence_class()
    category = open_set(CATEGORIES, "The player's hand.")
    dealer_hands = count("The dealer hands counted, over every suiting for a hand of ranks.")
    outcomes = part(HandOutcomes, "How a call ends.")
    fold_ev = number("The ante, lost.")
    call_ev_floor = number(
        "`call_ev` if every qualified dealer won: ante * (4 * P(not qualified) - 3)."
    )
    by_strategy = optional(part(StrategyPlay, "With `strategy`: its play."))
    by_upcard = optional(list_of(UpcardDecision, "Without `upcard`: the decision against each."))
    by_suits = optional(part(SpreadOverSuits, "For a hand of ranks: the spread that suits make."))
    not_qualified_by_shared_ranks = optional(
        list_of(
            count("Dealer hands."),
            "With `explain`: entry k counts the non-qualifying dealer hands in which k hidden "
            "cards share a rank with the player's hand.",
        )
    )


@calculation(
    "/v1/caribbean/call-ev",
    CallEvRequest,
    CallEvReply,
    {"hand": "AdKdQdTd2c", "upcard": "6h"},
    cached=True,
)
def call_ev(request: Fields, workspace: Workspace) -> Json:
    """Call or fold

    The player has anted, and either folds (-1) or calls with 2 more. A dealer with less than
    ace-king high pays 1. Otherwise a win pays 1 plus twice the pay table, a tie 0 and a loss -3.
    """
    if isinstance(request["hand"], Ranks):
        found = count_ranks_only(workspace, request["hand"], request.get("upcard", [None])[0])
    else:
        found = count_suited(workspace, *_known_cards(request))
    table, category, outcomes = table_rules_of(request), found.category, outcomes_in(found.counts)
    hands, best = sum(outcomes), decide(table, category, outcomes)
    reply = {
        "equivalence_class": found.equivalence_class,
        "category": category.label,
        "dealer_hands": hands,
        "outcomes": {name: chance(ways, hands) for name, ways in outcomes._asdict().items()},
        **best._asdict(),
        "fold_ev": FOLD * table.ante,
        "call_ev_floor": call_ev_floor(table, category, outcomes),
    }
    if table.exchange_fee is not None:
        values = value_exchanges(workspace, table, *_known_cards(request))
        card = best_exchange(values, max(best.call_ev, FOLD * table.ante))
        best = best if card is None else best._replace(action=Action.EXCHANGE)
        reply["action"], reply["exchange"] = best.action, None if card is None else card_name(card)
        reply["exchanges"] = [{"card": card_name(c), "ev": values[c]} for c in request["hand"]]
    if "strategy" in request:
        hand = found.suitings.hands[0] if found.suitings else cards_of(request, "hand")
        play = follow_strategy(request["strategy"], hand, _upcard_rank(request), best, table)
        reply["by_strategy"] = play._asdict()
    if found.by_upcard:
        reply["by_upcard"] = [
            {"upcard": name, **decide(table, category, outcomes_in(row))._asdict()}
            for name, row in found.by_upcard
        ]
    if found.suitings:
        reply["by_suits"] = _spread(found.suitings, table, category)
    if request["explain"]:
        hidden = HAND_SIZE - len(request.get("upcard", ())) - len(request.get("exposed", ()))
        reply["not_qualified_by_shared_ranks"] = found.counts[OUTCOMES : OUTCOMES + hidden + 1]
    return reply


def _known_cards(request: Fields) -> tuple[int, int, int]:
    seen = cards_of(request, "upcard") | cards_of(request, "exposed")
    return cards_of(request, "hand"), seen, cards_of(request, "dead")


def _upcard_rank(request: Fields) -> int | None:
    if not (upcard := request.get("upcard")):
        return None
    return int(upcard[0]) if isinstance(upcard, Ranks) else rank_of(upcard[0])


def _spread(suitings: Spread, table: TableRules, category: Category) -> Json:
    worst, best = suitings.worst_and_best(table, category)
    lowest, highest = (decide(table, category, outcomes_in(each.counts)) for each in (worst, best))
    return {
        "min_ev": lowest.call_ev,
        "max_ev": highest.call_ev,
        "worst": _example(worst),
        "best": _example(best),
        "action_depends_on_suits": lowest.action != highest.action,
    }


def _example(suiting: Suiting) -> Json:
    upcard = None if suiting.upcard is None else card_name(suiting.upcard)
    return {"hand": card_names(suiting.hand), "upcard": upcard}
