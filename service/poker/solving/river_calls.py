"""How often the first bet on the river is called heads-up, by its size."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from service.poker.core.variants import Street
from service.poker.solving.situation import Action, Move

POT_SHARES = 0.3, 0.5, 0.75, 1.0, 1.5
_EDGES = 0.15, 0.4, 0.62, 0.87, 1.25, 2.25  # bets outside them are too few to speak for

RiverCounts = Counter[tuple[int, bool]]  # by a place in `POT_SHARES`, and whether it was called


class CurvePoint(NamedTuple):
    pot_share: float
    probability: float
    chances: int


def river_answer(action: Action) -> tuple[int, bool] | None:
    """Return the key that this action counts under, if it answers such a bet."""
    if action.street is not Street.RIVER or action.raises != 1 or len(action.live) != 2:
        return None
    place = bisect(_EDGES, action.to_call / max(1, action.pot - action.bet)) - 1
    return (place, action.move is not Move.FOLD) if 0 <= place < len(POT_SHARES) else None


def call_curve(counts: RiverCounts, prior: Sequence[float], trust: float) -> list[CurvePoint]:
    """Return a curve that never rises, as if `trust` more bets a size had followed `prior`."""
    chances = [counts[place, False] + counts[place, True] for place in range(len(POT_SHARES))]
    runs: list[tuple[float, float, int]] = []  # calls, bets, and the sizes that share them
    for place, rate in enumerate(prior):
        calls, bets, sizes = counts[place, True] + trust * rate, chances[place] + trust, 1
        while runs and runs[-1][0] / runs[-1][1] < calls / bets:  # pool adjacent violators
            earlier = runs.pop()
            calls, bets, sizes = calls + earlier[0], bets + earlier[1], sizes + earlier[2]
        runs.append((calls, bets, sizes))
    rates = [round(calls / bets, 4) for calls, bets, sizes in runs for _ in range(sizes)]
    return list(map(CurvePoint, POT_SHARES, rates, chances))
