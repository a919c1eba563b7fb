"""Write a priced action as a play."""

from service.poker.betting.situation import Action
from service.queries.values.options import Graded, Priced
from service.review.records.play import PlayOption, ReviewedPlay


def record_of_play(
    action: Action,
    player: str,
    pot: int,
    line: str,
    priced: Priced | None,
    graded: Graded,
    big_blind: float,
) -> ReviewedPlay:
    """The option taken shows the real amount, where the tree's is only near it."""
    amount = action.amount + action.invested * (action.amount > action.to_call)
    options = [PlayOption(*each) for each in priced.options] if priced and graded.grade else []
    if priced and options:
        options[priced.taken].action, options[priced.taken].amount = action.move, amount
    cost, grade, why = graded if graded.grade else Graded()
    return ReviewedPlay(
        action.street,
        player,
        action.move,
        amount,
        pot,
        line,
        options,
        cost,
        cost / big_blind,
        grade,
        why,
    )
