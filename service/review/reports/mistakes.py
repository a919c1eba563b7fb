"""Add up decisions, and keep the worst of them."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, NamedTuple

from service.poker.betting.situation import Move
from service.poker.core.variants import Street
from service.queries.values.options import Grade
from service.review.records.decision import Decision
from service.review.records.fixed_point import from_fixed_point, to_fixed_point
from service.review.records.hand import ReviewedHand
from service.review.records.play import ReviewedPlay


class Tallied(Enum):
    DECISIONS = auto()
    UNGRADED = auto()
    BAD_CALLS = auto()
    BAD_FOLDS = auto()
    COST = auto()  # in big blinds, in fixed point


DecisionCounts = Counter[tuple[Street, Tallied]]


@dataclass(slots=True)
class StreetDecisions:
    count: Annotated[int, "The decisions on this street."]
    bad_calls: Annotated[int, "Calls that were mistakes."]
    bad_folds: Annotated[int, "Folds that were mistakes."]
    cost_bb: Annotated[float, "What those cost, in big blinds."]


@dataclass(slots=True)
class DecisionsSummary:
    count: Annotated[int, "The decisions of the player under review."]
    ungraded: Annotated[int, "Those with no `grade`, which may hide more mistakes."]
    mistakes: Annotated[int, "Those graded `mistake`."]
    cost_bb: Annotated[float, "What the mistakes cost, in big blinds: an estimate."]
    by_street: Annotated[dict[Street, StreetDecisions], "The same for each street."]


class Mistake(NamedTuple):
    hand: ReviewedHand
    judged: Decision | ReviewedPlay


def count_decision(counts: DecisionCounts, decision: Decision) -> None:
    counts[decision.street, Tallied.DECISIONS] += 1
    counts[decision.street, Tallied.UNGRADED] += decision.grade is None
    if decision.grade is Grade.MISTAKE:
        is_call = decision.action is Move.CALL
        counts[decision.street, Tallied.BAD_CALLS if is_call else Tallied.BAD_FOLDS] += 1
        counts[decision.street, Tallied.COST] += to_fixed_point(decision.cost_bb)


def summarise_decisions(counts: DecisionCounts) -> DecisionsSummary:
    by_street = {
        street: StreetDecisions(
            counts[street, Tallied.DECISIONS],
            counts[street, Tallied.BAD_CALLS],
            counts[street, Tallied.BAD_FOLDS],
            from_fixed_point(counts[street, Tallied.COST]),
        )
        for street in Street
    }
    return DecisionsSummary(
        count=sum(each.count for each in by_street.values()),
        ungraded=sum(counts[street, Tallied.UNGRADED] for street in Street),
        mistakes=sum(each.bad_calls + each.bad_folds for each in by_street.values()),
        cost_bb=from_fixed_point(sum(counts[street, Tallied.COST] for street in Street)),
        by_street=by_street,
    )


def worst_of(mistakes: list[Mistake], most: int) -> list[Mistake]:
    """Return the costliest first. Ties go by the hand, so the order of the files cannot matter."""
    mistakes = sorted(
        mistakes, key=lambda each: (-each.judged.cost_bb, each.hand.room, each.hand.id)
    )
    return mistakes[:most]
