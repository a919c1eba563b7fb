"""One Caribbean hand. The cache holds counts, so that one entry serves every pay table."""

from typing import NamedTuple

import numpy as np

from service.poker.caribbean import hand as maths
from service.poker.caribbean.chart import Action
from service.poker.caribbean.dealer import OUTCOMES
from service.poker.caribbean.exchange import count_exchanges, exchange_value
from service.poker.caribbean.paytables import FOLD, Outcomes, TableRules
from service.poker.core.arrays import Ints
from service.poker.core.cards import (
    RANK_NAMES,
    card_name,
    cards_in,
    mask_text,
    rank_of,
    ranks_in,
    ranks_text,
)
from service.poker.core.symmetry import Renaming, canonical, rename
from service.poker.core.variants import Category
from service.workspace.work import Workspace

_WORK_PER_ROW, _EXCHANGES_WORK = 10_000, 2_000_000

Row = list[int]


class Suiting(NamedTuple):
    hand: int
    upcard: int | None
    counts: Row


class Spread(NamedTuple):
    """The counts for each distinct way to give suits to a hand of ranks."""

    counts: Ints
    hands: list[int]
    upcards: list[int | None]

    def worst_and_best(self, table: TableRules, category: Category) -> tuple[Suiting, Suiting]:
        nets = table.net(Outcomes(*self.counts.T), category)
        worst, best = (
            Suiting(self.hands[place], self.upcards[place], self.counts[place].tolist())
            for place in (nets.argmin(), nets.argmax())
        )
        return worst, best


class HandCounts(NamedTuple):
    equivalence_class: str
    category: Category
    counts: Row
    by_upcard: list[tuple[str, Row]] | None = None
    suitings: Spread | None = None


class BestPlay(NamedTuple):
    call_ev: float  # in money
    action: Action


def outcomes_in(row: Row) -> Outcomes[int]:
    return Outcomes(*row[:OUTCOMES])


def decide(table: TableRules, category: Category, outcomes: Outcomes[int]) -> BestPlay:
    value = table.call_value(outcomes, category)
    return BestPlay(table.ante * value, Action.CALL if value >= FOLD else Action.FOLD)


def call_ev_floor(table: TableRules, category: Category, outcomes: Outcomes[int]) -> float:
    """The value of calling if every qualified dealer won."""
    qualified = sum(outcomes) - outcomes.dealer_not_qualified
    return decide(table, category, outcomes._replace(win=0, tie=0, lose=qualified)).call_ev


def class_of(*groups: int) -> tuple[str, tuple[int, ...], Renaming]:
    """Return the name of the cards' class, its own cards, and the renaming that leads there."""
    cards, renaming = canonical(groups)
    return "/".join(map(mask_text, cards)).rstrip("/"), cards, renaming


def value_exchanges(
    workspace: Workspace,
    table: TableRules,
    hand: int,
    seen: int,
    dead: int,
    lost_by_folding: float = 0.0,
) -> dict[int, float]:
    """Return the value in money of giving up each card. `lost_by_folding` is a bonus at stake."""
    name, cards, renaming = class_of(hand, seen, dead)
    counted = workspace.fetch(
        f"exchanges:{name}",
        _EXCHANGES_WORK,
        lambda: [(card, rows.tolist()) for card, rows in count_exchanges(*cards).items()],
    )
    values = {
        card: exchange_value(table, np.array(rows), lost_by_folding / table.ante)
        for card, rows in counted
    }
    return {card: table.ante * values[rename(1 << card, renaming)] for card in cards_in(hand)}


def best_exchange(values: dict[int, float], as_dealt: float) -> int | None:
    card = max(values, key=values.__getitem__)
    return card if values[card] > as_dealt else None


def count_suited(workspace: Workspace, hand: int, seen: int, dead: int) -> HandCounts:
    """`seen` holds the upcard and any exposed cards: which is which changes nothing."""
    name, (class_hand, class_seen, class_dead), renaming = class_of(hand, seen, dead)
    shown = (
        [class_seen]
        if seen
        else [1 << card for card in maths.possible_upcards(class_hand, class_dead)]
    )
    rows: list[Row] = workspace.fetch(
        f"call-ev:{name}",
        _WORK_PER_ROW * len(shown),
        lambda: maths.count_against(class_hand, shown, class_dead).tolist(),
    )
    if seen:
        return HandCounts(name, maths.category_of(hand), rows[0])

    row_of = dict(zip(shown, rows, strict=True))
    upcards = maths.possible_upcards(hand, dead)
    rows = [row_of[rename(1 << card, renaming)] for card in upcards]
    shares_a_rank = [bool((ranks_in(hand) >> rank_of(card)) & 1) for card in upcards]
    counts = maths.forget_upcard(np.array(rows), shares_a_rank).tolist()
    by_upcard = list(zip(map(card_name, upcards), rows, strict=True))
    return HandCounts(name, maths.category_of(hand), counts, by_upcard)


def count_ranks_only(
    workspace: Workspace, ranks: tuple[int, ...], upcard: int | None
) -> HandCounts:
    suitings = maths.suitings_of(tuple(sorted(ranks)))
    upcards = maths.possible_upcard_ranks(ranks) if upcard is None else [upcard]
    name = ranks_text(ranks) + ("" if upcard is None else f"/{RANK_NAMES[upcard]}")
    work = _WORK_PER_ROW * len(suitings.lanes) * len(upcards)
    counted = workspace.fetch(
        f"call-ev:{name}", work, lambda: [rows.tolist() for rows in suitings.count(upcards)]
    )
    by_rank, by_lane = map(np.array, counted)
    category = maths.category_of(int(suitings.hands[0]))

    if upcard is not None:
        lanes = np.flatnonzero(by_lane.any(axis=1)).tolist()
        hands, cards = zip(*(suitings.example(lane, upcard) for lane in lanes), strict=True)
        spread = Spread(by_lane[lanes], list(hands), list(cards))
        return HandCounts(name, category, by_rank[0].tolist(), None, spread)

    counts = maths.forget_upcard(by_rank, [rank in ranks for rank in upcards]).tolist()
    by_upcard = [
        (RANK_NAMES[rank], row) for rank, row in zip(upcards, by_rank.tolist(), strict=True)
    ]
    by_hand = suitings.sum_by_hand(by_lane)
    spread = Spread(by_hand, suitings.hands.tolist(), [None] * len(by_hand))
    return HandCounts(name, category, counts, by_upcard, spread)
