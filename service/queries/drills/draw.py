"""Drills for a draw that faces a bet from a made hand.

The opponent's ranks and later bets are named, so each answer is exact, and no refit of an estimate
can change a seed's spots.
"""

from fractions import Fraction

from service.poker.core.cards import RANK_NAMES, mask_of, rank_of
from service.poker.core.variants import HOLDEM, Game, Street
from service.poker.holdem.holding import HoldemHolding
from service.poker.holdem.labels import Label
from service.poker.holdem.ranges.reader import read_player
from service.poker.money.advice import USUAL_LATER_BET, Advice, Judgement
from service.queries.delta.answer import answer_line
from service.queries.delta.line import CallLine, LineStreet
from service.queries.dice import DECK, Dice
from service.queries.drills.drawing_hands import (
    BETS,
    POTS,
    ask,
    deal_draw,
    deal_hand,
    outs_and_price,
)
from service.queries.drills.drill import Drill
from service.queries.questions import CallQuestion
from service.workspace.work import MILLISECOND, LocalWorkspace, Workspace

_NARROWEST, _WIDEST_CLOSE = 0.01, 0.06  # in pots
_WORK = 20 * MILLISECOND


def deal_drill(workspace: Workspace, dice: Dice, *, close: bool) -> Drill:
    workspace.spend(_WORK)
    answer, street = dice.pick([Advice.CALL, Advice.FOLD]), dice.pick(list(POTS))
    while True:
        hand, board, theirs = _deal_cards(dice, street)
        pot, tried = dice.pick(POTS[street]), LocalWorkspace()
        opponent = read_player(theirs, Game.HOLDEM)
        for bet in dict.fromkeys(int(pot * dice.pick(BETS)) for _ in range(3)):
            behind = dice.pick([0, 1, 2, 3, 4, 6]) * pot
            line = CallLine(
                Fraction(pot),
                [LineStreet(street, Fraction(bet))],
                Fraction(bet + behind),
                hand=mask_of(hand),
                board=board,
                opponents=[opponent],
                later_bet=USUAL_LATER_BET,
            )
            [answered] = answer_line(tried, line).streets
            judgement, price = answered.value and answered.value.scripted, answered.entry.price
            if judgement is None or judgement.advice is not answer:
                continue
            margin = float(min(map(abs, judgement)))
            if margin >= _NARROWEST * pot and (margin <= _WIDEST_CLOSE * pot or not close):
                return Drill(
                    ask(line, theirs, hand),
                    (Advice.CALL, Advice.FOLD),
                    answer,
                    margin,
                    CallQuestion(hand, board, price, theirs, later_bet=USUAL_LATER_BET),
                    f"{outs_and_price(line, answered)} {_result(judgement, behind)}",
                )


def _deal_cards(dice: Dice, street: Street) -> tuple[list[int], list[int], str]:
    """Return a draw, its board, and the ranks of top pair or better."""
    while True:
        hand, board = deal_draw(dice, street)
        for _ in range(len(DECK)):
            theirs = deal_hand(dice, hand + board)
            label = HoldemHolding(HOLDEM, mask_of(theirs), mask_of(board)).label
            if Label.TOP_PAIR <= label <= Label.SET:
                return hand, board, "".join(RANK_NAMES[rank_of(card)] for card in theirs)


def _result(judgement: Judgement, behind: int) -> str:
    verb = "gains" if judgement.advice is Advice.CALL else "loses"
    checked_down, played_out = (abs(float(each)) for each in judgement)
    if not behind:
        return f"So calling {verb} {checked_down:.2f}."
    return (
        f"With all the cards to come, calling {verb} {checked_down:.2f} if nobody bets again, and "
        f"{played_out:.2f} if they keep betting two thirds of the pot."
    )
