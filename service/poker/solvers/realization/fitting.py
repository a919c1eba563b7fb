"""Fit the estimate to solved spots, and score it on others."""

from collections.abc import Sequence

import numpy as np

from service.poker.core.arrays import Array
from service.poker.core.descent import descend
from service.poker.solvers.realization.examples import Example
from service.poker.solvers.realization.model import Realization

_HIDDEN_UNITS, _STEPS, _BATCH, _PENALTY = 48, 60_000, 512, 4e-7
_NETWORKS = 4
_LEAST_SPREAD = 0.2  # a solved share scatters about as this plus the equity


def fit_realization(examples: Sequence[Example], seed: int) -> Realization:
    """Return the mean of several networks as one, rounded as it is stored.

    One alone is off by a hundredth of the pot or two by the luck of its start.
    """
    *columns, _ = map(np.array, zip(*examples, strict=True))
    networks = [_fit_one(columns, _NETWORKS * seed + each) for each in range(_NETWORKS)]
    to_hidden, hidden_bias, to_gain, gain_bias = map(np.concatenate, zip(*networks, strict=True))
    mean = Realization(to_hidden, hidden_bias, to_gain / _NETWORKS, gain_bias.mean(keepdims=True))
    return Realization.from_plain(mean.to_plain())


def _fit_one(columns: Sequence[Array], seed: int) -> Realization:
    """Each error is weighed against its usual size."""
    features, rooms, equities, shares = columns
    weights = (_LEAST_SPREAD + equities) ** -2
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
    return model


def score(model: Realization, examples: Sequence[Example]) -> dict[str, float]:
    """Return root mean square errors in pots, beside that of taking the equity for the share."""
    features, rooms, equities, shares, is_loose = map(np.array, zip(*examples, strict=True))
    errors = (equities + rooms * model.gains(features)).clip(0) - shares
    found = {
        "hands that call": errors[~is_loose],
        "any hands": errors[is_loose],
        "hands with 15 to 50% equity": errors[(equities > 0.15) & (equities < 0.5)],
        "hands that call, checked down": (equities - shares)[~is_loose],
    }
    return {
        name: round(float(np.sqrt(np.mean(each**2))), 3)
        for name, each in found.items()
        if len(each)
    }
