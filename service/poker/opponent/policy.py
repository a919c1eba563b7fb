"""The model of a player: the chance of each move, given a hand and a situation.

It is a softmax over the moves, with one hidden layer. One network serves before the flop, and one
after it.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from service.poker.core.arrays import Array
from service.poker.opponent.balance import Balance
from service.poker.opponent.habits import Context, MoveRates

_DECIMALS = 3


class Network(NamedTuple):
    from_hand: Array  # [hidden unit, feature of the hand]
    from_situation: Array  # [hidden unit, feature of the situation]
    hidden_bias: Array  # [hidden unit, 1]
    to_moves: Array  # [move, hidden unit]
    move_bias: Array  # [move, 1]

    def hidden(self, hands: Array, situations: Array) -> Array:
        """Return the hidden layer. Each input has a column for each case, or one for them all."""
        layer: Array = self.from_hand @ hands
        layer += self.from_situation @ situations + self.hidden_bias
        return np.maximum(layer, 0, out=layer)

    def chances(self, hidden: Array, can_fold: Array | bool) -> Array:
        """Return a row for each move."""
        odds: Array = np.exp((self.to_moves @ hidden + self.move_bias).clip(-30, 30))
        odds[0] *= can_fold
        odds /= odds.sum(axis=0)
        return odds


class Policy(NamedTuple):
    before_flop: Network
    after_flop: Network
    rates: MoveRates
    balance: Balance

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Policy":
        before, after = (
            Network(**{name: np.array(rows, np.float32) for name, rows in plain[street].items()})
            for street in ("before_flop", "after_flop")
        )
        rates = {Context(name): shares for name, shares in plain["rates"].items()}
        return cls(before, after, rates, plain["balance"])

    def to_plain(self) -> dict[str, Any]:
        def plain(network: Network) -> dict[str, Any]:
            return {
                name: (rows.astype(float).round(_DECIMALS) + 0).tolist()  # + 0 turns -0.0 into 0.0
                for name, rows in network._asdict().items()
            }

        return {
            "rates": self.rates,
            "balance": self.balance,
            "before_flop": plain(self.before_flop),
            "after_flop": plain(self.after_flop),
        }
