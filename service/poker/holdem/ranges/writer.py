"""Write a range in its normal form: the shortest text that names each hand once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

import numpy as np

from service.poker.core.cards import ACE, RANK_NAMES
from service.poker.core.range_grammar import weight_suffix
from service.poker.core.variants import Game
from service.poker.holdem.holes import (
    CLASS_OF_HOLE,
    CLASS_STARTS,
    HOLE_NAMES,
    HOLES_OF_CLASS,
    HoleClass,
    holes_within,
)
from service.poker.holdem.ranges.model import Range

_SHORTEST_SPAN = 3
_CLASSES, _HOLE_TEXTS = list(HOLES_OF_CLASS), list(map("".join, HOLE_NAMES))


def write_range(hands: Range, game: Game) -> str:
    if not len(hands):
        return "random:0"
    if len(hands) == len(holes_within(game.deck)) and len(set(hands.weights.tolist())) == 1:
        return "random" + weight_suffix(int(hands.weights[0]))

    weights, classes = hands.weight_of_every_hole(), CLASS_OF_HOLE[hands.holes]
    least, most = (each.reduceat(weights, CLASS_STARTS) for each in (np.minimum, np.maximum))
    whole_classes: dict[int, set[HoleClass]] = defaultdict(set)
    for place in np.flatnonzero((least == most) & (most > 0)).tolist():
        whole_classes[int(most[place])].add(_CLASSES[place])
    is_loose = (least != most)[classes]
    loose = zip(hands.holes[is_loose].tolist(), hands.weights[is_loose].tolist(), strict=True)
    combos = [_HOLE_TEXTS[hole] + weight_suffix(weight) for hole, weight in loose]
    entries = [
        entry + weight_suffix(weight)
        for weight in sorted(whole_classes, reverse=True)
        for entry in _entries(whole_classes[weight], game)
    ]
    return ",".join(entries + combos)


def _runs(ranks: Iterable[int]) -> Iterator[list[int]]:
    """Stretches of neighbouring ranks, from the top down."""
    for _, run in groupby(enumerate(sorted(ranks, reverse=True)), key=sum):
        yield [rank for _, rank in run]


def _span(names: list[str], *, reaches_top: bool) -> list[str]:
    if reaches_top and len(names) > 1:
        return [f"{names[-1]}+"]
    return [f"{names[0]}-{names[-1]}"] if len(names) >= _SHORTEST_SPAN else names


def _entries(classes: set[HoleClass], game: Game) -> list[str]:
    entries = []
    for run in _runs(high for high, low, _ in classes if high == low):
        entries += _span([RANK_NAMES[rank] * 2 for rank in run], reaches_top=run[0] == ACE)

    kickers: dict[int, list[int]] = defaultdict(lambda: [0, 0])
    for high, low, is_suited in classes:
        if high != low:
            kickers[high][is_suited] |= 1 << low
    unpaired = [
        entry
        for high in sorted(kickers, reverse=True)
        for entry in _shortest_row(high, *kickers[high], game)
    ]
    by_kind = sorted(_join_diagonals(unpaired), key=lambda entry: ("o" in entry, "s" in entry))
    return entries + by_kind


@lru_cache(maxsize=1024)
def _shortest_row(high: int, offsuit_lane: int, suited_lane: int, game: Game) -> list[str]:
    suited, offsuit = (
        {low for low in range(high) if lane >> low & 1} for lane in (suited_lane, offsuit_lane)
    )
    apart = {"s": suited, "o": offsuit}
    together = {"": suited & offsuit, "s": suited - offsuit, "o": offsuit - suited}
    forms = [_row(high, apart, game), _row(high, together, game)]
    return min(forms, key=lambda form: len(",".join(form)))


def _row(high: int, kickers_by_kind: dict[str, set[int]], game: Game) -> list[str]:
    entries = []
    for kind, kickers in kickers_by_kind.items():
        if not kickers:
            continue
        if len(kickers) > 1 and len(kickers) == high - game.lowest_rank:
            entries.append(f"{RANK_NAMES[high]}x{kind}")
            continue
        for run in _runs(kickers):
            names = [RANK_NAMES[high] + RANK_NAMES[kicker] + kind for kicker in run]
            entries += _span(names, reaches_top=run[0] == high - 1)
    return entries


def _join_diagonals(entries: list[str]) -> list[str]:
    """Turn lone classes that step down together, such as T9s, 98s and 87s, into spans."""
    diagonals: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    for entry in entries:
        if not set(entry) & set("+-x"):
            high, low = map(RANK_NAMES.index, entry[:2])
            diagonals[high - low, entry[2:]][high] = entry
    replacements: dict[str, list[str]] = {}
    for lone in diagonals.values():
        for run in _runs(lone):
            names = [lone[high] for high in run]
            replacements |= {name: [] for name in names}
            replacements[names[0]] = _span(names, reaches_top=False)
    return [new for entry in entries for new in replacements.get(entry, [entry])]
