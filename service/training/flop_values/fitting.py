"""Fit the estimate to solved flops, solve the tables again, and repeat."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState

from service.poker.core.arrays import Array
from service.poker.holdem.class_features import best_pairs, class_features
from service.poker.holdem.class_matchups import CLASS_CHANCES
from service.poker.solvers.preflop.flop_values import (
    TERMS,
    FlopValues,
    pot_features,
    terms_of,
)
from service.training.descent import LEARNING_RATE, apart, descend, new_layers
from service.training.flop_values.crowding import deal_showdowns, fit_crowding
from service.training.flop_values.examples import TRAINING, Effort, Example, solve_example
from service.training.flop_values.pots import Pot, varied_pots, with_rare_hands
from service.training.stages import Stages

_POTS_PER_TABLE, _FLOPS_PER_THREE_WAY_TABLE = 32, 200
_HIDDEN, _BATCH, _STEPS_PER_FLOP, _PENALTY = 32, 96, 2.5, 5e-7
_POT_FEATURES, _LEAST_SPREAD = 3, 0.15
_RARE, _NUTS = 0.005, 0.1
SEEDS_APART = 100_000


class Round(NamedTuple):
    share: float  # of the flops
    learning_rate: float = LEARNING_RATE
    adding_up: float = 2.0  # the loss's weight on the two ranges' gains cancelling


# The early rounds only choose the next pots. The last has the flops and the steps for fine detail.
_ROUNDS = Round(0.04), Round(0.1), Round(0.26), Round(0.6, learning_rate=0.003, adding_up=0.2)


class Rows(NamedTuple):
    """A row for each player of each example."""

    pots: Array
    terms: Array
    gains: Array
    weights: Array
    luck: Array
    held: Array  # each class's share of the player's range

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Rows":
        pots = pot_features([each.pot.as_seen_by(player) for each in examples for player in (0, 1)])
        ranges = with_rare_hands(np.array([each.pot.ranges for each in examples]))
        terms = np.array(
            [terms_of(*pair) for both in ranges for pair in (both, both[::-1])], np.float32
        )
        held = np.concatenate(ranges * CLASS_CHANCES / (ranges @ CLASS_CHANCES)[..., None])
        _, gains, weights, luck = zip(*examples, strict=True)
        tables = (np.concatenate(each) for each in (gains, weights, luck))
        return cls._make((pots, terms, *tables, held.astype(np.float32)))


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
    for number, stage in enumerate(_ROUNDS):
        name, first = f"seed-{seed}-round-{number}", (10 * seed + number) * SEEDS_APART
        deal, count = partial(varied_pots, values), max(1, round(stage.share * flops))
        examples += solved_pots(stages, name, deal, TRAINING, first, count)
        crowding = fit_crowding(
            three_way_showdowns(stages, f"{name}-three-way", values, first, flops)
        )
        values, luck = apart(fit_gains, Rows.of(examples), stage, seed)
        values = FlopValues.from_plain(values._replace(crowding=crowding).to_plain())
    return values, luck


def fit_gains(rows: Rows, stage: Round, seed: int) -> tuple[FlopValues, FlopValues]:
    """Return the estimate, and a second network that only says what a flop's luck is worth.

    Luck averages to 0, so taking it out removes much of the noise and leaves the mean as it was.
    """
    dice = RandomState(seed)
    # Hands in the range matter most, and then the best pairs, which may join any range.
    matters = np.sqrt(_RARE + rows.held + _NUTS * best_pairs())
    weights = rows.weights * matters / (_LEAST_SPREAD + rows.pots[:, -1:] ** 2)  # deep pots scatter
    rows = rows._replace(weights=weights / weights.mean())

    def loss(networks: tuple[FlopValues, FlopValues], batch: Rows) -> Any:
        gains = networks[0].gains(batch.pots, batch.terms)
        errors = gains + worth_of_luck(networks[1], batch) - batch.gains
        # With no rake, what one range gains the other loses. That is known without any noise.
        excess = (gains * batch.held).reshape(_BATCH // 2, -1).sum(axis=1) * (
            batch.pots[::2, -2] == 0
        )
        return (batch.weights * errors**2).mean() + stage.adding_up * (excess**2).mean()

    def batches() -> Rows:
        examples = dice.randint(len(rows.pots) // 2, size=_BATCH // 2)
        chosen = np.ravel([2 * examples, 2 * examples + 1], order="F")
        return Rows._make(each[chosen] for each in rows)

    start = _new_values(dice, _HIDDEN, _HIDDEN), _new_values(dice, _HIDDEN // 2)
    steps = 500 + int(_STEPS_PER_FLOP * len(rows.pots) / 2)
    return descend(start, loss, batches, steps, _PENALTY, stage.learning_rate)


def worth_of_luck(network: FlopValues, rows: Rows) -> Array:
    worth: Array = (network.weights(rows.pots)[..., : rows.luck.shape[-1]] * rows.luck).sum(axis=-1)
    return worth


def _new_values(dice: RandomState, *hidden: int) -> FlopValues:
    features = class_features().shape[1]
    layers = new_layers(dice, [_POT_FEATURES + features, *hidden, TERMS + 2])
    return FlopValues(layers, np.zeros(2 + features, np.float32))
