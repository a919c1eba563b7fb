"""What seen cards are worth in Caribbean Stud."""

from service.api.calculation import calculation
from service.api.fields.base import Fields
from service.api.fields.numbers import Whole, seed_field, trials_field
from service.api.replies import Json, Reply, a_method, count, method_of, number
from service.api.resources.caribbean.table_rules import TableRulesRequest, table_rules_of
from service.poker.caribbean.game import price
from service.poker.caribbean.information import TARGET_ERROR, Sight
from service.poker.caribbean.strategies import Strategy
from service.queries.caribbean_game import count_game, find_gain
from service.workspace.work import Workspace


class InformationRequest(TableRulesRequest):
    dealer_cards_seen = Whole("The upcard included.", 1, 5, default=1)
    other_hands_seen = Whole("Neighbours' hands of five cards.", 0, 6, default=0)
    trials = trials_field(f"Deals to sample. By default, enough for an error of {TARGET_ERROR}.")
    seed = seed_field()


class InformationReply(Reply):
    house_edge = number("The mean loss per ante; negative when the player is ahead.")
    gain = number("The usual game's edge less this one.")
    method = a_method()
    std_error = number("Of `house_edge` and `gain`: 0 when exact.")
    trials = count("Deals sampled: 0 when exact.")


@calculation(
    "/v1/caribbean/information",
    InformationRequest,
    InformationReply,
    {"dealer_cards_seen": 2},
    cached=True,
)
def information(request: Fields, workspace: Workspace) -> Json:
    """The edge with seen cards

    The whole game's house edge for a player who sees more dealer cards, or neighbours' hands, and
    plays perfectly. With the defaults it is the exact game.
    """
    table = table_rules_of(request)
    sight = Sight(request["dealer_cards_seen"], request["other_hands_seen"])
    gain = find_gain(workspace, table, sight, request.get("trials"), request["seed"])
    usual = price(count_game(workspace, Strategy.OPTIMAL, table).optimal, table)
    return {
        "house_edge": usual.house_edge - gain.mean,
        "gain": gain.mean,
        "method": method_of([gain.std_error]),
        "std_error": gain.std_error,
        "trials": gain.trials,
    }
