"""Each player's statistics."""

from service.api.calculation import calculation
from service.api.fields.base import Fields
from service.api.fields.numbers import Whole
from service.api.plain import to_plain
from service.api.replies import Json, list_of, part
from service.api.resources.hands.request import (
    EXAMPLE,
    AccountsForFiles,
    HandsRequest,
    account_for,
    field_of_hands,
    files_of,
    upload_with,
)
from service.api.resources.hands.schemas import schema_of
from service.review.reading.limits import naming_the_command
from service.review.reports.statistics import PlayerStatistics, Statistics
from service.workspace.work import MILLISECOND, Workspace

_WORK_PER_PLAYER = MILLISECOND // 2
_UPLOAD = upload_with(most_players="integer")


class StatsRequest(HandsRequest):
    most_players = Whole("The players to list.", 0, 1000, default=100)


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


@calculation("/v1/hands/stats", StatsRequest, StatsReply, EXAMPLE, upload=_UPLOAD)
def player_statistics(request: Fields, workspace: Workspace) -> Json:
    """Players' statistics

    Each player's win rate, the counts that trackers show, and their call curve on the river. Hands
    are sent as for the review.
    """
    statistics = Statistics()
    with naming_the_command(field_of_hands(request)):
        files = files_of(request, workspace)
        skipped = list(filter(None, statistics.count(workspace, files)))
        workspace.spend(_WORK_PER_PLAYER * request["most_players"])
    pools, players = statistics.report(request["most_players"])
    return {
        "pool": to_plain(pools[0]) if pools else None,
        "pools": list(map(to_plain, pools)),
        "players": list(map(to_plain, players)),
        **account_for(files, skipped),
    }
