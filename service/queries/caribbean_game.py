"""The whole Caribbean game. Each worker enumerates it at most once, when first asked."""

import threading
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple, TypeVar

from service.poker.caribbean.chart import Chart, draw_up_chart
from service.poker.caribbean.enumeration import Deals, enumerate_deals
from service.poker.caribbean.exchange_game import NO_EXCHANGES, Exchanges, sample_exchanges
from service.poker.caribbean.game import Results, play
from service.poker.caribbean.information import USUAL_SIGHT, Gain, Sight, sample_gain
from service.poker.caribbean.paytables import FOLD, TableRules
from service.poker.caribbean.strategies import Strategy
from service.poker.core.errors import TooExpensiveError
from service.poker.core.variants import Category
from service.workspace.work import MILLISECOND, MOST_WORK, Workspace

_ENUMERATION_WORK = 500 * MILLISECOND
_EXCHANGES_WORK = 3500 * MILLISECOND
_PRICING_WORK = 30 * MILLISECOND
_MOST_SAMPLING = MOST_WORK - _ENUMERATION_WORK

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


def find_exchanges(workspace: Workspace, table: TableRules) -> Exchanges:
    most_to_gain = max(table.payouts(category).win for category in Category) - FOLD
    if table.exchange_fee is None or table.exchange_fee >= most_to_gain:
        return NO_EXCHANGES
    kind, sample = f"exchanges:{table.exchange_fee!r}", partial(sample_exchanges, table=table)
    return Exchanges(*_fetch(workspace, kind, table, sample, _EXCHANGES_WORK))


def strategy_chart(workspace: Workspace, table: TableRules) -> Chart:
    return Chart(*_fetch(workspace, "chart", table, lambda deals: draw_up_chart(deals, table)))


def find_gain(
    workspace: Workspace, table: TableRules, sight: Sight, trials: int | None, seed: int
) -> Gain:
    """With no `trials`, as many as reach the target error, within the work budget."""
    if sight == USUAL_SIGHT:
        return Gain(0.0, 0.0, 0)
    least, most = trials or sight.usual_trials, trials or _MOST_SAMPLING // sight.trial_work
    if least * sight.trial_work > _MOST_SAMPLING:
        raise TooExpensiveError(
            f"With these cards seen, at most {_MOST_SAMPLING // sight.trial_work:,} trials fit "
            "the work budget.",
            "trials",
        )

    def compute(deals: Deals) -> Gain:
        gain = sample_gain(deals, table, sight, seed, least, most)
        workspace.record((gain.trials - least) * sight.trial_work)
        return gain

    kind = f"gain:{sight.dealer_cards}:{sight.other_hands}:{trials}:{seed}"
    return Gain(*_fetch(workspace, kind, table, compute, least * sight.trial_work))


def _fetch(
    workspace: Workspace,
    kind: str,
    table: TableRules,
    compute: Callable[[Deals], Value],
    more_work: int = 0,
) -> Value:
    def from_the_deals() -> Value:
        with _enumerating:
            deals = _deals()
        return compute(deals)

    # Requests that wait for the one enumeration use no processor, so they take no slot.
    is_enumerated = bool(_deals.cache_info().currsize)
    work = _PRICING_WORK if is_enumerated else _ENUMERATION_WORK
    key, needs_slot = f"{kind}:{table.name}", is_enumerated or more_work > 0
    return workspace.fetch(key, work + more_work, from_the_deals, needs_slot=needs_slot)
