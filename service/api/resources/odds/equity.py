"""Equity of hands and ranges."""

from collections.abc import Iterator

from service.api.calculation import calculation
from service.api.fields.base import CATEGORIES, Choice, Fields, Items
from service.api.fields.cards import Cards, Player, cards_of
from service.api.fields.games import ComparesHands, card_faults, rules_of
from service.api.fields.numbers import method_field, seed_field, trials_field
from service.api.replies import (
    LARGEST_EXACT_COUNT,
    ChanceSchema,
    GameReply,
    Json,
    Reply,
    a_chance,
    a_method,
    cards,
    chance,
    count,
    equivalence_class,
    game_reply,
    list_of,
    map_of,
    number,
    open_set,
    optional,
    part,
)
from service.api.resources.odds.ranges import Combo, combos_of
from service.poker.core.cards import card_name
from service.poker.core.errors import InputError, Path
from service.poker.core.spots import Hands
from service.poker.core.tally import DEFAULT_TRIALS, Options, Result, pot_share
from service.poker.core.variants import BOARD_SIZE, MOST_PLAYERS, Category, Rules
from service.queries.engines import engine_for
from service.queries.equity import find_equity
from service.workspace.work import Workspace


class EquityRequest(ComparesHands):
    players = Items(
        Player("A hand's exact cards, or a range: in Omaha, `random` or patterns such as `AA**`."),
        "The players.",
        2,
        MOST_PLAYERS,
    )
    board = Cards("The board so far.", 0, 3, 4, 5)
    method = method_field()
    trials = trials_field("Deals to sample, if the answer is sampled.", default=DEFAULT_TRIALS)
    seed = seed_field()
    include = Items(
        Choice(["categories", "combos"], "A breakdown."),
        "Breakdowns to add for each player.",
        0,
        10,
        required=False,
    )

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        players = enumerate(read.get("players", ()))
        hands: dict[Path, int] = {("players", seat): player.named_hand for seat, player in players}
        yield from card_faults(read, hands)


class BestHand(Reply):
    category = open_set(CATEGORIES, "Its category.")
    cards = cards("The five cards that play, most telling first.")


class ComboEquity(Combo):
    equity = number("Null if the combo is never dealt.", null=True)


class PlayerEquity(Reply):
    equity = number("The share of the pot.")
    high_equity = number(
        "The part of `equity` that the high hand wins; null outside hi-lo.", null=True
    )
    low_equity = number("The part that the low hand wins; null outside hi-lo.", null=True)
    win = a_chance("Deals that win the whole pot.")
    tie = a_chance("Deals that win a part of it.")
    std_error = number("Of `equity`: 0 when exact, and null after a single trial.", null=True)
    combos_count = count("Hands in the range, after the board and the dead cards.")
    best_hand = optional(part(BestHand, "For a named hand on a full board: its high hand."))
    categories = optional(map_of(ChanceSchema, "If included: the chance of ending with each."))
    combos = optional(list_of(ComboEquity, "If included: each hand of the range."))


class EquityReply(GameReply):
    equivalence_class = equivalence_class()
    method = a_method()
    deals = count("Legal deals, unweighted; when sampled, the trials. Null above 2^53.", null=True)
    players = list_of(PlayerEquity, "In the request's order.")


@calculation(
    "/v1/odds/equity",
    EquityRequest,
    EquityReply,
    {"players": ["AhKh", "TT+,AQs+,AKo"], "board": "Qh7h2c"},
    cached=True,
)
def equity(request: Fields, workspace: Workspace) -> Json:
    """Equity

    Each player's share of the pot. Deals are weighted by the product of the players' weights, over
    the deals in which no card is used twice. The same request always gets the same answer.
    """
    rules, board, include = (
        rules_of(request),
        cards_of(request, "board"),
        request.get("include", ()),
    )
    options = Options(
        request["method"],
        request["trials"],
        request["seed"],
        with_levels="categories" in include,
        with_combos="combos" in include,
    )
    found = find_equity(
        workspace, rules, request["players"], board, cards_of(request, "dead"), options
    )
    players = [
        _player(summary, hands, rules, found.are_counts) | _best_hand(hands, board, rules)
        for summary, hands in zip(found.players, found.ranges, strict=True)
    ]
    return game_reply(rules, found.warnings) | {
        "equivalence_class": found.equivalence_class,
        "method": found.method,
        "deals": found.deals if found.deals <= LARGEST_EXACT_COUNT else None,
        "players": players,
    }


def _player(result: Result, hands: Hands, rules: Rules, are_counts: bool) -> Json:
    deals, has_low = result.dealt, rules.game.has_low
    player: Json = {
        "equity": result.equity,
        "high_equity": pot_share(result.shares - result.low_shares, deals) if has_low else None,
        "low_equity": pot_share(result.low_shares, deals) if has_low else None,
        "win": chance(result.wins, deals, are_counts),
        "tie": chance(result.ties, deals, are_counts),
        "std_error": result.std_error,
        "combos_count": len(hands),
    }
    if levels := result.levels:
        player["categories"] = {
            category.label: chance(levels[rules.order.index(category)], deals, are_counts)
            for category in Category
        }
    if equities := result.combo_equities:
        combos = zip(combos_of(hands), equities, strict=True)
        player["combos"] = [combo | {"equity": share} for combo, share in combos]
    return player


def _best_hand(hands: Hands, board: int, rules: Rules) -> Json:
    if not hands.named_hand or board.bit_count() < BOARD_SIZE:
        return {}
    holding = engine_for(rules).holding(rules, hands.named_hand, board)
    five = list(map(card_name, holding.best_five()))
    return {"best_hand": {"category": holding.category.label, "cards": five}}
