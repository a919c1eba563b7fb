"""Fit the estimate to solved flops, solve the tables again, and repeat."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState

from service.poker.core.arrays import Array
from service.poker.solvers.preflop.flop_values import (
    TERMS,
    FlopValues,
    class_features,
    pot_features,
    terms_of,
)
from service.training.descent import apart, descend, new_layers
from service.training.flop_values.crowding import deal_showdowns, fit_crowding
from service.training.flop_values.examples import QUICK, Effort, Example, solve_example
from service.training.flop_values.pots import Pot, varied_pots, with_rare_hands
from service.training.stages import Stages

_ROUNDS = 0.04, 0.1, 0.26, 0.6  # each one's share of the flops
_POTS_PER_TABLE, _FLOPS_PER_THREE_WAY_TABLE = 32, 200
_HIDDEN, _BATCH, _STEPS_PER_FLOP, _PENALTY = 32, 96, 1.5, 2e-5
_POT_FEATURES, _LEAST_SPREAD = 3, 0.15
SEEDS_APART = 100_000


class Rows(NamedTuple):
    """A row for each player of each example."""

    pots: Array
    terms: Array
    gains: Array
    weights: Array
    luck: Array

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Rows":
        pots = pot_features([each.pot.as_seen_by(player) for each in examples for player in (0, 1)])
        ranges = (with_rare_hands(each.pot.ranges) for each in examples)
        terms = np.array(
            [terms_of(*pair) for both in ranges for pair in (both, both[::-1])], np.float32
        )
        _, *tables = zip(*examples, strict=True)
        return cls(pots, terms, *map(np.concatenate, tables))


def solved_pots(
    stages: Stages,
    name: str,
    deal: Callable[[int, int], list[Pot]],
    effort: Effort,
    first: int,
    flops: int,
    per_table: int = _POTS_PER_TABLE,
) -> list[Example]:
    seeds = range(first, first - flops // -per_table)
    pots = chain.from_iterable(stages.each(f"{name}-tables", partial(deal, per_table), seeds))
    return stages.each(
        f"{name}-flops", partial(solve_example, effort), [*enumerate(pots, first)][:flops]
    )


def three_way_showdowns(
    stages: Stages, name: str, values: FlopValues, first: int, flops: int
) -> list[Array]:
    seeds = range(first, first + max(4, flops // _FLOPS_PER_THREE_WAY_TABLE))
    return [*chain.from_iterable(stages.each(name, partial(deal_showdowns, values), seeds))]


def learn_flop_values(stages: Stages, seed: int, flops: int) -> tuple[FlopValues, FlopValues]:
    """Return what `fit_gains` does. The first round's tables are solved for equity alone."""
    values, examples = _new_values(RandomState(seed), TERMS), list[Example]()
    for number, share in enumerate(_ROUNDS):
        name, first = f"seed-{seed}-round-{number}", (10 * seed + number) * SEEDS_APART
        deal = partial(varied_pots, values)
        examples += solved_pots(stages, name, deal, QUICK, first, max(1, round(share * flops)))
        crowding = fit_crowding(
            three_way_showdowns(stages, f"{name}-three-way", values, first, flops)
        )
        values, luck = apart(fit_gains, Rows.of(examples), seed)
        values = FlopValues.from_plain(values._replace(crowding=crowding).to_plain())
    return values, luck


def fit_gains(rows: Rows, seed: int) -> tuple[FlopValues, FlopValues]:
    """Return the estimate, and a second network that only says what a flop's luck is worth.

    Luck averages to 0, so taking it out removes much of the noise and leaves the mean as it was.
    """
    dice = RandomState(seed)
    # Deep pots scatter far more than shallow ones.
    weights = rows.weights / (_LEAST_SPREAD + rows.pots[:, -1:] ** 2)
    rows = rows._replace(weights=weights / weights.mean())

    def loss(networks: tuple[FlopValues, FlopValues], batch: Rows) -> Any:
        errors = networks[0].gains(batch.pots, batch.terms) + worth_of_luck(networks[1], batch)
        return (batch.weights * (errors - batch.gains) ** 2).mean()

    def batches() -> Rows:
        chosen = dice.randint(len(rows.pots), size=_BATCH)
        return Rows._make(each[chosen] for each in rows)

    start = _new_values(dice, _HIDDEN, _HIDDEN), _new_values(dice, _HIDDEN // 2)
    return descend(start, loss, batches, 500 + int(_STEPS_PER_FLOP * len(rows.pots) / 2), _PENALTY)


def worth_of_luck(network: FlopValues, rows: Rows) -> Array:
    worth: Array = (network.weights(rows.pots)[..., : rows.luck.shape[-1]] * rows.luck).sum(axis=-1)
    return worth


def _new_values(dice: RandomState, *hidden: int) -> FlopValues:
    features = class_features().shape[1]
    layers = new_layers(dice, [_POT_FEATURES + features, *hidden, TERMS + 2])
    return FlopValues(layers, np.zeros(2 + features, np.float32))
