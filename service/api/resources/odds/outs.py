"""A hand's outs on a board."""

from service.api.calculation import calculation
from service.api.fields.base import CATEGORIES, Fields
from service.api.fields.cards import Cards, Hand, cards_of
from service.api.fields.games import rules_of
from service.api.fields.opponents import FacesOpponents, opponents_of, pointing_at_opponent
from service.api.replies import (
    GameReply,
    Json,
    Reply,
    a_chance,
    a_method,
    cards,
    chance,
    count,
    game_reply,
    list_of,
    map_of,
    method_of,
    number,
    open_set,
    optional,
    text,
)
from service.poker.core.cards import card_name, card_names, cards_in
from service.poker.core.holding import DrawKind, Holding
from service.queries.outlook import read_holding, warnings_of
from service.queries.outs import Contested, find_outs
from service.workspace.work import Workspace


class OutsRequest(FacesOpponents):
    hand = Hand("The hole cards.", required=True)
    board = Cards("The flop, or the flop and the turn.", 3, 4, required=True)


class NextCard(Reply):
    card = text("An unseen card.")
    lead = number("The hand's share if the board stopped after it.", null=True)
    equity = number("Its share at showdown. Both are null if every holding blocks it.", null=True)


class OutsReply(GameReply):
    category = open_set(CATEGORIES, "What the hand holds now.")
    draws = list_of(open_set(DrawKind, "A draw."), "The draws in which a hole card takes part.")
    unseen = count("The cards that can come.")
    outs = cards("Each out, once.")
    outs_by_category = map_of(cards("Outs."), "The outs, by the category that each makes.")
    nut_outs = cards("The outs after which no holding beats the hand.")
    next_street = a_chance("An out on the next card. With opponents: the hand's share after it.")
    by_river = a_chance("At least one out by the river. With opponents: showdown equity.")
    method = a_method()
    pair_outs = optional(cards("Without opponents: the other cards of a hole card's rank."))
    split_outs = optional(cards("With opponents: cards that give from a fair share to one half."))
    tainted_outs = optional(
        cards("With opponents: cards that complete a draw but leave it behind.")
    )
    discounted_outs = optional(number("With opponents: the `next_street` chance times `unseen`."))
    lead_now = optional(number("With opponents: the hand's share if the board stopped here."))
    std_error = optional(number("With opponents: of `by_river`; 0 when exact."))
    cards = optional(list_of(NextCard, "With opponents: what each unseen card does."))


@calculation(
    "/v1/odds/outs",
    OutsRequest,
    OutsReply,
    {"hand": "AhKh", "board": "Qh7h2c3d", "opponent": "QsQc"},
)
def outs(request: Fields, workspace: Workspace) -> Json:
    """Outs

    Without opponents, an out makes a straight, flush, full house, quads or straight flush that
    outranks the hand's present category and that the board alone does not make. With them, it is a
    card after which the hand has more than half of the pot.
    """
    hand, board, dead = (cards_of(request, name) for name in ("hand", "board", "dead"))
    opponents = opponents_of(request)
    holding = read_holding(workspace, rules_of(request), hand, board, dead, opponents)
    with pointing_at_opponent(request):
        found = find_outs(workspace, holding, opponents)
    return game_reply(holding.rules, warnings_of(opponents)) | {
        "category": holding.category.label,
        "draws": holding.draws(),
        "unseen": holding.unseen.bit_count(),
        "outs": card_names(found.outs),
        "outs_by_category": _by_category(holding, found.outs),
        "nut_outs": card_names(found.nut_outs),
        "next_street": chance(*found.next_street),
        "by_river": chance(*found.by_river),
        "method": method_of([found.contested.std_error] if found.contested else []),
        **(
            _contested(found.contested)
            if found.contested
            else {"pair_outs": card_names(holding.pair_outs)}
        ),
    }


def _contested(found: Contested) -> Json:
    return found._asdict() | {
        "split_outs": card_names(found.split_outs),
        "tainted_outs": card_names(found.tainted_outs),
        "cards": [
            {"card": card_name(card), "lead": lead, "equity": equity}
            for card, (lead, equity) in found.cards.items()
        ],
    }


def _by_category(holding: Holding, found: int) -> dict[str, list[str]]:
    by_category: dict[str, list[str]] = {}
    for card in cards_in(found):
        by_category.setdefault(holding.category_with(1 << card).label, []).append(card_name(card))
    return by_category
