"""The optimal strategy as a chart of ranks."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from service.poker.caribbean.enumeration import Deals
from service.poker.caribbean.paytables import TableRules
from service.poker.caribbean.strategies import Strategy, calls
from service.poker.core.cards import RANK_NAMES, cards_in, rank_of, ranks_text
from service.poker.core.evaluator import LEVEL_SHIFT
from service.poker.core.variants import Category


class Action(StrEnum):
    CALL = "call"
    FOLD = "fold"
    EXCHANGE = "exchange"
    DEPENDS_ON_SUITS = "depends_on_suits"


_ACTIONS = {
    (True, False): Action.CALL,
    (False, True): Action.FOLD,
    (True, True): Action.DEPENDS_ON_SUITS,
}


class Chart(NamedTuple):
    rows: list[tuple[str, list[Action]]]  # an ace-king-high hand, and its action for each upcard
    exceptions: list[tuple[str, str, Action]]  # hand, upcard, action


def draw_up_chart(deals: Deals, table: TableRules) -> Chart:
    """Strongest hands first."""
    calling, possible = calls(deals, Strategy.OPTIMAL, table), deals.ways > 0
    some_call = np.logical_or.reduceat(calling & possible, deals.starts[:-1])
    some_fold = np.logical_or.reduceat(~calling & possible, deals.starts[:-1])
    pair = deals.strengths >> LEVEL_SHIFT >= Category.PAIR
    unqualified = deals.strengths < table.game.qualifier

    def name(hand: int) -> str:
        return ranks_text(map(rank_of, cards_in(int(deals.hands[hand]))))

    def actions(hand: int) -> list[tuple[bool, bool]]:
        return list(zip(some_call[hand].tolist(), some_fold[hand].tolist(), strict=True))

    against_the_rule = pair[:, None] & some_fold | unqualified[:, None] & some_call
    return Chart(
        rows=[
            (name(hand), [_ACTIONS[found] for found in actions(hand)])
            for hand in np.flatnonzero(~pair & ~unqualified)[::-1].tolist()
        ],
        exceptions=[
            (name(hand), RANK_NAMES[upcard], _ACTIONS[actions(hand)[upcard]])
            for hand, upcard in np.argwhere(against_the_rule)[::-1].tolist()
        ],
    )
