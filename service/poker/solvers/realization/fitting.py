"""Fit the estimate to solved spots, and score it on others."""

from collections.abc import Sequence

import numpy as np

from service.poker.core.arrays import Array
from service.poker.core.descent import descend
from service.poker.solvers.realization.examples import Example
from service.poker.solvers.realization.model import Realization

_HIDDEN_UNITS, _STEPS, _BATCH, _PENALTY = 24, 20_000, 512, 5e-6
# The solved opponent never expects a hand from outside the range, which flatters its value.
_WEIGHT_OUTSIDE_RANGE = 0.15


def fit_realization(examples: Sequence[Example], seed: int) -> Realization:
    """Return it as it is stored, so rounded. It has the least squared error."""
    features, rooms, equities, shares, is_in_range = map(np.array, zip(*examples, strict=True))
    weights = np.where(is_in_range, 1, _WEIGHT_OUTSIDE_RANGE)
    weights /= weights.mean() * _BATCH
    dice, shape = np.random.RandomState(seed), (_HIDDEN_UNITS, features.shape[1])
    model = Realization(
        dice.normal(0, 0.3, shape),
        np.zeros(_HIDDEN_UNITS),
        dice.normal(0, 0.05, _HIDDEN_UNITS),
        np.zeros(1),
    )

    def gradients() -> list[Array]:
        rows = dice.randint(len(features), size=_BATCH)
        given, room = features[rows], rooms[rows]
        hidden = model.hidden(given)
        at_gain = (equities[rows] + room * model.gains(given) - shares[rows]) * room * weights[rows]
        at_hidden = np.outer(at_gain, model.to_gain) * (1 - hidden**2)
        return [
            at_hidden.T @ given,
            at_hidden.sum(axis=0),
            at_gain @ hidden,
            at_gain.sum(keepdims=True),
        ]

    descend(model, gradients, _STEPS, _PENALTY)
    return Realization.from_plain(model.to_plain())


def score(model: Realization, examples: Sequence[Example]) -> dict[str, float]:
    """Return root mean square errors in pots, beside that of taking the equity for the share."""
    features, rooms, equities, shares, is_in_range = map(np.array, zip(*examples, strict=True))
    errors = (equities + rooms * model.gains(features)).clip(0) - shares
    found = {
        "hands that call": errors[is_in_range],
        "any hands": errors[~is_in_range],
        "hands with 15 to 50% equity": errors[(equities > 0.15) & (equities < 0.5)],
        "hands that call, checked down": (equities - shares)[is_in_range],
    }
    return {name: round(float(np.sqrt(np.mean(each**2))), 3) for name, each in found.items()}
