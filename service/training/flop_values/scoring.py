"""Score the estimate on flops that chose nothing, solved as the service would solve them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from service.poker.core.arrays import Array
from service.poker.core.variants import Game
from service.poker.holdem.class_matchups import CLASS_CHANCES
from service.poker.holdem.holes import CLASS_STARTS
from service.poker.holdem.ranges.reader import read_range
from service.poker.solvers.preflop.flop_values import EVEN, HAND_EDGE, FlopValues
from service.training.flop_values.crowding import score_crowding
from service.training.flop_values.examples import AS_SERVED, Example
from service.training.flop_values.fitting import (
    SEEDS_APART,
    Rows,
    solved_pots,
    three_way_showdowns,
    worth_of_luck,
)
from service.training.flop_values.pots import played_pots, with_rare_hands
from service.training.stages import Stages

GROUPS = {
    "aces": "AA",
    "kings": "KK",
    "queens to tens": "QQ-TT",
    "smaller pairs": "99-22",
    "AK and AQ": "AQ+",
    "other broadways": "AJ,AT,KT+,QT+,JT",
    "other suited hands": "A9s-A2s,K9s-K2s,Q9s-Q2s,J9s-J2s,Txs,9xs,8xs,7xs,6xs,5xs,4xs,32s",
    "other offsuit hands": "A9o-A2o,K9o-K2o,Q9o-Q2o,J9o-J2o,Txo,9xo,8xo,7xo,6xo,5xo,4xo,32o",
}
_FITTED_PER_SCORED, _POTS_PER_TABLE = 15, 8


def score_flop_values(
    stages: Stages, values: FlopValues, luck: FlopValues, seed: int, flops: int
) -> dict[str, Any]:
    name, first = f"seed-{seed}-of-{flops}-scoring", (10 * seed + 8) * SEEDS_APART
    count, deal = max(_POTS_PER_TABLE, flops // _FITTED_PER_SCORED), partial(played_pots, values)
    examples = solved_pots(stages, name, deal, AS_SERVED, first, count, _POTS_PER_TABLE)
    parts = {
        "all": examples,
        "limped or raised": [each for each in examples if each.pot.raises < 2],
        "reraised": [each for each in examples if each.pot.raises > 1],
    }
    showdowns = three_way_showdowns(stages, f"{name}-three-way", values, first, flops)
    return {
        **{
            f"{len(part)} flops, {kind}": by_group(values, part, luck)
            for kind, part in parts.items()
            if part
        },
        "three-way equity": score_crowding(values.crowding, showdowns),
    }


def by_group(
    values: FlopValues, examples: Sequence[Example], luck: FlopValues | None = None
) -> dict[str, dict[str, float]]:
    """Return each group's mean share of the pot, both positions together."""
    rows = Rows.of(examples)
    gains = rows.gains - (worth_of_luck(luck, rows) if luck else 0)
    solved = EVEN + rows.terms[..., HAND_EDGE] + gains
    learnt = np.array(
        [
            values.shares(each.pot.as_seen_by(player), both[player], both[1 - player])
            for each in examples
            for both in [with_rare_hands(each.pot.ranges)]
            for player in (0, 1)
        ]
    )
    return {
        name: _means(solved, learnt, rows.weights * _combos(hands))
        for name, hands in GROUPS.items()
    }


def _combos(hands: str) -> Array:
    weights = read_range(hands, Game.HOLDEM).weight_of_every_hole()
    return np.where(weights[CLASS_STARTS], CLASS_CHANCES, 0)


def _means(solved: Array, learnt: Array, weights: Array) -> dict[str, float]:
    weights = weights / weights.sum()
    errors = learnt - solved
    by_flop = (
        (weights * (errors - (weights * errors).sum())).reshape(len(errors) // 2, -1).sum(axis=1)
    )
    found = (weights * solved).sum(), (weights * learnt).sum(), np.sqrt(by_flop @ by_flop)
    return {
        name: round(float(each), 3)
        for name, each in zip(("solved", "learnt", "std_error"), found, strict=True)
    }
