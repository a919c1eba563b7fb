"""Keep the ledger of a player's calls in one hand, on what the player could see.

It is before rake, which `repaid` takes off once, from the pot that was really won.
"""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from service.histories.settlement import Played
from service.poker.betting.situation import Move
from service.poker.core.cards import mask_of
from service.poker.core.holding import Holding
from service.poker.core.variants import Street
from service.poker.money.ledger import LedgerEntry, Price, Verdict
from service.queries.delta.answer import ledger_of_draw
from service.queries.delta.chances import Chances
from service.review.decisions.pricing import Called, call_at, holding_of, price_of
from service.review.decisions.questions import call_question, line_of
from service.review.decisions.values import options_for, work_of_call
from service.review.reading.options import Extra, ReviewOptions
from service.review.records.hand import NO_LEDGER, ReviewedCall, ReviewedDraw
from service.workspace.work import LocalWorkspace, Workspace


class _DrawCall(NamedTuple):
    review: ReviewedCall
    called: Called
    hit: bool
    counted_on: float  # the cents that the ledger already credits to this call


def review_calls(
    workspace: Workspace, played: Played, seat: int, options: ReviewOptions
) -> tuple[dict[int, ReviewedCall], ReviewedDraw | None]:
    """The calls go by their place among the hand's actions."""
    if len(played.rounds) < 2 or seat not in played.rounds[0].live or not played.cards[seat]:
        return {}, None
    calls = {
        place: _judge(workspace, played, place, options)
        for place, action in enumerate(played.actions)
        if action.seat == seat and action.move is Move.CALL and action.street is not Street.PREFLOP
    }
    draws = [call for call in calls.values() if call.review.outs is not None]
    reviews = {place: call.review for place, call in calls.items()}
    return reviews, _account(played, seat, draws) if draws else None


def _judge(workspace: Workspace, played: Played, place: int, options: ReviewOptions) -> _DrawCall:
    hand, call, called = played.hand, played.actions[place], call_at(played, place)
    price, holding = price_of(called, call.invested, Fraction(0)), holding_of(played, called)
    review = ReviewedCall(
        street=call.street,
        to_call=called.to_call,
        pot=called.pot,
        required_equity=float(price.call.required_equity),
        stack_left=called.stack_left,
        all_in=not called.stack_left,
        draws=holding.draws(),
        shown=None,
        made=holding.name,
        callers=called.callers,
        verdict=Verdict.NO_DRAW if holding.has_nothing_yet else Verdict.MADE_HAND,
    )
    game = hand.rules.game
    if game.has_low or (game.is_omaha and price.all_in and holding.has_nothing_yet):
        review.verdict = NO_LEDGER  # delta odds would ask for an opponent
    if review.verdict == NO_LEDGER or not (
        ledger := _ledger(played, called, price, holding, options)
    ):
        return _DrawCall(review, called, False, 0)
    entry, chances = ledger
    workspace.record(work_of_call(played, called) * (chances.lead_now is not None))
    review.verdict = entry.verdict
    if Extra.RANGES in options.include:
        asked = call_question(played, called, price, options_for(played, called))
        review.request = asked._replace(count_pair_outs=options.count_pair_outs)
    if entry.has_no_ledger:
        return _DrawCall(review, called, False, 0)
    outs = chances.outs or 0
    review.outs = int(outs) if outs == int(outs) else float(outs)
    review.probability, review.loss = float(entry.probability), float(entry.loss)
    review.debt = None if entry.debt is None else float(entry.debt)
    # The ledger counts on `probability`. What an out adds to that, or a miss takes, is luck.
    hit, luck = False, 0.0
    if not any(
        a.seat == call.seat and a.street is call.street for a in played.actions[place + 1 :]
    ):
        cards, seen = holding.cards_to_river if price.all_in else 1, call.street.board_cards
        hit = bool(mask_of(hand.board[seen : seen + cards]) & (chances.out_cards or 0))
        luck = hit - float(holding.chance_of(chances.out_cards or 0, cards).fraction)
    return _DrawCall(review, called, hit, float(price.call.prize) * (review.probability + luck))


def _ledger(
    played: Played, called: Called, price: Price, holding: Holding, options: ReviewOptions
) -> tuple[LedgerEntry, Chances] | None:
    line = replace(
        line_of(price, holding),
        board=played.hand.board[: price.street.board_cards],
        options=options_for(played, called),
        count_pair_outs=options.count_pair_outs,
    )
    return ledger_of_draw(LocalWorkspace(), line, holding)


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
