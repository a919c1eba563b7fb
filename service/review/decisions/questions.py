"""A decision as a question for delta odds, and for the solver."""

from collections.abc import Mapping
from fractions import Fraction

from service.histories.hand import CENTS
from service.histories.settlement import Played
from service.poker.betting.situation import Action, Move
from service.poker.betting.state import CHECK, Play
from service.poker.core.tally import Options
from service.poker.core.variants import Street
from service.poker.holdem.ranges.model import Range
from service.poker.money.ledger import Price
from service.poker.money.price import Call
from service.poker.money.rake import Rake
from service.queries.questions import CallQuestion
from service.queries.solve.question import SolveQuestion
from service.review.decisions.pricing import Called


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


def can_be_solved(action: Action) -> bool:
    return len(action.live) == 2 and action.street in (Street.TURN, Street.RIVER)


def solver_question(
    played: Played, place: int, ranges: Mapping[int, Range]
) -> SolveQuestion | None:
    """`ranges` are the two players', as the street began. Others' chips are dead money."""
    now = played.actions[place]
    street = [each for each in played.actions[: place + 1] if each.street is now.street]
    own = [each for each in street[:-1] if each.seat in now.live]
    stack = min(street[0].stacks[seat] for seat in now.live)
    pot = now.pot - sum(each.amount for each in own)

    def money(cents: int) -> float:
        return min(cents, stack) / CENTS

    totals = [(each.seat, each.invested + each.amount) for each in own if each.amount]
    line = [CHECK] if totals and totals[0][0] != now.live[0] else []
    top = raised_by = 0
    for _, total in totals:
        if total - top < raised_by and total < stack:  # it answered a player who has since folded
            return None
        line.append(Play(Move.RAISE if top else Move.BET, money(total)))
        top, raised_by = total, total - top
    if not (stack and pot and totals) or now.live[len(line) % 2] != now.seat:
        return None
    return SolveQuestion(
        played.hand.board[: now.street.board_cards],
        [ranges[seat] for seat in now.live],
        Fraction(pot, CENTS),
        Fraction(stack, CENTS),
        rake=Rake(played.rake_rate),
        line=line,
    )
