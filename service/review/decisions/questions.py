"""A decision as a question for delta odds."""

from fractions import Fraction

from service.histories.hand import CENTS
from service.histories.settlement import Played
from service.poker.core.holding import Holding
from service.poker.core.tally import Options
from service.poker.money.ledger import Price
from service.poker.money.price import Call
from service.queries.delta.line import CallLine, LineStreet
from service.queries.questions import CallQuestion
from service.review.decisions.pricing import Called


def line_of(price: Price, holding: Holding) -> CallLine:
    """Return the call as a line of one street, with no board and no opponent."""
    street, call, stack_left = price
    return CallLine(
        call.pot,
        [LineStreet(street, call.bet, call.invested, call.callers)],
        call.bet + (stack_left or 0),
        call.rake,
        rules=holding.rules,
        hand=holding.hand,
    )


def call_question(played: Played, called: Called, price: Price, options: Options) -> CallQuestion:
    """Return the call in the hand's own money, with no opponent named."""
    hand, (street, call, _) = played.hand, price
    pot, bet, invested = (amount / CENTS for amount in (call.pot, call.bet, call.invested))
    return CallQuestion(
        hand.cards[played.players[called.seat]],
        hand.board[: street.board_cards],
        Price(
            street,
            Call(pot, bet, invested, call.callers, call.rake),
            Fraction(called.stack_left, CENTS),
        ),
        (),
        hand.rules,
        options,
    )
