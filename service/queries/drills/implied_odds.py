"""Drills for a draw that lacks direct odds against a range: will later bets repay it?"""

from fractions import Fraction

from service.poker.core.cards import mask_of
from service.poker.core.variants import Game
from service.poker.holdem.ranges.reader import read_player
from service.poker.money.advice import Advice
from service.queries.delta.answer import answer_line
from service.queries.delta.line import Line, LineStreet
from service.queries.drills.dealing import Dice, Drill
from service.queries.drills.drawing_hands import BETS, POTS, ask, deal_draw, outs_and_price
from service.queries.questions import CallQuestion
from service.workspace.work import MILLISECOND, LocalWorkspace, Workspace

_RANGES = ("TT+,AQs+,AKo", "77+,ATs+,KQs,AQo+", "22+,ATs+,KTs+,QTs+,JTs,AJo+,KQo")
_WIDEST_CLOSE = 0.08  # of the pot after the call
_WORK = 40 * MILLISECOND


def deal_drill(workspace: Workspace, dice: Dice, *, close: bool) -> Drill:
    workspace.spend(_WORK)
    answer, street = dice.pick([Advice.CALL, Advice.FOLD]), dice.pick(list(POTS))
    while True:
        (hand, board), theirs = deal_draw(dice, street), dice.pick(_RANGES)
        pot, tried = dice.pick(POTS[street]), LocalWorkspace()
        opponent, in_position = read_player(theirs, Game.HOLDEM), dice.pick([False, True])
        for bet in dict.fromkeys(int(pot * dice.pick(BETS)) for _ in range(3)):
            line = Line(
                Fraction(pot),
                [LineStreet(street, Fraction(bet))],
                Fraction(bet + dice.pick([2, 3, 4, 6, 10]) * pot),
                hand=mask_of(hand),
                board=board,
                opponents=[opponent],
                in_position=in_position,
            )
            [answered] = answer_line(tried, line).streets
            entry, value = answered.entry, answered.value
            # An answer within the estimate's own error would teach nothing.
            if value is None or value.is_close or value.advice is not answer or entry.loss <= 0:
                continue
            ev = float(value.ev_realized or 0)
            if abs(ev) <= _WIDEST_CLOSE * entry.call.pot_after or not close:
                return Drill(
                    ask(line, theirs, hand, " in position" if in_position else " out of position"),
                    (Advice.CALL, Advice.FOLD),
                    answer,
                    abs(ev),
                    CallQuestion(hand, board, entry.price, theirs, in_position=in_position),
                    f"{outs_and_price(line, answered)} {_result(float(entry.loss), ev)}",
                )


def _result(loss: float, ev: float) -> str:
    verdict = "so you call" if ev >= 0 else "which is not enough"
    return (
        f"The call falls {loss:.2f} short, and good play on later cards brings back about "
        f"{loss + ev:.2f}, {verdict}."
    )
