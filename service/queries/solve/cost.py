"""Choose a solve's method, and refuse one that is too large before any of it is allocated."""

from dataclasses import replace
from typing import NamedTuple

from service.poker.betting.tree import TooManyNodesError
from service.poker.core.errors import Cause, InputError, TooExpensiveError
from service.poker.core.variants import Street
from service.poker.solvers.postflop.boards import deal_boards
from service.poker.solvers.postflop.cost import Cost, cost_of
from service.poker.solvers.postflop.iteration import USUAL_TARGET, usual_iterations
from service.poker.solvers.postflop.plan import MOST_NODES, Terms, TreePlan, plan_for
from service.poker.solvers.postflop.spot import PostflopSpot
from service.queries.solve.question import SolveMethod
from service.workspace.work import JOB_HINT, MILLISECOND, REQUEST_LIMITS, SECOND, Limits, Workspace

MOST_ITERATIONS = 5000
_LARGEST_POT = 10_000  # in starting pots: past that, float32 would lose the starting pot's digits
_WORK_PER_NODE, _WORK_OF_PLANNING = 10_000, 2 * MILLISECOND


class Priced(NamedTuple):
    spot: PostflopSpot
    cost: Cost
    target: float

    def most_iterations(self, limits: Limits) -> int:
        return min(MOST_ITERATIONS, (limits.work - self.cost.to_set_up) // self.cost.per_iteration)

    def work(self, limits: Limits) -> int:
        usual = usual_iterations(self.spot, self.target)
        return self.cost.work(min(usual, self.most_iterations(limits)))

    def fault(self, limits: Limits) -> str | None:
        """A tighter target than the usual may be missed, with a warning, so it is not refused."""
        if self.cost.memory > limits.memory:
            return f"needs {self.cost.memory >> 20:,} MiB, and may have {limits.memory >> 20:,}"
        work = self.cost.work(usual_iterations(self.spot, max(self.target, USUAL_TARGET)))
        if work > limits.work:
            return (
                f"would take about {work / SECOND:,.0f} s, and may have {limits.work // SECOND:,}"
            )
        return None


def afford_plan(workspace: Workspace, terms: Terms) -> TreePlan:
    try:
        with workspace.spend_in_turn(_WORK_OF_PLANNING):
            plan = plan_for(terms)
    except TooManyNodesError:
        workspace.record(_WORK_PER_NODE * MOST_NODES)
        raise too_large(terms, f"has over {MOST_NODES:,} nodes on a street") from None
    workspace.spend(_WORK_PER_NODE * plan.size)
    if plan.largest_pot > _LARGEST_POT:
        detail = f"The betting could make the pot over {_LARGEST_POT:,} times as large. Lower it."
        raise InputError(detail, "stack", cause=Cause.OUT_OF_RANGE)
    return plan


def choose_method(spot: PostflopSpot, method: SolveMethod, target: float) -> Priced:
    """`auto` goes by a plain request's limits in a job too, so that both give one reply."""
    if method is not SolveMethod.FAST:
        exact = Priced(spot, cost_of(spot, deal_boards(spot)), target)
        is_river = spot.plan.terms.street is Street.RIVER
        if method is SolveMethod.EXACT or is_river or not exact.fault(REQUEST_LIMITS):
            return exact
    spot = replace(spot, is_fast=True)
    return Priced(spot, cost_of(spot, deal_boards(spot)), target)


def check_limits(priced: Priced, limits: Limits) -> None:
    if fault := priced.fault(limits):
        terms, ways = priced.spot.plan.terms, ""
        if not priced.spot.is_fast and terms.street is not Street.RIVER:
            ways += " `method: fast` is far cheaper."
        raise too_large(terms, fault, ways + f" {JOB_HINT}" * (limits == REQUEST_LIMITS))


def too_large(terms: Terms, fault: str, other_ways: str = "") -> TooExpensiveError:
    """It points to the street with the most sizes."""
    fields = ["bets", *["turn_bets", "river_bets"][3 - len(terms.sizes) :]]
    counts = [sum(map(len, sizes.bets)) for sizes in terms.sizes]
    field = fields[counts.index(max(counts))]
    return TooExpensiveError(
        f"This tree {fault}. Take a size out of `{field}` or `raises`, lower `most_raises`, or "
        f"narrow the ranges.{other_ways}",
        field,
    )
