"""The model of a player: the chances of a fold, a call and a raise, and what a raise's size says.

Each network is a softmax with one hidden layer, over a hand's features and the situation's.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Floats, Ints, SingleRows
from service.poker.core.compiled import brief_kernel, step
from service.poker.core.vectors import WIDTH, Vector, if_above, load, spread, store
from service.poker.opponent.habits import Context, MoveRates

_DECIMALS = 3
_HIDDEN_AT_ONCE = 4  # sums that do not wait for each other


class Network(NamedTuple):
    from_hand: SingleRows  # [hidden unit, feature of the hand]
    from_situation: SingleRows  # [hidden unit, feature of the situation]
    hidden_bias: SingleRows  # [hidden unit, 1]
    to_moves: SingleRows  # [move, hidden unit]
    move_bias: SingleRows  # [move, 1]


class Networks(NamedTuple):
    """Those of the time before the flop, or after it."""

    answers: Network  # a fold, a call or a raise
    sizes: Network  # for a raise of a given size: another size, or this one


class Policy(NamedTuple):
    before_flop: Networks
    after_flop: Networks
    balance: Array  # from `balance_features` to each tier's log weight, and the log odds of trust
    rates: MoveRates

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Policy":
        before, after = (
            Networks._make(
                Network._make(np.array(rows, np.float32) for rows in network.values())
                for network in plain[street].values()
            )
            for street in ("before_flop", "after_flop")
        )
        rates = {Context(name): shares for name, shares in plain["rates"].items()}
        return cls(before, after, np.array(plain["balance"]), rates)

    def to_plain(self) -> dict[str, Any]:
        def plain(part: Any) -> Any:
            if isinstance(part, tuple):
                return dict(zip(part._fields, map(plain, part), strict=True))  # type: ignore[attr-defined]
            if isinstance(part, np.ndarray):
                return (part.astype(float).round(_DECIMALS) + 0).tolist()  # + 0 turns -0.0 into 0.0
            return part

        found: dict[str, Any] = plain(self)
        return found


@brief_kernel
def move_chances(
    network: Network,
    hands: SingleRows,
    by_standing: SingleRows,
    steps: Ints,
    situation: Floats,
    can_fold: bool,
) -> SingleRows:
    """Return [move, column of `hands`]. A hand's `steps` pick its further features."""
    from_hand, from_situation, hidden_bias, to_moves, move_bias = network
    units, moves, blocks = len(from_hand), len(to_moves), hands.shape[1] // WIDTH
    chances = np.empty((moves, hands.shape[1]), np.float32)
    inputs = np.zeros((from_hand.shape[1], WIDTH), np.float32)
    hidden, bias = np.empty((units, WIDTH), np.float32), np.empty(units, np.float32)
    for unit in range(units):
        total = hidden_bias[unit, 0] * 1.0
        for feature in range(len(situation)):
            total += from_situation[unit, feature] * situation[feature]
        bias[unit] = total
    for block in range(blocks):
        for feature in range(len(hands)):
            store(inputs, feature, load(hands, feature * blocks + block))
        for lane in range(min(WIDTH, len(steps) - block * WIDTH)):
            standing = np.uint64(steps[block * WIDTH + lane])
            for feature in range(len(by_standing)):
                inputs[len(hands) + feature, lane] = by_standing[feature, standing]
        for unit in range(0, units, _HIDDEN_AT_ONCE):
            a, b = spread(bias[unit]), spread(bias[unit + 1])
            c, d = spread(bias[unit + 2]), spread(bias[unit + 3])
            for feature in range(len(inputs)):
                given = load(inputs, feature)
                a += spread(from_hand[unit, feature]) * given
                b += spread(from_hand[unit + 1, feature]) * given
                c += spread(from_hand[unit + 2, feature]) * given
                d += spread(from_hand[unit + 3, feature]) * given
            for place, summed in enumerate((a, b, c, d)):
                store(hidden, unit + place, if_above(summed, spread(0), summed, spread(0)))
        all_odds = spread(0)
        for move in range(moves):
            score = spread(move_bias[move, 0])
            for unit in range(units):
                score += spread(to_moves[move, unit]) * load(hidden, unit)
            odds = _exponential(score) * spread(can_fold or move > 0)
            store(chances, move * blocks + block, odds)
            all_odds += odds
        for row in range(block, moves * blocks, blocks):
            store(chances, row, load(chances, row) / all_odds)
    return chances


@step
def _exponential(power: Vector) -> Vector:
    """Right to 1e-5, from -30 to 30: a series for the 64th root, squared six times."""
    power = if_above(power, spread(30), spread(30), power)
    root = if_above(power, spread(-30), power, spread(-30)) * spread(1 / 64)
    value = spread(1)
    for term in range(7, 0, -1):
        value = spread(1) + value * root * spread(1 / term)
    for _ in range(6):
        value *= value
    return value
