"""The question put to call-ev: a hand in suits or by ranks, and what else is known."""

from collections.abc import Iterator, Mapping
from typing import Any

from service.api.fields.base import Choice, Fields, Flag
from service.api.fields.cards import Cards, cards_of, cards_used_twice, joined_text
from service.api.resources.caribbean.table_rules import MayExchange
from service.poker.caribbean.dealer import HAND_SIZE
from service.poker.caribbean.strategies import Strategy
from service.poker.core.card_reader import read_ranks
from service.poker.core.cards import FULL_DECK, RANK_NAMES, SUITS
from service.poker.core.errors import Cause, InputError

_CARD_FIELDS = ("hand", "upcard", "exposed", "dead")


class Ranks(tuple[int, ...]):
    """Cards written without their suits."""


class CardsOrRanks(Cards):
    example = '"AsKd" or, by ranks alone, "AK"'

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        ranks = read_ranks(self.text_of(value))
        if not ranks:
            return super().read(value, siblings)
        self.check_size(len(ranks))
        if ranks.count(ranks[0]) > SUITS:
            raise InputError(f"The deck has only four cards of rank {RANK_NAMES[ranks[0]]}.")
        return Ranks(ranks)


class OtherCards(Cards):
    """Beside a hand of ranks they cannot count, so their own suits are never asked for."""

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        hand = joined_text(siblings.get("hand"))
        if isinstance(hand, str) and read_ranks(hand) and self.text_of(value).strip():
            detail = "The hand is in ranks only. Give suits to it and to these, or leave these out."
            raise InputError(detail, cause=Cause.CONFLICT)
        return super().read(value, siblings)


class CallEvRequest(MayExchange):
    hand = CardsOrRanks(
        "The player's five cards, or their ranks alone: `AKQ102`.", HAND_SIZE, required=True
    )
    upcard = CardsOrRanks("The dealer's face-up card, or its rank for a hand of ranks.", 1)
    exposed = OtherCards("Up to four more dealer cards seen. Needs `upcard`.", *range(HAND_SIZE))
    dead = OtherCards("Other players' cards.")
    strategy = Choice(Strategy, "Add `by_strategy`: how this strategy plays the hand.")
    explain = Flag("Add `not_qualified_by_shared_ranks`.", default=False)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        if "exchange_fee" in given and (
            isinstance(read.get("hand"), Ranks) or "upcard" not in given
        ):
            detail = "An exchange is valued on the hand's suits and the upcard. Give both."
            yield InputError(detail, "exchange_fee")
        if read.get("exposed") and "upcard" not in given:
            yield InputError("Needs `upcard`. Give the first dealer card there.", "exposed")
        if isinstance(read.get("hand"), Ranks):
            yield from _faults_with_ranks(read)
        elif not isinstance(read.get("upcard"), Ranks):
            yield from _faults_with_suits(read)
        elif "hand" in read:
            yield InputError(
                "The hand has suits, so give the upcard's suit too, as in '6h'.", "upcard"
            )


def _faults_with_ranks(read: Fields) -> Iterator[InputError]:
    upcard = read.get("upcard")
    if upcard and not isinstance(upcard, Ranks):
        yield InputError(
            "The hand is in ranks only, so no card has a suit. Add its suits, or give the upcard "
            "by rank too.",
            "upcard",
        )
    if isinstance(upcard, Ranks) and read["hand"].count(upcard[0]) == SUITS:
        yield InputError(
            f"The hand holds all four cards of rank {RANK_NAMES[upcard[0]]}.", "upcard"
        )


def _faults_with_suits(read: Fields) -> Iterator[InputError]:
    yield from cards_used_twice(
        ((name,), cards_of(read, name)) for name in _CARD_FIELDS if name in read
    )
    spare = FULL_DECK.bit_count() - 2 * HAND_SIZE - ("exchange_fee" in read)
    if len(read.get("dead", ())) > spare:
        yield InputError(
            f"Leaves too few cards for the dealer. At most {spare} can be dead.", "dead"
        )
