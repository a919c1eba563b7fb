"""Iterate until neither player could gain much, and keep the first street's solution."""

from collections.abc import Callable
from math import ceil

import numpy as np

from service.poker.core.arrays import Array
from service.poker.solvers.postflop.blockers import unblocked
from service.poker.solvers.postflop.boards import deal_boards
from service.poker.solvers.postflop.first_street import Drop, FirstStreet
from service.poker.solvers.postflop.game import lay_out
from service.poker.solvers.postflop.locks import lock_tables
from service.poker.solvers.postflop.passes import EXPLOIT, FOLLOW, LEARN
from service.poker.solvers.postflop.solution import Solution
from service.poker.solvers.postflop.spot import PostflopSpot
from service.poker.solvers.postflop.traversal import traverse

USUAL_TARGET = 0.005
_USUAL_ITERATIONS = {1: 70, 2: 70, 3: 110}  # by the number of streets
_FAST_ITERATIONS = 96
_FIRST_CHECK, _LEAST_STEP = 36, 3
_ITERATIONS_UNWATCHED = {1: 100, 2: 10, 3: 1}
_CONVERGENCE = 1.7  # exploitability falls about as this power of the iterations

Watcher = Callable[[int, int], None]  # hears the iterations done and expected. It may raise


def usual_iterations(spot: PostflopSpot, target: float) -> int:
    usual = _FAST_ITERATIONS if spot.is_fast else _USUAL_ITERATIONS[len(spot.plan.streets)]
    return max(_FIRST_CHECK, ceil(usual * (USUAL_TARGET / target) ** (1 / _CONVERGENCE)))


def solve(
    spot: PostflopSpot, target: float, most_iterations: int, watch: Watcher = lambda *_: None
) -> Solution:
    solver = _Solver(spot, watch)
    expected = min(most_iterations, usual_iterations(spot, target))
    if spot.is_fast:
        solver.learn(expected, expected)
        return solver.estimate()
    # A check costs most of an iteration, so each is put where the target should be met.
    planned = min(_FIRST_CHECK, most_iterations)
    while True:
        solver.learn(planned, max(planned, expected))
        reached = solver.exploitability()
        if reached <= target or planned >= most_iterations:
            return solver.finish(reached, max(reached, target))
        expected = ceil(planned * (reached / target) ** (1 / _CONVERGENCE))
        least = planned + max(_LEAST_STEP, planned // 20)
        planned = min(most_iterations, max(min(expected, 3 * planned), least))


class _Solver:
    def __init__(self, spot: PostflopSpot, watch: Watcher) -> None:
        self._spot, self._watch, self._locks, self._done = spot, watch, lock_tables(spot), 0
        self._expected, self._terminals = 0, [np.zeros(0, np.float32)] * 2  # as last valued
        self._game = lay_out(spot, deal_boards(spot), self._locks)
        first, second = (weights / weights.max() for weights in spot.weights)
        self._deals = float(first @ unblocked(second))

    def learn(self, until: int, expected: int) -> None:
        self._expected = expected
        while self._done < until:
            self._watch(self._done, expected)
            end = min(until, self._done + _ITERATIONS_UNWATCHED[len(self._spot.plan.streets)])
            traverse(self._game, LEARN, 2 * self._done, 2 * end)
            self._done = end

    def exploitability(self) -> float:
        """Return the mean of what the two could gain by a best response, in pots."""
        is_raked = self._spot.plan.terms.rake_rate
        followed = sum(self._value(FOLLOW, player) for player in range(2)) if is_raked else 1.0
        return max(0.0, (sum(self._value(EXPLOIT, player) for player in range(2)) - followed) / 2)

    def finish(self, reached: float, allowed: float) -> Solution:
        """Return the average play, less such errors as can be dropped within `allowed`."""
        first = FirstStreet(self._spot, self._game.rounds[0], self._locks)
        values = self._terminal_values(first)
        for drop in (Drop.RARE_OR_COMMON, Drop.RARE):
            if (cleaned := first.without_errors(values, drop)) is first:
                break
            cleaned.write_back()
            if (exploitability := self.exploitability()) <= allowed:
                first, values, reached = cleaned, self._terminal_values(cleaned), exploitability
                break
        return Solution(reached, self._done, [first.played(*own) for own in enumerate(values)])

    def estimate(self) -> Solution:
        """Return the average play, with each terminal's mean value over the iterations."""
        first, plan = FirstStreet(self._spot, self._game.rounds[0], self._locks), self._spot.plan
        evs, sums = [], np.zeros(len(plan.first.terminals))
        for player, (reach, values) in enumerate(self._game.means.reshape(2, 2, -1)):
            met = first.met(first.by_terminal(reach, 1 - player), player)
            evs.append(first.by_terminal(values, player) / np.where(met > 0, met, np.inf))
            deals = first.terminal_reach(player) * met
            sums += (deals * evs[player]).sum(axis=1) / deals.sum(axis=1).clip(1e-30)
        # Each is valued against an opponent who has just learnt, so both come out a little short.
        rakes = [
            plan.terms.rake_on(end.state.pot - end.state.uncalled) for end in plan.first.terminals
        ]
        short = sums.clip(1 - plan.terms.rake_on(plan.largest_pot), 1 - np.array(rakes)) - sums
        mets = (first.met(first.terminal_reach(1 - player), player) for player in range(2))
        values = [(ev + short[:, None] / 2) * met for ev, met in zip(evs, mets, strict=True)]
        first = first.without_errors(values, Drop.RARE_OR_COMMON)
        return Solution(None, self._done, [first.played(*own) for own in enumerate(values)])

    def _value(self, mode: int, player: int) -> float:
        self._watch(self._done, self._expected)
        self._game.results[:] = 0
        traverse(self._game, mode, player, player + 1)
        self._terminals[player] = self._game.rounds[0].values.copy()
        return float(self._game.results @ self._game.hands.weights[player]) / self._deals

    def _terminal_values(self, first: FirstStreet) -> list[Array]:
        """After `exploitability`. A river's terminals are worth as much to a best response."""
        if len(self._spot.plan.streets) > 1:
            for player in range(2):
                self._value(FOLLOW, player)
        return [first.by_terminal(own, player) for player, own in enumerate(self._terminals)]
