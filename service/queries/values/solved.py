"""One hand's options at a point of a solved tree."""

from service.poker.betting.state import Play
from service.poker.betting.tree import place_among
from service.poker.core.cards import mask_of
from service.poker.holdem.holes import HOLE_OF_MASK
from service.poker.solvers.postflop.view import NodeView
from service.poker.solvers.preflop.walk import Point
from service.queries.solve.question import SolveQuestion
from service.queries.values.options import Option, Priced


def price_before_flop(point: Point, hand_class: int, play: Play, big_blind: float) -> Priced:
    """The point has that play among its own: see `Point.beside`."""
    state, plays = point.state, point.plays
    columns = plays, point.evs[:, hand_class].tolist(), point.frequencies[:, hand_class].tolist()
    options = [
        Option(
            each.move, big_blind * (each.total or state.added_by(each)), big_blind * ev, frequency
        )
        for each, ev, frequency in zip(*columns, strict=True)
    ]
    return Priced(options, place_among(plays, play))


def price_after_flop(
    question: SolveQuestion, view: NodeView, play: Play, unit: float = 1
) -> Priced:
    """For the question's `hand`. The play is in pots, and the options in `unit`s of its money."""
    (state, plays, _), hole = view.node, HOLE_OF_MASK[mask_of(question.hand)]
    columns = plays, view.evs[:, hole].tolist(), view.frequencies[:, hole].tolist()
    options = [
        Option(
            each.move,
            unit * question.in_money(each.total or state.added_by(each)),
            unit * float(question.pot) * ev,
            frequency,
        )
        for each, ev, frequency in zip(*columns, strict=True)
    ]
    return Priced(options, place_among(plays, play))
