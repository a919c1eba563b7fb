"""Solve a turn or a river, cached by class whatever the scale of the money, and read one node."""

from collections.abc import Sequence
from fractions import Fraction
from hashlib import sha256
from math import inf
from typing import NamedTuple

import numpy as np

from service.poker.betting.state import BettingState, Play
from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.cards import mask_of, mask_text
from service.poker.core.errors import (
    Cause,
    InputError,
    NoLegalDealError,
    TooExpensiveError,
    Warnings,
)
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.symmetry import RENAMINGS, canonical_renamings, rename
from service.poker.core.variants import HOLDEM, Rules, Street
from service.poker.holdem.holes import RENAMED_HOLES
from service.poker.holdem.ranges.model import Range
from service.poker.money.rake import NO_RAKE, Rake
from service.poker.solvers.postflop.best_response import unblocked
from service.poker.solvers.postflop.equities import equities
from service.poker.solvers.postflop.game import Lock, PostflopSpot
from service.poker.solvers.postflop.iteration import (
    USUAL_TARGET,
    solve,
    usual_iterations,
)
from service.poker.solvers.postflop.lines import follow
from service.poker.solvers.postflop.plan import MOST_NODES, Plan, Terms, plan_for
from service.poker.solvers.postflop.solution import Solution
from service.poker.solvers.postflop.tree import Line, Sizes, TooManyNodesError
from service.poker.solvers.postflop.view import NodeView, Side, view_after
from service.queries.equity import clear_of
from service.workspace.work import MILLISECOND, MOST_WORK, Workspace

MOST_MEMORY = 256 << 20
TURN_BETS, RIVER_BETS, RAISES, MOST_RAISES = (0.66,), (0.33, 0.75, 1.5), (0.6,), 2
_MOST_ITERATIONS = 5000
_LARGEST_POT = 10_000  # in starting pots: past that, float32 would lose the starting pot's digits
_WORK_PER_NODE, _WORK_OF_VIEW, _WORK_PER_RIVER = 10_000, 2 * MILLISECOND, 80_000
_RARE = 0.005
_NOT_CONVERGED = (
    "not_converged",
    "The solver ran out of time short of the target. `exploitability` says how far.",
)
_RARE_LINE = (
    "rare_line",
    "Good players next to never get here, so these ranges and plays are loosely settled. To "
    "study the line, lock the hands that take it.",
)


class LockedPlay(NamedTuple):
    line: Sequence[Play]
    play: Play
    hands: Range


class SolveQuestion(NamedTuple):
    """Amounts are money. What is None is left to its default."""

    board: Sequence[int]
    ranges: Sequence[Range]
    pot: Fraction
    stack: Fraction
    rules: Rules = HOLDEM
    rake: Rake = NO_RAKE
    bets: Sequence[float] | None = None
    river_bets: Sequence[float] | None = None
    raises: Sequence[float] = RAISES
    most_raises: int = MOST_RAISES
    line: Sequence[Play] = ()
    locks: Sequence[LockedPlay] = ()
    target: float = USUAL_TARGET

    @property
    def street(self) -> Street:
        return Street.TURN if len(self.board) == Street.TURN.board_cards else Street.RIVER

    def sizes(self) -> tuple[Sizes, Sizes]:
        """Return this street's, and the river's after a turn."""
        usual = TURN_BETS if self.street is Street.TURN else RIVER_BETS
        bets = usual if self.bets is None else self.bets
        first, river = (
            Sizes(tuple(sorted(set(each))), tuple(sorted(set(self.raises))), self.most_raises)
            for each in (bets, bets if self.river_bets is None else self.river_bets)
        )
        return first, river


class Solved(NamedTuple):
    """Arrays go by hole, in the caller's suits. Money is in pots."""

    exploitability: float
    iterations: int
    view: NodeView
    equities: Array  # [player, hole]
    warnings: Warnings


def solve_street(workspace: Workspace, question: SolveQuestion) -> Solved:
    spot, line, holes = _canonical_spot(workspace, question)
    work, most_iterations = _allow(workspace, spot, question.target)

    def compute() -> bytes:
        found = solve(spot, question.target, most_iterations)
        workspace.record(max(0, Solution(spot, found).iterations * spot.work_per_iteration - work))
        return found

    solution = Solution(spot, workspace.fetch(_key(spot, question.target), work, compute))
    node, sides, frequencies, evs = view_after(solution, line)
    if not (chance := sides[0].deals.sum() / (spot.weights[0] @ unblocked(spot.weights[1]))):
        raise InputError("With these locks, no two hands ever play this line.", "line")
    return Solved(
        solution.exploitability,
        solution.iterations,
        NodeView(
            node,
            [Side._make(each.take(holes) for each in side) for side in sides],
            frequencies.take(holes, 1),
            evs.take(holes, 1),
        ),
        equities(spot, [side.reach for side in sides]).take(holes, 1),
        (
            *[_NOT_CONVERGED] * (solution.exploitability > question.target),
            *[_RARE_LINE] * bool(chance < _RARE),
        ),
    )


def range_of(reach: Floats, decimals: int) -> Range:
    """Return the weights as a range. Very small ones are scaled up, so that it is never empty."""
    steps = 10**decimals
    scale = steps if reach.max() >= _RARE else steps / reach.max()
    weights = np.rint(reach * scale).astype(np.int64) * (FULL_WEIGHT // steps)
    holes = np.flatnonzero(weights)
    return Range(holes, weights[holes])


def next_question(question: SolveQuestion, view: NodeView) -> SolveQuestion | None:
    """Return the river that follows a turn's betting. Its board lacks the card."""
    state = view.node.state
    if view.node.plays or question.street is Street.RIVER or len(state.live) < 2:
        return None
    pot, stack = (Fraction(in_money(each, question)) for each in (state.pot, min(state.stacks)))
    ranges = [range_of(side.reach / side.reach.max(), 4) for side in view.sides]
    river = question._replace(bets=question.sizes()[1].bets, river_bets=None, line=(), locks=())
    return river._replace(ranges=ranges, pot=pot, stack=stack) if stack else None


def in_money(pots: float, question: SolveQuestion) -> float:
    """Return an amount without the last digits that floats add to it."""
    return float(f"{pots * float(question.pot):.13g}")


def _canonical_spot(
    workspace: Workspace, question: SolveQuestion
) -> tuple[PostflopSpot, Line, Ints]:
    """Return the spot of the question's class, its line, and each hole's place in that class."""
    board, pot, rake = mask_of(question.board), question.pot, question.rake
    ranges = [
        clear_of(hands, board, f"the board, {mask_text(board)}", ("ranges", player))
        for player, hands in enumerate(question.ranges)
    ]
    locked = [lock.hands.without(board) for lock in question.locks]
    weights = np.array([each.weight_of_every_hole() for each in (*ranges, *locked)]) / FULL_WEIGHT
    if not weights[0] @ unblocked(weights[1]):
        raise NoLegalDealError(
            "Every hand of one range shares a card with all of the other's.", "ranges"
        )
    forms = {place: np.empty_like(weights) for place in canonical_renamings([board])}
    for place, form in forms.items():
        form[:, RENAMED_HOLES[place]] = weights
    renaming = min(forms, key=lambda place: forms[place].tobytes())

    stack, (sizes, river_sizes) = float(question.stack / pot), question.sizes()
    opening = BettingState.opening(question.street, 1.0, (stack, stack))
    paths = [("line", step) for step in range(len(question.line))]
    line, added = follow(opening, sizes, question.line, paths, float(pot))
    lines, locks = {added}, []
    for index, (lock, own) in enumerate(zip(question.locks, forms[renaming][2:], strict=True)):
        steps = [
            *(("locks", index, "line", step) for step in range(len(lock.line))),
            ("locks", index, "action"),
        ]
        (*before, play), added = follow(opening, sizes, [*lock.line, lock.play], steps, float(pot))
        lines.add(added)
        locks.append(Lock(tuple(before), play, own))
    terms = Terms(
        question.street,
        stack,
        sizes,
        river_sizes,
        float(rake.rate),
        inf if rake.cap is None else float(rake.cap / pot),
        tuple(sorted(filter(None, lines))),
        tuple(sorted({lock.line for lock in locks})),
    )
    board, own = rename(board, RENAMINGS[renaming]), list(forms[renaming][:2])
    spot = PostflopSpot(question.rules, board, own, _plan(workspace, terms), locks)
    return spot, line, RENAMED_HOLES[renaming]


def _key(spot: PostflopSpot, target: float) -> str:
    """Amounts are rounded, since money at another scale may differ in its last digit."""
    terms = spot.plan.terms
    lines = *terms.added, (), *((*lock.line, lock.play) for lock in spot.locks)
    amounts = [[f"{move} {total:.10g}" for move, total in line] for line in lines]
    name = repr((spot.rules.name, spot.board, terms._replace(added=(), locked=()), amounts, target))
    weights = (*spot.weights, *(lock.weights for lock in spot.locks))
    return "solve:" + sha256(name.encode() + b"".join(map(bytes, weights))).hexdigest()


def _plan(workspace: Workspace, terms: Terms) -> Plan:
    try:
        with workspace.spend_in_turn(_WORK_OF_VIEW):
            plan = plan_for(terms)
    except TooManyNodesError:
        workspace.record(_WORK_PER_NODE * MOST_NODES)
        raise _too_large(terms, f"has over {MOST_NODES:,} nodes") from None
    workspace.spend(_WORK_PER_NODE * plan.size)
    if plan.largest_pot > _LARGEST_POT:
        detail = f"The betting could make the pot over {_LARGEST_POT:,} times as large. Lower it."
        raise InputError(detail, "stack", cause=Cause.OUT_OF_RANGE)
    return plan


def _allow(workspace: Workspace, spot: PostflopSpot, target: float) -> tuple[int, int]:
    """Return the work that a solve should take, and the iterations that the budget allows."""
    workspace.spend(_WORK_PER_RIVER * len(spot.river_boards))
    if spot.memory > MOST_MEMORY:
        raise _too_large(
            spot.plan.terms, f"needs {spot.memory >> 20} MiB, and may have {MOST_MEMORY >> 20}"
        )
    each = spot.work_per_iteration
    if each * usual_iterations(USUAL_TARGET) > MOST_WORK:
        raise _too_large(spot.plan.terms, "would take more than about five seconds")
    _ = spot.locked  # its faults are the caller's
    most_iterations = min(_MOST_ITERATIONS, MOST_WORK // each)
    return each * min(most_iterations, usual_iterations(target)), most_iterations


def _too_large(terms: Terms, fault: str) -> TooExpensiveError:
    field = "river_bets" if len(terms.river_sizes.bets) > len(terms.sizes.bets) else "bets"
    return TooExpensiveError(
        f"This tree {fault}. Take a size out of `{field}` or `raises`, lower `most_raises`, or "
        "narrow the ranges.",
        field,
    )
