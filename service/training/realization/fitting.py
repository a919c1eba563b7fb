"""Fit the estimate to solved spots, and score it on others."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, product
from typing import Any

import jax.numpy as jnp
import numpy as np

from service.poker.core.arrays import Array
from service.poker.core.variants import Street
from service.poker.solvers.realization import Realization
from service.training.descent import apart, descend
from service.training.realization.examples import Example, solve_examples
from service.training.realization.spots import deal_asked_spot, deal_played_spot
from service.training.stages import Stages

_HIDDEN_UNITS, _STEPS, _BATCH, _PENALTY = 48, 60_000, 512, 8e-7
_NETWORKS = 4
_LEAST_SPREAD = 0.2  # a solved share scatters about as this plus the equity
_DEALERS = {"asked": deal_asked_spot, "played": deal_played_spot}
_PARTS = list(product(_DEALERS, (False, True), (Street.TURN, Street.FLOP)))
SEEDS_APART = 500_000  # so that no two parts share a spot
# For each flop that is fitted. Turns are quick to solve.
_SPOTS_TO_FIT = {Street.TURN: 2, Street.FLOP: 1}
_SPOTS_TO_SCORE = {Street.TURN: 1 / 12, Street.FLOP: 1 / 120}


def learn_realization(stages: Stages, seed: int, spots: int) -> dict[str, Any]:
    to_fit, to_score = list[Example](), dict[str, list[Example]]()
    for part, (kind, is_scored, street) in enumerate(_PARTS, len(_PARTS) * seed):
        count = max(1, round(spots * (_SPOTS_TO_SCORE if is_scored else _SPOTS_TO_FIT)[street]))
        solve = partial(solve_examples, deal=_DEALERS[kind], street=street, is_exact=is_scored)
        seeds = range(part * SEEDS_APART, part * SEEDS_APART + count)
        examples = [*chain.from_iterable(stages.each(f"part-{part}", solve, seeds))]
        if is_scored:
            to_score[f"{count} other {street}s, {kind}"] = examples
        else:
            to_fit += examples
    model = apart(fit_realization, to_fit, seed)
    return {
        "scores": {name: score(model, each) for name, each in to_score.items()},
        **model.to_plain(),
    }


def fit_realization(examples: Sequence[Example], seed: int) -> Realization:
    """Return the mean of several networks as one, rounded as it is stored.

    One alone is off by a hundredth of the pot or two by the luck of its start.
    """
    columns = [np.array(column, np.float32) for column in zip(*examples, strict=True)]
    networks = [_fit_one(columns, _NETWORKS * seed + each) for each in range(_NETWORKS)]
    to_hidden, hidden_bias, to_gain, gain_bias = map(np.concatenate, zip(*networks, strict=True))
    mean = Realization(to_hidden, hidden_bias, to_gain / _NETWORKS, gain_bias.mean(keepdims=True))
    return Realization.from_plain(mean.to_plain())


def _fit_one(columns: Sequence[Array], seed: int) -> Realization:
    """Each error is weighed against its usual size."""
    features, rooms, _, equities, shares, _ = columns
    weights = (_LEAST_SPREAD + equities) ** -2
    table = features, rooms, shares - equities, weights / weights.mean()
    dice, shape = np.random.RandomState(seed), (_HIDDEN_UNITS, features.shape[1])
    start = (
        dice.normal(0, 0.3, shape),
        np.zeros(shape[0]),
        dice.normal(0, 0.05, shape[0]),
        np.zeros(1),
    )

    def loss(model: Realization, batch: Sequence[Array]) -> Any:
        given, room, gains, weights = batch
        return (weights * (room * model.gains(given, jnp.tanh) - gains) ** 2).mean()

    def batches() -> list[Array]:
        rows = dice.randint(len(features), size=_BATCH)
        return [column[rows] for column in table]

    return descend(Realization(*start), loss, batches, _STEPS, _PENALTY)


def score(model: Realization, examples: Sequence[Example]) -> dict[str, float]:
    """Return root mean square errors in pots, beside that of taking the equity for the share."""
    features, rooms, depths, equities, shares, is_loose = map(np.array, zip(*examples, strict=True))
    errors = model.shares(features, rooms, depths, equities) - shares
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
