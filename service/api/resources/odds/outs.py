"""A hand's outs on a board."""

from collections.abc import Iterator

from service.api.calculation import calculation
from service.api.fields.base import CATEGORIES, Fields
from service.api.fields.cards import (
    Cards,
    ComparesHands,
    Player,
    cards_of,
    hand_and_opponent,
    rules_of,
)
from service.api.replies import (
    GameReply,
    Json,
    a_chance,
    cards,
    chance,
    count,
    list_of,
    map_of,
    number,
    one_of,
    optional,
    ranking_of,
    warnings_from,
)
from service.poker.core.cards import card_name, card_names, cards_in
from service.poker.core.errors import InputError
from service.poker.holdem.draw_kinds import DrawKind
from service.poker.holdem.outs import Holding
from service.poker.holdem.ranges.model import Range
from service.queries.equity import showdown_chance
from service.queries.outs import find_lead, read_holding
from service.queries.workspace import Workspace


class OutsRequest(ComparesHands):
    hand = Cards("The two hole cards.", 2, required=True)
    board = Cards("The flop, or the flop and the turn.", 3, 4, required=True)
    opponent = Player("A hand or a range. With it, outs are the cards that put the hand ahead.")

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        yield from self.card_faults(read, hand_and_opponent(read))


class OutsReply(GameReply):
    category = one_of(CATEGORIES, "What the hand holds now.")
    draws = list_of(one_of(DrawKind, "A draw."), "The draws in which a hole card takes part.")
    unseen = count("The cards that can come.")
    outs = cards("Each out, once.")
    outs_by_category = map_of(cards("Outs."), "The outs, by the category that each makes.")
    next_street = a_chance(
        "An out on the next card. With `opponent`: leading after it, ties as half."
    )
    by_river = a_chance("At least one out by the river. With `opponent`: showdown equity.")
    pair_outs = optional(cards("Without `opponent`: the other cards of a hole card's rank."))
    split_outs = optional(cards("With `opponent`: cards after which the hand beats exactly half."))
    tainted_outs = optional(
        cards("With `opponent`: cards that complete a draw but leave it behind.")
    )
    discounted_outs = optional(number("With `opponent`: the `next_street` chance times `unseen`."))


@calculation(
    "/v1/odds/outs",
    OutsRequest,
    OutsReply,
    {"hand": "AhKh", "board": "Qh7h2c3d", "opponent": "QsQc"},
)
def outs(request: Fields, workspace: Workspace) -> Json:
    """Outs

    Without an opponent, an out makes a straight, flush, full house, quads or straight flush that
    outranks the hand's present category and that the board alone does not make. With one, it is a
    card after which the hand beats more than half of the opponent's holdings.
    """
    hand, board, dead = (cards_of(request, name) for name in ("hand", "board", "dead"))
    holding = read_holding(workspace, rules_of(request), hand, board, dead, request.get("opponent"))
    opponent = holding.opponent
    return {
        "game": holding.rules.game,
        "ranking": ranking_of(holding.rules),
        "category": holding.category_with().label,
        "draws": holding.draws(),
        "unseen": holding.unseen.bit_count(),
        **(_alone(holding) if opponent is None else _against(workspace, holding, opponent)),
        "warnings": warnings_from(opponent.warnings if opponent else ()),
    }


def _alone(holding: Holding) -> Json:
    drawing = holding.drawing_outs()
    return {
        **_listed(holding, drawing),
        "pair_outs": card_names(holding.pair_outs()),
        "next_street": chance(*holding.chance_of(drawing, 1)),
        "by_river": chance(*holding.chance_of(drawing, holding.cards_to_river)),
    }


def _against(workspace: Workspace, holding: Holding, opponent: Range) -> Json:
    lead = find_lead(workspace, holding, opponent)
    return {
        **_listed(holding, lead.ahead),
        "split_outs": card_names(lead.level),
        "tainted_outs": card_names(holding.drawing_outs() & lead.behind),
        "discounted_outs": lead.chance.fraction * holding.unseen.bit_count(),
        "next_street": chance(*lead.chance),
        "by_river": chance(*showdown_chance(workspace, holding, opponent)),
    }


def _listed(holding: Holding, found: int) -> Json:
    by_category: dict[str, list[str]] = {}
    for card in cards_in(found):
        by_category.setdefault(holding.category_with(1 << card).label, []).append(card_name(card))
    return {"outs": card_names(found), "outs_by_category": by_category}
