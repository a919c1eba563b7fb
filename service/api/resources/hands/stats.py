"""Each player's statistics."""

from service.api.fields.base import Fields, Items, Text
from service.api.fields.numbers import Whole
from service.api.plain import to_plain
from service.api.replies import Json, count, list_of, part
from service.api.resources.hands.answering import (
    AccountsForFiles,
    hands_calculation,
    with_account,
)
from service.api.resources.hands.request import HandsRequest, upload_with
from service.api.resources.hands.schemas import schema_of
from service.review.reports.statistics import Counting, Listing, PlayerStatistics
from service.workspace.work import MILLISECOND

_WORK_PER_PLAYER = MILLISECOND
_UPLOAD = upload_with(most_players="integer", least_hands="integer", names="array")


class StatsRequest(HandsRequest):
    most_players = Whole("The players to list.", 0, 1000, default=100)
    least_hands = Whole("List only players with so many hands.", 0, 10**9, default=0)
    names = Items(Text("As the room has it.", 200), "List only these.", 0, 1000, required=False)


class StatsReply(AccountsForFiles):
    pool = part(schema_of(PlayerStatistics), "The first of `pools`; null without one.", null=True)
    pools = list_of(
        schema_of(PlayerStatistics),
        "Everyone together, for each format: a `kind`, `game` and `limit`. Most hands first.",
    )
    players = list_of(
        schema_of(PlayerStatistics),
        "Most hands first, with an entry for each format played. Anonymous players, and those "
        "whom a room names by their seat, are only in the pools.",
    )
    players_count = count("The entries that `players` would have without `most_players`.")


@hands_calculation(
    "/v1/hands/stats", StatsRequest, StatsReply, _UPLOAD, lambda _, reading: Counting(reading)
)
def player_statistics(request: Fields, counting: Counting) -> Json:
    """Players' statistics

    Each player's win rate, the counts that trackers show, and their call curve on the river. Hands
    are sent as for the review.
    """
    statistics, reading = counting.kept, counting.reading
    reading.workspace.spend(_WORK_PER_PLAYER * request["most_players"])
    listing = Listing(request["most_players"], request["least_hands"], request.get("names", ()))
    pools, players, players_count = statistics.report(listing)
    result = {
        "pool": to_plain(pools[0]) if pools else None,
        "pools": list(map(to_plain, pools)),
        "players": list(map(to_plain, players)),
        "players_count": players_count,
    }
    return with_account(reading, result, unknown_names=statistics.missing_names(listing))
