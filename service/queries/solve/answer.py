"""Solve a street, cached by class whatever the scale of the money, and read one node."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Ints
from service.poker.core.cards import mask_of
from service.poker.core.errors import InputError, Warnings
from service.poker.holdem.holes import HOLE_OF_MASK
from service.poker.solvers.postflop.blockers import unblocked
from service.poker.solvers.postflop.equities import equities, work_of_equities
from service.poker.solvers.postflop.first_street import CLEARLY_BEHIND, RARELY
from service.poker.solvers.postflop.iteration import solve
from service.poker.solvers.postflop.locks import lock_tables
from service.poker.solvers.postflop.solution import Solution
from service.poker.solvers.postflop.spot import PostflopSpot
from service.poker.solvers.postflop.view import NodeView, view_after
from service.queries.solve.canonical import Canonical, canonical_spot, key_of
from service.queries.solve.cost import MOST_ITERATIONS, Priced, check_limits, choose_method
from service.queries.solve.question import SolveQuestion
from service.workspace.work import JOB_HINT, REQUEST_LIMITS, Workspace

_RARE = 0.005  # of the deals
_RARE_LINE = (
    "rare_line",
    "Good players next to never get here, so these ranges and plays are loosely settled. To "
    "study the line, lock the hands that take it.",
)


class Solved(NamedTuple):
    """Arrays go by hole, in the caller's suits. Money is in pots."""

    exploitability: float | None
    iterations: int
    view: NodeView
    shown: Ints  # the holes of the player to act that are asked about
    equities: Array  # [player, hole]
    warnings: Warnings


def view_street(workspace: Workspace, question: SolveQuestion) -> NodeView:
    """Return the node that the line reaches, in the caller's suits, and nothing more."""
    (spot, line, holes), solution = _solve(workspace, question)
    return _renamed(view_after(spot, solution, line), holes)


def solve_street(workspace: Workspace, question: SolveQuestion) -> Solved:
    (spot, line, holes), solution = _solve(workspace, question)
    view = view_after(spot, solution, line)
    if not (chance := view.players[0].deals.sum() / (spot.weights[0] @ unblocked(spot.weights[1]))):
        raise InputError("With these locks, no two hands ever play this line.", "line")
    workspace.spend(work_of_equities(spot))
    shown = _shown(question, spot, view, holes)
    return Solved(
        solution.exploitability,
        solution.iterations,
        _renamed(view, holes),
        shown,
        equities(spot, [player.reach for player in view.players]).take(holes, 1),
        (
            *_not_converged(solution, question.target, workspace),
            *[_RARE_LINE] * bool(chance < _RARE),
            *(_unsettled(spot, view, holes[shown]) if chance >= _RARE else ()),
        ),
    )


def _solve(workspace: Workspace, question: SolveQuestion) -> tuple[Canonical, Solution]:
    canonical = canonical_spot(workspace, question)
    priced = choose_method(canonical.spot, question.method, question.target)
    packed = _fetch(workspace, priced)
    return canonical._replace(spot=priced.spot), Solution.unpack(packed, priced.spot)


def _fetch(workspace: Workspace, priced: Priced) -> bytes:
    """A job may go on where a request must stop. What it finds serves later requests."""
    spot, cost, target = priced
    key, limits = key_of(spot, target), workspace.limits
    if priced.fault(REQUEST_LIMITS) or 2 * priced.work(REQUEST_LIMITS) > REQUEST_LIMITS.work:
        if limits != REQUEST_LIMITS:
            key += ":job"
        elif isinstance(by_job := workspace.recall(f"{key}:job"), bytes):
            return by_job
    check_limits(priced, limits)
    lock_tables(spot)  # validate them before waiting for a slot

    def compute() -> bytes:
        found = solve(spot, target, priced.most_iterations(limits), workspace.watch)
        workspace.record(max(0, cost.work(found.iterations) - priced.work(limits)))
        return found.pack()

    return workspace.fetch(key, priced.work(limits), compute)


def _renamed(view: NodeView, holes: Ints) -> NodeView:
    players = [
        each._replace(reach=each.reach[holes], deals=each.deals[holes]) for each in view.players
    ]
    return NodeView(view.node, players, view.frequencies.take(holes, 1), view.evs.take(holes, 1))


def _shown(question: SolveQuestion, spot: PostflopSpot, view: NodeView, holes: Ints) -> Ints:
    state = view.node.state
    if state.is_over or (question.hand and not spot.guests[state.seat]):
        return np.zeros(0, np.int64)
    if question.hand:
        return np.array([HOLE_OF_MASK[mask_of(question.hand)]])
    return np.flatnonzero(view.players[state.seat].deals[holes])


def _not_converged(
    solution: Solution, target: float, workspace: Workspace
) -> Iterator[tuple[str, str]]:
    if solution.exploitability is not None and solution.exploitability > target:
        if solution.iterations >= MOST_ITERATIONS:
            cause, way = f"stopped at its most iterations, {MOST_ITERATIONS:,},", ""
        else:
            cause, way = "ran out of time", f" {JOB_HINT}" * (workspace.limits == REQUEST_LIMITS)
        detail = f"The solver {cause} short of the target. `exploitability` says how far.{way}"
        yield "not_converged", detail


def _unsettled(spot: PostflopSpot, view: NodeView, holes: Ints) -> Iterator[tuple[str, str]]:
    for lock in spot.locks:
        if spot.plan.root.after(lock.line) is view.node:
            holes = holes[np.isnan(lock.weights[holes])]
    if len(holes):
        evs, frequencies = view.evs[:, holes], view.frequencies[:, holes]
        is_error = (evs < evs.max(axis=0) - CLEARLY_BEHIND) & (frequencies > RARELY)
        if hands := np.count_nonzero(is_error.any(axis=0)):
            yield (
                "unsettled",
                f"{hands:,} of these {len(holes):,} hands still take an action that their own "
                "values put clearly behind. A lower `exploitability` settles them further.",
            )
