"""Fields for cards, hands and ranges, which are read under the game that the request names."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from service.api.fields.base import READING_IN, Fields, Input, read_name
from service.api.fields.numbers import read_number
from service.poker.core.card_reader import check_cards, read_cards
from service.poker.core.cards import card_names, mask_of
from service.poker.core.errors import Cause, InputError, Path
from service.poker.core.range_grammar import LONGEST_RANGE
from service.poker.core.variants import HOLDEM, USUAL_RULES, Game, Rules
from service.poker.holdem.ranges.reader import OMAHA_HINT
from service.poker.omaha.patterns import check_size
from service.queries.engines import engine_for

LONGEST_CARD_TEXT = 500
GAMES = {game.value: game for game in Game}
_TEXT_OR_LIST = [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]


def rules_named_in(siblings: Mapping[str, Any]) -> Rules:
    """Enough to read cards by. What cannot be read is its own field's fault, and is passed over."""
    rules = HOLDEM
    if "game" in siblings:
        with suppress(InputError):
            rules = USUAL_RULES[read_name(siblings["game"], GAMES)]
            if (
                "hole_cards" in siblings
                and (size := read_number(siblings["hole_cards"])) in rules.game.hand_sizes
            ):
                rules = replace(rules, hole_cards=int(size))
    return rules


def joined_text(value: Any) -> Any:
    is_pieces = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return ",".join(value) if is_pieces else value


class CardText(Input):
    """Text, or a list of pieces of text."""

    cause = Cause.BAD_CARDS
    longest = LONGEST_CARD_TEXT
    example = '"AsKd" or ["As", "Kd"]'

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(description, oneOf=_TEXT_OR_LIST, **options)

    def text_of(self, value: Any) -> str:
        text = joined_text(value)
        if not isinstance(text, str):
            raise InputError(
                f"Must be text in quotes, such as {self.example}.", cause=Cause.WRONG_TYPE
            )
        if len(text) > self.longest:
            raise InputError(f"May be {self.longest:,} characters long, not {len(text):,}.")
        return text


class Cards(CardText):
    """Reads as a tuple of cards. With no `sizes`, any number will do."""

    def __init__(self, description: str, *sizes: int, **options: Any) -> None:
        self._sizes = sizes
        super().__init__(description, **options)

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        cards = read_cards(self.text_of(value))
        check_cards(cards, rules_named_in(siblings).game)
        self.check_size(len(cards))
        return cards

    def check_size(self, size: int) -> None:
        if self._sizes and size not in self._sizes:
            *others, last = self._sizes
            sizes = f"{', '.join(map(str, others))} or {last}" if others else last
            raise InputError(
                f"Must hold {sizes} card{'s' * (last > 1)}, not {size}.", cause=Cause.WRONG_COUNT
            )


class Hand(Cards):
    """One player's hole cards."""

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        cards, rules = super().read(value, siblings), rules_named_in(siblings)
        if rules.game.is_omaha:
            check_size(len(cards), rules, "cards")
        elif len(cards) != rules.hole_cards:
            hint = f" {OMAHA_HINT}" if len(cards) in Game.OMAHA.hand_sizes else ""
            raise InputError(f"Must hold 2 cards, not {len(cards)}.{hint}", cause=Cause.WRONG_COUNT)
        return cards


class Player(CardText):
    """A named hand or a range."""

    cause = Cause.BAD_RANGE
    longest = LONGEST_RANGE
    example = '"AsKd" or "TT+,AQs+"'

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        rules = rules_named_in(siblings)
        engine, text = engine_for(rules), self.text_of(value)
        READING_IN.get().spend(engine.work_per_character * len(text))
        return engine.read_player(text, rules)


class HoldemRange(Player):
    """For a route that does not take Omaha, which its `game` says."""

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        if rules_named_in(siblings).game.is_omaha:
            raise InputError(
                "Must be a hold'em or short deck hand: this route does not take Omaha."
            )
        return super().read(value, siblings)


def dead_field() -> Cards:
    return Cards("Cards known to be out of play.")


def cards_of(read: Fields, name: str) -> int:
    return mask_of(read.get(name, ()))


def cards_used_twice(groups: Iterable[tuple[Path, int]]) -> Iterator[InputError]:
    """The later of two fields takes the blame."""
    earlier: list[tuple[Path, int]] = []
    for path, cards in groups:
        for other_path, other_cards in earlier:
            if shared := cards & other_cards:
                names, place = ", ".join(card_names(shared)), "/".join(map(str, other_path))
                yield InputError(
                    f"{names} is also in /{place}. A card can be in one place only.",
                    *path,
                    cause=Cause.DUPLICATE_CARD,
                )
        earlier.append((path, cards))
