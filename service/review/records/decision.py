"""What the review says of a call, and of a decision."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from service.poker.betting.situation import Move
from service.poker.core.holding import DrawKind
from service.poker.core.variants import Street
from service.poker.money.advice import Advice
from service.queries.questions import CallQuestion
from service.queries.solve.question import SolveQuestion
from service.queries.values.options import CloseBecause, Grade
from service.review.records.shapes import ON_REQUEST, Cents, CentsValue


class RangeBasis(StrEnum):
    READ = "read"
    EQUILIBRIUM = "equilibrium"
    RANDOM = "random"


@dataclass(slots=True)
class AgainstShownCards:
    equity: Annotated[float, "The share of `pot`, side pots allowed for. Exact."]
    ev_checked_down: Annotated[CentsValue, "The call's value with no more betting, before rake."]


@dataclass(slots=True)
class PricedCall:
    street: Annotated[Street, "The street."]
    to_call: Annotated[Cents, "What the call costs."]
    pot: Annotated[Cents, "All that the call can win, itself included, before rake."]
    required_equity: Annotated[float, "`to_call` over `pot`. A decision takes the rake off first."]
    stack_left: Annotated[Cents, "The player's own, or the deepest opponent's if that is less."]
    all_in: Annotated[bool, "Whether no betting can follow."]
    draws: Annotated[list[DrawKind], "The draws that the hand holds."]
    shown: Annotated[
        AgainstShownCards | None, "The same call against the real cards; null unless all are known."
    ]


@dataclass(slots=True)
class ReadOpponent:
    name: Annotated[str, "As the room has it."]
    to_act: Annotated[bool, "Whether they have yet to answer this bet. They are taken to fold."]
    made: Annotated[
        dict[str, float] | None,
        "Each label's share of the range: an estimate. Null before the flop, and in Omaha.",
    ]
    range: Annotated[str | None, "With `ranges`: the range, in normal form.", ON_REQUEST] = None


@dataclass(slots=True)
class Decision(PricedCall):
    player: Annotated[str, "Who decides."]
    action: Annotated[Move, "What they did: `fold`, `call` or `raise`."]
    made: Annotated[str | None, "The hand's label; in Omaha, its category. Null before the flop."]
    opponents: Annotated[list[ReadOpponent], "Each one who is still in."]
    basis: Annotated[
        RangeBasis,
        "Where the ranges come from: `read` from the betting, the `equilibrium` of push or fold, "
        "or `random` hands.",
    ]
    equity: Annotated[float, "Against the ranges. It is an estimate, as they are."]
    std_error: Annotated[float, "What sampling adds to the error of `equity`; 0 without it."]
    ev_checked_down: Annotated[CentsValue, "The call's value with no more betting, after rake."]
    ev_played_out: Annotated[
        CentsValue | None,
        "Its value against a fixed later bet, as in delta odds. Null with `advice`.",
    ] = None
    ev_realized: Annotated[
        CentsValue | None,
        "Its value if both sides play on well, as in delta odds: an estimate. Null with `advice`.",
    ] = None
    advice: Annotated[
        Advice | None,
        "`call` or `fold`, by the sign of `ev_realized`. Null on a flop with too many players.",
    ] = None
    cost: Annotated[
        CentsValue,
        "The EV lost against the best choice, with the benefit of the doubt: a fold is costed "
        "against fewer bluffs than were read, and a call against more.",
    ] = 0.0
    cost_bb: Annotated[float, "`cost`, in big blinds."] = 0.0
    grade: Annotated[
        Grade | None,
        "`good` if it was as advised, and `mistake` when `cost` is a tenth of `pot` or 5 big "
        "blinds. Null for a raise that was not solved, without `advice`, for an all-in before the "
        "flop over money that the house dropped in, and for all but a mistaken call when `basis` "
        "is `random`.",
    ] = None
    close_because: Annotated[
        CloseBecause | None,
        "Why a `close` decision is no mistake: the cost is `small`, or rests on `the_read`, or a "
        "tournament's `prizes` or a `side_pot` could make up for it.",
    ] = None
    request: Annotated[
        CallQuestion | None, "With `ranges`: the request that gives these figures.", ON_REQUEST
    ] = None
    solver_request: Annotated[
        SolveQuestion | None,
        "With `ranges`, heads-up after the flop in hold'em: the request that solves it.",
        ON_REQUEST,
    ] = None
