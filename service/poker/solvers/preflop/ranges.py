"""What a pass needs to know of one range. A *row* is a number for each class, in 11 vectors."""

from functools import cache
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Ints, Singles
from service.poker.core.cards import RANKS
from service.poker.core.compiled import stage, step
from service.poker.core.vectors import WIDTH, add_lanes, load, new_rows, padded, spread, store
from service.poker.holdem.class_matchups import CLASS_CHANCES, CLASSES, given_a_class
from service.poker.holdem.holes import CLASS_SIZES, HOLES, HOLES_OF_CLASS
from service.poker.solvers.preflop.flop_values import EVEN, SUMMARIES, summary_rows

ROW = padded(CLASSES) // WIDTH
# The vectors of a slot. A class *meets* the range with the chance that its holder played so.
REACH, MET, SCALARS, EQUITY, SLOT = 0, ROW, 2 * ROW, 2 * ROW + 1, 3 * ROW + 2
TOTAL = SUMMARIES  # among the scalars, after the summaries: the range's share of all hands
_OTHER_HANDS = 1225
_TINY = 1e-30


class ClassTables(NamedTuple):
    chances: Singles
    on_a_card: Singles  # [rank]: how many of each class's combos hold one given card of it
    cards_of_rank: Singles  # [rank]: how many each class holds
    summaries: Singles
    edges: Singles  # [their class]: the chance of meeting it, times the equity over even


def in_rows(table: Array) -> Singles:
    """Return [..., class] as rows, with a spare vector at the end."""
    rows = new_rows(table.size // CLASSES * ROW + 1)
    rows[:-WIDTH].reshape(-1, ROW * WIDTH)[:, :CLASSES] = table.reshape(-1, CLASSES)
    return rows


def from_rows(rows: Singles) -> Array:
    return rows[:-WIDTH].reshape(-1, ROW * WIDTH)[:, :CLASSES]


@cache
def class_tables() -> ClassTables:
    high, low, _ = np.array(list(HOLES_OF_CLASS), np.int64).T
    held, (meets, equities) = (np.eye(RANKS)[high] + np.eye(RANKS)[low]).T, given_a_class()
    tables = CLASS_CHANCES, held * CLASS_SIZES / 4, held, summary_rows() * CLASS_CHANCES
    return ClassTables._make(map(in_rows, (*tables, (meets * (equities - EVEN)).T)))


@step
def dot(first: Singles, first_row: int, second: Singles, second_row: int) -> float:
    total = spread(0)
    for block in range(ROW):
        total += load(first, first_row + block) * load(second, second_row + block)
    return add_lanes(total)


@stage
def find_met(slots: Singles, start: int, tables: ClassTables) -> None:
    """From all the range's combos, take those on either card, and put back the one on both."""
    total = dot(slots, start + REACH, tables.chances, 0)
    slots[(start + SCALARS) * WIDTH + TOTAL] = total
    for block in range(ROW):
        combos = spread(total * HOLES) + load(slots, start + REACH + block)
        store(slots, start + MET + block, combos * spread(1 / _OTHER_HANDS) + spread(_TINY))
    for rank in range(RANKS):
        blocked = spread(dot(slots, start + REACH, tables.on_a_card, rank * ROW) / _OTHER_HANDS)
        for block in range(ROW):
            gone = blocked * load(tables.cards_of_rank, rank * ROW + block)
            store(slots, start + MET + block, load(slots, start + MET + block) - gone)


@stage
def find_equities(
    slots: Singles, start: int, tables: ClassTables, least: float, held: Ints
) -> None:
    """Classes with under `least` of the range are left out. `held` is scratch."""
    scalars, count = (start + SCALARS) * WIDTH, 0
    total = slots[scalars + TOTAL] + _TINY
    for summary in range(SUMMARIES):
        mean = dot(slots, start + REACH, tables.summaries, summary * ROW) / total
        slots[scalars + summary] = (mean - 1) / (mean + 1)
    for hand in range(CLASSES):
        held[count] = hand
        count += slots[start * WIDTH + hand] * tables.chances[hand] > least * total
    for block in range(0, ROW, 4):  # four sums that do not wait for each other
        a = b = c = d = spread(0)
        for place in range(count):
            hand = held[np.uint64(place)]
            weight, row = spread(slots[np.uint64(start * WIDTH + hand)]), hand * ROW + block
            a += weight * load(tables.edges, row)
            b += weight * load(tables.edges, row + 1)
            c += weight * load(tables.edges, row + 2)
            d += weight * load(tables.edges, row + 3)
        for place, edge in enumerate((a, b, c, d)):
            met = load(slots, start + MET + block + place)
            store(slots, start + EQUITY + block + place, spread(EVEN) + edge / met)
