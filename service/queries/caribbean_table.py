"""Caribbean Stud at the table: what a rule of thumb does with a hand, and how a hand is paid."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from service.poker.caribbean.bonus import BonusBet
from service.poker.caribbean.chart import Action
from service.poker.caribbean.dealer import HAND_SIZE, outcome_of
from service.poker.caribbean.hand import category_of, strength_of
from service.poker.caribbean.paytables import FOLD, Outcomes, TableRules
from service.poker.caribbean.strategies import Strategy, reason_to_fold, rules_of_thumb
from service.poker.core.cards import RANKS, mask_of
from service.poker.core.errors import Cause, InputError
from service.poker.core.variants import Category
from service.queries.caribbean_hand import (
    BestPlay,
    best_exchange,
    count_suited,
    decide,
    outcomes_in,
    value_exchanges,
)
from service.workspace.work import Workspace

_BEST_PLAY = {
    Action.EXCHANGE: "Exchange when that is worth more, after the fee, than calling or folding.",
    Action.CALL: "Call when calling is worth at least as much as folding.",
    Action.FOLD: "Fold when calling would lose more than the ante.",
}


class Outcome(StrEnum):
    FOLDED = "folded"
    DEALER_NOT_QUALIFIED = "dealer_not_qualified"
    WIN = "win"
    TIE = "tie"
    LOSE = "lose"


class ByStrategy(NamedTuple):
    action: Action
    rule: str
    cost: float


class Exchange(NamedTuple):
    card: int
    drawn: int


class Settlement(NamedTuple):
    category: Category
    dealer_category: Category
    dealer_qualifies: bool
    outcome: Outcome
    ante_net: float
    call_net: float
    bonus_net: float | None
    fee_net: float
    net: float
    best_action: Action
    best_exchange: int | None
    cost: float


def best_play(
    workspace: Workspace, table: TableRules, hand: int, upcard: int, dead: int = 0
) -> BestPlay:
    found = count_suited(workspace, hand, 1 << upcard, dead)
    return decide(table, found.category, outcomes_in(found.counts))


def cost_of(action: Action, best: BestPlay, table: TableRules) -> float:
    return 0.0 if action is best.action else abs(best.call_ev - FOLD * table.ante)


def follow_strategy(
    strategy: Strategy, hand: int, upcard_rank: int | None, best: BestPlay, table: TableRules
) -> ByStrategy:
    if strategy is Strategy.OPTIMAL:
        return ByStrategy(best.action, _BEST_PLAY[best.action], 0.0)
    strength = strength_of(hand)
    for sentence, calls in rules_of_thumb(np.array([hand]), np.array([strength]), strategy):
        by_upcard = np.broadcast_to(calls[0], RANKS)
        if upcard_rank is None and by_upcard.any() != by_upcard.all():
            detail = f"`{strategy}` needs the dealer's upcard to play this hand."
            raise InputError(detail, "upcard", cause=Cause.MISSING)
        if by_upcard[upcard_rank or 0]:
            return ByStrategy(Action.CALL, sentence, cost_of(Action.CALL, best, table))
    reason = reason_to_fold(strength, strategy)
    return ByStrategy(Action.FOLD, reason, cost_of(Action.FOLD, best, table))


def outcome_after(action: Action, own: int, dealers: int, table: TableRules) -> Outcome:
    """`own` and `dealers` are the two hands' strengths."""
    shown_down = Outcomes._fields[outcome_of(dealers, own, table.game.qualifier)]
    return Outcome.FOLDED if action is Action.FOLD else Outcome(shown_down)


def as_money(amount: float) -> float:
    """Return it without the last digits that floats add."""
    return float(f"{amount:.14g}")


def settle(
    workspace: Workspace,
    table: TableRules,
    hand: int,
    dealer: Sequence[int],
    action: Action,
    bonus: BonusBet | None,
    exchanged: Exchange | None = None,
) -> Settlement:
    """The dealer's first card is the upcard. A bonus is paid on `hand`, the cards as dealt."""
    upcard, given_up = dealer[0], 1 << exchanged.card if exchanged else 0
    final = hand ^ given_up | 1 << exchanged.drawn if exchanged else hand
    category, dealers = category_of(final), strength_of(mask_of(dealer))
    outcome = outcome_after(action, strength_of(final), dealers, table)
    antes = FOLD if outcome is Outcome.FOLDED else getattr(table.payouts(category), outcome)
    ante_net, net = float(np.sign(antes)) * table.ante, antes * table.ante
    fee_net = 0.0 - (table.exchange_fee or 0) * table.ante * bool(exchanged)
    bonus_net, at_stake = None, 0.0
    if bonus:
        kept, left = (_bonus_net(bonus, hand, upcard, each) for each in (Action.CALL, Action.FOLD))
        bonus_net, at_stake = float(kept if action is Action.CALL else left), float(kept - left)
    folding = FOLD * table.ante - at_stake
    calling = best_play(workspace, table, final, upcard, given_up).call_ev - folding
    best_action, best_card = Action.CALL if calling >= 0 else Action.FOLD, None
    cost = 0.0 if action is best_action else abs(calling)
    if table.exchange_fee is not None:
        values = value_exchanges(workspace, table, hand, 1 << upcard, 0, at_stake)
        as_dealt = max(folding, best_play(workspace, table, hand, upcard).call_ev)
        best_card = best_exchange(values, as_dealt)
        cost += max(as_dealt, *values.values()) - (
            values[exchanged.card] if exchanged else as_dealt
        )
    return Settlement(
        category=category,
        dealer_category=category_of(mask_of(dealer)),
        dealer_qualifies=dealers >= table.game.qualifier,
        outcome=outcome,
        ante_net=ante_net,
        call_net=as_money(net - ante_net),
        bonus_net=bonus_net,
        fee_net=as_money(fee_net),
        net=as_money(net + fee_net + (bonus_net or 0)),
        best_action=best_action if exchanged or best_card is None else Action.EXCHANGE,
        best_exchange=best_card,
        cost=cost,
    )


def _bonus_net(bonus: BonusBet, hand: int, upcard: int, action: Action) -> Fraction:
    category = category_of(hand if bonus.cards == HAND_SIZE else hand | 1 << upcard)
    if (action is Action.FOLD and not bonus.survives_fold) or category not in bonus.prizes:
        return -bonus.stake
    return bonus.stake * (bonus.paid_back(category, bonus.jackpot) - 1)
