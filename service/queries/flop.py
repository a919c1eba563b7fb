"""Flop counts, by class of starting hand."""

from service.poker.core.variants import Game
from service.poker.holdem.flops import FlopCounts, count_flops
from service.poker.holdem.holes import HOLE_CLASSES, HOLE_OF_MASK
from service.workspace.work import MILLISECOND, Workspace

_WORK = 12 * MILLISECOND


def flop_counts(workspace: Workspace, hand: int, game: Game) -> tuple[str, FlopCounts]:
    name = f"{game}/{HOLE_CLASSES[HOLE_OF_MASK[hand]].name}"
    return name, workspace.fetch(f"flop:{name}", _WORK, lambda: count_flops(hand, game))
