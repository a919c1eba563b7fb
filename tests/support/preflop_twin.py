"""A plain solver before the flop: a tree of objects, and a matrix product for each action.

From the service it takes only the class match-ups and the estimate of a flop's value.
"""

from dataclasses import dataclass, field

import numpy as np

from service.poker.holdem.class_matchups import CLASS_CHANCES, given_a_class
from service.poker.solvers.preflop.flop_values import FlopPot, crowd_weights, fitted_flop_values


@dataclass
class Turn:
    put_in: list  # by seat, with the antes
    live: list
    seat: int | None = None
    children: list = field(default_factory=list)
    strategy: np.ndarray | None = None  # [action, class]
    regrets: float = 0.0


class PlainTable:
    def __init__(self, root, stacks, rake=(0, np.inf)):
        self.root, self.stacks, self.rake = root, stacks, rake
        self.meets, equities = given_a_class()
        self.wins, self.model = self.meets * equities, fitted_flop_values()
        self.order = [1, 0] if len(stacks) == 2 else list(np.roll(range(len(stacks)), 2))

    def values(self, mode="follow"):
        """Return what each seat wins a deal. With "exploit", each as if it alone played best."""
        return self._walk(self.root, np.ones((len(self.stacks), 169)), mode) @ CLASS_CHANCES

    def _walk(self, turn, ranges, mode):
        if not turn.children:
            return self._winnings(turn, ranges) - np.array(turn.put_in)[:, None]
        own, values, by_action = ranges[turn.seat], 0, []
        for child, shares in zip(turn.children, turn.strategy, strict=True):
            onward = ranges.copy()
            onward[turn.seat] *= shares
            below = self._walk(child, onward, mode)
            values = values + below * (self.meets @ onward[turn.seat]) / (self.meets @ own)
            by_action.append(below[turn.seat])
        mean = (turn.strategy * by_action).sum(axis=0)
        values[turn.seat] = np.max(by_action, axis=0) if mode == "exploit" else mean
        if mode == "learn":
            turn.regrets = np.maximum(turn.regrets + np.array(by_action) - mean, 1e-9)
            turn.strategy = turn.regrets / turn.regrets.sum(axis=0)
        return values

    def _winnings(self, turn, ranges):
        won, below, put_in = np.zeros_like(ranges), 0, np.array(turn.put_in)
        if len(turn.live) == 1:
            won[turn.live] = put_in.sum()
            return won
        levels = sorted(put_in[turn.live])
        whole = np.minimum(put_in, levels[-2]).sum()
        kept = 1 - min(self.rake[0], self.rake[1] / whole)
        for level in sorted(set(levels)):
            seats = [seat for seat in turn.live if put_in[seat] >= level]
            amount, below = (np.minimum(put_in, level) - np.minimum(put_in, below)).sum(), level
            if len(seats) == 1:
                won[seats] += amount
                continue
            shares = np.array([self._share(seat, seats, put_in, whole, ranges) for seat in seats])
            held = ranges[seats] * CLASS_CHANCES
            total = ((shares * held).sum(axis=1) / held.sum(axis=1)).sum() if len(seats) > 2 else 1
            won[seats] += kept * amount * shares / total
        return won

    def _share(self, seat, seats, put_in, pot, ranges):
        equities, shares = [], []
        for other in set(seats) - {seat}:
            equities.append(self.wins @ ranges[other] / (self.meets @ ranges[other]))
            shares.append(equities[-1])
            behind = min(self.stacks[each] - put_in[each] for each in (seat, other))
            if behind > 1e-9:
                in_position = self.order.index(seat) > self.order.index(other)
                kind = FlopPot.of(in_position, behind / pot, self.rake[0], self.rake[1] / pot)
                shares[-1] = self.model.shares(kind, ranges[seat], ranges[other])
        if len(shares) == 1:
            return shares[0]
        equities, (by_class, slope) = np.array(equities), crowd_weights(self.model.crowding)
        apart = 1 / (1 + (1 / equities - 1).sum(axis=0))
        equity = apart + (by_class + slope * equities.mean(axis=0)) * (equities.min(axis=0) - apart)
        return equity * (shares / equities).mean(axis=0)
