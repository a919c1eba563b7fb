"""The moments at which a player had to call or fold."""

from collections.abc import Sequence
from typing import NamedTuple

from service.histories.settlement import Played
from service.poker.betting.situation import Move
from service.poker.core.variants import Street
from service.poker.money.ledger import Price
from service.review.decisions.pricing import Called, call_at, price_of


class FacedBet(NamedTuple):
    """A decision that has yet to be judged."""

    place: int  # among the hand's actions
    called: Called
    price: Price


def find_spots(played: Played, seats: Sequence[int]) -> list[FacedBet]:
    """Return each bet that those seats faced after the flop, and each all-in before it."""
    spots = []
    for place, action in enumerate(played.actions):
        if action.bet <= action.invested or action.seat not in seats or action.move is Move.POST:
            continue
        stacks = action.stacks
        is_all_in = action.to_call == stacks[action.seat] or (
            action.raises and not stacks[action.raiser]
        )
        if action.to_call and (is_all_in or action.street is not Street.PREFLOP):
            called = call_at(played, place)
            price = price_of(called, action.invested, played.rake_rate)
            # A big blind who is all-in for less has made no bet that could be priced.
            if called.matched and price.call.pot >= 0:
                spots.append(FacedBet(place, called, price))
    return spots
