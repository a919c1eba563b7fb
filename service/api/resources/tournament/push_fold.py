"""The equilibrium of push or fold."""

import numpy as np

from service.api.calculation import calculation
from service.api.fields.base import Fields
from service.api.replies import (
    Json,
    Reply,
    WarningSchema,
    count,
    list_of,
    map_of,
    number,
    open_set,
    part,
    text,
    warnings_from,
)
from service.api.resources.tournament.push_fold_request import PushFoldRequest, spot_of
from service.poker.betting.positions import POSITIONS
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.variants import Game
from service.poker.holdem.class_matchups import CLASS_NAMES
from service.poker.holdem.holes import CLASS_OF_HOLE
from service.poker.holdem.ranges.model import Range
from service.poker.holdem.ranges.writer import write_range
from service.queries.push_fold import Play, advise, solve_spot
from service.workspace.work import MILLISECOND, Workspace

_WORK_PER_RANGE = MILLISECOND // 2
_EXAMPLE = {"stacks": [4000, 6000], "big_blind": 400, "hand": "A5o"}


class ClassPlay(Reply):
    frequency = number("How often the class pushes, or calls.")
    gain = number("What that earns over folding: in chips, or with `payouts` in their money.")


class SeatPlay(Reply):
    seat = count("A place in `stacks`.")
    position = open_set(POSITIONS, "Counted back from the button. Heads-up, the button is `SB`.")
    range = text("The hands that go on, in normal form.")
    share = number("Of all 1,326 hands.")
    hands = map_of(ClassPlay, "By class, such as `AKs` or `22`.")


class SeatPush(SeatPlay):
    calls = list_of(SeatPlay, "How each later seat answers it.")


class PushFoldDecision(ClassPlay):
    action = open_set(("push", "call", "fold"), "The more frequent play.")


class PushFoldReply(Reply):
    decision = part(PushFoldDecision, "For `hand`; null without one.", null=True)
    exploitability = number(
        "The most that one seat could gain a deal by changing its own play: at most 0.001 big "
        "blinds, or 0.00001 of the prize pool."
    )
    pushes = list_of(SeatPush, "For each seat but the last, when all have folded to it.")
    warnings = list_of(WarningSchema, "What to know before relying on the answer.")


@calculation(
    "/v1/tournament/push-fold",
    PushFoldRequest,
    PushFoldReply,
    _EXAMPLE,
    cached=True,
    can_be_a_job=True,
)
def push_fold(request: Fields, workspace: Workspace) -> Json:
    """Push or fold

    The equilibrium when the first player in goes all-in or folds, each later one calls or folds,
    and after one call the rest fold. With `payouts` the values are ICM money, and otherwise chips.
    """
    spot = spot_of(request)
    solution, seats = solve_spot(workspace, spot), range(len(spot.stacks))
    workspace.spend(_WORK_PER_RANGE * len(solution.plays))

    def described(pusher: int, seat: int) -> Json:
        play = solution.plays[pusher, seat]
        return {"seat": seat, "position": spot.positions[seat], **_described(play)}

    decision = None
    if "hand" in request:
        seat: int = request.get("seat", 0)
        decision = advise(
            solution, int(request.get("pusher", seat)), seat, request["hand"]
        )._asdict()
    return {
        "decision": decision,
        "exploitability": solution.exploitability,
        "pushes": [
            described(pusher, pusher)
            | {"calls": [described(pusher, seat) for seat in seats[pusher + 1 :]]}
            for pusher in seats[:-1]
        ],
        "warnings": warnings_from(solution.warnings),
    }


def _described(play: Play) -> Json:
    weights = np.rint(np.array(play.frequencies) * FULL_WEIGHT).astype(np.int64)[CLASS_OF_HOLE]
    holes = np.flatnonzero(weights)
    return {
        "range": write_range(Range(holes, weights[holes]), Game.HOLDEM),
        "share": float(weights.mean()) / FULL_WEIGHT,
        "hands": {
            name: {"frequency": frequency, "gain": gain}
            for name, frequency, gain in zip(CLASS_NAMES, *play, strict=True)
        },
    }
