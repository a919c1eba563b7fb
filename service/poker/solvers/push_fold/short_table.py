"""The stacks that each outcome of a push-or-fold deal leaves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from service.poker.money.pots import make_pots

PUSHER_WINS, TIE, CALLER_WINS = range(3)
_NO_CHIPS = 1e-12  # of a stack: what rounding may leave of one that was posted whole

Outcomes = list[tuple[float, list[float]]]  # chances, and the stacks that each leaves
_Pots = list[tuple[float, list[int]]]  # amounts, and the seats that can win each


@dataclass(frozen=True)
class ShortTable:
    """Stacks are before posting, in the order of acting, so the blinds come last."""

    stacks: Sequence[float]
    small_blind: float
    big_blind: float
    ante: float = 0.0
    big_blind_ante: float = 0.0

    @cached_property
    def posts(self) -> list[float]:
        """Each seat's ante and blind, as far as its stack goes."""
        blinds = [*[0.0] * (len(self.stacks) - 2), self.small_blind, self.big_blind]
        return [min(s, self.ante + blind) for s, blind in zip(self.stacks, blinds, strict=True)]

    @cached_property
    def dead_money(self) -> float:
        """The big-blind ante, which is paid only once the blind is."""
        return min(self.big_blind_ante, self.stacks[-1] - self.posts[-1])

    @cached_property
    def all_in_by_posting(self) -> list[int]:
        """The seats that have no choice to make."""
        left = zip(self._stakes, self.posts, self.stacks, strict=True)
        return [
            seat for seat, (own, post, stack) in enumerate(left) if own - post <= _NO_CHIPS * stack
        ]

    def after_fold(self, seat: int) -> float:
        return self._stakes[seat] - self.posts[seat]

    def after_walk(self) -> Outcomes:
        """Return the outcomes once all have folded who could. The big blind never does."""
        live = sorted({*self.all_in_by_posting, len(self.stacks) - 1})
        left, pots = self._make_pots(live, self.posts)
        return list(_share_out(left, pots, (), None))

    def after_showdown(self, entered: Sequence[int], best: Sequence[int]) -> tuple[Outcomes, ...]:
        """Return the outcomes when those seats go all-in, and the `best` of them tie.

        Seats that are all-in by posting stay in too. With any, there are two lists: for when the
        `best` beat them all, and for when they do not.
        """
        forced, best = self.all_in_by_posting, tuple(best)
        put_in = [self._stakes[s] if s in entered else post for s, post in enumerate(self.posts)]
        left, pots = self._make_pots([*entered, *forced], put_in)
        beaten = next((seat for seat in entered if seat not in best), None)
        holding = list(_share_out(*_award(left, pots, best), best, beaten))
        losing = [
            (chance / len(forced), stacks)
            for seat in forced
            for chance, stacks in _share_out(*_award(left, pots, (seat,)), best, beaten)
        ]
        return (holding, losing) if forced else (holding,)

    @cached_property
    def _stakes(self) -> list[float]:
        return [*self.stacks[:-1], self.stacks[-1] - self.dead_money]

    def _make_pots(self, live: list[int], put_in: list[float]) -> tuple[list[float], _Pots]:
        """A player who folds gets back what no live seat could match."""
        reach = max(put_in[seat] for seat in live)
        put_in = [min(chips, reach) for chips in put_in]
        left = [stake - chips for stake, chips in zip(self._stakes, put_in, strict=True)]
        for seat in self.all_in_by_posting:
            left[seat] = 0.0
        return left, [*make_pots(put_in, live, self.dead_money)]


def _award(left: list[float], pots: _Pots, winners: Sequence[int]) -> tuple[list[float], _Pots]:
    """Pay those seats every pot that they can win, and return the other pots."""
    left, unpaid = left.copy(), []
    for amount, eligible in pots:
        sharing = eligible if len(eligible) == 1 else [s for s in winners if s in eligible]
        for seat in sharing:
            left[seat] += amount / len(sharing)
        if not sharing:
            unpaid.append((amount, eligible))
    return left, unpaid


def _share_out(
    left: list[float], pots: _Pots, best: tuple[int, ...], beaten: int | None
) -> Iterator[tuple[float, list[float]]]:
    """Yield each way in which the pots can go, if any seat is as likely to win one as another."""
    if not pots:
        yield 1.0, left
        return
    eligible = pots[0][1]
    has_best = any(seat in eligible for seat in best)
    others = [seat for seat in eligible if seat not in best and not (has_best and seat == beaten)]
    rivals = [best] * has_best + [(seat,) for seat in others]
    for winners in rivals:
        for chance, stacks in _share_out(*_award(left, pots, winners), best, beaten):
            yield chance / len(rivals), stacks
