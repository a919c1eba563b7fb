"""Review files of hands.

Ranges are read by the opponents' habits in all the hands given. So a hand that needs ranges waits
for the second pass. A hand's full record is built only for a caller who writes it.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

from service.histories.settlement import Played
from service.poker.betting.situation import Move
from service.poker.core.variants import Street
from service.poker.opponent.typical import typical_policy
from service.queries.values.options import Grade
from service.review.decisions.spots import FacedBet, find_spots
from service.review.decisions.values import work_to_value
from service.review.leaks.comparing import SOLVED_INSTEAD, compare, reason_to_leave_out
from service.review.plays.judge import Judge, Judged, is_solved_game
from service.review.plays.postflop import WORK_BY_STREET
from service.review.plays.preflop import NearTable, PreflopPricer, near_table
from service.review.reading.limits import MOST_HANDS
from service.review.reading.options import Extra, ReviewOptions, Solving
from service.review.reading.passes import Later, Reading, Study
from service.review.reading.rakes import Rakes, find_rakes
from service.review.records.hand import ReviewedHand
from service.review.reports.findings import Findings
from service.review.reports.summary import CurrencySummary, summarise
from service.review.results.nets import find_results, record_of
from service.workspace.work import MILLISECOND

_WORK_PER_HAND, _WORK_PER_TURN, _WORK_PER_READ_TURN = (
    MILLISECOND // 3,
    MILLISECOND // 12,
    MILLISECOND // 3,
)
_WORK_PER_WRITTEN_RANGE = MILLISECOND


class Review(Study[Findings]):
    """`write` turns each hand into what the caller wants of it, on the core that reviewed it."""

    def __init__(
        self,
        reading: Reading,
        options: ReviewOptions,
        write: Callable[[ReviewedHand], str] | None = None,
    ) -> None:
        self._options, self._write, self.has_second_pass = options, write, options.judges
        super().__init__(reading, options.whose)

    def summary(self) -> list[CurrencySummary]:
        return summarise(self.kept.totals, self._options)

    def new_kept(self) -> Findings:
        return Findings(worst_kept=self._options.worst_kept)

    def look_over(self, sample: Iterator[Played], count: int) -> Rakes:
        if not (self._options.has_plays or count > MOST_HANDS) or not (hands := list(sample)):
            return {}
        rakes, work, tables = find_rakes(hands), 0, set[NearTable]()
        for played in hands:
            work += _WORK_PER_HAND + self._work_to_judge(played, seats := self._seats_in(played))
            for place, action in enumerate(played.actions if self._solves(played) else ()):
                is_priced = (
                    action.seat in seats
                    and action.street is Street.PREFLOP
                    and action.move is not Move.POST
                )
                if is_priced and isinstance(near := near_table(played, place, rakes), tuple):
                    tables.add(near[0])
        pricer = PreflopPricer(self.reading.workspace, rakes)
        self.reading.workspace.expect(
            work * count // len(hands) + sum(map(pricer.work_to_solve, tables))
        )
        return rakes

    def pass_over(self, played: Played, kept: Findings) -> None:
        if self.has_second_pass:
            kept.habits.add(played)

    def take(self, played: Played, kept: Findings) -> str | Later | None:
        kept.count_players(played, self._options.whose.seat_in(played))
        self.pass_over(played, kept)
        seats = self._seats_in(played)
        spots = self._spots_in(played, seats)
        # Charged now, so that too much is refused before most of it is done.
        self.reading.workspace.spend(self._work_to_judge(played, seats, spots))
        last = next((each for each in reversed(played.actions) if each.seat in seats), None)
        if spots or (last and last.street is not Street.PREFLOP):
            return Later.SECOND_PASS
        return self._review(played, seats, spots, kept)

    def take_again(self, played: Played, kept: Findings) -> str | None:
        seats = self._seats_in(played)
        return self._review(played, seats, self._spots_in(played, seats), kept)

    @cached_property
    def _judge(self) -> Judge:
        assert self.reading.survey
        pricer = PreflopPricer(self.reading.workspace, self.reading.survey.rakes)
        return Judge(self._options, self.kept.habits, typical_policy(), pricer, bool(self._write))

    def _solves(self, played: Played) -> bool:
        return self._options.has_plays and is_solved_game(played)

    def _seats_in(self, played: Played) -> list[int]:
        """Return those to judge."""
        options, own = self._options, self._options.whose.seat_in(played)
        seats = range(len(played.cards)) if options.everyone else [own]
        return [
            seat for seat in seats if seat is not None and played.cards[seat] and options.judges
        ]

    def _spots_in(self, played: Played, seats: list[int]) -> list[FacedBet]:
        is_wanted = seats and (self._options.has_decisions or self._options.has_plays)
        return find_spots(played, seats) if is_wanted else []

    def _work_to_judge(
        self, played: Played, seats: list[int], spots: list[FacedBet] | None = None
    ) -> int:
        options, spots = self._options, self._spots_in(played, seats) if spots is None else spots
        work = work_to_value(played, spots) if spots else 0
        if Extra.RANGES in options.include:
            work += _WORK_PER_WRITTEN_RANGE * sum(len(spot.called.live) + 1 for spot in spots)
        for before, after in zip(played.rounds, played.rounds[1:], strict=False):
            players = sum(seat in before.live and before.stacks[seat] > 0 for seat in seats)
            work += players * (_WORK_PER_READ_TURN * options.with_leaks + _WORK_PER_TURN)
            if options.solve is Solving.ALL and len(before.live) == 2 and self._solves(played):
                work += players * WORK_BY_STREET[after.street] * (not before.ends_the_betting)
        return work + _WORK_PER_TURN * len(seats) * (options.with_leaks + options.has_plays)

    def _review(
        self, played: Played, seats: list[int], spots: list[FacedBet], kept: Findings
    ) -> str | None:
        options, own = self._options, self._options.whose.seat_in(played)
        judged = list[Judged]()
        if options.with_leaks and own is not None:
            judged += self._compare(played, own, spots, kept)
        for seat in (each for each in seats if each != own or not options.with_leaks):
            judged += self._judge.actions_of(played, seat, spots, compares=False)
        if not options.with_results:
            return None
        judged.sort(key=lambda each: each.place)
        decisions, plays = (
            [each.decision for each in judged if each.decision],
            [each.play for each in judged if each.play],
        )
        results = find_results(
            self.reading.workspace, played, own, options, in_full=bool(self._write)
        )
        kept.add_results(results, with_winnings=options.with_winnings)
        kept.add_judged(results, decisions, plays)
        if options.worst_kept and any(each.grade is Grade.MISTAKE for each in (plays or decisions)):
            kept.add_mistakes(record_of(results, options, decisions, plays))
        return self._write(record_of(results, options, decisions, plays)) if self._write else None

    def _compare(
        self, played: Played, seat: int, spots: list[FacedBet], kept: Findings
    ) -> list[Judged]:
        """Judge the player under review, and add their actions to the leaks."""
        reason, judged = reason_to_leave_out(played, seat), list[Judged]()
        if played.cards[seat]:
            judged += self._judge.actions_of(played, seat, spots, compares=not reason)
        has_reference = not reason or reason in SOLVED_INSTEAD
        compared = [found for each in judged if has_reference and (found := compare(played, each))]
        kept.leaks.add(played, compared, reason)
        return judged
