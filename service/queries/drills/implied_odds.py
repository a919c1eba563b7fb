"""Drills for a draw that lacks direct odds against a range: will later bets repay it?"""

from fractions import Fraction

from service.poker.core.cards import mask_of
from service.poker.core.variants import HOLDEM, Game, Street
from service.poker.holdem.holding import HoldemHolding
from service.poker.holdem.ranges.reader import read_player
from service.poker.money.advice import Advice
from service.poker.money.ledger import LedgerEntry
from service.queries.delta.answer import AnsweredStreet, answer_line
from service.queries.delta.line import CallLine, LineStreet
from service.queries.dice import Dice
from service.queries.drills.drawing_hands import (
    BETS,
    POTS,
    ask,
    counted_outs,
    deal_draw,
    outs_and_price,
)
from service.queries.drills.drill import Drill
from service.queries.questions import CallQuestion
from service.workspace.work import MILLISECOND, LocalWorkspace, Workspace

_RANGES = ("TT+,AQs+,AKo", "77+,ATs+,KQs,AQo+", "22+,ATs+,KTs+,QTs+,JTs,AJo+,KQo")
_WIDEST_CLOSE = 0.065  # of the pot after the call
_WORK = 40 * MILLISECOND


def deal_drill(workspace: Workspace, dice: Dice, *, close: bool) -> Drill:
    workspace.spend(_WORK)
    answer, street = dice.pick([Advice.CALL, Advice.FOLD]), dice.pick(list(POTS))
    while True:
        (hand, board), theirs = deal_draw(dice, street), dice.pick(_RANGES)
        pot, tried = dice.pick(POTS[street]), LocalWorkspace()
        opponent, in_position = read_player(theirs, Game.HOLDEM), dice.pick([False, True])
        for bet in dict.fromkeys(int(pot * dice.pick(BETS)) for _ in range(3)):
            line = CallLine(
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
            if value is None or value.is_close or value.advice is not answer:
                continue
            if not _lacks_the_price(line, entry):
                continue
            ev = float(value.ev_realized or 0)
            if abs(ev) <= _WIDEST_CLOSE * entry.call.pot_after or not close:
                return Drill(
                    ask(line, theirs, hand, " in position" if in_position else " out of position"),
                    (Advice.CALL, Advice.FOLD),
                    answer,
                    abs(ev),
                    CallQuestion(hand, board, entry.price, theirs, in_position=in_position),
                    f"{outs_and_price(line, answered)} {_result(answered)}",
                )


def _lacks_the_price(line: CallLine, entry: LedgerEntry) -> bool:
    """By its clean outs, by those that a learner counts, and on the turn by its equity too."""
    holding = HoldemHolding(HOLDEM, line.hand, mask_of(line.board))
    chances = [
        entry.probability,
        holding.chance_of(sum(counted_outs(holding).values()), 1).fraction,
    ]
    if entry.price.street is Street.TURN and entry.prospect.equity:
        chances.append(entry.prospect.equity)
    return bool(entry.debt) and max(chances) < entry.call.required_equity


def _result(street: AnsweredStreet) -> str:
    debt, per_hit = float(street.entry.debt or 0), float(street.repaid_per_hit or 0)
    verdict = "so you call" if per_hit >= debt else "so you fold"
    brings = f"should bring about {per_hit:.0f}" if per_hit >= 1 else "later bets bring nothing"
    return f"Each hit must bring {debt:.0f} more, and {brings}, {verdict}."
