"""The whole Caribbean game. Each worker enumerates it at most once, when first asked."""

import threading
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeVar

from service.poker.caribbean.chart import Chart, draw_up_chart
from service.poker.caribbean.enumeration import Deals, enumerate_deals
from service.poker.caribbean.game import Results, play
from service.poker.caribbean.paytables import TableRules
from service.poker.caribbean.strategies import Strategy
from service.queries.workspace import MILLISECOND, Workspace

_ENUMERATION_WORK = 500 * MILLISECOND
_PRICING_WORK = 30 * MILLISECOND

Value = TypeVar("Value")

_enumerating = threading.Lock()
_deals = cache(enumerate_deals)


class GameCounts(NamedTuple):
    results: Results
    optimal: Results
    hand_classes: int
    unqualified_hands: int


def count_game(workspace: Workspace, strategy: Strategy, table: TableRules) -> GameCounts:
    def compute(deals: Deals) -> GameCounts:
        optimal = play(deals, Strategy.OPTIMAL, table)
        results = optimal if strategy is Strategy.OPTIMAL else play(deals, strategy, table)
        return GameCounts(results, optimal, deals.hand_classes, deals.unqualified_hands)

    results, optimal, classes, unqualified = _fetch(workspace, f"game:{strategy}", table, compute)
    return GameCounts(
        Results.from_cache(results), Results.from_cache(optimal), classes, unqualified
    )


def strategy_chart(workspace: Workspace, table: TableRules) -> Chart:
    return Chart(*_fetch(workspace, "chart", table, lambda deals: draw_up_chart(deals, table)))


def _fetch(
    workspace: Workspace, kind: str, table: TableRules, compute: Callable[[Deals], Value]
) -> Value:
    def from_the_deals() -> Value:
        with _enumerating:
            deals = _deals()
        return compute(deals)

    # Requests that wait for the one enumeration use no processor, so they take no slot.
    is_enumerated = bool(_deals.cache_info().currsize)
    work = _PRICING_WORK if is_enumerated else _ENUMERATION_WORK
    return workspace.fetch(f"{kind}:{table.name}", work, from_the_deals, needs_slot=is_enumerated)
