"""The game, its order of hands and its hole cards, and the rules that span a deal's cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from marshmallow import fields

from service.api.fields.base import Choice, Fields, Flag, Request, read_name
from service.api.fields.cards import (
    GAMES,
    cards_of,
    cards_used_twice,
    dead_field,
    joined_text,
    rules_named_in,
)
from service.api.fields.numbers import Whole
from service.poker.core.card_reader import exact_cards
from service.poker.core.errors import InputError, Path
from service.poker.core.variants import BOARD_SIZE, MOST_PLAYERS, USUAL_RULES, Game, Rules

_SHORT_DECK = "`short_deck` has 36 cards, six to ace."


class HoldemGame(Choice):
    def __init__(self) -> None:
        games = [game for game in Game if not game.is_omaha]
        super().__init__(games, _SHORT_DECK, default=Game.HOLDEM.value)

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        if (game := read_name(value, GAMES)).is_omaha:
            raise InputError(f"This route does not take {game}. Use holdem or short_deck.")
        return game


class NamesGame(Request):
    game = Choice(
        Game,
        f"{_SHORT_DECK} In Omaha exactly two hole cards play; its low is eight or better.",
        default=Game.HOLDEM.value,
    )
    hole_cards = Whole("For Omaha. By default the size of the named hands, or else 4.", 4, 6)

    def complete(self, given: Fields) -> Fields:
        game = rules_named_in(given).game
        if game.is_omaha and "hole_cards" not in given:
            for text in _hands_in(given):
                if isinstance(text, str) and (size := len(exact_cards(text))) in game.hand_sizes:
                    return given | {"hole_cards": size}
        return given

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if "hole_cards" in given and "game" in read and not read["game"].is_omaha:
            yield InputError("Is for Omaha only. Leave it out, or set game to omaha.", "hole_cards")


def _hands_in(given: Fields) -> Iterator[Any]:
    yield from (joined_text(given.get(name)) for name in ("hand", "opponent", "range"))
    for players in (given.get("players"), given.get("opponents")):
        for player in players[:MOST_PLAYERS] if isinstance(players, list) else ():
            yield joined_text(player.get("hand") if isinstance(player, dict) else player)


class RankingRequest(Request):
    flush_beats_full_house = Flag("Whether a flush outranks a full house.", default=True)
    trips_beat_straight = Flag("Whether three of a kind outranks a straight.", default=False)


def ranking_field() -> fields.Nested:
    described = {"description": "The order of hands. For short deck only."}
    return fields.Nested(RankingRequest, metadata=described)


class ComparesHands(NamesGame):
    ranking = ranking_field()
    dead = dead_field()

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        yield from ranking_faults(read, given)


def ranking_faults(read: Fields, given: Fields) -> Iterator[InputError]:
    if "ranking" in given and read.get("game", Game.SHORT_DECK) is not Game.SHORT_DECK:
        yield InputError(
            "Is for short deck only. Leave it out, or set game to short_deck.", "ranking"
        )


def card_faults(read: Fields, hands: Mapping[Path, int]) -> Iterator[InputError]:
    """`hands` has a mask for every player, which is 0 for a range."""
    board, dead = cards_of(read, "board"), cards_of(read, "dead")
    yield from cards_used_twice([*hands.items(), (("board",), board), (("dead",), dead)])
    rules = rules_of(read)
    for_players = rules.game.deck.bit_count() - BOARD_SIZE
    spare = for_players - rules.hole_cards * len(hands)
    if spare < 0:
        yield InputError(
            f"There are more players than cards: with {rules.hole_cards} each and a board, the "
            f"deck seats {for_players // rules.hole_cards}, not {len(hands)}.",
            [*hands][-1][0],
        )
    elif dead.bit_count() > spare:
        yield InputError(f"Leaves too few cards to deal. At most {spare} can be dead.", "dead")


def rules_of(read: Fields) -> Rules:
    rules = USUAL_RULES[read.get("game", Game.HOLDEM)]
    if rules.game.is_omaha:
        return replace(rules, hole_cards=read.get("hole_cards", rules.hole_cards))
    return replace(rules, **read["ranking"]) if "ranking" in read else rules
