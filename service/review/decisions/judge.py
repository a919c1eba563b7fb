"""Judge each decision to call or fold, on what the player could see."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from service.histories.settlement import Played
from service.poker.opponent.policy import Policy
from service.queries.engines import written_range
from service.review.decisions.grades import grade
from service.review.decisions.observed_habits import ObservedHabits
from service.review.decisions.pricing import against_shown_cards, holding_of
from service.review.decisions.questions import call_question, can_be_solved, solver_question
from service.review.decisions.ranges import Reader, made_shares
from service.review.decisions.spots import FacedBet
from service.review.decisions.values import Valuer, options_for
from service.review.reading.options import Extra
from service.review.records.decision import Decision, Grade, RangeBasis, ReadOpponent
from service.workspace.work import LocalWorkspace


class Judge(NamedTuple):
    habits: ObservedHabits
    policy: Policy
    include: frozenset[Extra] = frozenset()
    in_full: bool = True  # or else only a mistake gets what no total needs

    def decisions(self, played: Played, spots: Sequence[FacedBet]) -> Iterator[Decision]:
        readers = {
            seat: Reader(played, seat, self.habits, self.policy)
            for seat in {spot.called.seat for spot in spots}
        }
        for spot in spots:
            yield self._decide(played, spot, readers[spot.called.seat])

    def _decide(self, played: Played, spot: FacedBet, reader: Reader) -> Decision:
        called, action = spot.called, played.actions[spot.place]
        basis, ranges = reader.ranges_at(spot.place)
        holding, matched = holding_of(played, called), {s: ranges[s] for s in called.matched}
        valuer = Valuer(spot, holding, options_for(played, called))
        chances, value = valuer.against(list(matched.values()))
        equity = chances.prospect.equity or Fraction(0)
        decision = Decision(
            street=called.street,
            to_call=called.to_call,
            pot=called.pot,
            required_equity=float(spot.price.call.required_equity),
            stack_left=called.stack_left,
            all_in=not called.stack_left,
            draws=holding.draws() if holding.board else [],
            shown=None,
            player=played.players[called.seat],
            action=action.move,
            made=holding.name if holding.board else None,
            opponents=[
                ReadOpponent(played.players[seat], seat not in matched, None) for seat in ranges
            ],
            basis=basis,
            equity=float(equity),
            std_error=chances.std_error,
            ev_checked_down=float(spot.price.call.ev(equity)),
        )
        if value:
            decision.advice, decision.ev_realized = value.advice, float(value.ev_realized or 0)
            decision.ev_played_out = float(value.scripted.ev_played_out)
        cost, decision.grade, decision.close_because = grade(played, valuer, decision, matched)
        decision.cost, decision.cost_bb = cost, cost / played.big_blind
        if not self.in_full and decision.grade is not Grade.MISTAKE:
            return decision

        decision.shown = against_shown_cards(LocalWorkspace(), played, called)
        for opponent, hands in zip(decision.opponents, ranges.values(), strict=True):
            opponent.made = made_shares(played, called.street, hands, holding.hand)
        if Extra.RANGES in self.include or (cost and Extra.COSTLY_RANGES in self.include):
            for opponent, hands in zip(decision.opponents, ranges.values(), strict=True):
                opponent.range = written_range(hands, played.hand.rules)
            decision.request = call_question(played, called, spot.price, valuer.options)._replace(
                opponents=[each.range or "" for each in decision.opponents if not each.to_act],
                in_position=called.in_position,
            )
            if basis is RangeBasis.READ and can_be_solved(action):
                at_start = reader.ranges_as_street_began(spot.place)
                decision.solver_request = solver_question(played, spot.place, at_start)
        return decision
