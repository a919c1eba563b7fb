"""Caribbean Stud as a whole: its return, and its strategy chart."""

from functools import partial
from math import comb

from service.api.calculation import calculation
from service.api.fields.base import Choice, Fields
from service.api.replies import (
    ChanceSchema,
    Json,
    Reply,
    a_chance,
    a_method,
    chance,
    count,
    list_of,
    map_of,
    method_of,
    number,
    one_of,
    open_set,
    part,
    text,
)
from service.api.resources.caribbean.table_rules import (
    MayExchange,
    TableRulesRequest,
    table_rules_of,
)
from service.poker.caribbean.chart import Action
from service.poker.caribbean.dealer import HAND_SIZE
from service.poker.caribbean.game import DEALS, NO_RESULTS, price
from service.poker.caribbean.strategies import Strategy
from service.poker.core.cards import FULL_DECK, RANK_NAMES
from service.poker.core.variants import Category
from service.queries import caribbean_game
from service.workspace.work import Workspace


class WholeGameRequest(MayExchange):
    strategy = Choice(
        Strategy,
        "`optimal` calls whenever that is right under these rules. `three_rules` calls with a pair "
        "or better, and with ace-king when (a) the upcard is 2 to Q and matches a rank held, "
        "(b) it is A or K and a Q or J is held, or (c) it matches nothing, a Q is held and it is "
        "below the fourth-highest card. `match_upcard` calls with a pair or better, and with "
        "ace-king that matches the upcard. `akj83`, `any_pair` and `ace_king` call with that hand "
        "or better.",
        default=Strategy.OPTIMAL.value,
    )


class GameOutcomes(Reply):
    fold = a_chance("The player folds.")
    dealer_not_qualified = a_chance("The player calls, and the dealer does not qualify.")
    tie = a_chance("The player calls, and ties.")
    lose = a_chance("The player calls, and loses.")


class WholeGameReply(Reply):
    strategy = open_set(Strategy, "The strategy played.")
    deals = count("Every hand, upcard and four hidden cards.")
    outcomes = part(GameOutcomes, "With `wins`, these cover every deal.")
    wins = map_of(ChanceSchema, "Wins against a qualified dealer, by category.")
    net = number("The sum over all deals, in money.")
    house_edge = number("The mean loss per ante.")
    element_of_risk = number("The mean loss per unit staked.")
    standard_deviation = number("Of one hand's result, in antes.")
    call_rate = number("The share of deals called.")
    cost = number("This strategy's house edge less the optimal one.")
    dealer_not_qualified_overall = a_chance("Over all dealer hands, folded deals included.")
    exchange_rate = number("The share of deals with an exchange; 0 without `exchange_fee`.")
    method = a_method()
    std_error = number("Of `house_edge`. Only what exchanges change is sampled; else it is 0.")
    hand_classes = count("The player's hands, up to a renaming of suits.")


@calculation(
    "/v1/caribbean/game",
    WholeGameRequest,
    WholeGameReply,
    {"paytable": "us", "strategy": "optimal"},
    cached=True,
)
def whole_game(request: Fields, workspace: Workspace) -> Json:
    """The whole game

    The return table and house edge, for any table rules and strategy: exact, but for exchanges.
    """
    table = table_rules_of(request)
    counts = caribbean_game.count_game(workspace, request["strategy"], table)
    forgone, drawn, std_error = caribbean_game.find_exchanges(workspace, table)
    results = counts.results
    if has_exchanges := any(drawn):
        results = results.plus([new - old for old, new in zip(forgone, drawn, strict=True)])
    returns, called = price(results, table, NO_RESULTS.plus(drawn)), results.all_called
    of_all = partial(chance, total=DEALS, is_count=not has_exchanges)
    return {
        "strategy": request["strategy"],
        "deals": DEALS,
        "outcomes": {
            "fold": of_all(results.fold),
            "dealer_not_qualified": of_all(called.dealer_not_qualified),
            "tie": of_all(called.tie),
            "lose": of_all(called.lose),
        },
        "wins": {each.label: of_all(results.called[each].win) for each in Category},
        "net": returns.net * request["ante"],
        "house_edge": returns.house_edge,
        "element_of_risk": returns.element_of_risk,
        "standard_deviation": returns.standard_deviation,
        "call_rate": returns.call_rate,
        "cost": price(counts.results, table).house_edge - price(counts.optimal, table).house_edge,
        "exchange_rate": sum(drawn),
        "method": method_of([std_error]),
        "std_error": std_error,
        "dealer_not_qualified_overall": chance(
            counts.unqualified_hands, comb(FULL_DECK.bit_count(), HAND_SIZE)
        ),
        "hand_classes": counts.hand_classes,
    }


_CHART_PLAYS = Action.CALL, Action.FOLD, Action.DEPENDS_ON_SUITS


class ChartRow(Reply):
    hand = text("An ace-king-high hand by ranks, such as `AKJ83`.")
    actions = list_of(one_of(_CHART_PLAYS, "The optimal play."), "One for each of `upcards`.")


class ChartException(Reply):
    hand = text("A hand by ranks.")
    upcard = text("A rank.")
    action = one_of(_CHART_PLAYS, "The optimal play.")


class StrategyChartReply(Reply):
    upcards = list_of(text("A rank."), "From `2` to `A`.")
    rows = list_of(ChartRow, "The 164 ace-king-high hands, strongest first.")
    exceptions = list_of(
        ChartException,
        "Wherever else 'call a pair or better, fold below ace-king' is wrong under these rules.",
    )


@calculation(
    "/v1/caribbean/chart", TableRulesRequest, StrategyChartReply, {"paytable": "us"}, cached=True
)
def strategy_chart(request: Fields, workspace: Workspace) -> Json:
    """Strategy chart

    The optimal play for each ace-king-high hand against each upcard, under the rules given.
    """
    rows, exceptions = caribbean_game.strategy_chart(workspace, table_rules_of(request))
    return {
        "upcards": list(RANK_NAMES),
        "rows": [{"hand": hand, "actions": actions} for hand, actions in rows],
        "exceptions": [
            {"hand": hand, "upcard": upcard, "action": action}
            for hand, upcard, action in exceptions
        ],
    }
