"""The stacks that each outcome of a push-or-fold deal leaves."""

from collections.abc import Sequence
from typing import NamedTuple

PUSHER_WINS, TIE, CALLER_WINS = range(3)


class ShortTable(NamedTuple):
    """Stacks are before posting, in the order of acting, so the blinds come last."""

    stacks: Sequence[float]
    small_blind: float
    big_blind: float
    ante: float = 0.0
    big_blind_ante: float = 0.0

    @property
    def blinds(self) -> list[float]:
        return [*[0.0] * (len(self.stacks) - 2), self.small_blind, self.big_blind]

    @property
    def antes(self) -> list[float]:
        return [*[self.ante] * (len(self.stacks) - 1), self.ante + self.big_blind_ante]

    def after_steal(self, winner: int) -> list[float]:
        """Return the stacks once all others have folded. The big blind wins a walk in this way."""
        stake = self.stacks[winner] - self.antes[winner]
        paid = [
            ante + min(blind, stake) for ante, blind in zip(self.antes, self.blinds, strict=True)
        ]
        left = [stack - chips for stack, chips in zip(self.stacks, paid, strict=True)]
        left[winner] += sum(paid)
        return left

    def after_call(self, pusher: int, caller: int) -> list[list[float]]:
        """Return the stacks after a win for the pusher, a tie, and a win for the caller."""
        antes, blinds = self.antes, self.blinds
        left = [stack - ante for stack, ante in zip(self.stacks, antes, strict=True)]
        shorter, longer = sorted((pusher, caller), key=left.__getitem__)
        stake, reach = left[shorter], left[longer]
        pot = sum(antes) + 2 * stake
        left[shorter], left[longer] = 0.0, reach - stake
        for seat, blind in enumerate(blinds):
            if blind and seat not in (pusher, caller):
                left[seat] -= min(blind, reach)
                pot += min(blind, stake)
                left[longer] += min(blind, reach) - min(blind, stake)  # a side pot, uncontested
        outcomes = []
        for pushers_share in (1, 0.5, 0):
            stacks = left.copy()
            stacks[pusher] += pot * pushers_share
            stacks[caller] += pot * (1 - pushers_share)
            outcomes.append(stacks)
        return outcomes
