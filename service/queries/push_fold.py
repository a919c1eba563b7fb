"""Push or fold at one table, in chips or in prize money. The cache ignores the scale of both."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from hashlib import sha256
from math import comb
from typing import NamedTuple

from service.poker.betting.positions import positions_at
from service.poker.core.errors import TooExpensiveError, Warnings
from service.poker.money.icm import prize_equities, prize_of_busted, work_for
from service.poker.solvers.push_fold.equilibrium import (
    Equilibrium,
    Push,
    solve_table,
    work_to_solve,
)
from service.poker.solvers.push_fold.short_table import ShortTable
from service.workspace.work import MOST_WORK, Workspace

TOLERANCE_IN_BIG_BLINDS, TOLERANCE_IN_PRIZE_POOLS = 0.001, 0.00001
_EXTRA_PRECISION = 10  # at the tolerance itself, clear pushes still show frequencies such as 0.98
_WORK_PER_ICM = 100_000
_NOT_CONVERGED = (
    "not_converged",
    "The solver stopped short of its usual precision. `exploitability` says how far.",
)
WARNING_DEPTH = 25  # big blinds
_DEEP_STACKS = (
    "deep_stacks",
    f"From {WARNING_DEPTH} big blinds, good players raise small and seldom open all-in. This is "
    "the best play only if nobody may do anything else.",
)
_ALL_IN_BY_POSTING = (
    "all_in_by_posting",
    "A stack is all-in by its posts, and has no choice. Showdowns with it are estimates.",
)


class PushFoldSpot(NamedTuple):
    stacks: Sequence[Fraction]
    big_blind: Fraction
    small_blind: Fraction
    ante: Fraction = Fraction(0)
    big_blind_ante: Fraction = Fraction(0)
    payouts: Sequence[Fraction] = ()
    other_stacks: Sequence[Fraction] = ()

    @property
    def positions(self) -> tuple[str, ...]:
        return positions_at(len(self.stacks))

    @property
    def depth(self) -> Fraction:
        """The effective stack in big blinds: the most that two players can play for."""
        return sorted(self.stacks)[-2] / self.big_blind


class Play(NamedTuple):
    """One seat's answer to one push, or the push itself. Lists go by class."""

    frequencies: list[float]
    gains: list[float]


class Solution(NamedTuple):
    plays: dict[tuple[int, int], Play]  # by the pusher's seat, and that of the player who decides
    exploitability: float
    warnings: Warnings


class HandAdvice(NamedTuple):
    action: str
    frequency: float
    gain: float


def advise(solution: Solution, pusher: int, seat: int, hand_class: int) -> HandAdvice:
    """`seat` is `pusher` when all have folded to it."""
    frequency, gain = (by_class[hand_class] for by_class in solution.plays[pusher, seat])
    going_on = "push" if seat == pusher else "call"
    return HandAdvice(going_on if frequency >= 0.5 else "fold", frequency, gain)


def solve_spot(workspace: Workspace, spot: PushFoldSpot) -> Solution:
    def in_big_blinds(amounts: Sequence[Fraction]) -> list[float]:
        return [float(amount / spot.big_blind) for amount in amounts]

    posts = spot.small_blind, spot.big_blind, spot.ante, spot.big_blind_ante
    # In chips, what nobody can match changes nothing, and would cost the rest their digits.
    most = max(spot.stacks) if spot.payouts else 2 * (spot.depth * spot.big_blind + sum(posts))
    stacks = in_big_blinds([min(stack, most) for stack in spot.stacks])
    table = ShortTable(stacks, *in_big_blinds(posts))
    others, players = sorted(in_big_blinds(spot.other_stacks)), len(spot.stacks)
    payouts = spot.payouts[: players + len(others)]
    unit = sum(payouts) if payouts else spot.big_blind
    prizes, work = [float(payout / unit) for payout in payouts], work_to_solve(players)
    if prizes:
        forced = len(table.all_in_by_posting)
        outcomes = (3 * comb(players - forced, 2) + players - forced + 1) * 2**forced
        work += outcomes * (_WORK_PER_ICM + work_for([*table.stacks, *others], prizes))
        if work > MOST_WORK:
            raise TooExpensiveError(
                "So many players and prizes would take more than about five seconds. Leave out "
                "`payouts` and `other_stacks` to play for chips.",
                "other_stacks",
            )
    tolerance = TOLERANCE_IN_PRIZE_POOLS if prizes else TOLERANCE_IN_BIG_BLINDS
    aim = tolerance / _EXTRA_PRECISION
    worth = partial(_prize_money, stacks, others, prizes) if prizes else list
    key = "push-fold:" + sha256(repr((table, prizes, others)).encode()).hexdigest()
    found = Equilibrium(*workspace.fetch(key, work, lambda: solve_table(table, worth, aim)))
    scale = float(unit)
    plays = {
        (pusher, seat): Play(frequencies, [gain * scale for gain in gains])
        for pusher, push in enumerate(map(Push._make, found.pushes))
        for seat, (frequencies, gains) in enumerate(zip(*push, strict=True), pusher)
    }
    warnings = (
        *[_DEEP_STACKS] * (spot.depth >= WARNING_DEPTH),
        *[_ALL_IN_BY_POSTING] * bool(table.all_in_by_posting),
        *[_NOT_CONVERGED] * (found.exploitability > tolerance),
    )
    return Solution(plays, found.exploitability * scale, warnings)


def _prize_money(
    before: list[float], others: list[float], prizes: list[float], stacks: list[float]
) -> list[float]:
    left = [stack for stack in stacks if stack]
    equities = iter(prize_equities(left + others, prizes) if len(left + others) > 1 else prizes)
    return [
        next(equities) if stack else prize_of_busted(before + others, stacks + others, prizes, seat)
        for seat, stack in enumerate(stacks)
    ]
