"""Caribbean Hold'em. For a hand the cache holds counts, so one entry serves every pay table."""

from collections.abc import Sequence
from typing import NamedTuple

from service.poker.caribbean.chart import Action
from service.poker.caribbean.hand import strength_of
from service.poker.caribbean.holdem_game import HoldemReturns, play_every_deal
from service.poker.caribbean.holdem_hand import count_showdowns
from service.poker.caribbean.paytables import FOLD, Outcomes, TableRules
from service.poker.core.cards import mask_of
from service.poker.core.evaluator import LEVEL_SHIFT
from service.poker.core.variants import Category
from service.queries.caribbean_hand import BestPlay, class_of
from service.queries.caribbean_table import Outcome, as_money, cost_of, outcome_after
from service.workspace.work import MILLISECOND, SECOND, Workspace

_HAND_WORK, _GAME_WORK = MILLISECOND // 10, 4 * SECOND


class HoldemCall(NamedTuple):
    equivalence_class: str
    outcomes: Outcomes[int]
    best: BestPlay


class HoldemSettlement(NamedTuple):
    category: Category
    dealer_category: Category
    dealer_qualifies: bool
    outcome: Outcome
    ante_net: float
    call_net: float
    net: float
    best_action: Action
    cost: float


def settle_holdem(
    workspace: Workspace,
    table: TableRules,
    hand: int,
    dealer: int,
    board: Sequence[int],
    action: Action,
) -> HoldemSettlement:
    """The board is in the order dealt: the player saw its first three cards."""
    own, dealers = (strength_of(cards | mask_of(board)) for cards in (hand, dealer))
    category, dealer_category = (Category(each >> LEVEL_SHIFT) for each in (own, dealers))
    outcome = outcome_after(action, own, dealers, table)
    antes = FOLD if outcome is Outcome.FOLDED else getattr(table.payouts(category), outcome)
    call_antes = table.game.call_bet * {Outcome.WIN: 1, Outcome.LOSE: -1}.get(outcome, 0)
    best = judge_call(workspace, table, hand, mask_of(board[:3]), 0).best
    return HoldemSettlement(
        category,
        dealer_category,
        dealers >= table.game.qualifier,
        outcome,
        ante_net=as_money((antes - call_antes) * table.ante),
        call_net=as_money(call_antes * table.ante),
        net=as_money(antes * table.ante),
        best_action=best.action,
        cost=cost_of(action, best, table),
    )


def judge_call(
    workspace: Workspace, table: TableRules, hand: int, flop: int, dead: int
) -> HoldemCall:
    name, cards, _ = class_of(hand, flop, dead)
    rows = workspace.fetch(
        f"holdem-call:{name}", _HAND_WORK, lambda: count_showdowns(*cards).tolist()
    )
    outcomes = Outcomes(*map(sum, zip(*rows, strict=True)))
    value = sum(table.net(Outcomes(*rows[each]), each) for each in Category) / sum(outcomes)
    best = BestPlay(table.ante * value, Action.CALL if value >= FOLD else Action.FOLD)
    return HoldemCall(name, outcomes, best)


def holdem_returns(workspace: Workspace, table: TableRules) -> HoldemReturns:
    key = f"holdem-game:{table.name}:{table.game.pays_odds_unqualified}"
    return HoldemReturns(*workspace.fetch(key, _GAME_WORK, lambda: play_every_deal(table)))
