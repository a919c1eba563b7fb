"""Players balance their bets, so the share of bluffs in a bet hardly depends on the spot.

A model that judges each hand alone misses this: it finds many bluffs in a range that happens to
hold many weak hands. So each bet's range is split into four tiers, by how its hands stand against
the opponents, and the tiers' shares are pulled toward those that such bets usually have.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from service.poker.core.arrays import Array
from service.poker.opponent.choices import SMALL_RAISE, Choice
from service.poker.opponent.hand_features import STEPS

TIER_EDGES = 0.12, 0.55, 0.85  # the share of the opponents' hands that is beaten
TIERS = len(TIER_EDGES) + 1
TIER_OF_STEP = np.digitize(np.linspace(0, 1, STEPS + 1), TIER_EDGES).astype(np.uint8)
_STREETS = {3: "flop", 4: "turn", 5: "river"}
_TRUST_IN_MODEL = {"flop": 0.7, "turn": 0.5, "river": 0.25}  # the power of the model's own shares
_SIZES = "small", "medium", "large"
SMALLEST_SHARE, _FITTING_STEPS = 0.02, 50

Balance = Mapping[str, Sequence[float]]  # for each kind of bet, a weight for each tier


def kind_of_bet(choice: Choice) -> str | None:
    """Return None unless it is a bet or a raise after the flop."""
    if not choice.board or choice.taken.start < SMALL_RAISE:
        return None
    size = "raise" if choice.can_fold else _SIZES[choice.taken.start - SMALL_RAISE]
    return f"{_STREETS[len(choice.board)]} {size if len(choice.live) == 2 else 'multiway'}"


def trust_in_model(kind: str) -> float:
    return _TRUST_IN_MODEL[kind.split()[0]]


def fit_balance(bets: Iterable[tuple[str, Array, int]]) -> Balance:
    """From each bet's kind, the model's shares and the true tier, by proportional fitting."""
    by_kind: defaultdict[str, list[list[float]]] = defaultdict(list)
    for kind, shares, tier in bets:
        by_kind[kind].append([*shares.tolist(), tier])
    balance = {}
    for kind in sorted(by_kind):
        table, weights = np.array(sorted(by_kind[kind])), np.ones(TIERS)
        shares, seen = table[:, :TIERS], np.bincount(table[:, TIERS].astype(int), minlength=TIERS)
        for _ in range(_FITTING_STEPS):
            pulled = shares * (shares + SMALLEST_SHARE) ** (trust_in_model(kind) - 1) * weights
            expected = (pulled / pulled.sum(axis=1, keepdims=True)).sum(axis=0)
            weights *= (seen + 2) / (expected + 2 * weights)  # 2: a prior, for the rare kinds
        balance[kind] = (weights / weights.sum()).round(3).tolist()
    return balance
