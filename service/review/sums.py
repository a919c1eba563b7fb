"""Sums that merge. They hold whole numbers, so the order of adding can never change them."""

from dataclasses import dataclass, fields
from typing import Self

_FINENESS = 1 << 40


def fine(value: float) -> int:
    """Return a value that need not be whole as a whole number of very small parts."""
    return round(value * _FINENESS)


def coarse(parts: int) -> float:
    return parts / _FINENESS


@dataclass(slots=True)
class Sums:
    def merge(self, other: Self) -> None:
        for field in fields(self):
            setattr(self, field.name, getattr(self, field.name) + getattr(other, field.name))
