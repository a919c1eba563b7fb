"""One hand and its opponents, as outs and delta odds take them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from service.api.fields.base import Fields, Items
from service.api.fields.cards import Player, cards_of
from service.api.fields.games import ComparesHands, card_faults
from service.poker.core.errors import InputError, Path
from service.queries.outlook import Opponents

MOST_OPPONENTS = 9
_ONE_RANGE = (
    "opponent_is_one_range",
    "`opponent` is one player, who holds any one of these hands. For a player with each, use "
    "`opponents`.",
)


class OneOpponent(Player):
    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        hands = super().read(value, siblings)
        if (
            isinstance(value, list)
            and 1 < len(value) == len(hands)
            and self._are_hands(value, siblings)
        ):
            return replace(hands, warnings=(*hands.warnings, _ONE_RANGE))
        return hands

    def _are_hands(self, texts: list[str], siblings: Mapping[str, Any]) -> bool:
        try:
            return all(Player.read(self, text, siblings).named_hand for text in texts)
        except InputError:  # a piece of a range that has no meaning alone
            return False


def opponents_field(each: Player) -> Items:
    description = "Every opponent, in place of `opponent`. All are taken to stay to showdown."
    return Items(each, description, 1, MOST_OPPONENTS, required=False)


class FacesOpponents(ComparesHands):
    opponent = OneOpponent("One opponent's hand or range.")
    opponents = opponents_field(Player("A hand or a range."))

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        if "opponent" in given and "opponents" in given:
            yield InputError("Give `opponent` or `opponents`, not both.", "opponents")
        hands: dict[Path, int] = {("hand",): cards_of(read, "hand")}
        for seat, player in enumerate(opponents_of(read)):
            hands[("opponent",) if "opponent" in read else ("opponents", seat)] = player.named_hand
        yield from card_faults(read, hands)


def opponents_of(read: Fields) -> Opponents:
    opponents: Opponents = [read["opponent"]] if "opponent" in read else read.get("opponents", ())
    return opponents


@contextmanager
def pointing_at_opponent(request: Fields) -> Iterator[None]:
    """The queries know only `opponents`. Point their faults at the field that the caller used."""
    try:
        yield
    except InputError as fault:
        if "opponent" in request and fault.path[:1] == ("opponents",):
            raise fault.at("opponent") from None
        raise
