"""What the review says of any one action."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from service.poker.betting.situation import Move
from service.poker.core.variants import Street
from service.queries.solve.preflop import PreflopQuestion
from service.queries.solve.question import SolveQuestion
from service.queries.values.options import CloseBecause, Grade
from service.review.records.shapes import ON_REQUEST, Cents, CentsValue

_AMOUNT = "For a bet or a raise, the total. For a call, its cost. Else 0."


class Ungraded(StrEnum):
    MULTIWAY = "multiway"
    NOT_SOLVED = "not_solved"
    OTHER_GAME = "other_game"
    OFF_TREE = "off_tree"
    EXTRA_MONEY = "extra_money"


@dataclass(slots=True)
class PlayOption:
    action: Annotated[Move, "The action."]
    amount: Annotated[CentsValue, _AMOUNT]
    ev: Annotated[CentsValue, "From here on; a fold is worth 0. It is an estimate."]
    frequency: Annotated[float | None, "The solver's with this hand; null if nothing was solved."]


@dataclass(slots=True)
class ReviewedPlay:
    street: Annotated[Street, "The street."]
    player: Annotated[str, "Who acts."]
    action: Annotated[Move, "What they did."]
    amount: Annotated[Cents, _AMOUNT]
    pot: Annotated[Cents, "As it would be after a check or a call."]
    line: Annotated[str, "The betting so far, in big blinds."]
    options: Annotated[list[PlayOption], "The action taken is among them. None if it has no price."]
    cost: Annotated[
        CentsValue,
        "The best option's value less this one's. A play that is also a decision has its cost.",
    ] = 0.0
    cost_bb: Annotated[float, "`cost`, in big blinds."] = 0.0
    grade: Annotated[
        Grade | None,
        "`mistake` when `cost` is a tenth of `pot` or 5 big blinds, and at least a quarter of one. "
        "`good` within a hundredth of `pot`, or if the solver often plays so.",
    ] = None
    close_because: Annotated[CloseBecause | None, "As for a decision."] = None
    ungraded: Annotated[
        Ungraded | None,
        "Why there is no grade. `off_tree`: no tree is within a third of its sizes and depth. "
        "`extra_money`: a straddle, an odd blind or a drop.",
    ] = None
    solver_request: Annotated[
        SolveQuestion | PreflopQuestion | None,
        "With `ranges`: the request that shows this point.",
        ON_REQUEST,
    ] = None
