"""Judge a decision to call or fold, on what the player could see."""

from fractions import Fraction

from service.histories.settlement import Played
from service.queries.engines import written_range
from service.queries.values.options import Grade, Priced
from service.review.decisions.grades import grade, price_decision
from service.review.decisions.pricing import against_shown_cards, holding_of
from service.review.decisions.questions import call_question
from service.review.decisions.ranges import Reader, made_shares
from service.review.decisions.spots import FacedBet
from service.review.decisions.values import Valuer, options_for
from service.review.reading.options import Extra
from service.review.records.decision import Decision, ReadOpponent
from service.workspace.work import LocalWorkspace


def wants_ranges(include: frozenset[Extra], cost: float) -> bool:
    return Extra.RANGES in include or (cost > 0 and Extra.COSTLY_RANGES in include)


def judge_decision(
    played: Played,
    spot: FacedBet,
    reader: Reader,
    solved: Priced | None = None,
    include: frozenset[Extra] = frozenset(),
    *,
    in_full: bool = True,
) -> tuple[Decision, Priced | None]:
    """`solved` are the solver's options. Unless `in_full`, only mistakes get display fields."""
    called, action = spot.called, played.actions[spot.place]
    holding = holding_of(played, called)
    basis, ranges = reader.ranges_at(spot.place, holding)
    matched = {seat: ranges[seat] for seat in called.matched}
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
        decision.ev_played_out = float(value.scripted.ev_played_out) if value.scripted else None
    priced = price_decision(decision, solved)
    cost, decision.grade, decision.close_because = grade(played, valuer, decision, priced, matched)
    decision.cost, decision.cost_bb = cost, cost / played.big_blind
    if not in_full and decision.grade is not Grade.MISTAKE:
        return decision, priced

    decision.shown = against_shown_cards(LocalWorkspace(), played, called)
    for opponent, hands in zip(decision.opponents, ranges.values(), strict=True):
        opponent.made = made_shares(played, called.street, hands, holding.hand)
    if wants_ranges(include, cost):
        for opponent, hands in zip(decision.opponents, ranges.values(), strict=True):
            opponent.range = written_range(hands, played.hand.rules)
        decision.request = call_question(played, called, spot.price, valuer.options)._replace(
            opponents=[each.range or "" for each in decision.opponents if not each.to_act],
            in_position=called.in_position,
        )
    return decision, priced
