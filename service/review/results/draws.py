"""Keep the ledger of a player's calls in one hand, on what the player could see."""

from fractions import Fraction
from typing import NamedTuple

from service.histories.settlement import Played
from service.poker.betting.situation import Move
from service.poker.core.cards import mask_of
from service.poker.core.variants import Street
from service.poker.money.ledger import LedgerEntry, Prospect, Verdict
from service.queries.delta.chances import count_outs
from service.review.decisions.pricing import (
    Called,
    call_at,
    holding_of,
    price_of,
)
from service.review.records.hand import NO_DRAW, NO_LEDGER, ReviewedCall, ReviewedDraw


class _DrawCall(NamedTuple):
    review: ReviewedCall
    called: Called
    hit: bool
    counted_on: float  # the cents that the ledger already credits to this call


def review_calls(
    played: Played, seat: int, *, count_pair_outs: bool
) -> tuple[dict[int, ReviewedCall], ReviewedDraw | None]:
    """The calls go by their place among the hand's actions."""
    if len(played.rounds) < 2 or seat not in played.rounds[0].live or not played.cards[seat]:
        return {}, None
    calls = {
        place: _judge(played, place, count_pair_outs)
        for place, action in enumerate(played.actions)
        if action.seat == seat and action.move is Move.CALL and action.street is not Street.PREFLOP
    }
    draws = [call for call in calls.values() if call.review.outs]
    reviews = {place: call.review for place, call in calls.items()}
    return reviews, _account(played, seat, draws) if draws else None


def _judge(played: Played, place: int, count_pair_outs: bool) -> _DrawCall:
    hand, call = played.hand, played.actions[place]
    seat, street = call.seat, call.street
    is_raised = any(a.seat == seat and a.street is street for a in played.actions[place + 1 :])
    called = call_at(played, place)
    seen, pot, holding = street.board_cards, called.pot, holding_of(played, called)
    review = ReviewedCall(
        street=street,
        to_call=called.to_call,
        pot=pot,
        required_equity=called.to_call / pot,
        stack_left=called.stack_left,
        all_in=not called.stack_left,
        draws=holding.draws(),
        shown=None,
        made=holding.name,
        callers=called.callers,
        verdict=NO_DRAW if holding.has_nothing_yet else Verdict.MADE_HAND,
    )
    if hand.rules.game.has_low:  # the ledger knows nothing of lows
        review.verdict = NO_LEDGER
    is_drawing = holding.has_nothing_yet or holding.is_draw
    if review.verdict == NO_LEDGER or street is Street.RIVER or not is_drawing:
        return _DrawCall(review, called, False, 0)
    reading = count_outs(holding, street, count_pair_outs=count_pair_outs)
    if not reading.out_cards:
        return _DrawCall(review, called, False, 0)

    prospect = Prospect.of_outs(reading.out_cards.bit_count(), holding.unseen.bit_count(), street)
    entry = LedgerEntry(price_of(called, call.invested, Fraction(0)), prospect)
    review.outs, review.probability = reading.out_cards.bit_count(), float(entry.probability)
    review.debt, review.loss, review.verdict = (
        float(entry.debt or 0),
        float(entry.loss),
        entry.verdict,
    )
    if is_raised:  # this call bought no card, so the chance that it was priced on was lost
        return _DrawCall(review, called, False, review.probability * pot)
    came = hand.board[seen:] if review.all_in else hand.board[seen : seen + 1]
    hit = bool(mask_of(came) & reading.out_cards)
    return _DrawCall(review, called, hit, pot * hit)


def _account(played: Played, seat: int, draws: list[_DrawCall]) -> ReviewedDraw:
    hand, name = played.hand, played.players[seat]
    later_calls = sum(draw.called.to_call for draw in draws[1:])
    later_chips = max(0, played.staked[seat] - draws[0].called.staked[seat] - later_calls)
    # A cash-out trades the pot for its price, which says nothing of what the draw was paid.
    sold = hand.summary_wins.get(name, 0) if name in hand.sold_their_share else 0
    return ReviewedDraw(
        debt=sum(draw.review.debt or 0 for draw in draws),
        loss=sum(draw.review.loss or 0 for draw in draws),
        repaid=max(played.won[seat], sold) - later_chips - sum(each.counted_on for each in draws),
        hit=any(draw.hit for draw in draws),
    )
