"""What a bet meets, from the cards: how often the opponent folds, and the hand's equity."""

from fractions import Fraction
from typing import NamedTuple

from service.poker.core.errors import Cause, InputError
from service.poker.core.holding import Holding
from service.poker.core.spots import Hands
from service.poker.core.tally import Options
from service.queries.equity import clear_of
from service.queries.outlook import Share, find_share
from service.workspace.work import Workspace


class FoldEquity(NamedTuple):
    fold_probability: Fraction
    when_called: Share | None  # None when no calling hand is left
    against_all: Share


def find_fold_equity(
    workspace: Workspace, holding: Holding, whole: Hands, calling: Hands
) -> FoldEquity:
    known = holding.hand | holding.board | holding.dead
    with workspace.spend_in_turn(2 * (whole.handling_work + calling.handling_work)):
        whole = clear_of(whole, known, "the hand, the board and the dead cards", ("range",))
        calling = calling.without(known)
        calls = calling.share_of(whole) if len(calling) else Fraction(0)
    if calls is None:
        raise InputError(
            "Holds hands that `range` lacks, or gives them more weight. It must be a part of "
            "`range`.",
            "calling_range",
            cause=Cause.CONFLICT,
        )
    return FoldEquity(
        1 - calls,
        _share(workspace, holding, calling, "calling_range") if calls else None,
        _share(workspace, holding, whole, "range"),
    )


def _share(workspace: Workspace, holding: Holding, opponent: Hands, field: str) -> Share:
    try:
        return find_share(workspace, holding, [opponent], Options())
    except InputError as fault:
        raise fault.at(field) from None
