"""Solve one seat's push, and the calls behind it, by regret matching (CFR+).

Players are numbered from the pusher, who is 0. A strategy has a row for each player, and in it
each class's chance to push or to call. After a few iterations only the classes at the edge of a
range still change. So every sum over classes is kept, and only the terms that changed are added.
"""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, FloatBlocks, FloatRows, Floats
from service.poker.core.compiled import kernel, routine
from service.poker.holdem.class_matchups import (
    CLASS_CHANCES,
    CLASSES,
    MEETS,
    TIES,
    WINS,
    class_matchups,
)
from service.poker.solvers.push_fold.short_table import CALLER_WINS, PUSHER_WINS, TIE

_NEARLY_PURE, _FREQUENCY_STEPS = 0.05, 1000
_TREMBLE = 1e-9  # a hand is pushed this often at least, so that a call has a value in any case


class Stakes(NamedTuple):
    """What each outcome is worth to each player, by the class that was pushed."""

    showdowns: FloatBlocks  # [3 * (caller - 1) + outcome, player, class]
    steal: FloatRows  # [player, class]
    fold: float  # to the pusher

    @classmethod
    def among(cls, seats: list[int], showdowns: Array, steal: Array, fold: float) -> "Stakes":
        return cls(np.ascontiguousarray(showdowns[:, seats]), steal[seats], fold)


class _Sums(NamedTuple):
    """Rows go by player, and columns by class."""

    calls: FloatRows  # the strategy that `called` was summed for
    called: FloatRows  # [3 * player + MEETS, WINS or TIES]: by that player, against each push
    reach: FloatRows  # how often a class is pushed, and is still uncalled at this player
    if_folded: FloatRows  # `reach` times this player's value after folding to that class
    gains: FloatRows  # over folding, weighted by how often the choice comes up


class _State(NamedTuple):
    playing: _Sums
    reported: _Sums
    strategy: FloatRows
    total: FloatRows  # of the strategies so far, weighted
    to_play: FloatRows  # the regret for not always playing
    to_fold: FloatRows


class Report(NamedTuple):
    strategy: FloatRows
    regrets: Floats  # what each player could gain by a best response, each time that it is reached


class PushSolver:
    def __init__(self, stakes: Stakes) -> None:
        players = len(stakes.steal)
        self._stakes, self._matchups = stakes, class_matchups().reshape(-1, CLASSES)
        self._reported = _new_sums(players)
        self._state = _State(_new_sums(players), self._reported, *np.zeros((4, players, CLASSES)))
        self.iterations = 0

    def step(self, iterations: int) -> Report:
        """Go on, and report the average strategy so far, rounded as it will be published."""
        first, self.iterations = self.iterations + 1, self.iterations + iterations
        tables = self._stakes, self._matchups, CLASS_CHANCES
        return Report(*_step(*tables, self._state, first, self.iterations))

    def gains(self) -> FloatRows:
        """Return what pushing or calling earns over folding, against the last report."""
        chances = self._reported.reach @ class_matchups()[:, MEETS]
        chances[0] = CLASS_CHANCES
        gains: FloatRows = self._reported.gains / np.maximum(chances, _TREMBLE**3)
        return gains

    def chances_of_showdowns(self) -> Array:
        """Return [row of `Stakes.showdowns`, class]: its chance, under the last report."""
        called = self._reported.called.reshape(-1, 3, CLASSES)[1:]
        meets, loses, ties = (called * self._reported.reach[1:, None]).swapaxes(0, 1)
        return np.stack((meets - loses - ties, ties, loses), axis=1).reshape(-1, CLASSES)


def _new_sums(players: int) -> _Sums:
    calls, reach, if_folded, gains = np.zeros((4, players, CLASSES))
    return _Sums(calls, np.zeros((3 * players, CLASSES)), reach, if_folded, gains)


@kernel
def _step(
    stakes: Stakes,
    matchups: FloatRows,
    dealt: Floats,
    state: _State,
    first: int,
    last: int,
) -> tuple[FloatRows, Floats]:
    sums, reported, strategy, total, to_play, to_fold = state
    players, scratch = len(strategy), np.empty((2, CLASSES))
    for iteration in range(first, last + 1):
        weight = float(iteration) ** 2  # later iterations are nearer to the answer
        _value_pushes(stakes, matchups, dealt, sums, strategy, scratch)
        for player in range(players):
            if player == 1:
                _value_calls(stakes, matchups, dealt, sums, strategy, scratch)
            for hand in range(CLASSES):
                gain, played = sums.gains[player, hand], strategy[player, hand]
                play = max(0.0, to_play[player, hand] + gain * (1 - played))
                fold = max(0.0, to_fold[player, hand] - gain * played)
                to_play[player, hand], to_fold[player, hand] = play, fold
                strategy[player, hand] = play / max(play + fold, 1e-300)
                total[player, hand] += weight * strategy[player, hand]

    average, regrets = np.empty((players, CLASSES)), np.zeros(players)
    weights = last * (last + 1.0) * (2 * last + 1) / 6
    for player in range(players):
        for hand in range(CLASSES):
            mean, now = total[player, hand] / weights, strategy[player, hand]
            is_settled = (now == 0 or now == 1) and abs(mean - now) < _NEARLY_PURE
            rounded = np.rint(mean * _FREQUENCY_STEPS) / _FREQUENCY_STEPS
            average[player, hand] = now if is_settled else rounded
    _value_pushes(stakes, matchups, dealt, reported, average, scratch)
    _value_calls(stakes, matchups, dealt, reported, average, scratch)
    for player in range(players):
        for hand in range(CLASSES):
            gain = reported.gains[player, hand]
            regrets[player] += max(gain, 0.0) - gain * average[player, hand]
    return average, regrets


@routine
def _value_pushes(
    stakes: Stakes,
    matchups: FloatRows,
    dealt: Floats,
    sums: _Sums,
    strategy: FloatRows,
    scratch: FloatRows,
) -> None:
    for caller in range(1, len(strategy)):
        for hand in range(CLASSES):
            change = strategy[caller, hand] - sums.calls[caller, hand]
            if change:
                sums.calls[caller, hand] = strategy[caller, hand]
                for row in range(3):
                    called, terms = sums.called[3 * caller + row], matchups[3 * hand + row]
                    for pushed in range(CLASSES):
                        called[pushed] += change * terms[pushed]
    values = scratch[0]
    _value_from(1, 0, stakes, dealt, sums, values)
    for hand in range(CLASSES):
        sums.gains[0, hand] = dealt[hand] * (values[hand] - stakes.fold)


@routine
def _value_calls(
    stakes: Stakes,
    matchups: FloatRows,
    dealt: Floats,
    sums: _Sums,
    strategy: FloatRows,
    scratch: FloatRows,
) -> None:
    if_folded, reach = scratch[0], scratch[1]
    for hand in range(CLASSES):
        reach[hand] = max(strategy[0, hand], _TREMBLE)
    for caller in range(1, len(strategy)):
        _value_from(caller + 1, caller, stakes, dealt, sums, if_folded)
        outcomes, gains = stakes.showdowns[3 * caller - 3 :, caller], sums.gains[caller]
        for pushed in range(CLASSES):
            won = outcomes[CALLER_WINS, pushed]
            folded = reach[pushed] * if_folded[pushed]
            more = reach[pushed] - sums.reach[caller, pushed]
            on_meeting = more * won - (folded - sums.if_folded[caller, pushed])
            # A hand that is never pushed was counted once, and its changes are too small to tell.
            if (more or on_meeting) and (strategy[0, pushed] or abs(more) > _TREMBLE / 2):
                sums.reach[caller, pushed], sums.if_folded[caller, pushed] = reach[pushed], folded
                on_loss = more * (outcomes[PUSHER_WINS, pushed] - won)
                on_tie = more * (outcomes[TIE, pushed] - won)
                meets = matchups[3 * pushed + MEETS]
                losses, ties = matchups[3 * pushed + WINS], matchups[3 * pushed + TIES]
                for hand in range(CLASSES):
                    gains[hand] += (
                        on_meeting * meets[hand] + on_loss * losses[hand] + on_tie * ties[hand]
                    )
        called = sums.called[3 * caller + MEETS]
        for pushed in range(CLASSES):
            reach[pushed] *= max(0.0, 1 - called[pushed] / dealt[pushed])


@routine
def _value_from(
    first: int, player: int, stakes: Stakes, dealt: Floats, sums: _Sums, values: Floats
) -> None:
    """Fill in the player's value against each class pushed, when it is `first`'s turn to call."""
    for pushed in range(CLASSES):
        values[pushed] = stakes.steal[player, pushed]
    for caller in range(len(stakes.steal) - 1, first - 1, -1):
        row = 3 * caller - 3
        usual, tied = (
            stakes.showdowns[row + PUSHER_WINS, player],
            stakes.showdowns[row + TIE, player],
        )
        won, meets = stakes.showdowns[row + CALLER_WINS, player], sums.called[3 * caller + MEETS]
        wins, ties = sums.called[3 * caller + WINS], sums.called[3 * caller + TIES]
        for pushed in range(CLASSES):
            change = meets[pushed] * (usual[pushed] - values[pushed])
            change += wins[pushed] * (won[pushed] - usual[pushed])
            change += ties[pushed] * (tied[pushed] - usual[pushed])
            values[pushed] += change / dealt[pushed]
