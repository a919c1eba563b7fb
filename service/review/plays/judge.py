"""Judge one player's actions in one hand: as decisions, as plays, and beside the reference."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service.histories.hand import CENTS, Limit
from service.histories.settlement import Played
from service.poker.betting.situation import Move
from service.poker.betting.wording import write_line
from service.poker.core.errors import InputError
from service.poker.core.variants import Game, Street
from service.poker.opponent.policy import Policy
from service.queries.solve.answer import view_street
from service.queries.solve.preflop import PreflopQuestion
from service.queries.solve.question import SolveQuestion
from service.queries.values.options import Grade, Graded, Priced
from service.queries.values.solved import price_after_flop
from service.review.decisions.judge import judge_decision, wants_ranges
from service.review.decisions.observed_habits import ObservedHabits, can_be_read
from service.review.decisions.ranges import Reader
from service.review.decisions.spots import FacedBet
from service.review.plays.postflop import SolvableStreet, solvable_street
from service.review.plays.preflop import LookedUp, PreflopPricer
from service.review.plays.recording import record_of_play
from service.review.reading.options import ReviewOptions, Solving
from service.review.records.decision import Decision
from service.review.records.play import ReviewedPlay, Ungraded
from service.workspace.work import LocalWorkspace


class Judged(NamedTuple):
    place: int  # among the hand's actions
    decision: Decision | None
    play: ReviewedPlay | None
    priced: Priced | None
    typical: Sequence[float] | None  # the professionals' chance of each `Answer`, if asked for


def is_solved_game(played: Played) -> bool:
    return played.hand.rules.game is Game.HOLDEM and played.hand.limit in (Limit.NO_LIMIT, None)


def line_before(played: Played, place: int) -> str:
    names = [
        position or name
        for position, name in zip(played.seating.positions, played.players, strict=True)
    ]
    street = played.actions[place].street
    return write_line(played.actions[:place], street, played.hand.board, names, played.big_blind)


class Judge(NamedTuple):
    options: ReviewOptions
    habits: ObservedHabits
    policy: Policy
    pricer: PreflopPricer
    in_full: bool = True  # if false, only mistakes get display fields

    def actions_of(
        self, played: Played, seat: int, spots: Sequence[FacedBet], *, compares: bool
    ) -> Iterator[Judged]:
        hand, faced = _HandJudge(self, played, seat), {spot.place: spot for spot in spots}
        for place, action in enumerate(played.actions):
            is_wanted = compares or self.options.has_plays or place in faced
            if action.seat == seat and action.move is not Move.POST and is_wanted:
                typical = hand.reader.typical_chances(place) if compares else None
                yield Judged(place, *hand.judge(place, faced.get(place)), typical)


class _HandJudge:
    def __init__(self, judge: Judge, played: Played, seat: int) -> None:
        self.reader = Reader(played, seat, judge.habits, judge.policy)
        self._judge, self._played, self._seat = judge, played, seat
        self._streets: dict[Street, SolvableStreet | Ungraded] = {}
        self._workspace: LocalWorkspace | None = None  # read ranges never come up twice

    def judge(
        self, place: int, spot: FacedBet | None
    ) -> tuple[Decision | None, ReviewedPlay | None, Priced | None]:
        played, (options, *_, in_full) = self._played, self._judge
        action, decision, found = played.actions[place], None, self._solve(place)
        priced = (
            found.priced
            if isinstance(found, LookedUp)
            else found
            if isinstance(found, Priced)
            else None
        )
        pot = spot.called.pot if spot else action.pot + action.to_call
        if spot:
            decision, priced = judge_decision(
                played, spot, self.reader, priced, options.include, in_full=in_full
            )
            graded = Graded(decision.cost, decision.grade, decision.close_because)
            if (
                decision.request
                and action.street is not Street.PREFLOP
                and can_be_read(played.hand)
            ):
                decision.solver_request = self._question_at(place)
        else:
            graded = priced.graded(pot, played.big_blind) if priced else Graded()
        if not options.has_plays:
            return decision, None, priced
        line = line_before(played, place) if in_full or graded.grade is Grade.MISTAKE else ""
        play = record_of_play(
            action, played.players[self._seat], pot, line, priced, graded, played.big_blind
        )
        if graded.grade is None:
            play.ungraded = self._why_ungraded(found)
        if not isinstance(found, Ungraded) and wants_ranges(options.include, graded.cost):
            question: SolveQuestion | PreflopQuestion | None
            question = (
                found.question(played, self._seat)
                if isinstance(found, LookedUp)
                else self._question_at(place)
            )
            play.solver_request = question
        return decision, play, priced if graded.grade else None

    def _why_ungraded(self, found: object) -> Ungraded:
        if isinstance(found, Ungraded):
            return found
        return Ungraded.EXTRA_MONEY if self._played.hand.dropped else Ungraded.MULTIWAY

    def _solve(self, place: int) -> LookedUp | Priced | Ungraded:
        played, solve = self._played, self._judge.options.solve
        action = played.actions[place]
        if solve is Solving.NONE or not is_solved_game(played):
            return Ungraded.OTHER_GAME
        if action.street is Street.PREFLOP:
            return self._judge.pricer.price(played, place)
        if solve is not Solving.ALL:
            return Ungraded.MULTIWAY if len(action.live) > 2 else Ungraded.NOT_SOLVED
        if isinstance(street := self._street_of(place), Ungraded):
            return street
        self._workspace = self._workspace or LocalWorkspace()
        try:
            if question := street.question_at(place):
                view, play = (
                    view_street(self._workspace, question),
                    street.line[place - street.first_place],
                )
                return price_after_flop(question, view, play, CENTS)
        except InputError:  # such as a tree too large for one solve
            pass
        return Ungraded.OFF_TREE

    def _street_of(self, place: int) -> SolvableStreet | Ungraded:
        if (street := self._played.actions[place].street) not in self._streets:
            weights = self.reader.weights_as_street_began(place)
            self._streets[street] = solvable_street(self._played, place, weights)
        return self._streets[street]

    def _question_at(self, place: int) -> SolveQuestion | None:
        street = self._street_of(place)
        return None if isinstance(street, Ungraded) else street.question_at(place)
