"""What a range holds on a board."""

from collections.abc import Iterator

from service.api.calculation import calculation
from service.api.fields.base import Fields, Request
from service.api.fields.cards import Cards, HoldemRange, cards_of, dead_field
from service.api.fields.games import (
    HoldemGame,
    card_faults,
    ranking_faults,
    ranking_field,
    rules_of,
)
from service.api.replies import GameReply, Json, Reply, count, game_reply, map_of, number, text
from service.poker.core.errors import InputError, Path
from service.poker.holdem.labels import Label
from service.poker.holdem.ranges.writer import write_range
from service.queries.board import Group, break_down
from service.workspace.work import Workspace

_PLAYERS = ("range", "opponent")


class BoardRequest(Request):
    range = HoldemRange("Hands as poker tools export them.", required=True)
    board = Cards("The board.", 3, 4, 5, required=True)
    opponent = HoldemRange("A hand or range, for each group's `equity`.")
    dead = dead_field()
    game = HoldemGame()
    ranking = ranking_field()

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from ranking_faults(read, given)
        hands: dict[Path, int] = {
            (name,): read[name].named_hand for name in _PLAYERS if name in read
        }
        yield from card_faults(read, hands)


class Holdings(Reply):
    combos_count = count("Hands, after the board and the dead cards.")
    weight = number("The sum of their weights.")
    equity = number(
        "Against `opponent`. Null without one, or if it leaves none of these hands.", null=True
    )


class BoardGroup(Holdings):
    share = number("Of the range's weight.")
    range = text("These hands in normal form; null if there are none.", null=True)


class BoardReply(GameReply, Holdings):
    made = map_of(
        BoardGroup,
        f"Each hand is in one of: {', '.join(label.label for label in reversed(Label))}.",
    )
    draws = map_of(BoardGroup, "By draw. A hand may have several, or none.")


@calculation(
    "/v1/odds/board",
    BoardRequest,
    BoardReply,
    {"range": "TT+,AQs+,KQs,JTs,AKo", "board": "Qh9h4c", "opponent": "8h7h"},
    cached=True,
)
def range_on_board(request: Fields, workspace: Workspace) -> Json:
    """A range on a board

    Its hands in groups, by what they have made and what they draw to, with each group's equity.
    """
    rules, board, dead = rules_of(request), cards_of(request, "board"), cards_of(request, "dead")
    found = break_down(workspace, rules, request["range"], board, dead, request.get("opponent"))
    whole = _holdings(found.whole)

    def described(group: Group) -> Json:
        figures = _holdings(group)
        return figures | {
            "share": figures["weight"] / whole["weight"],
            "range": write_range(group.hands, rules.game) if len(group.hands) else None,
        }

    warnings = (each for name in _PLAYERS if name in request for each in request[name].warnings)
    return {
        **game_reply(rules, warnings),
        **whole,
        "made": {label.label: described(group) for label, group in found.made.items()},
        "draws": {draw: described(group) for draw, group in found.draws.items()},
    }


def _holdings(group: Group) -> Json:
    return {"combos_count": len(group.hands), "weight": group.hands.weight, "equity": group.equity}
