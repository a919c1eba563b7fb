"""The push-or-fold solver's iteration in plain NumPy, as its baseline."""

import numpy as np

from service.poker.core.arrays import Array
from service.poker.holdem.class_matchups import CLASS_CHANCES, class_matchups
from service.poker.solvers.push_fold.iteration import Report, Stakes


class PlainSolver:
    def __init__(self, stakes: Stakes) -> None:
        self._meets, self._wins, self._ties = class_matchups().transpose(1, 0, 2).copy()
        self._losses = self._meets - self._wins - self._ties
        self._stakes, self.iterations = stakes, 0
        self._strategy, self._total, self._to_play, self._to_fold = np.zeros(
            (4, len(stakes.steal), 169)
        )

    def step(self, iterations: int) -> Report:
        for _ in range(iterations):
            self.iterations += 1
            values = self._values(self._strategy)
            self._match(0, CLASS_CHANCES * (values[0][:, 0] - self._stakes.fold))
            for caller, gain in enumerate(self._gains_of_calls(self._strategy, values), 1):
                self._match(caller, gain)
        mean, now = self._total / sum(n * n for n in range(self.iterations + 1)), self._strategy
        average = np.where((now % 1 == 0) & (abs(mean - now) < 0.05), now, mean.round(3))
        values = self._values(average)
        pushes = CLASS_CHANCES * (values[0][:, 0] - self._stakes.fold)
        self._gains = np.array([pushes, *self._gains_of_calls(average, values)])
        return Report(average, (self._gains.clip(0) - self._gains * average).sum(axis=1))

    def gains(self) -> Array:
        return self._gains

    def chances_of_showdowns(self) -> Array:
        return np.concatenate(
            [
                ends * (reach * CLASS_CHANCES)
                for ends, reach in zip(self._ends, self._reach, strict=False)
            ]
        )

    def _values(self, strategy: Array) -> list[Array]:
        """Return [class pushed, player] at each caller's turn, and once all have folded."""
        tables = self._wins, self._ties, self._losses
        self._ends = [
            np.array([table @ calls for table in tables]) / CLASS_CHANCES for calls in strategy[1:]
        ]
        values = [self._stakes.steal.T]
        for place in reversed(range(len(self._ends))):
            ends = self._ends[place]
            outcomes = self._stakes.showdowns[
                3 * place : 3 * place + 3, :, 0
            ]  # alike for every class
            values.insert(0, ends.T @ outcomes + (1 - ends.sum(axis=0))[:, None] * values[0])
        return values

    def _gains_of_calls(self, strategy: Array, values: list[Array]) -> list[Array]:
        self._reach, gains = [np.maximum(strategy[0], 1e-9)], []
        for caller, ends in enumerate(self._ends, 1):
            reach = self._reach[-1]
            lost, tied, won = self._stakes.showdowns[3 * caller - 3 : 3 * caller, caller, 0]
            called = (
                lost * (reach @ self._wins)
                + tied * (reach @ self._ties)
                + won * (reach @ self._losses)
            )
            gains.append(called - (reach * values[caller][:, caller]) @ self._meets)
            self._reach.append(reach * (1 - ends.sum(axis=0)))
        return gains

    def _match(self, player: int, gain: Array) -> None:
        played = self._strategy[player]
        play = self._to_play[player] = np.maximum(0, self._to_play[player] + gain * (1 - played))
        fold = self._to_fold[player] = np.maximum(0, self._to_fold[player] - gain * played)
        self._strategy[player] = play / np.maximum(play + fold, 1e-300)
        self._total[player] += self.iterations**2 * self._strategy[player]
