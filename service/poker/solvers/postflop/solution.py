"""The first street's solution, and the bytes that a cache keeps of it."""

import struct
from collections.abc import Sequence
from math import isnan, nan
from typing import NamedTuple

import numpy as np

from service.poker.solvers.postflop.first_street import Played
from service.poker.solvers.postflop.spot import PostflopSpot

_HEAD, _SINGLE = struct.Struct("<dq"), "<f4"


class Solution(NamedTuple):
    exploitability: float | None  # in pots. A grouped river's is not known
    iterations: int
    players: Sequence[Played]

    def pack(self) -> bytes:
        head = _HEAD.pack(
            nan if self.exploitability is None else self.exploitability, self.iterations
        )
        tables = (np.ascontiguousarray(table, _SINGLE) for own in self.players for table in own)
        return b"".join((head, *(table.data for table in tables)))

    @classmethod
    def unpack(cls, packed: bytes, spot: PostflopSpot) -> "Solution":
        exploitability, iterations = _HEAD.unpack_from(packed)
        numbers, players = np.frombuffer(packed, _SINGLE, offset=_HEAD.size), []
        for own, lanes in zip(spot.plan.streets[0].players, spot.lanes, strict=True):
            size = 2 * int(own.starts[-1]) * lanes
            end = size + 2 * len(spot.plan.first.kinds)
            (strategy, evs), (totals, deals) = (
                numbers[:size].reshape(2, -1, lanes),
                numbers[size:end].reshape(2, -1),
            )
            players.append(Played(strategy, evs, totals, deals))
            numbers = numbers[end:]
        return cls(None if isnan(exploitability) else exploitability, iterations, players)
