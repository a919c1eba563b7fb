"""A range, spelled out."""

from service.api.calculation import calculation
from service.api.fields.base import Fields, Request
from service.api.fields.cards import HoldemRange, cards_of, dead_field
from service.api.fields.games import HoldemGame
from service.api.replies import (
    Json,
    Reply,
    WarningSchema,
    cards,
    count,
    list_of,
    number,
    text,
    warnings_from,
)
from service.poker.core.cards import card_names
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.spots import Hands
from service.poker.holdem.holes import HOLE_NAMES, holes_within
from service.poker.holdem.ranges.model import Range
from service.poker.holdem.ranges.writer import write_range
from service.workspace.work import Workspace


class RangeRequest(Request):
    range = HoldemRange("Hands as poker tools export them.", required=True)
    game = HoldemGame()
    dead = dead_field()


class Combo(Reply):
    hand = cards("The hole cards.")
    weight = number("Above 0, and at most 1.")


class RangeReply(Reply):
    combos_count = count("Hands with a weight above 0, after the dead cards.")
    weight = number("The sum of their weights.")
    share = number("`weight` over all the hands of the deck.")
    text = text("The shortest normal form. It reads back as the same range.")
    grid = list_of(
        list_of(number("A class's mean weight."), "A row."),
        "13 by 13, or 9 by 9 in short deck: aces first, suited hands above the diagonal.",
    )
    combos = list_of(Combo, "Every hand in the range.")
    warnings = list_of(WarningSchema, "Entries that other tools may read differently.")


def combos_of(hands: Hands) -> list[Json]:
    if not isinstance(hands, Range):
        return [{"hand": card_names(hands.named_hand), "weight": 1.0}]
    weighted = zip(hands.holes.tolist(), hands.weights.tolist(), strict=True)
    return [{"hand": HOLE_NAMES[hole], "weight": weight / FULL_WEIGHT} for hole, weight in weighted]


@calculation("/v1/ranges", RangeRequest, RangeReply, {"range": "QQ+, AKs, AQs:0.5"})
def read_range(request: Fields, _: Workspace) -> Json:
    """Read a range

    Its combos, its grid and its normal form. Where entries overlap, the later weight stands.
    """
    game, hands = request["game"], request["range"].without(cards_of(request, "dead"))
    return {
        "combos_count": len(hands),
        "weight": hands.weight,
        "share": hands.weight / len(holes_within(game.deck)),
        "text": write_range(hands, game),
        "grid": hands.grid(game),
        "combos": combos_of(hands),
        "warnings": warnings_from(hands.warnings),
    }
