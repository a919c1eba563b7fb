"""An all-in, with side pots."""

from collections.abc import Iterator

from service.api.calculation import calculation
from service.api.fields.base import Fields, Flag, Items, ListedObject, Request
from service.api.fields.cards import Cards, Hand, cards_of
from service.api.fields.games import ComparesHands, card_faults, rules_of
from service.api.fields.money import AllInRakeRequest, rake_field, rake_of
from service.api.fields.numbers import Amount
from service.api.replies import GameReply, Json, Reply, count, game_reply, list_of, number
from service.poker.core.errors import Cause, InputError, Path
from service.poker.core.variants import MOST_PLAYERS
from service.queries.all_in import KnownCards, value_all_in
from service.workspace.work import Workspace


class AllInPlayer(Request):
    put_in = Amount("All that the player put in during the hand, blinds included.", required=True)
    hand = Hand("The hole cards. Those of a player who folded, if given, are dead.")
    folded = Flag("Whether the player is out of the hand.", default=False)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if "hand" not in given and read.get("folded") is False:
            yield InputError(
                "Give the player's cards, or set `folded`.", "hand", cause=Cause.MISSING
            )


class AllInRequest(ComparesHands):
    players = Items(ListedObject(AllInPlayer), "Everyone who put chips in.", 2, MOST_PLAYERS)
    board = Cards("The board when the betting ended.", 0, 3, 4, 5)
    dead_money = Amount("Chips that are in no `put_in`. They go to the main pot.", default=0)
    rake = rake_field(AllInRakeRequest)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from super().faults(read, given)
        players = read.get("players", ())
        if players and all(player["folded"] for player in players):
            yield InputError("Everyone has folded. At least one player must be left.", "players")
        hands: dict[Path, int] = {
            ("players", seat, "hand"): cards_of(player, "hand")
            for seat, player in enumerate(players)
            if "hand" in player
        }
        yield from card_faults(read, hands)


class PotFigures(Reply):
    amount = number("Before rake.")
    rake = number("Its part of the rake, by size.")
    equities = list_of(number("A share of this pot."), "In the order of `eligible`.")


class AllInPot(PotFigures):
    eligible = list_of(count("A place in `players`."), "Those who can win it.")


class AllInResult(Reply):
    returned = number("The part of `put_in` that nobody matched.")
    expected_winnings = number("From all the pots, after rake.")
    ev = number("`expected_winnings` and `returned`, less `put_in`.")


class AllInReply(GameReply):
    pots = list_of(AllInPot, "The main pot first.")
    players = list_of(AllInResult, "In the request's order.")


_EXAMPLE = {
    "players": [
        {"hand": "AhKh", "put_in": 30},
        {"hand": "7s7c", "put_in": 100},
        {"hand": "QdJd", "put_in": 150},
        {"folded": True, "put_in": 5},
    ],
    "board": "Qh7h2c",
    "rake": {"rate": 0.05, "cap": 3},
}


@calculation("/v1/odds/all-in", AllInRequest, AllInReply, _EXAMPLE, cached=True)
def all_in(request: Fields, workspace: Workspace) -> Json:
    """An all-in

    Main and side pots, each player's exact share of each, and what that is worth after rake.
    """
    players, rules = request["players"], rules_of(request)
    hands = [0 if player["folded"] else cards_of(player, "hand") for player in players]
    mucked = sum(cards_of(player, "hand") for player in players if player["folded"])
    showdown = KnownCards(
        rules, hands, cards_of(request, "board"), cards_of(request, "dead") | mucked
    )
    taken = request.get("rake", {}).get("amount")
    found = value_all_in(
        workspace,
        showdown,
        [player["put_in"] for player in players],
        request["dead_money"],
        rake_of(request) if taken is None else taken,
    )
    return game_reply(rules, ()) | {
        "pots": [pot._asdict() for pot in found.pots],
        "players": [player._asdict() for player in found.players],
    }
