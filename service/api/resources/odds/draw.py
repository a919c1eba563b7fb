"""The chance of hitting a number of outs."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from service.api.calculation import calculation
from service.api.fields.base import Choice, Fields
from service.api.fields.games import NamesGame, rules_of
from service.api.fields.numbers import Number, Whole
from service.api.replies import Json, Reply, a_chance, chance, count, number, part
from service.poker.core.errors import InputError
from service.poker.core.hitting import hit_chance, rule_of_thumb, usual_unseen
from service.poker.core.variants import Street
from service.workspace.work import Workspace


def outs_field(**options: Any) -> Number:
    return Number("Cards that make the hand. Discounted outs may be fractional.", "52", **options)


def street_field(streets: Iterable[Street] = Street) -> Choice:
    return Choice(streets, "The street now being bet.", required=True)


def check_outs(outs: Fraction, unseen: int, *path: str | int) -> Iterator[InputError]:
    if outs > unseen:
        yield InputError(
            f"{float(outs):,.12g} outs are more than the {unseen} unseen cards.", *path
        )


class DrawOddsRequest(NamesGame):
    outs = outs_field(required=True)
    street = street_field([Street.PREFLOP, Street.FLOP, Street.TURN])
    unseen = Whole("Cards not seen. By default, all but the hand and the board.", 1, 52)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        if not {"street", "game"} <= read.keys():
            return
        unseen, deck = _unseen(read), read["game"].deck.bit_count()
        to_come = read["street"].cards_to_come(to_river=True)
        if not to_come <= unseen <= deck:
            yield InputError(
                f"Must be from {to_come}, the cards to come, to the deck's {deck}.", "unseen"
            )
        yield from check_outs(read.get("outs", 0), unseen, "outs")


class RuleOfThumb(Reply):
    next_street = number("For the next street.")
    by_river = number("For all the cards to come.")


class DrawOddsReply(Reply):
    unseen = count("The cards that the outs are among.")
    next_street = a_chance(
        "At least one out on the next street: three cards before the flop, else one."
    )
    by_river = a_chance("At least one out by the river.")
    rule_of_thumb = part(RuleOfThumb, "2% an out a card, or 3% in short deck; at most 1.")


def _unseen(request: Fields) -> int:
    return int(request.get("unseen", usual_unseen(rules_of(request), request["street"])))


@calculation("/v1/odds/draw", DrawOddsRequest, DrawOddsReply, {"outs": 9, "street": "flop"})
def draw_odds(request: Fields, _: Workspace) -> Json:
    """Odds of a draw

    The exact chance that a number of outs comes in, beside the rule of thumb.
    """
    outs, unseen = request["outs"], _unseen(request)
    cards = {
        "next_street": request["street"].cards_to_come(to_river=False),
        "by_river": request["street"].cards_to_come(to_river=True),
    }
    return {
        "unseen": unseen,
        **{when: chance(*hit_chance(outs, unseen, drawn)) for when, drawn in cards.items()},
        "rule_of_thumb": {
            when: rule_of_thumb(outs, drawn, request["game"]) for when, drawn in cards.items()
        },
    }
