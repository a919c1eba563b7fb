"""Add up plays."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any

from service.poker.core.variants import Street
from service.queries.values.options import Grade
from service.review.records.fixed_point import from_fixed_point, to_fixed_point
from service.review.records.play import ReviewedPlay, Ungraded

# By street, and a field of `StreetPlays` or a reason. Costs are in fixed point.
PlayCounts = Counter[tuple[Street, str]]


@dataclass(slots=True)
class StreetPlays:
    count: Annotated[int, "The actions of the player under review."]
    ungraded: Annotated[int, "Those with no `grade`, which may hide more mistakes."]
    mistakes: Annotated[int, "Those graded `mistake`."]
    cost_bb: Annotated[float, "What the mistakes cost, in big blinds: an estimate."]
    total_cost_bb: Annotated[float, "The same for every play, however small its cost."]


@dataclass(slots=True)
class PlaysSummary(StreetPlays):
    by_street: Annotated[dict[Street, StreetPlays], "The same for each street."]
    why_ungraded: Annotated[dict[Ungraded, int], "`ungraded` by its cause, most first."]


def count_play(counts: PlayCounts, play: ReviewedPlay) -> None:
    street = play.street
    counts[street, "count"] += 1
    if play.ungraded:
        counts[street, play.ungraded.value] += 1
    elif play.cost_bb:
        counts[street, "total_cost_bb"] += (cost := to_fixed_point(play.cost_bb))
        if play.grade is Grade.MISTAKE:
            counts[street, "mistakes"] += 1
            counts[street, "cost_bb"] += cost


def summarise_plays(counts: PlayCounts) -> PlaysSummary:
    def total(name: str, *streets: Street) -> int:
        return sum(counts[street, name] for street in streets)

    def figures(*streets: Street) -> dict[str, Any]:
        return {
            "count": total("count", *streets),
            "ungraded": sum(total(reason, *streets) for reason in Ungraded),
            "mistakes": total("mistakes", *streets),
            **{
                name: from_fixed_point(total(name, *streets))
                for name in ("cost_bb", "total_cost_bb")
            },
        }

    reasons = +Counter({reason: total(reason, *Street) for reason in Ungraded})
    by_street = {street: StreetPlays(**figures(street)) for street in Street}
    return PlaysSummary(
        **figures(*Street), by_street=by_street, why_ungraded=dict(reasons.most_common())
    )
