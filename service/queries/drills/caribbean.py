"""Drills for Caribbean Stud: call or fold."""

from service.poker.caribbean.chart import Action
from service.poker.caribbean.dealer import HAND_SIZE
from service.poker.caribbean.hand import strength_of
from service.poker.caribbean.paytables import DEFAULT_PAYTABLE, PAYTABLES, STUD, TableRules
from service.poker.caribbean.strategies import Strategy
from service.poker.core.cards import (
    ACE,
    KING,
    QUEEN,
    SUITS,
    cards_text,
    make_card,
    mask_of,
    rank_of,
    ranks_in,
)
from service.queries.caribbean_hand import BestPlay
from service.queries.caribbean_table import best_play, cost_of, follow_strategy
from service.queries.dice import Dice
from service.queries.drills.drill import Drill
from service.queries.questions import CaribbeanQuestion
from service.workspace.work import MILLISECOND, LocalWorkspace, Workspace

_ANTE = 10
_TABLE = TableRules(PAYTABLES[DEFAULT_PAYTABLE], _ANTE)
_NARROWEST, _WIDEST_CLOSE = 0.002 * _ANTE, 0.1 * _ANTE


def deal_drill(workspace: Workspace, dice: Dice, *, close: bool) -> Drill:
    workspace.spend(2 * MILLISECOND)
    answer, wrong = dice.pick([(Action.CALL, Action.FOLD), (Action.FOLD, Action.CALL)])
    # Only ace-king is ever in doubt, so it comes up more often than it is dealt.
    has_ace_king = close or dice.pick([True, False, False])
    while True:
        hand = [make_card(rank, dice.pick(range(SUITS))) for rank in (ACE, KING) if has_ace_king]
        upcard, *others = dice.deal(1 + HAND_SIZE - len(hand), hand)
        hand = sorted(hand + others, key=rank_of, reverse=True)
        best = best_play(LocalWorkspace(), _TABLE, mask_of(hand), upcard)
        margin = cost_of(wrong, best, _TABLE)
        if margin >= _NARROWEST and (margin <= _WIDEST_CLOSE or not has_ace_king):
            return Drill(
                f"You ante {_ANTE} and are dealt {cards_text(hand, ' ')}. The dealer shows "
                f"{cards_text([upcard])}. Do you call for {2 * _ANTE}, or fold?",
                (Action.CALL, Action.FOLD),
                answer,
                margin,
                CaribbeanQuestion(hand, upcard, _ANTE),
                _explanation(mask_of(hand), upcard, best),
            )


def _rule_for_folding_ace_king(hand: int, upcard: int) -> str:
    """Return the one of the three rules that this upcard calls on, turned round."""
    if upcard >= KING:
        return "Against an ace or a king, fold ace-king unless you also hold a queen or a jack."
    if ranks_in(hand) >> QUEEN & 1:
        return "Fold ace-king-queen when the upcard matches no card and beats your fourth-highest."
    return "Without a queen, fold ace-king when a lower upcard matches none of your cards."


def _explanation(hand: int, upcard: int, best: BestPlay) -> str:
    action, rule, _ = follow_strategy(Strategy.THREE_RULES, hand, rank_of(upcard), best, _TABLE)
    if action is Action.FOLD and strength_of(hand) >= STUD.qualifier:
        rule = _rule_for_folding_ace_king(hand, rank_of(upcard))
    outcome = "wins" if best.call_ev >= 0 else "loses"
    values = f"Calling {outcome} {abs(best.call_ev):.2f} on average, and folding loses {_ANTE}."
    if action is best.action:
        return f"{rule} {values}"
    return f"This hand is an exception to the rule of thumb, which says: {rule} {values}"
