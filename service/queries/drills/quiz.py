"""A run of drills from one seed."""

from enum import StrEnum

from service.queries.dice import Dice
from service.queries.drills import caribbean, draw, implied_odds, push_fold
from service.queries.drills.drill import Drill
from service.workspace.work import Workspace


class DrillKind(StrEnum):
    CARIBBEAN = "caribbean"
    DRAW = "draw"
    IMPLIED_ODDS = "implied_odds"
    PUSH_FOLD = "push_fold"


_DEALERS = {
    DrillKind.CARIBBEAN: caribbean.deal_drill,
    DrillKind.DRAW: draw.deal_drill,
    DrillKind.IMPLIED_ODDS: implied_odds.deal_drill,
    DrillKind.PUSH_FOLD: push_fold.deal_drill,
}


def deal_drills(
    workspace: Workspace, kind: DrillKind, seed: int, count: int, *, close: bool
) -> list[Drill]:
    """Each drill has its own dice, so a larger count only adds to the list.

    A dealer first tosses a coin for the answer, and then deals until a spot has that answer.
    """
    dice = (Dice(f"{kind}/{seed}/{place}") for place in range(count))
    return [_DEALERS[kind](workspace, each, close=close) for each in dice]
