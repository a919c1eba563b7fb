"""What tournament stacks are worth in prizes, and what an all-in call then needs."""

from collections.abc import Sequence
from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple

from service.poker.money.icm import prize_equities, prize_of_busted, work_for
from service.workspace.work import Workspace

_PRECISION = 1e-9  # of the prize pool
_WORK_PER_PLAYER = 10_000


class Shove(NamedTuple):
    caller: int
    raiser: int
    caller_invested: Fraction
    dead_money: Fraction


class CallPrice(NamedTuple):
    equity_if_fold: float
    equity_if_win: float
    equity_if_lose: float
    required_equity: float | None  # None if winning and losing pay the same
    chip_required_equity: Fraction
    risk_premium: float | None


def find_prize_equities(
    workspace: Workspace, stacks: Sequence[Fraction], payouts: Sequence[Fraction]
) -> list[float]:
    workspace.spend(_WORK_PER_PLAYER * len(stacks))
    chips, prizes = list(map(float, stacks)), list(map(float, payouts[: len(stacks)]))
    rising = sorted(chips)
    key = "icm:" + sha256(repr((rising, prizes)).encode()).hexdigest()
    found = workspace.fetch(key, work_for(rising, prizes), lambda: prize_equities(rising, prizes))
    return list(map(dict(zip(rising, found, strict=True)).__getitem__, chips))


def price_call(
    workspace: Workspace, stacks: Sequence[Fraction], payouts: Sequence[Fraction], shove: Shove
) -> CallPrice:
    caller, raiser, invested, dead_money = shove
    at_risk, prizes = min(stacks[caller], stacks[raiser]), payouts[: len(stacks)]

    def equity_after(callers_gain: Fraction, raisers_gain: Fraction) -> float:
        after = list(stacks)
        after[caller] += callers_gain
        after[raiser] += raisers_gain
        if not after[caller]:
            before, left, paid = (list(map(float, each)) for each in (stacks, after, prizes))
            return prize_of_busted(before, left, paid, caller)
        alive = [stack for stack in after if stack]
        return find_prize_equities(workspace, alive, prizes)[alive.index(after[caller])]

    fold = equity_after(-invested, invested + dead_money)
    win = equity_after(at_risk + dead_money, -at_risk)
    lose = equity_after(-at_risk, at_risk + dead_money)
    in_chips = (at_risk - invested) / (2 * at_risk + dead_money)
    if win - lose <= _PRECISION * sum(prizes):
        return CallPrice(fold, win, lose, None, in_chips, None)
    required = min(1.0, max(0.0, (fold - lose) / (win - lose)))
    return CallPrice(fold, win, lose, required, in_chips, required - in_chips)
