"""What the review says of a player's leaks."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from service.poker.betting.situation import Move
from service.poker.core.variants import Street

ANSWERS = "fold", "call", "raise"


class LeftOut(StrEnum):
    OTHER_GAME = "other_game"
    UNKNOWN_CARDS = "unknown_cards"
    SHOWN_CARDS = "shown_cards"
    ANTES = "antes"
    EXTRA_MONEY = "extra_money"
    HEADS_UP = "heads_up"
    EARLY_POSITION = "early_position"
    SHORT_STACKS = "short_stacks"
    DEEP_STACKS = "deep_stacks"


class SpotKind(StrEnum):
    FIRST_IN = "first_in"
    FACING_LIMP = "facing_limp"
    AS_AGGRESSOR = "as_aggressor"
    NOT_AGGRESSOR = "not_aggressor"
    FACING_BET = "facing_bet"
    FACING_RAISE = "facing_raise"
    FACING_THREE_BET = "facing_three_bet"
    FACING_FOUR_BET = "facing_four_bet"


@dataclass(slots=True)
class NamedSpot:
    street: Annotated[Street, "The street."]
    spot: Annotated[SpotKind, "What the player faced. The aggressor made the last bet or raise."]
    position: Annotated[
        str | None,
        "For `first_in`, the position. For `facing_raise` before the flop, `SB`, `BB` or `other`.",
    ]
    chances: Annotated[int, "The decisions there."]


@dataclass(slots=True)
class ComparedSpot(NamedSpot):
    rates: Annotated[dict[str, float], "The player's: `fold`, `call` or check, `raise` or bet."]
    expected: Annotated[dict[str, float], "The mean of the reference's chances with those cards."]


@dataclass(slots=True)
class LeakExample:
    id: Annotated[str, "The room's number for the hand."]
    file: Annotated[str | None, "The file that it is in; null if that has no name."]
    started_at: Annotated[str | None, "ISO 8601, with an offset where the room gives its zone."]
    cards: Annotated[list[str], "The player's."]
    board: Annotated[list[str], "As it stood."]
    action: Annotated[Move, "What the player did."]
    expected: Annotated[float, "The reference's chance of doing that."]
    line: Annotated[str, "The betting until then, in big blinds."]
    instead: Annotated[Move, "What the reference most often does."]
    cost_bb: Annotated[float | None, "Beside the reference's mix; null if it was not priced."]


@dataclass(slots=True)
class Leak(NamedSpot):
    action: Annotated[str, "`call` counts checks, and `raise` bets.", ANSWERS]
    rate: Annotated[float, "How often the player does it."]
    expected: Annotated[float, "How often the reference would, with the same cards: an estimate."]
    std_error: Annotated[float, "Of `rate`, for one who plays as the reference does."]
    description: Annotated[str, "The leak, in a sentence."]
    hands: Annotated[str | None, "Before the flop: where the player differs most, as a range."]
    examples: Annotated[list[LeakExample], "Up to five: the dearest, or else least expected."]
    cost_bb_per_100: Annotated[
        float | None,
        "What the reference's mix of actions is worth with the same cards, less what the player's "
        "was, for each 100 hands: an estimate. Null where the spot was not priced.",
    ]
    cost_std_error: Annotated[float | None, "Of that, from the luck of the cards alone."]


@dataclass(slots=True)
class HandsLeftOut:
    reason: Annotated[
        LeftOut,
        "What the reference never saw. `extra_money` is a straddle, an odd blind or a drop. "
        "`early_position` is a hand played from before the lojack. `shown_cards` were known only "
        "because of how the hand was played.",
    ]
    hands: Annotated[int, "How many."]


@dataclass(slots=True)
class LeakReport:
    decisions: Annotated[int, "The actions that were compared."]
    left_out: Annotated[list[HandsLeftOut], "The player's hands that were not, most first."]
    spots: Annotated[list[ComparedSpot], "Each kind of spot that came up."]
    leaks: Annotated[
        list[Leak],
        "One for each spot at most. Those with a cost come first, the dearest first. The rest are "
        "gaps of 5 points or more that chance does not explain, the commonest first.",
    ]
    note: Annotated[str, "What a leak is and is not, or why none is listed."]
