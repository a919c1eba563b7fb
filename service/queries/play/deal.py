"""Deal a hand to play: from the first action, or in a pot that the solvers have reached."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from service.poker.betting.state import FOLD
from service.poker.core.cards import mask_of
from service.poker.core.errors import Cause, InputError
from service.poker.core.variants import Street
from service.poker.holdem.class_matchups import CLASS_CHANCES
from service.poker.holdem.holes import HOLE_MASKS, HOLE_OF_MASK
from service.poker.opponent.typical_line import PotType
from service.poker.solvers.postflop.blockers import unblocked
from service.poker.solvers.preflop.walk import Point
from service.queries.dice import Dice
from service.queries.play.streets import BIG_BLIND, AfterFlop, in_chips
from service.queries.play.table import POSITIONS, PlayTable
from service.queries.solve.preflop import key_of
from service.workspace.work import MILLISECOND, Workspace

_RARE = 1e-5  # of the deals
_WORK_OF_LISTING_POTS = 20 * MILLISECOND


def deal_everyone(table: PlayTable, dice: Dice) -> None:
    cards = dice.deal(2 * len(POSITIONS), table.runout)
    for seat in range(len(POSITIONS)):
        table.holes[seat] = HOLE_OF_MASK[mask_of(cards[2 * seat : 2 * seat + 2])]


def reach_flop(
    workspace: Workspace, table: PlayTable, dice: Dice, seat: int | None, pot_type: PotType | None
) -> None:
    """Play a line that two players take to the flop, as often as the solver does."""
    point, kinds = table.before_flop.point, list(PotType)
    pots: Sequence[Any] = workspace.fetch(
        f"{key_of(point.table)}:pots", _WORK_OF_LISTING_POTS, lambda: list(_pots_below(point, []))
    )
    pots = [
        (chance, places)
        for chance, places, live, raises in pots
        if seat in (None, *live) and pot_type in (None, kinds[min(raises, len(kinds) - 1)])
    ]
    if not pots:
        where = "" if seat is None else f" from the {POSITIONS[seat]}"
        kind = f"a {pot_type} pot" if pot_type else "a flop"
        detail = f"With this stack, good players do not reach {kind}{where} with chips behind."
        raise InputError(detail, "pot_type" if pot_type else "stack", cause=Cause.CONFLICT)
    for place in pots[dice.draw([chance for chance, _ in pots])][1]:
        table.play(in_chips(table.before_flop.point.plays, BIG_BLIND)[place])


def _pots_below(point: Point, places: list[int]) -> Iterator[tuple[Any, ...]]:
    """Yield each one's chance, the places of its plays, its two seats, and its raises."""
    state = point.state
    if state.is_over and len(state.live) == 2 and all(state.stacks):
        yield point.chance, places, state.live, state.raises
    if point.plays:
        held = point.ranges[state.seat] * CLASS_CHANCES
        for place, share in enumerate((point.frequencies @ held / held.sum()).tolist()):
            if share * point.chance > _RARE:
                yield from _pots_below(point.after(point.plays[place]), [*places, place])


def reach_street(table: PlayTable, dice: Dice, start: Street) -> AfterFlop:
    """The two ranges play on, but nobody folds or is all-in. Then each is dealt a hand."""
    while (street := table.deal_on()) and table.state.street is not start:
        while not table.state.is_over:
            view, state = street.view(), table.state
            plays = in_chips(view.node.plays, float(street.question.pot * BIG_BLIND))
            goes_on = [play != FOLD and play.total < state.all_in_total for play in plays]
            shares = view.players[view.node.state.seat].mean(view.frequencies)
            table.play(plays[dice.draw((shares + _RARE) * goes_on)])
    assert street
    first, second = (
        each.weight_of_every_hole() * (HOLE_MASKS & mask_of(table.runout) == 0) * 1.0
        for each in street.question.ranges
    )
    one = dice.draw(first * unblocked(second))
    other = dice.draw(second * np.logical_not(HOLE_MASKS & HOLE_MASKS[one]))
    table.holes.update(zip(street.seats, (one, other), strict=True))
    return street
