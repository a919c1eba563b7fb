"""Write a range in its normal form: the shortest text that names each hand once."""

from collections import defaultdict
from collections.abc import Iterator
from math import comb

import numpy as np

from service.poker.core.cards import ACE, RANK_NAMES, RANKS
from service.poker.core.range_grammar import weight_suffix
from service.poker.core.variants import Game
from service.poker.holdem.holes import (
    CLASS_OF_HOLE,
    CLASS_STARTS,
    HOLE_NAMES,
    HOLES_OF_CLASS,
)
from service.poker.holdem.ranges.model import Range

_SHORTEST_SPAN = 3
_HOLE_TEXTS = list(map("".join, HOLE_NAMES))
# A lane has a bit for each rank. Each high card has an offsuit and a suited lane of kickers.
_PAIRS = 2 * RANKS  # the last lane
_LANE_AND_BIT = [
    (_PAIRS if high == low else 2 * high + is_suited, 1 << low)
    for high, low, is_suited in HOLES_OF_CLASS
]


def write_range(hands: Range, game: Game) -> str:
    if not len(hands):
        return "random:0"
    if len(hands) == comb(game.deck.bit_count(), 2) and len(set(hands.weights.tolist())) == 1:
        return "random" + weight_suffix(int(hands.weights[0]))

    weights = hands.weight_of_every_hole()
    least = np.minimum.reduceat(weights, CLASS_STARTS)
    is_whole = least == np.maximum.reduceat(weights, CLASS_STARTS)
    lanes: dict[int, list[int]] = defaultdict(lambda: [0] * (_PAIRS + 1))
    for (lane, bit), weight in zip(_LANE_AND_BIT, (least * is_whole).tolist(), strict=True):
        if weight:
            lanes[weight][lane] |= bit
    entries = [
        entry + weight_suffix(weight)
        for weight in sorted(lanes, reverse=True)
        for entry in _entries(lanes[weight], game)
    ]
    is_loose = ~is_whole[CLASS_OF_HOLE[hands.holes]]
    loose = zip(hands.holes[is_loose].tolist(), hands.weights[is_loose].tolist(), strict=True)
    return ",".join(entries + [_HOLE_TEXTS[hole] + weight_suffix(weight) for hole, weight in loose])


def _runs(lane: int) -> Iterator[range]:
    """Stretches of neighbouring ranks, from the top down."""
    while lane:
        top = lane.bit_length()
        bottom = (~lane & (1 << top) - 1).bit_length()
        yield range(top - 1, bottom - 1, -1)
        lane &= (1 << bottom) - 1


def _span(names: list[str], *, reaches_top: bool) -> list[str]:
    if reaches_top and len(names) > 1:
        return [f"{names[-1]}+"]
    return [f"{names[0]}-{names[-1]}"] if len(names) >= _SHORTEST_SPAN else names


def _entries(lanes: list[int], game: Game) -> list[str]:
    pairs, unpaired = [], []
    for run in _runs(lanes[_PAIRS]):
        pairs += _span([RANK_NAMES[rank] * 2 for rank in run], reaches_top=run[0] == ACE)
    for high in reversed(range(RANKS)):
        offsuit, suited = lanes[2 * high : 2 * high + 2]
        if offsuit or suited:
            unpaired += _shortest_row(high, offsuit, suited, game)
    return pairs + sorted(_join_diagonals(unpaired), key=lambda entry: ("o" in entry, "s" in entry))


def _shortest_row(high: int, offsuit: int, suited: int, game: Game) -> list[str]:
    apart = _row(high, suited, "s", game) + _row(high, offsuit, "o", game)
    if not (both := suited & offsuit):
        return apart
    together = (
        _row(high, both, "", game)
        + _row(high, suited ^ both, "s", game)
        + _row(high, offsuit ^ both, "o", game)
    )
    return together if len(",".join(together)) < len(",".join(apart)) else apart


def _row(high: int, kickers: int, kind: str, game: Game) -> list[str]:
    if 1 < kickers.bit_count() == high - game.lowest_rank:
        return [f"{RANK_NAMES[high]}x{kind}"]
    entries = []
    for run in _runs(kickers):
        names = [RANK_NAMES[high] + RANK_NAMES[kicker] + kind for kicker in run]
        entries += _span(names, reaches_top=run[0] == high - 1)
    return entries


def _join_diagonals(entries: list[str]) -> list[str]:
    """Turn lone classes that step down together, such as T9s, 98s and 87s, into spans."""
    diagonals: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    for entry in entries:
        if entry.isalnum() and "x" not in entry:
            high, low = map(RANK_NAMES.index, entry[:2])
            diagonals[high - low, entry[2:]][high] = entry
    replacements: dict[str, list[str]] = {}
    for lone in diagonals.values():
        for run in _runs(sum(1 << high for high in lone)) if len(lone) > 1 else ():
            names = [lone[high] for high in run]
            replacements |= {name: [] for name in names}
            replacements[names[0]] = _span(names, reaches_top=False)
    return [new for entry in entries for new in replacements.get(entry, [entry])]
