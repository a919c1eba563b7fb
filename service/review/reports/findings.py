"""All that a review keeps of its hands. The findings of several batches merge."""

from collections import Counter, defaultdict

from service.histories.hand import Kind
from service.histories.settlement import Played
from service.poker.core.errors import quote
from service.review.decisions.observed_habits import ObservedHabits
from service.review.leaks.tallies import LeakTallies
from service.review.reading.options import Whose, offer_names
from service.review.reading.showdown import expected_nets
from service.review.records.decision import Decision, Grade
from service.review.records.hand import ReviewedHand
from service.review.reports.mistakes import DecisionCounts, Mistake, count_decision, worst_of
from service.review.reports.summary import Totals
from service.review.reports.winnings import Winnings
from service.review.results.nets import Results


class Findings:
    def __init__(self, *, keeps_winnings: bool) -> None:
        self.totals: defaultdict[tuple[str, Kind], Totals] = defaultdict(Totals)
        self.players = Counter[str]()  # hands by name
        self.possible_owners = Counter[str]()  # where a file shows cards, but not whose they are
        self.reviewed = 0  # hands with the player under review
        self.leaks = LeakTallies()
        self.winnings = Winnings()
        self.habits = ObservedHabits()
        self.decisions: DecisionCounts = Counter()  # of every player who was judged
        self.worst_mistakes: list[Mistake] = []
        self._keeps_winnings = keeps_winnings

    def count_players(self, played: Played, own: int | None) -> None:
        self.players.update(played.players)
        self.reviewed += own is not None
        if played.hand.unclaimed_cards and played.hand.hero is None:
            self.possible_owners.update(played.hand.possible_owners)

    def add_results(self, results: Results) -> None:
        played, seat = results.played, results.seat
        if seat is not None:
            self._totals_for(played).add(results, seat)
            if self._keeps_winnings:
                self.winnings.add(
                    played, played.net[seat], expected_nets(played, results.all_in)[seat]
                )

    def add_decisions(self, results: Results, decisions: list[Decision]) -> None:
        played, seat = results.played, results.seat
        for decision in decisions:
            count_decision(self.decisions, decision)
            if seat is not None and decision.player == played.players[seat]:
                count_decision(self._totals_for(played).decisions, decision)

    def add_mistakes(self, hand: ReviewedHand) -> None:
        found = [Mistake(hand, d) for d in hand.decisions or () if d.grade is Grade.MISTAKE]
        self.worst_mistakes = worst_of(self.worst_mistakes + found)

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
        self.worst_mistakes = worst_of(self.worst_mistakes + other.worst_mistakes)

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
