"""Solve a table before the flop, cached whatever the scale of the money, and follow a line."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from hashlib import sha256
from math import inf
from typing import NamedTuple

from service.poker.betting.lines import legal_play
from service.poker.betting.state import Blinds, Play
from service.poker.betting.tree import Line, TooManyNodesError
from service.poker.core.errors import TooExpensiveError, Warnings
from service.poker.holdem.holes import CLASS_OF_HOLE
from service.poker.money.rake import NO_RAKE, Rake
from service.poker.solvers.preflop.flop_values import fitted_flop_values
from service.poker.solvers.preflop.iteration import (
    LEAST_ITERATIONS,
    MOST_ITERATIONS,
    USUAL_ITERATIONS,
    PreflopSolution,
    Subgame,
    solve,
)
from service.poker.solvers.preflop.table import PreflopTable
from service.poker.solvers.preflop.walk import Point, Solver, first_point
from service.queries.solve.next_street import range_of
from service.queries.solve.question import SolveQuestion
from service.workspace.work import (
    JOB_HINT,
    MILLISECOND,
    MOST_WORK,
    REQUEST_LIMITS,
    TABLE_KEYS,
    Workspace,
)

TOLERANCE = 0.01  # big blinds a deal
_WORK_PER_ACTION, _WORK_TO_GROW_AN_ACTION, _WORK_OF_PLANNING = 1000, 30_000, 2 * MILLISECOND
_WORK_OF_A_TABLE, _WORK_OF_AN_ADDITION = 3 * MOST_WORK // 4, MOST_WORK // 8
_RARE = 0.00002  # of the deals
_NOT_CONVERGED = (
    "not_converged",
    "The solver stopped short of its usual precision. `exploitability` says how far.",
)
_RARE_LINE = (
    "rare_line",
    "Good players next to never get here, so these ranges and plays are loosely settled.",
)


class PreflopQuestion(NamedTuple):
    """Amounts are chips, but `opens` are big blinds."""

    stacks: Sequence[Fraction]
    big_blind: Fraction = Fraction(1)
    small_blind: Fraction = Fraction(1, 2)
    ante: Fraction = Fraction(0)
    big_blind_ante: Fraction = Fraction(0)
    rake: Rake = NO_RAKE
    opens: Sequence[float] = ()
    line: Sequence[Play] = ()
    hand: int | None = None  # a class
    add: Play | None = None  # to value beside the actions that the line leads to

    @property
    def table(self) -> PreflopTable:
        def in_big_blinds(*amounts: Fraction) -> tuple[float, ...]:
            return tuple(float(amount / self.big_blind) for amount in amounts)

        rate, cap = self.rake if self.rake.cap != 0 else NO_RAKE
        return PreflopTable(
            in_big_blinds(*self.stacks),
            Blinds(
                *in_big_blinds(self.small_blind, self.big_blind, self.ante, self.big_blind_ante)
            ),
            float(rate),
            float(cap / self.big_blind) if rate and cap else inf,
            tuple(sorted(set(self.opens))),
        )

    def in_chips(self, big_blinds: float) -> float:
        """Return an amount without the last digits that floats add to it."""
        return float(f"{big_blinds * float(self.big_blind):.13g}")


def legal_line(question: PreflopQuestion) -> Line:
    """Return the line in big blinds, and then any play to add. Raises `InputError`."""
    state, line = question.table.dealt, []
    for step, written in enumerate(question.line):
        line.append(legal_play(state, written, question.big_blind, ("line", step)))
        state = state.after(line[-1])
    if question.add:
        line.append(legal_play(state, question.add, question.big_blind, ("add",)))
    return tuple(line)


def solve_preflop(workspace: Workspace, question: PreflopQuestion) -> Point:
    line, solver = legal_line(question), solver_for(workspace, question.table)
    try:
        point = first_point(question.table, solver)
    except TooManyNodesError:
        raise _too_large("") from None
    for play in line[: len(question.line)]:
        point = point.then(solver, play)
    return point.beside(solver, line[-1]) if question.add else point.widened(solver)


def warnings_at(point: Point) -> Warnings:
    return (
        *[_NOT_CONVERGED] * (point.exploitability > TOLERANCE),
        *[_RARE_LINE] * (point.chance < _RARE),
    )


def flop_question(question: PreflopQuestion, point: Point) -> SolveQuestion | None:
    """Return None unless two players see a flop with chips behind. It has no board."""
    state = point.state.next_street() if point.state.is_over else None
    if state is None or len(state.live) != 2 or state.is_over:
        return None
    ranges = [point.ranges[seat] / point.ranges[seat].max() for seat in state.live]
    amounts = state.pot, min(state.stacks[seat] for seat in state.live)
    pot, stack = (Fraction(repr(question.in_chips(amount))) for amount in amounts)
    hands = [range_of(each[CLASS_OF_HOLE]) for each in ranges]
    return SolveQuestion((), hands, pot, stack, rake=question.rake)


def solver_for(workspace: Workspace, table: PreflopTable) -> Solver:
    return partial(_fetch, workspace, table)


def key_of(table: PreflopTable, name: tuple[Line, Line] = ((), ())) -> str:
    return TABLE_KEYS + sha256(repr((table, name)).encode()).hexdigest()


def _fetch(
    workspace: Workspace,
    table: PreflopTable,
    name: tuple[Line, Line],
    lay_out: Callable[[], Subgame],
) -> PreflopSolution:
    """A tree is grown only on a miss. Its iterations go by its size alone, in a job too."""
    key = key_of(table, name)
    if isinstance(packed := workspace.recall(key), bytes):
        return PreflopSolution.unpack(packed)
    with workspace.spend_in_turn(_WORK_OF_PLANNING):
        subgame = lay_out()
    actions = max(1, len(subgame.tree.children))
    workspace.record(_WORK_TO_GROW_AN_ACTION * actions)
    allowed, each = (
        _WORK_OF_AN_ADDITION if any(name) else _WORK_OF_A_TABLE,
        _WORK_PER_ACTION * actions,
    )
    if each * LEAST_ITERATIONS > workspace.limits.work * _WORK_OF_A_TABLE // MOST_WORK:
        raise _too_large(f" {JOB_HINT}" * (workspace.limits == REQUEST_LIMITS))
    most = min(MOST_ITERATIONS, max(LEAST_ITERATIONS, allowed // each))

    def compute() -> bytes:
        found = solve(subgame, fitted_flop_values(), most, workspace.watch)
        workspace.record(each * max(0, found.iterations - USUAL_ITERATIONS))
        return found.pack()

    return PreflopSolution.unpack(workspace.fetch(key, each * min(most, USUAL_ITERATIONS), compute))


def _too_large(other_ways: str) -> TooExpensiveError:
    detail = "This table's tree is too large. Give fewer `opens`, or leave out seats that fold."
    return TooExpensiveError(detail + other_ways, "opens")
