"""The question for the street that follows a solved one."""

from fractions import Fraction

import numpy as np

from service.poker.core.arrays import Floats
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.variants import Street
from service.poker.holdem.holes import HOLE_MASKS
from service.poker.holdem.ranges.model import Range
from service.poker.opponent.reads import as_range
from service.poker.solvers.postflop.view import NodeView
from service.queries.solve.question import NOT_GIVEN, SolveMethod, SolveQuestion

_RANGE_DECIMALS = 4
_NEXT_TO_NOTHING = 0.005


def range_of(reach: Floats) -> Range:
    """Return the weights as a range. Very small ones are scaled up, so that it is never empty."""
    steps = 10**_RANGE_DECIMALS
    scale = steps if reach.max() >= _NEXT_TO_NOTHING else steps / reach.max()
    weights = np.rint(reach * scale).astype(np.int64) * (FULL_WEIGHT // steps)
    holes = np.flatnonzero(weights)
    return Range(holes, weights[holes])


def likely_hands(weights: Floats, board: int, kept: float) -> Range:
    """Return the hands that make up that share of a range. Fewer hands solve faster."""
    weights = weights * (HOLE_MASKS & board == 0)
    rising = np.sort(weights)
    least = rising[rising.cumsum().searchsorted((1 - kept) * rising.sum())]
    return as_range(weights * (weights >= least), board)


def next_question(question: SolveQuestion, view: NodeView) -> SolveQuestion | None:
    """Return None unless the betting is over with chips behind. Its board lacks the next card."""
    state = view.node.state
    if not (state.is_over and state.goes_on and min(state.stacks)):
        return None
    _, bets, *river_bets = question.given_bets().values()
    is_fast_river = question.method is SolveMethod.FAST and question.street is Street.TURN
    return question._replace(
        ranges=[range_of(player.reach / player.reach.max()) for player in view.players],
        pot=Fraction(repr(question.in_money(state.pot))),
        stack=Fraction(repr(question.in_money(min(state.stacks)))),
        bets=bets,
        turn_bets=NOT_GIVEN,
        river_bets=river_bets[0] if river_bets and river_bets[0] != bets else NOT_GIVEN,
        line=(),
        add=None,
        locks=(),
        method=SolveMethod.AUTO if is_fast_river else question.method,
    )
