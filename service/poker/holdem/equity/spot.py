"""An equity question, its canonical form, and the shape of its answer."""

from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Bytes, FloatRows, Floats, Ints
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.spots import CanonicalSpot, Table, least_form
from service.poker.core.symmetry import canonical_renamings
from service.poker.holdem.holes import HOLE_MASKS, HOLE_NAMES, HOLE_RANKS, RENAMED_HOLES
from service.poker.holdem.ranges.model import Range

_WEIGHT_BITS = FULL_WEIGHT.bit_length()
_RENAMED_ENTRIES = RENAMED_HOLES.astype(np.int64) << _WEIGHT_BITS


class Combos(NamedTuple):
    """All the players' hands end to end, as kernels take them."""

    masks: Ints
    ranks: Bytes
    weights: Floats  # whole numbers, and all 1 where no range is weighted
    starts: Ints  # each player's first combo, and then the end


@dataclass(frozen=True)
class HoldemSpot(Table[Range]):
    @cached_property
    def holes(self) -> Ints:
        return np.concatenate([player.holes for player in self.players])

    @cached_property
    def combos(self) -> Combos:
        weights = np.ones(len(self.holes))
        if self.is_weighted:
            weights[:] = np.concatenate([player.weights for player in self.players])
        starts = np.array([0, *accumulate(map(len, self.players))])
        return Combos(HOLE_MASKS[self.holes], HOLE_RANKS[self.holes], weights, starts)


class Counts(NamedTuple):
    """Weighted deals for each combo, before they are summed up for each player."""

    dealt: Floats
    won: FloatRows  # [combo, k]: the deals that it wins together with k others
    levels: FloatRows  # [player, the level that it ends with]
    deals: int
    batch_shares: FloatRows | None = None  # of a sample


def canonical_spot(table: Table[Range], hand: int = 0) -> CanonicalSpot[HoldemSpot]:
    """Of the renamings that sort the known cards, take the one that sorts the ranges."""
    candidates = canonical_renamings([table.board, table.dead, hand])
    forms = [_renamed_forms(player, candidates) for player in table.players]
    best, order = least_form(forms)
    players, names = zip(*[_unpack(forms[player][best][1]) for player in order], strict=True)
    return HoldemSpot.renamed(table, candidates[best], order, players, names)


def combo_places(player: Range, canonical: Range, renaming: int) -> list[int]:
    """Where each of a caller's combos stands in the canonical form of that range."""
    return list(np.searchsorted(canonical.holes, RENAMED_HOLES[renaming, player.holes]).tolist())


def _renamed_forms(player: Range, candidates: list[int]) -> list[tuple[int, bytes]]:
    """Under each renaming: the range's size, and its sorted `hole << _WEIGHT_BITS | weight`."""
    if player.named_hand:
        return list(map(_forms_of_hand(player.named_hand).__getitem__, candidates))
    if len(candidates) > 1 and player.ignores_suits:
        return _renamed_forms(player, candidates[:1]) * len(candidates)
    return _pack(player, candidates)


@cache
def _forms_of_hand(hand: int) -> list[tuple[int, bytes]]:
    return _pack(Range.of_hand(hand), list(range(len(RENAMED_HOLES))))


def _pack(player: Range, candidates: list[int]) -> list[tuple[int, bytes]]:
    entries = _RENAMED_ENTRIES.take(candidates, axis=0).take(player.holes, axis=1)
    entries |= player.weights
    entries.sort(axis=1)
    size, packed = len(player), entries.astype(">i8").tobytes()
    return [(size, packed[start : start + 8 * size]) for start in range(0, len(packed), 8 * size)]


def _unpack(form: bytes) -> tuple[Range, str]:
    """The range, and its name."""
    hole, weight = divmod(int.from_bytes(form[:8]), 1 << _WEIGHT_BITS)
    if len(form) == 8 and weight == FULL_WEIGHT:
        return Range.of_hand(int(HOLE_MASKS[hole])), "".join(HOLE_NAMES[hole])
    entries = np.frombuffer(form, ">i8").astype(np.int64)
    holes, weights = entries >> _WEIGHT_BITS, entries & ((1 << _WEIGHT_BITS) - 1)
    return Range(holes, weights), "range-" + sha256(form).hexdigest()[:32]
