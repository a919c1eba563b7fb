"""Whole answers, from a request's fields to the reply's text, with no result cached."""

import random
from collections.abc import Callable
from typing import Any

from benchmarks.report import seconds
from service.api.calculation import Calculation
from service.cache.store import Cache
from service.poker.core.cards import FULL_DECK, card_names
from service.poker.holdem.ranges import reader
from service.workspace.served import HeavyGate, ServedWorkspace
from service.workspace.work import LocalWorkspace

BUDGET = "the work budget: about 5 s"


def asking(calculation: Calculation, body: Callable[[Any], Any] = dict) -> Callable[[Any], str]:
    def answer(each: Any) -> str:
        reader._read_kept.cache_clear()  # a peer reads its ranges each time
        return calculation.answer(body(each), LocalWorkspace())

    return answer


def within_the_budget(calculation: Calculation, body: dict[str, Any]) -> float:
    """A served workspace raises an error for work past the budget."""
    workspace = ServedWorkspace(Cache(1 << 24, 60, None), HeavyGate(1))
    return seconds(calculation.answer, body, workspace)


def random_spots(count: int, board_cards: int) -> list[tuple[str, str]]:
    """Return hands, each with a board."""
    rng = random.Random(board_cards)
    deals = [rng.sample(card_names(FULL_DECK), 2 + board_cards) for _ in range(count)]
    return [("".join(cards[:2]), "".join(cards[2:])) for cards in deals]
