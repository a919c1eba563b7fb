"""Estimate the share of the pot that a hand collects, from its share on each run-out.

A hand that is often the nuts or nothing collects more than a middling one with the same equity.
The means of the shares' powers tell the two apart. A strong range bets more of a weak hand's share
away, and pays a strong hand more. The bet's size is no input, so a higher price cannot raise the
share.
"""

import json
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from math import log, sqrt
from typing import Any, NamedTuple

import numpy as np

from service.poker.core.arrays import Array, FloatRows, Floats
from service.poker.core.board_shape import Shape, shape_of
from service.poker.core.cards import ranks_in
from service.poker.core.holding import DrawKind, Holding
from service.poker.core.outlook import Outlook
from service.poker.core.spots import Hands
from service.poker.core.tally import POT
from service.poker.core.variants import Game
from service.poker.holdem.labels import Label, label_shares
from service.poker.holdem.ranges.model import Range
from service.poker.money.advice import by_turn

_DEEPEST = 25  # pots: more changes next to nothing
_SHALLOW, _NEARLY_DEAD = 0.3, 0.04  # in pots behind and in equity: where the estimate fades out
_DECIMALS = 4
_TIERS = (
    Label.NOTHING, Label.ACE_HIGH, Label.UNDERPAIR, Label.TOP_PAIR, Label.OVERPAIR, Label.TWO_PAIR,
    Label.SET,
)  # fmt: skip
# These say little in Omaha, so it gets the means of the solved spots.
_USUAL_TIERS = 0.27, 0.4, 0.58, 0.77, 0.86, 0.9, 0.98
_USUAL_CARDS, _USUAL_WIDTH = (0.55, 0.02, 0.26, 0.35), 151
# An opponent sees a flush come, and pays it less than a straight with the same chances.
_DRAW_FEATURES = (
    {DrawKind.FLUSH_DRAW: 1},
    {DrawKind.OPEN_ENDED: 1, DrawKind.DOUBLE_GUTSHOT: 1, DrawKind.WRAP: 1, DrawKind.GUTSHOT: 0.5},
    {DrawKind.BACKDOOR_FLUSH_DRAW: 1},
)


class AfterCall(NamedTuple):
    """A hand just after its call, on the flop or the turn."""

    equity: float
    lead_now: float
    runouts: Sequence[FloatRows]  # `Outlook.runout_tables`
    is_flop: bool
    in_position: bool
    depth: float  # the stack behind, in pots
    draws: Sequence[DrawKind]
    cards: Sequence[float]  # see `_cards_of`
    opponents: Sequence[float]  # for each of `_TIERS`, the chance that none of them is above it
    width: float  # of the widest opponent's range, in combos of equal weight
    is_short_deck: bool
    board: Shape

    @classmethod
    def of(
        cls,
        holding: Holding,
        opponent: Hands,
        outlook: Outlook,
        runouts: Sequence[FloatRows],
        in_position: bool,
        depth: float,
    ) -> "AfterCall":
        tiers, width = _describe(opponent, holding)
        return cls(
            equity=float(outlook.showdown.share),
            lead_now=float(outlook.now.share) if outlook.now else 0.0,
            runouts=runouts,
            is_flop=holding.cards_to_river > 1,
            in_position=in_position,
            depth=depth,
            draws=holding.draws(),
            cards=_cards_of(holding),
            opponents=tiers,
            width=width,
            is_short_deck=holding.rules.game is Game.SHORT_DECK,
            board=shape_of(holding.board),
        )

    @property
    def room(self) -> float:
        """From 0 to 1. With no chips behind, or no way to win, a hand collects just its equity."""
        return self.depth / (self.depth + _SHALLOW) * min(1.0, self.equity / _NEARLY_DEAD)

    def features(self) -> Floats:
        dealt, shares = sum(self.runouts[1:], self.runouts[0])
        at_river = _powers(dealt, shares)
        next_card = _powers(by_turn(dealt), by_turn(shares)) if self.is_flop else at_river
        depth = log(0.1 + min(self.depth, _DEEPEST)) / 2
        shares_now = 2 * np.array([self.equity, self.lead_now, *at_river, *next_card]) - 0.5
        draws = (sum(worth.get(draw, 0) for draw in self.draws) for worth in _DRAW_FEATURES)
        # The first few strong hands matter most: a range with none can be bluffed at will.
        opponents = (3 * sqrt(1 - none_above) - 1.5 for none_above in self.opponents)
        setting = self.is_flop, self.in_position, depth
        width = log(self.width) / 2 - 2.5
        top, is_paired, of_a_suit, in_a_straight = self.board
        board = top / 4 - 2.5, is_paired, of_a_suit - 2, max(0, in_a_straight - 2)
        rest = *setting, *draws, *opponents, width, self.is_short_deck, *self.cards, *board
        return np.append(shares_now, rest)


class Realization(NamedTuple):
    """One hidden layer."""

    to_hidden: Array  # [hidden unit, feature]
    hidden_bias: Array
    to_gain: Array
    gain_bias: Array

    def gains(self, features: Array, tanh: Callable[[Any], Any] = np.tanh) -> Any:
        """`features` are one row, or many. Training passes a `tanh` that it can differentiate."""
        return (
            tanh(features @ self.to_hidden.T + self.hidden_bias) @ self.to_gain + self.gain_bias[0]
        )

    def shares(self, features: Array, room: Any, depth: Any, equity: Any) -> Any:
        return np.maximum(0, equity + np.minimum(room * self.gains(features), depth))

    def share(self, hand: AfterCall) -> float:
        """Return what the hand collects, less what it still puts in, over the pot."""
        return float(self.shares(hand.features(), hand.room, hand.depth, hand.equity))

    def to_plain(self) -> dict[str, Any]:
        return {
            name: (rows.astype(float).round(_DECIMALS) + 0).tolist()
            for name, rows in self._asdict().items()
        }

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "Realization":
        return cls._make(np.array(plain[name]) for name in cls._fields)


@cache
def fitted_realization() -> Realization:
    return Realization.from_plain(
        json.loads((files(__package__) / "realization.json").read_bytes())
    )


def _cards_of(holding: Holding) -> Sequence[float]:
    """Return the two ranks, the overcards, and whether neither card is paired."""
    if holding.rules.game.is_omaha:
        return _USUAL_CARDS
    own, board = ranks_in(holding.hand), ranks_in(holding.board)
    high, low = own.bit_length() - 1, (own & -own).bit_length() - 1
    overcards = (high >= board.bit_length()) + (low >= board.bit_length())
    return high / 6 - 1, low / 6 - 1, overcards / 2, high != low and not own & board


def _describe(hands: Hands, holding: Holding) -> tuple[Sequence[float], float]:
    """Return the range's share up to each of `_TIERS`, and its width."""
    if not isinstance(hands, Range):
        return _USUAL_TIERS, _USUAL_WIDTH
    hands = hands.without(holding.hand | holding.board)
    up_to = label_shares(hands, holding.board, holding.rules).cumsum().tolist()
    weights = hands.weights / hands.weights.sum()
    return [min(1.0, up_to[tier]) for tier in _TIERS], 1 / float(weights @ weights)


def _powers(dealt: Floats, shares: Floats) -> list[float]:
    """Return the means of the powers 2, 4, 8 and 24 of the share, and of its complement."""
    share = shares / (POT * dealt + 1e-300)
    second = np.array((share, 1 - share)) ** 2
    fourth = second * second
    eighth = fourth * fourth
    means = np.concatenate((second, fourth, eighth, eighth * eighth * eighth)) @ dealt
    return list((means / dealt.sum()).tolist())
