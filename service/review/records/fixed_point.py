"""Sums that merge. They hold whole numbers, so the order of adding can never change them."""

from dataclasses import dataclass, fields
from typing import Self

_FINENESS = 1 << 40


def to_fixed_point(value: float) -> int:
    """Return the value in units of 2^-40."""
    return round(value * _FINENESS)


def from_fixed_point(parts: int) -> float:
    return parts / _FINENESS


@dataclass(slots=True)
class Sums:
    def merge(self, other: Self) -> None:
        for field in fields(self):
            setattr(self, field.name, getattr(self, field.name) + getattr(other, field.name))
