"""A player's running winnings, in the order in which the hands were played."""

import re
from array import array
from datetime import UTC
from math import inf

import numpy as np

from service.histories.clock import started_at
from service.histories.settlement import Played
from service.poker.core.arrays import Floats

_COLUMNS = 4
_NUMBER = re.compile(r"\d{1,15}$")


class Winnings:
    def __init__(self) -> None:
        self._rows = array("d")  # for each hand: its time, its number, `net` and `ev_net`

    def add(self, played: Played, net: int, ev_net: float) -> None:
        time, number = inf, _NUMBER.search(played.hand.id or "")
        if started := started_at(played.hand):
            time = started.replace(tzinfo=started.tzinfo or UTC).timestamp()
        results = net / played.big_blind, ev_net / played.big_blind
        self._rows.extend((time, int(number[0]) if number else 0, *results))

    def merge(self, other: "Winnings") -> None:
        self._rows += other._rows

    def running_totals(self) -> tuple[Floats, Floats]:
        """Return `net` and `ev_net` in big blinds, from 0 before the first hand."""
        times, numbers, *results = np.array(self._rows).reshape(-1, _COLUMNS).T
        order = np.lexsort((numbers, times))
        net, ev_net = (np.append(0, each[order].cumsum()) for each in results)
        return net, ev_net
