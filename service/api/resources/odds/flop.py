"""What a starting hand flops."""

from collections.abc import Mapping
from typing import Any

from service.api.calculation import calculation
from service.api.fields.base import Fields, Request
from service.api.fields.cards import HoldemRange
from service.api.fields.games import HoldemGame
from service.api.replies import ChanceSchema, Json, Reply, chance, count, equivalence_class, map_of
from service.poker.core.errors import InputError, quote
from service.poker.holdem.holes import HOLE_CLASSES, HOLE_MASKS
from service.queries.flop import flop_counts
from service.workspace.work import Workspace


class StartingHand(HoldemRange):
    """Reads as the mask of one hand of the class."""

    example = '"Th9h" or "T9s"'

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        hands = super().read(value, siblings)
        if hands.is_weighted or len({HOLE_CLASSES[hole] for hole in hands.holes}) != 1:
            raise InputError(
                f"{quote(self.text_of(value))} is not one starting hand. "
                "Write two cards, or one class such as AKs, AKo or 88."
            )
        return int(HOLE_MASKS[hands.holes[0]])


class FlopOddsRequest(Request):
    hand = StartingHand("Two cards, or a class such as `T9s`, `AKo` or `88`.", required=True)
    game = HoldemGame()


class FlopOddsReply(Reply):
    equivalence_class = equivalence_class()
    flops = count("The possible flops.")
    made = map_of(ChanceSchema, "By category of the five cards. These sum to 1.")
    events = map_of(
        ChanceSchema,
        "`flush_draw`, `backdoor_flush_draw`, `open_ended`, `double_gutshot`, `gutshot`, "
        "`pairs_hole_card` and, for a pocket pair, `set_or_better`.",
    )


@calculation("/v1/odds/flop", FlopOddsRequest, FlopOddsReply, {"hand": "T9s"}, cached=True)
def flop_odds(request: Fields, workspace: Workspace) -> Json:
    """What a hand flops

    Made hands and draws, counted over every flop.
    """
    name, counts = flop_counts(workspace, request["hand"], request["game"])
    flops = counts["flops"]
    return {
        "equivalence_class": name,
        "flops": flops,
        "made": {category: chance(ways, flops) for category, ways in counts["made"].items()},
        "events": {event: chance(ways, flops) for event, ways in counts["events"].items()},
    }
