"""How often the first bet on the river is called heads-up, by its size."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from math import exp, log
from typing import NamedTuple

import numpy as np

from service.poker.betting.situation import Action, Move
from service.poker.core.variants import Street

POT_SHARES = 0.3, 0.5, 0.75, 1.0, 1.5
_EDGES = 0.15, 0.4, 0.62, 0.87, 1.25, 2.25  # bets outside them are too few to speak for
_LARGEST, _NEWTON_STEPS = 3, 12  # a bet of over three pots is an all-in of any size
_PENALTY = 0.01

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


def fit_call_curve(actions: Iterable[Action]) -> list[CurvePoint]:
    """Fit a logistic curve in the logarithm of the bet: each size alone has too few bets."""
    faced = [(size, each) for each in actions if (size := river_bet_faced(each))]
    counts = Counter(key[0] for _, each in faced if (key := river_answer(each)))
    rows = [(1, log(size), each.move is not Move.FOLD) for size, each in faced if size <= _LARGEST]
    table, slopes = np.array(sorted(rows), float).reshape(-1, 3), np.zeros(2)
    inputs, called = table[:, :2], table[:, 2]
    for _ in range(_NEWTON_STEPS):  # with a small penalty, so that it has an answer on any data
        rates = 1 / (1 + np.exp(-inputs @ slopes))
        curvature = (inputs.T * rates * (1 - rates)) @ inputs + _PENALTY * np.eye(2)
        slopes += np.linalg.solve(curvature, inputs.T @ (called - rates) - _PENALTY * slopes)
    level, slope = slopes[0], min(0, slopes[1])
    return [
        CurvePoint(size, round(1 / (1 + exp(-level - slope * log(size))), 3), counts[place])
        for place, size in enumerate(POT_SHARES)
    ]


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
