"""An equity question, its canonical form, and the shape of its answer."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from service.poker.cards import mask_text
from service.poker.compiled import Array, Floats, Ints
from service.poker.holdem.holes import HOLE_MASKS, HOLE_NAMES, HOLE_RANKS, RENAMED_HOLES
from service.poker.holdem.ranges.model import FULL_WEIGHT, Range
from service.poker.rules import BOARD_SIZE, Rules
from service.poker.symmetry import RENAMINGS, canonical_renamings, rename

_WEIGHT_BITS = FULL_WEIGHT.bit_length()


class Combos(NamedTuple):
    """All the players' hands end to end, as kernels take them."""

    masks: Ints
    ranks: Array
    weights: Floats  # whole numbers, and all 1 where no range is weighted
    starts: Ints  # each player's first combo, and then the end


COMBO_TYPES = ("int64[::1]", "uint8[::1]", "float64[::1]", "int64[::1]")


@dataclass(frozen=True)
class Spot:
    """No player's range holds a board card or a dead card."""

    rules: Rules
    players: tuple[Range, ...]
    board: int
    dead: int

    @property
    def unseen(self) -> int:
        return self.rules.game.deck & ~(self.board | self.dead)

    @property
    def cards_to_come(self) -> int:
        return BOARD_SIZE - self.board.bit_count()

    @cached_property
    def is_weighted(self) -> bool:
        return any(player.is_weighted for player in self.players)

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


class Tally(NamedTuple):
    """Weighted deals, before they are summed up for each player.

    In `outcomes[combo]`, column 0 holds all the deals with that combo, and column k those in
    which it is one of k winners. `levels[player]` holds the deals by the level it ends with.
    """

    outcomes: Floats
    levels: Floats
    deals: int
    std_errors: list[float | None] | None = None  # None when exact


class CanonicalSpot(NamedTuple):
    """Players stand narrowest range first, which is also the order that kernels want."""

    spot: Spot
    name: str
    seats: list[int]  # where each of the caller's players stands
    renamed_holes: Ints  # what each of the caller's holes becomes


def canonical_spot(spot: Spot) -> CanonicalSpot:
    """Of the renamings that sort the board and dead cards, take the one that sorts the ranges."""
    candidates = canonical_renamings([spot.board, spot.dead])
    forms = [_renamed_forms(player, candidates) for player in spot.players]
    tables = [sorted(players) for players in zip(*forms, strict=True)]
    best = min(range(len(candidates)), key=tables.__getitem__)
    order = sorted(range(len(forms)), key=lambda player: forms[player][best])

    players = tuple(_range_from(form) for _, form in tables[best])
    renaming = RENAMINGS[candidates[best]]
    board, dead = rename(spot.board, renaming), rename(spot.dead, renaming)
    names = ",".join(_name_of(form) for _, form in tables[best])
    return CanonicalSpot(
        spot=Spot(spot.rules, players, board, dead),
        name=f"{spot.rules.name}/{names}/{mask_text(board)}/{mask_text(dead)}".rstrip("/"),
        seats=[order.index(player) for player in range(len(order))],
        renamed_holes=RENAMED_HOLES[candidates[best]],
    )


def _renamed_forms(player: Range, candidates: list[int]) -> list[tuple[int, bytes]]:
    """Under each renaming: the range's size, and its sorted `hole << _WEIGHT_BITS | weight`."""
    if len(candidates) > 1 and player.ignores_suits:
        return _renamed_forms(player, candidates[:1]) * len(candidates)
    entries = RENAMED_HOLES.take(player.holes, axis=1).take(candidates, axis=0)
    entries = entries << _WEIGHT_BITS | player.weights
    entries.sort(axis=1)
    size, packed = len(player), entries.astype(">i8").tobytes()
    return [(size, packed[start : start + 8 * size]) for start in range(0, len(packed), 8 * size)]


def _range_from(form: bytes) -> Range:
    entries = np.frombuffer(form, ">i8").astype(np.int64)
    holes, weights = np.divmod(entries, 1 << _WEIGHT_BITS)
    is_one_hand = len(holes) == 1 and weights[0] == FULL_WEIGHT
    return Range(holes, weights, int(HOLE_MASKS[holes[0]]) if is_one_hand else 0)


def _name_of(form: bytes) -> str:
    hole, weight = divmod(int.from_bytes(form[:8]), 1 << _WEIGHT_BITS)
    if len(form) == 8 and weight == FULL_WEIGHT:
        return "".join(HOLE_NAMES[hole])
    return "range-" + sha256(form).hexdigest()[:32]
