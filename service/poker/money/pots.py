"""Main and side pots."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

Chips = TypeVar("Chips", int, Fraction, float)


class Pot(NamedTuple, Generic[Chips]):
    amount: Chips
    eligible: list[int]  # seats


def matched(put_in: Sequence[Chips]) -> list[Chips]:
    """Each player's chips, without the part of the largest that nobody matched."""
    ceiling = sorted(put_in)[-2]
    return [chips if chips < ceiling else ceiling for chips in put_in]


def make_pots(put_in: Sequence[Chips], live: Sequence[int], dead_money: Chips) -> list[Pot[Chips]]:
    """Main pot first. Each distinct amount of a live seat closes one; the last takes the rest."""
    pots: list[Pot[Chips]] = []
    levels, taken = sorted({put_in[seat] for seat in live}), dead_money * 0
    for level in levels:
        reach = level if level < levels[-1] else max(put_in)
        so_far = dead_money + sum(min(chips, reach) for chips in put_in)
        if so_far > taken:
            pots.append(Pot(so_far - taken, [seat for seat in live if put_in[seat] >= level]))
        taken = so_far
    return pots
