"""Follow a line through a solved table, and solve whatever its tree lacks on the way.

A new action is solved from its own point on, and the old actions there keep their values. So it
costs a small solve, and no figure earlier in the line changes.
"""

from collections.abc import Callable
from functools import partial
from math import log
from typing import NamedTuple

import numpy as np

from service.poker.betting.state import FOLD, BettingState, Play
from service.poker.betting.tree import Line, Node, TooManyNodesError, grow, in_order, place_among
from service.poker.core.arrays import Array
from service.poker.holdem.class_matchups import CLASS_CHANCES, CLASSES
from service.poker.solvers.preflop.flat_tree import flatten
from service.poker.solvers.preflop.iteration import PreflopSolution, Subgame
from service.poker.solvers.preflop.table import (
    UNPRUNED,
    USUAL_PRUNING,
    PreflopTable,
    Pruning,
    players_in,
)

MOST_NODES, _MOST_ADDED_NODES = 40_000, 8000

# Solves a subgame, or recalls it by its name: the line that leads to it, and its first plays.
Solver = Callable[[tuple[Line, Line], Callable[[], Subgame]], PreflopSolution]


class Point(NamedTuple):
    """A point in the betting. Tables go by class."""

    table: PreflopTable
    line: Line
    state: BettingState
    plays: list[Play]
    ranges: Array  # by seat: the weight that gets here
    solution: PreflopSolution
    node: int  # in that solution: this one, or the next at which a seat has a choice
    exploitability: float

    @property
    def frequencies(self) -> Array:
        return self.solution.strategy[self._actions] if self._is_choice else np.ones((1, CLASSES))

    @property
    def evs(self) -> Array:
        """Only once the point is `widened` is there a value for a lone check."""
        return self.solution.evs[self._actions] if self._is_choice else np.zeros((1, CLASSES))

    @property
    def chance(self) -> float:
        return float((self.ranges @ CLASS_CHANCES).prod())

    @property
    def _is_choice(self) -> bool:
        return len(self.plays) > 1

    @property
    def _actions(self) -> slice:
        return slice(*self.solution.first_actions[self.node : self.node + 2])

    def after(self, play: Play) -> "Point":
        """The play is one of `plays`."""
        action, ranges, node = place_among(self.plays, play), self.ranges, self.node
        if self._is_choice:
            ranges = ranges.copy()
            ranges[self.state.seat] *= self.frequencies[action]
            node = int(self.solution.children[self._actions][action])
        state = self.state.after(play := self.plays[action])
        plays = [] if state.is_over else self.table.plays_at(state, self.solution.pruning)
        return self._replace(
            line=(*self.line, play), state=state, plays=plays, ranges=ranges, node=node
        )

    def widened(self, solver: Solver, play: Play | None = None) -> "Point":
        """Return this point with `play` among its plays, and with all that pruning took away.

        A new size takes the place of the nearest one, so that its range is a whole raising range.
        """
        if self.state.is_over or (play == FOLD and FOLD in self.plays):
            return self
        usual = self.table.plays_at(self.state, UNPRUNED)
        is_pruned = len(self.plays) < len(usual) and not self.plays[-1].total
        plays = in_order(self.state, [*self.plays, *usual]) if is_pruned else self.plays
        if play and place_among(plays, play) < 0:
            sizes = [each for each in plays if each.total and play.total]
            nearest = min(sizes, key=lambda each: abs(log(each.total / play.total)), default=None)
            plays = in_order(self.state, [play, *(each for each in plays if each != nearest)])
        if plays == self.plays:
            return self
        known = [FOLD] if is_pruned else self.plays
        solution = solver((self.line, tuple(plays)), partial(self._subgame, plays, known))
        worst = max(self.exploitability, self.chance * solution.exploitability)
        return self._replace(plays=plays, solution=solution, node=0, exploitability=worst)

    def beside(self, solver: Solver, play: Play) -> "Point":
        """Return this point to look at, with the value of one more play, which nobody takes."""
        point = self.widened(solver)
        if place_among(point.plays, play) >= 0:
            return point
        wider, plays = self.widened(solver, play), in_order(self.state, [*point.plays, play])
        place, evs = place_among(plays, play), wider.evs[place_among(wider.plays, play)]
        tables = np.insert(point.frequencies, place, 0, 0), np.insert(point.evs, place, evs, 0)
        alone = point.solution._replace(
            first_actions=np.array([0, len(plays)]), strategy=tables[0], evs=tables[1]
        )
        return point._replace(plays=plays, solution=alone, node=0)

    def then(self, solver: Solver, play: Play) -> "Point":
        return self.widened(solver, play).after(play)

    def _subgame(self, plays: list[Play], known: list[Play]) -> Subgame:
        """A crowded pot gets a tighter pruning, until it is small enough."""
        settled = {
            action: self.evs[self.plays.index(play)]
            for action, play in enumerate(plays)
            if play in known and play in self.plays
        }
        ranges = self.ranges / self.ranges.max(axis=1, keepdims=True)
        players, raises = players_in(self.state) + 1, self.state.raises + 1
        ladder = [Pruning(players + 2), Pruning(players + 1), Pruning(players, raises + 1)]
        for pruning in (*ladder, last := Pruning(players, 0)):
            menu, most = partial(self.table.plays_at, pruning=pruning), _MOST_ADDED_NODES
            try:
                children = [
                    Node(self.state, [], [])
                    if action in settled
                    else grow(self.state.after(play), menu, most)
                    for action, play in enumerate(plays)
                ]
                break
            except TooManyNodesError:
                if pruning is last:
                    raise
        flat = flatten(self.table, Node(self.state, plays, children), settled)
        return Subgame(*flat, ranges, settled, pruning)


def first_point(table: PreflopTable, solver: Solver, pruning: Pruning = USUAL_PRUNING) -> Point:
    """Raises `TooManyNodesError`."""
    state, menu = table.dealt, partial(table.plays_at, pruning=pruning)
    ranges = np.ones((len(table.stacks), CLASSES))

    def whole_game() -> Subgame:
        return Subgame(*flatten(table, grow(state, menu, MOST_NODES)), ranges, {}, pruning)

    solution, plays = solver(((), ()), whole_game), [] if state.is_over else menu(state)
    return Point(table, (), state, plays, ranges, solution, 0, solution.exploitability)
