"""Estimate the share of the pot that a class of hands collects from the flop on.

It is the equity plus a gain, which is learnt from the flop solver. The gain is a weighted sum of
terms: the hand's equity, its range's, how much the hand is expected, and a summary of each range. A
network gives the weights from the class, the position, the stacks and the rake. So it runs once for
each kind of pot, and not in every iteration.

Only operators are used on the weights, so that training can differentiate these very functions.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import exp, log
from typing import Any, NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Floats
from service.poker.core.cards import ACE, TEN
from service.poker.holdem.class_features import class_features
from service.poker.holdem.class_matchups import CLASS_CHANCES, CLASSES, equities_against
from service.poker.holdem.holes import HOLES_OF_CLASS

# What the weights multiply, in the order of `terms_of`. An edge is an equity less an even share.
ONE, HAND_EDGE, RANGE_EDGE, HAND_SQUARED, BOTH_EDGES, RANGE_SQUARED, EXPECTED, SUMMARY = range(8)
SUMMARIES = 8
TERMS = SUMMARY + 2 * SUMMARIES
EVEN = 0.5
HALF_EXPECTED = 0.3  # a class's share of its range, over its share of all hands
_DEPTH_STEP = 0.03  # pots whose depths are within this part of each other are of one kind
_SHALLOW, _DEEPEST = 0.5, 100  # in pots behind
_GROWN_POT = 4  # times the flop's: the pot whose rake stands for that of later betting


class FlopPot(NamedTuple):
    """A kind of pot, as one of its players sees it."""

    in_position: bool
    depth: float  # the stack behind, in pots
    later_rake: float  # what betting on may add to the rake, in pots

    @classmethod
    def of(cls, in_position: bool, depth: float, rake_rate: float, rake_cap: float) -> "FlopPot":
        """The cap is in pots."""
        grown = min(_GROWN_POT, 1 + 2 * depth)
        later_rake = min(rake_rate * grown, rake_cap) - min(rake_rate, rake_cap)
        depth = exp(round(log(min(depth, _DEEPEST)) / _DEPTH_STEP) * _DEPTH_STEP)
        return cls(in_position, depth, round(later_rake, 3))


class FlopValues(NamedTuple):
    layers: Sequence[tuple[Array, Array]]  # weights and biases
    crowding: Array  # see `crowd_weights`

    def weights(self, pots: Array) -> Array:
        """Return [pot, class, term], from rows of `pot_features`."""
        (first, bias), *middle, (last, last_bias) = self.layers
        features, later_rake, room = pots[:, None, :-2], pots[:, None, -2:-1], pots[:, None, -1:]
        split = features.shape[-1]
        hidden = _squash(features @ first[:split] + class_features() @ first[split:] + bias)
        for matrix, bias in middle:
            hidden = _squash(hidden @ matrix + bias)
        outputs = hidden @ last + last_bias
        by_rake = outputs[..., TERMS:] @ np.eye(2, TERMS, dtype=np.float32)
        weights: Array = room * (outputs[..., :TERMS] + later_rake * by_rake)
        return weights

    def gains(self, pots: Array, terms: Array) -> Array:
        """Return [pot, class], from the `terms_of` each pot."""
        gains: Array = (self.weights(pots) * terms).sum(axis=-1)
        return gains

    def shares(self, pot: FlopPot, own: Floats, theirs: Floats) -> Floats:
        """Return what each class collects, less what it still puts in, over the pot after rake."""
        terms = terms_of(own, theirs)
        [gains] = self.gains(pot_features([pot]), terms)
        shares: Floats = (EVEN + terms[:, HAND_EDGE] + gains).clip(0)
        return shares

    def to_plain(self) -> dict[str, Any]:
        def plain(table: Array) -> Any:
            return (np.asarray(table, float).round(4) + 0).tolist()  # + 0 turns -0.0 into 0.0

        return {"crowding": plain(self.crowding), "layers": [[*map(plain, x)] for x in self.layers]}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "FlopValues":
        layers = [(np.array(a, np.float32), np.array(b, np.float32)) for a, b in plain["layers"]]
        return cls(layers, np.array(plain["crowding"], np.float32))


@cache
def fitted_flop_values() -> FlopValues:
    return FlopValues.from_plain(json.loads((files(__package__) / "fitted.json").read_bytes()))


def pot_features(pots: Sequence[FlopPot]) -> Array:
    in_position, depth, later_rake = np.array(pots, float).reshape(-1, 3).T
    side, scale = 2 * in_position - 1, np.log(depth + _SHALLOW) / 1.5 - 1
    room = depth / (depth + _SHALLOW)  # with no chips behind, a hand collects just its equity
    return np.stack((side, scale, side * scale, later_rake, room), axis=1, dtype=np.float32)


def terms_of(own: Floats, theirs: Floats, equity: float | None = None) -> Array:
    """Return [class, term]. A range gives each class a weight from 0 to 1.

    `equity` is that of one known hand, and then stands for every class's.
    """
    edges = equities_against(theirs) - EVEN
    shares = [each * CLASS_CHANCES / (each @ CLASS_CHANCES) for each in (own, theirs)]
    hand, whole = edges if equity is None else equity - EVEN, shares[0] @ edges
    products = 4 * hand * hand, 4 * hand * whole, 4 * whole * whole
    # A hand that its range lacks is paid off more: nobody plays around it.
    expected = _levelled(shares[0] / CLASS_CHANCES / HALF_EXPECTED)
    summaries = _levelled(np.ravel([summary_rows() @ each for each in shares]))
    return np.column_stack(np.broadcast_arrays(1.0, hand, whole, *products, expected, *summaries))


def _levelled(amounts: Array) -> Array:
    levelled: Array = (amounts - 1) / (amounts + 1)
    return levelled


@cache
def summary_rows() -> Array:
    """Return [summary, class], in units of what ranges usually hold.

    A range's summary is (m - 1) / (m + 1), for its mean m of a row. So the first few aces count for
    most: a range with none can be bluffed at will, and pays off the aces that it does not expect.
    """
    high, low, is_suited = np.array(list(HOLES_OF_CLASS), np.int64).T
    is_pair, strength = high == low, equities_against(np.ones(CLASSES))
    rows = [
        (strength / 0.6) ** 6,
        is_pair * (high == ACE) / 0.02,
        is_pair * (high < ACE) * (high / ACE) ** 6 / 0.03,
        (high == ACE) * (low < ACE) * (low / ACE) ** 8 / 0.04,
        is_pair / 0.2,
        is_suited / 0.5,
        (high == ACE) / 0.4,
        (low >= TEN) / 0.5,
    ]
    return np.array(rows, np.float32)


def crowd_weights(crowding: Array) -> tuple[Floats, float]:
    """Against several ranges, a hand's equity lies between two figures. Return how far between.

    One adds up the odds against each range, as if their hands had nothing in common. The other is
    the equity against the strongest. The part is a number for each class, plus a slope times how
    far the ranges hold the hand below its equity against any two cards.
    """
    by_class = crowding[0] + class_features() @ crowding[2:]
    return by_class + crowding[1] * equities_against(np.ones(CLASSES)), -float(crowding[1])


def _squash(values: Array) -> Array:
    squashed: Array = values / (1 + values * values) ** 0.5
    return squashed
