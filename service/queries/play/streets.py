"""One street of a hand in play, as its solver sees it. Plays come and go in chips."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

import numpy as np

from service.poker.betting.sizes import Size, Unit, pot_shares
from service.poker.betting.state import BettingState, Play
from service.poker.betting.tree import place_among
from service.poker.core.arrays import Array, Floats
from service.poker.core.cards import cards_in, mask_of
from service.poker.core.variants import Street
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_MASKS
from service.poker.solvers.postflop.view import NodeView
from service.poker.solvers.preflop.walk import Point, first_point
from service.queries.solve.answer import view_street
from service.queries.solve.next_street import likely_hands
from service.queries.solve.preflop import PreflopQuestion, solver_for
from service.queries.solve.question import NOT_GIVEN, SolveMethod, SolveQuestion
from service.queries.values.options import Priced
from service.queries.values.solved import price_after_flop, price_before_flop
from service.workspace.work import Workspace

BIG_BLIND = 100  # chips
_BETS = {Street.FLOP: (0.33, 0.75), Street.TURN: (0.4, 0.9), Street.RIVER: (0.33, 0.75, 1.5)}
_RAISES = (Size(3, Unit.BET),)
_TARGET, _KEPT = 0.01, 0.99

Shown = tuple[Priced, PreflopQuestion | SolveQuestion]  # and the question that shows it


class SolvedStreet(Protocol):
    def plays(self) -> list[Play]:
        """Return those of the player to act, with every option that a student should see."""

    def strategy(self, hole: int) -> tuple[list[Play], Array]:
        """Return the plays of the player to act, and how often that hand takes each."""

    def price(self, hole: int, play: Play) -> Shown: ...

    def play(self, play: Play) -> None: ...

    def weights(self, seat: int) -> Floats:
        """Return a seat's range so far, by hole."""


def in_chips(plays: Sequence[Play], unit: float) -> list[Play]:
    return [play._replace(total=float(round(play.total * unit))) for play in plays]


def _in_tree(plays: Sequence[Play], play: Play, unit: float) -> Play:
    """Return the one of `plays` that rounds to it, or else a new one."""
    place = place_among(in_chips(plays, unit), play)
    return plays[place] if place >= 0 else play._replace(total=play.total / unit)


class BeforeFlop:
    def __init__(self, workspace: Workspace, question: PreflopQuestion) -> None:
        self._question, self._solver = question, solver_for(workspace, question.table)
        self.point: Point = first_point(question.table, self._solver)

    def plays(self) -> list[Play]:
        return in_chips(self.point.widened(self._solver).plays, BIG_BLIND)

    def strategy(self, hole: int) -> tuple[list[Play], Array]:
        frequencies = self.point.frequencies[:, CLASS_OF_HOLE[hole]]
        return in_chips(self.point.plays, BIG_BLIND), frequencies

    def price(self, hole: int, play: Play) -> Shown:
        usual, hand = self.point.widened(self._solver).plays, int(CLASS_OF_HOLE[hole])
        play = _in_tree(usual, play, BIG_BLIND)
        priced = price_before_flop(self.point.beside(self._solver, play), hand, play, BIG_BLIND)
        add = None if play in usual else play
        return priced, self._question._replace(line=self.point.line, hand=hand, add=add)

    def play(self, play: Play) -> None:
        plays = self.point.widened(self._solver).plays if play.total else ()
        self.point = self.point.then(self._solver, _in_tree(plays, play, BIG_BLIND))

    def weights(self, seat: int) -> Floats:
        weights: Floats = self.point.ranges[seat][CLASS_OF_HOLE]
        return weights


@dataclass
class AfterFlop:
    """Each look at it asks the solver again, which answers from the cache."""

    workspace: Workspace
    question: SolveQuestion  # in big blinds. Its `hand` is the student's, once that is dealt
    seats: Sequence[int]
    state: BettingState  # in the tree's unit, the starting pot

    @classmethod
    def dealt(
        cls, workspace: Workspace, state: BettingState, board: Sequence[int], before: SolvedStreet
    ) -> "AfterFlop":
        """Sizes are rounded to tenths of a big blind, as at a table."""
        street, stack = state.street, min(state.stacks[seat] for seat in state.live)
        board, pot = board[: street.board_cards], state.pot / BIG_BLIND
        question = SolveQuestion(
            board,
            [likely_hands(before.weights(seat), mask_of(board), _KEPT) for seat in state.live],
            Fraction(round(state.pot), BIG_BLIND),
            Fraction(round(stack), BIG_BLIND),
            bets=pot_shares(*(max(1, round(share * pot, 1)) / pot for share in _BETS[street])),
            turn_bets=pot_shares(0.66) if street is Street.FLOP else NOT_GIVEN,
            river_bets=NOT_GIVEN if street is Street.RIVER else pot_shares(0.75),
            raises=(_RAISES, _RAISES),
            most_raises=1,
            target=_TARGET,
            method=SolveMethod.AUTO if street is Street.RIVER else SolveMethod.FAST,
        )
        opening = BettingState.opening(street, 1.0, (stack / state.pot,) * 2)
        return cls(workspace, question, state.live, opening)

    def seat_student(self, seat: int, hole: int) -> None:
        self.question = self._holding(self.seats.index(seat), hole)

    def view(self) -> NodeView:
        return view_street(self.workspace, self.question)

    def plays(self) -> list[Play]:
        """The tree has one raise on a street. A student may always raise again."""
        self.view()  # so that the student's answer finds the street solved
        sizes = self.question.sizes()[self.state.street]._replace(most_raises=self.state.raises)
        return in_chips(sizes.plays_at(self.state), self._unit)

    def strategy(self, hole: int) -> tuple[list[Play], Array]:
        view = self.view()
        if not np.any(view.frequencies[:, hole]):  # the range has dropped so unlikely a hand
            view = view_street(self.workspace, self._holding(self.state.seat, hole))
        return in_chips(view.node.plays, self._unit), view.frequencies[:, hole]

    def price(self, hole: int, play: Play) -> Shown:
        in_pots, written = self._translated(play)
        question = self.question._replace(add=None if in_pots in self._menu() else written)
        view = view_street(self.workspace, question)
        return price_after_flop(question, view, in_pots, BIG_BLIND), question

    def play(self, play: Play) -> None:
        in_pots, written = self._translated(play)
        self.question = self.question._replace(line=[*self.question.line, written])
        self.state = self.state.after(in_pots)

    def weights(self, seat: int) -> Floats:
        return self.view().players[self.seats.index(seat)].reach

    @property
    def _unit(self) -> float:
        return float(self.question.pot * BIG_BLIND)

    def _menu(self) -> list[Play]:
        return self.question.sizes()[self.state.street].plays_at(self.state)

    def _translated(self, play: Play) -> tuple[Play, Play]:
        """Return it in pots, and in big blinds."""
        in_pots = _in_tree(self._menu(), play, self._unit)
        return in_pots, play._replace(total=play.total / BIG_BLIND)

    def _holding(self, player: int, hole: int) -> SolveQuestion:
        return self.question._replace(hand=cards_in(int(HOLE_MASKS[hole])), seat=player)
