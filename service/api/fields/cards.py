"""Fields for cards, ranges and the game, and the rules that span them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from marshmallow import fields

from service.api.fields.base import Choice, Fields, Flag, Input, Request, read_name
from service.poker.core.card_reader import check_cards, read_cards
from service.poker.core.cards import card_names, mask_of
from service.poker.core.errors import InputError, Path
from service.poker.core.variants import BOARD_SIZE, USUAL_RULES, Game, Rules
from service.poker.holdem.ranges.reader import LONGEST_RANGE, read_player

LONGEST_CARD_TEXT = 500
_GAMES = {game.value: game for game in Game}
_TEXT_OR_LIST = [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]


def game_named_in(siblings: Mapping[str, Any]) -> Game:
    """A game that cannot be read is that field's fault, so it is passed over here."""
    try:
        return read_name(siblings["game"], _GAMES) if "game" in siblings else Game.HOLDEM
    except InputError:
        return Game.HOLDEM


class CardText(Input):
    """Text, or a list of pieces of text."""

    longest = LONGEST_CARD_TEXT
    example = '"AsKd" or ["As", "Kd"]'

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(description, oneOf=_TEXT_OR_LIST, **options)

    def text_of(self, value: Any) -> str:
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = ",".join(value)
        if not isinstance(value, str):
            raise InputError(f"Must be text in quotes, such as {self.example}.")
        if len(value) > self.longest:
            raise InputError(f"May be {self.longest:,} characters long, not {len(value):,}.")
        return value


class Cards(CardText):
    """Reads as a tuple of cards. With no `sizes`, any number will do."""

    def __init__(self, description: str, *sizes: int, **options: Any) -> None:
        self._sizes = sizes
        super().__init__(description, **options)

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        cards = read_cards(self.text_of(value))
        check_cards(cards, game_named_in(siblings))
        self.check_size(len(cards))
        return cards

    def check_size(self, size: int) -> None:
        if self._sizes and size not in self._sizes:
            *others, last = self._sizes
            sizes = f"{', '.join(map(str, others))} or {last}" if others else last
            raise InputError(f"Must hold {sizes} card{'s' * (last > 1)}, not {size}.")


class Hand(Cards):
    """One player's hole cards."""

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(description, 2, **options)


class Player(CardText):
    """A named hand or a range."""

    longest = LONGEST_RANGE
    example = '"AsKd" or "TT+,AQs+"'

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        return read_player(self.text_of(value), game_named_in(siblings))


def game_field() -> Choice:
    return Choice(Game, "`short_deck` has 36 cards, six to ace.", default=Game.HOLDEM.value)


def dead_field() -> Cards:
    return Cards("Cards known to be out of play.")


class RankingRequest(Request):
    flush_beats_full_house = Flag("Whether a flush outranks a full house.", default=True)
    trips_beat_straight = Flag("Whether three of a kind outranks a straight.", default=False)


class ComparesHands(Request):
    game = game_field()
    ranking = fields.Nested(
        RankingRequest, metadata={"description": "The order of hands. For short deck only."}
    )
    dead = dead_field()

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if "ranking" in given and read.get("game") is Game.HOLDEM:
            yield InputError(
                "Is for short deck only. Leave it out, or set game to short_deck.", "ranking"
            )

    def card_faults(self, read: Fields, hands: Mapping[Path, int]) -> Iterator[InputError]:
        """`hands` has a mask for every player, which is 0 for a range."""
        board, dead = cards_of(read, "board"), cards_of(read, "dead")
        yield from cards_used_twice([*hands.items(), (("board",), board), (("dead",), dead)])
        spare = read.get("game", Game.HOLDEM).deck.bit_count() - 2 * len(hands) - BOARD_SIZE
        if dead.bit_count() > spare:
            yield InputError(f"Leaves too few cards to deal. At most {spare} can be dead.", "dead")


def rules_of(read: Fields) -> Rules:
    return (
        Rules(read["game"], **read["ranking"]) if "ranking" in read else USUAL_RULES[read["game"]]
    )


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
                    f"{names} is also in /{place}. A card can be in one place only.", *path
                )
        earlier.append((path, cards))
