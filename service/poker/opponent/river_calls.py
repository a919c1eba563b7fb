"""How often the first bet on the river is called heads-up, by its size."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from service.poker.betting.situation import Action, Move
from service.poker.core.variants import Street

POT_SHARES = 0.3, 0.5, 0.75, 1.0, 1.5
_EDGES = 0.15, 0.4, 0.62, 0.87, 1.25, 2.25  # bets outside them are too few to speak for
RiverCounts = Counter[tuple[int, bool]]  # by a place in `POT_SHARES`, and whether it was called


class CurvePoint(NamedTuple):
    pot_share: float
    probability: float
    chances: int


def river_bet_faced(action: Action) -> float | None:
    """Return the bet in pots, if the action answers the first bet on the river, heads-up."""
    if action.street is not Street.RIVER or action.raises != 1 or len(action.live) != 2:
        return None
    return action.to_call / max(1, action.pot - action.bet)


def river_answer(action: Action) -> tuple[int, bool] | None:
    """Return the key that this action counts under, if any."""
    place = bisect(_EDGES, river_bet_faced(action) or 0) - 1
    return (place, action.move is not Move.FOLD) if 0 <= place < len(POT_SHARES) else None


def call_curve(counts: RiverCounts, prior: Sequence[float], trust: float) -> list[CurvePoint]:
    """Return a curve that never rises, as if `trust` more bets a size had followed `prior`."""
    chances = [counts[place, False] + counts[place, True] for place in range(len(POT_SHARES))]
    calls = [counts[place, True] + trust * rate for place, rate in enumerate(prior)]

    def pooled(first: int, last: int) -> float:
        return sum(calls[first : last + 1]) / sum(
            trust + each for each in chances[first : last + 1]
        )

    places = range(len(POT_SHARES))
    rates = [
        round(
            min(max(pooled(first, last) for last in places[own:]) for first in places[: own + 1]), 4
        )
        for own in places
    ]
    return list(map(CurvePoint, POT_SHARES, rates, chances))
