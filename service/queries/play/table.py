"""The table at which a student plays: the cards, the betting so far, and the street's solver."""

from collections.abc import Sequence
from fractions import Fraction

from service.poker.betting.positions import positions_at
from service.poker.betting.situation import Action
from service.poker.betting.state import BettingState, Blinds, Play
from service.poker.betting.wording import write_line
from service.poker.core.cards import mask_of
from service.poker.core.evaluator import evaluator_for
from service.poker.core.variants import HOLDEM, Street
from service.poker.holdem.holes import HOLE_MASKS
from service.queries.play.streets import BIG_BLIND, AfterFlop, BeforeFlop, SolvedStreet
from service.queries.solve.preflop import PreflopQuestion
from service.workspace.work import Workspace

POSITIONS = positions_at(6)


class PlayTable:
    """Amounts are chips. Stacks are equal, so there are no side pots."""

    def __init__(self, workspace: Workspace, stack: int, board: Sequence[int]) -> None:
        seats = len(POSITIONS)
        self.state = BettingState.dealt([stack * 1.0] * seats, Blinds(BIG_BLIND / 2, BIG_BLIND))
        self.actions: list[Action] = []
        self.holes: dict[int, int] = {}  # by seat
        self.before_flop = BeforeFlop(
            workspace, PreflopQuestion([Fraction(stack, BIG_BLIND)] * seats)
        )
        self.street: SolvedStreet = self.before_flop
        self.runout, self._workspace, self._stack = board, workspace, stack

    @property
    def board(self) -> Sequence[int]:
        return self.runout[: self.state.street.board_cards]

    @property
    def is_multiway(self) -> bool:
        return self.state.street is not Street.PREFLOP and len(self.state.live) > 2

    def line(self) -> str:
        return write_line(self.actions, self.state.street, self.runout, POSITIONS, BIG_BLIND)

    def play(self, play: Play) -> None:
        self.actions.append(self.state.action(play))
        self.street.play(play)
        self.state = self.state.after(play)

    def deal_on(self) -> AfterFlop | None:
        """Deal until someone is to act. Return the street's solver, if that is a new one."""
        ended = self.state.street
        while self.state.is_over and self.state.goes_on and not self.is_multiway:
            self.state = self.state.next_street()
        if self.state.street is ended or self.state.is_over or self.is_multiway:
            return None
        self.street = AfterFlop.dealt(self._workspace, self.state, self.runout, self.street)
        return self.street

    def net_of(self, seat: int) -> float | None:
        """For a hand that has ended for that seat."""
        state, won = self.state, 0.0
        if self.is_multiway:
            return None
        if seat in state.live:
            hands = HOLE_MASKS[[self.holes[each] for each in state.live]] | mask_of(self.runout)
            strengths = evaluator_for(HOLDEM).strengths(hands)
            wins = strengths == strengths.max()
            won = state.pot * float(wins[state.live.index(seat)] / wins.sum())
        return state.stacks[seat] + won - self._stack
