"""Whole answers, from the request's fields to the reply's text, uncached."""

from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

from benchmarks.equity import FLOPS, A
from benchmarks.report import Row, costs, faster, race, seconds, timed
from service.api.calculation import Calculation
from service.api.resources.caribbean.information import information
from service.api.resources.delta.ledger import delta_odds
from service.api.resources.odds.board import range_on_board
from service.api.resources.odds.equity import equity
from service.api.resources.tournament.icm import icm
from service.cache.store import Cache
from service.workspace.served import HeavyGate, ServedWorkspace
from service.workspace.work import LocalWorkspace
from tests.support.twins import icm_by_recursion

_BUDGET = "the work budget: about 5 s"
_HAND = "JhTh"


def _asking(calculation: Calculation, body: Callable[[Any], Any]) -> Callable[[Any], str]:
    return lambda each: calculation.answer(body(each), LocalWorkspace())


def _within_the_budget(calculation: Calculation, body: dict[str, Any]) -> float:
    """A served workspace raises an error for work past the budget."""
    workspace = ServedWorkspace(Cache(1 << 20, 60, None), HeavyGate(1))
    return seconds(calculation.answer, body, workspace)


def _field(players: int, places: int) -> dict[str, Any]:
    return {
        "stacks": [1000 + 137 * player for player in range(players)],
        "payouts": [round(1000 / place, 2) for place in range(1, places + 1)],
    }


def measure(_: Path) -> Iterator[Row]:
    streets = [{"street": "flop", "bet": 50}]
    call = _asking(
        delta_odds,
        lambda flop: {"hand": _HAND, "board": flop, "opponent": A, "pot": 100, "streets": streets},
    )
    alone = _asking(equity, lambda flop: {"players": [_HAND, A], "board": flop})
    yield costs("Delta odds: a flop call against A", *race(call, alone, FLOPS, 20), "its equity", 3)

    for name, opponent in {"a hand": _HAND, "A": A}.items():
        bodies = [{"range": "random", "board": flop, "opponent": opponent} for flop in FLOPS]
        groups = _asking(range_on_board, lambda body: body)
        whole = _asking(
            equity, lambda body: {"players": ["random", body["opponent"]], "board": body["board"]}
        )
        work = f"`random` on a flop, in groups, against {name}"
        yield costs(work, *race(groups, whole, bodies, 20), "its equity", 3)

    timings = race(
        _asking(icm, lambda body: body), lambda body: icm_by_recursion(**body), [_field(12, 6)], 3
    )
    yield faster("ICM, 12 players and 6 places", *timings, "plain recursion", 100)
    large = _field(1000, 150) | {"all_in": {"caller": 0, "raiser": 1}}
    yield timed(
        "ICM, 1,000 players, 150 places and a call", _within_the_budget(icm, large), _BUDGET
    )
    slowest = max(
        _within_the_budget(information, {"dealer_cards_seen": cards, "other_hands_seen": hands})
        for cards, hands in product(range(1, 6), range(7))
    )
    yield timed("Caribbean with seen cards, slowest of all 35", slowest, _BUDGET)
