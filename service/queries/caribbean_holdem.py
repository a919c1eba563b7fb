"""Caribbean Hold'em. For a hand the cache holds counts, so one entry serves every pay table."""

from typing import NamedTuple

from service.poker.caribbean.chart import Action
from service.poker.caribbean.holdem_game import HoldemReturns, play_every_deal
from service.poker.caribbean.holdem_hand import count_showdowns
from service.poker.caribbean.paytables import FOLD, Outcomes, TableRules
from service.poker.core.variants import Category
from service.queries.caribbean_hand import BestPlay, class_of
from service.workspace.work import MILLISECOND, SECOND, Workspace

_HAND_WORK, _GAME_WORK = MILLISECOND // 10, 4 * SECOND


class HoldemCall(NamedTuple):
    equivalence_class: str
    outcomes: Outcomes[int]
    best: BestPlay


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
    key = f"holdem-game:{table.name}"
    return HoldemReturns(*workspace.fetch(key, _GAME_WORK, lambda: play_every_deal(table)))
