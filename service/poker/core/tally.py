"""What every equity engine takes and gives: options, a budget, a plan and a tally."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from service.poker.core.arrays import Array, FloatRows
from service.poker.core.errors import NoLegalDealError, TooExpensiveError, Warnings
from service.poker.core.variants import MOST_PLAYERS

POT = 5040  # parts in a pot: half of one divides evenly among any number of players up to ten
SHARE_AMONG = np.array([0, *(POT // winners for winners in range(1, MOST_PLAYERS + 1))])
DEFAULT_TRIALS = 1_000_000


class Method(StrEnum):
    AUTO = "auto"
    EXACT = "exact"
    SAMPLED = "sampled"


class Options(NamedTuple):
    method: Method = Method.AUTO
    trials: int = DEFAULT_TRIALS
    seed: int = 0
    with_levels: bool = False
    with_combos: bool = False


class Budget(NamedTuple):
    """In units of about a nanosecond, which come from a question's size and never from a clock."""

    auto: int  # an exact answer, unless one is asked for
    most: int
    record: Callable[[int], None]  # takes the work that planning itself turned out to need

    def for_exact(self, method: Method) -> int:
        return self.auto if method is Method.AUTO else self.most

    def check_sample(self, work: int, trials: int) -> None:
        if work > self.most:
            raise TooExpensiveError(
                f"{trials:,} trials would take more than about five seconds. Ask for fewer.",
                "trials",
            )


class Result(NamedTuple):
    """One player's weighted deals."""

    dealt: float
    wins: float  # of the whole pot
    ties: float  # of a part of it
    shares: float  # in parts of `POT`
    low_shares: float  # those of them that a low hand won
    std_error: float | None  # 0 only when exact
    levels: Sequence[float]  # deals by the level that the hand ends with, if asked for
    combo_equities: Sequence[float | None]  # if asked for; None for a combo that is never dealt

    @property
    def equity(self) -> float:
        return pot_share(self.shares, self.dealt)


class Tally(NamedTuple):
    """Plain values, so that it can be cached."""

    deals: int
    players: list[Result]
    is_sampled: bool
    warnings: Warnings = ()

    @classmethod
    def from_cache(cls, value: Sequence[Any]) -> "Tally":
        deals, players, is_sampled, warnings = value
        return cls(deals, [Result(*each) for each in players], is_sampled, (*map(tuple, warnings),))


class Plan(NamedTuple):
    work: int
    run: Callable[[], Tally]


def pot_share(shares: float, dealt: float) -> float:
    return min(1.0, shares / (POT * dealt))  # sums of huge weights can round a hair past 1


def pool_alike(values: Sequence[Array], names: Sequence[str]) -> Sequence[Array]:
    """Players with one range are interchangeable, so each gets the mean of their values."""
    if len(set(names)) == len(names):
        return values
    means = {
        name: np.mean([value for value, its in zip(values, names, strict=True) if its == name], 0)
        for name in set(names)
    }
    return [means[name] for name in names]


def standard_errors(batches: FloatRows, names: Sequence[str], trials: int) -> list[float | None]:
    """From each independent batch's shares, in shape (batches, players)."""
    if len(batches) == 1:
        return [None] * len(names)
    shares = np.array(pool_alike(list(batches.T), names)).T / batches.sum()
    residuals = shares - np.outer(shares.sum(axis=1), shares.sum(axis=0))
    variances = (residuals**2).sum(axis=0) * len(batches) / (len(batches) - 1)
    # An outcome too rare to be drawn shows no spread. As Agresti and Coull do, allow for two.
    return list(np.sqrt(variances + 2 / trials**2).tolist())


def no_legal_deal() -> NoLegalDealError:
    return NoLegalDealError("Every deal of these hands and ranges uses some card twice.", "players")


def too_crowded() -> TooExpensiveError:
    return TooExpensiveError(
        "The ranges block each other so much that legal deals, if there are any, are too rare to "
        "sample. Widen a range or leave a player out.",
        "players",
    )


def too_much_to_count() -> TooExpensiveError:
    return TooExpensiveError(
        "An exact answer would take more than about five seconds. "
        "Use method 'auto' or 'sampled', or narrow the ranges.",
        "method",
    )
