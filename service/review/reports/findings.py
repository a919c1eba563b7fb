"""All that a review keeps of its hands. The findings of several batches merge."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from service.histories.hand import Kind
from service.histories.settlement import Played
from service.poker.core.errors import quote
from service.queries.values.options import Grade
from service.review.decisions.observed_habits import ObservedHabits
from service.review.leaks.tallies import LeakTallies
from service.review.reading.options import Whose, offer_names
from service.review.reading.showdown import expected_nets
from service.review.records.decision import Decision
from service.review.records.hand import ReviewedHand
from service.review.records.play import ReviewedPlay
from service.review.reports.mistakes import DecisionCounts, Mistake, count_decision, worst_of
from service.review.reports.plays import PlayCounts, count_play
from service.review.reports.summary import Totals
from service.review.reports.winnings import Winnings
from service.review.results.nets import Results


@dataclass
class Findings:
    totals: defaultdict[tuple[str, Kind], Totals] = field(
        default_factory=lambda: defaultdict(Totals)
    )
    players: Counter[str] = field(default_factory=Counter)  # hands by name
    # Where a file shows cards, but not whose they are.
    possible_owners: Counter[str] = field(default_factory=Counter)
    reviewed: int = 0  # hands with the player under review
    leaks: LeakTallies = field(default_factory=LeakTallies)
    habits: ObservedHabits = field(default_factory=ObservedHabits)
    # Of every player who was judged.
    decisions: DecisionCounts = field(default_factory=Counter)
    plays: PlayCounts = field(default_factory=Counter)
    worst_kept: int = 0

    def __post_init__(self) -> None:
        """Only the commands and the chart keep these, so a job does not send them on."""
        self.winnings, self.worst = Winnings(), list[Mistake]()

    def count_players(self, played: Played, own: int | None) -> None:
        self.players.update(played.players)
        self.reviewed += own is not None
        if played.hand.unclaimed_cards and played.hand.hero is None:
            self.possible_owners.update(played.hand.possible_owners)

    def add_results(self, results: Results, *, with_winnings: bool) -> None:
        played, seat = results.played, results.seat
        if seat is not None:
            self._totals_for(played).add(results, seat)
            if with_winnings:
                self.winnings.add(
                    played, played.net[seat], expected_nets(played, results.all_in)[seat]
                )

    def add_judged(
        self, results: Results, decisions: list[Decision], plays: list[ReviewedPlay]
    ) -> None:
        played, seat = results.played, results.seat
        own = None if seat is None else played.players[seat]
        for decision in decisions:
            count_decision(self.decisions, decision)
            if decision.player == own:
                count_decision(self._totals_for(played).decisions, decision)
        for play in plays:
            count_play(self.plays, play)
            if play.player == own:
                count_play(self._totals_for(played).plays, play)

    def add_mistakes(self, hand: ReviewedHand) -> None:
        """Its plays, or without those its decisions."""
        judged: Sequence[ReviewedPlay | Decision] = hand.plays or hand.decisions or ()
        found = [Mistake(hand, each) for each in judged if each.grade is Grade.MISTAKE]
        self.worst = worst_of(self.worst + found, self.worst_kept)

    def _totals_for(self, played: Played) -> Totals:
        return self.totals[played.hand.currency, played.hand.kind]

    def merge(self, other: "Findings") -> None:
        for key, totals in other.totals.items():
            self.totals[key].merge(totals)
        self.players.update(other.players)
        self.possible_owners.update(other.possible_owners)
        self.reviewed += other.reviewed
        self.leaks.merge(other.leaks)
        self.winnings.merge(other.winnings)
        self.habits.merge(other.habits)
        self.decisions.update(other.decisions)
        self.plays.update(other.plays)
        self.worst = worst_of(self.worst + other.worst, self.worst_kept)

    def missing_player(self, whose: Whose) -> str | None:
        """Return what to tell the user if nobody was reviewed, or if a file's owner is unknown."""
        if not self.players or (self.reviewed and not self.possible_owners):
            return None
        if whose.player is not None and not self.reviewed:
            fault = f"{quote(whose.player)} is in none of these hands. Names must match exactly"
            return f"{fault}: {offer_names(self.players)}."
        if self.possible_owners:
            fault = "A log shows its owner's cards, but not whose they are. Name the `owner`"
            return f"{fault}: {offer_names(self.possible_owners)}."
        fault = "No hand shows whose history it is. Name the player to review"
        return f"{fault}: {offer_names(self.players)}."
