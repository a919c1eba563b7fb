"""How a hand stands against its opponents: now, after each next street, and at showdown.

One pass over the finished boards fills it all. On a flop each run-out serves two turn cards, and
before the flop each board serves ten flops.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb, erfc, sqrt
from typing import Any, NamedTuple

import numpy as np

from service.poker.core.arrays import FloatRows, Floats, Ints
from service.poker.core.cards import CARD_SLOTS, cards_in
from service.poker.core.chance import Chance
from service.poker.core.compiled import count_bits, kernel, lowest_bit, step
from service.poker.core.runouts import every_runout
from service.poker.core.shuffling import LOW_HALF, random_bits
from service.poker.core.tally import POT, no_legal_deal, pot_share
from service.poker.core.variants import BOARD_SIZE

LARGEST_POOL = 200_000  # seatings drawn for a sample
ROUNDING = 1e-12  # sums of huge weights can miss an exact share by this much
_FLOP_CARDS = 3
_BOARDS_AT_ONCE = 1 << 16
_WORK_PER_BOARD = 70
_TWOS, _THREES = (np.array([comb(slot, size) for slot in range(CARD_SLOTS)]) for size in (2, 3))


class BoardResults(NamedTuple):
    """The hand's weighted deals on each of some boards, which may be unfinished."""

    dealt: Floats
    wins: Floats
    shares: Floats  # in parts of `POT`

    def total(self) -> "Standing":
        return Standing(*(float(values.sum()) for values in self))


class Contest(NamedTuple):
    """A game's way to play one hand against its opponents on any boards."""

    work: int
    play: Callable[[Ints], BoardResults]
    pool: int = 0  # the seatings that a sample draws on; 0 when exact


class Standing(NamedTuple):
    dealt: float
    wins: float
    shares: float

    @property
    def share(self) -> Fraction:
        return min(Fraction(1), Fraction(self.shares) / (POT * Fraction(self.dealt)))

    def chance(self, *, are_counts: bool) -> Chance:
        has_no_ties = self.shares == POT * self.wins
        dealt = Fraction(self.dealt)
        return Chance(self.share * dealt, dealt, are_counts and has_no_ties)


class NextCard(NamedTuple):
    card: int
    lead: float | None  # None, like `equity`, for a card that every holding blocks
    equity: float | None
    is_hit: bool


class Outlook(NamedTuple):
    """A *hit* is a next street after which the hand has at least a fair share at showdown."""

    now: Standing | None  # None before the flop
    next_street: Standing | None  # as the hands stand after one more card
    showdown: Standing
    streets: float  # the weight of every next street
    hits: float  # the weight of the hits
    hit_shares: float
    cards: list[NextCard]  # on the flop and the turn
    std_error: float  # 0 only when exact

    @classmethod
    def from_cache(cls, value: Sequence[Any]) -> "Outlook":
        now, next_street, showdown, streets, hits, hit_shares, cards, std_error = value
        standings = now and Standing(*now), next_street and Standing(*next_street)
        cards = [NextCard(*each) for each in cards]
        return cls(*standings, Standing(*showdown), streets, hits, hit_shares, cards, std_error)

    @property
    def hit(self) -> Fraction:
        return Fraction(self.hits) / Fraction(self.streets)

    @property
    def hit_and_hold(self) -> Fraction:
        held = Fraction(self.hit_shares) / (POT * Fraction(self.streets))
        return min(held, self.hit, self.showdown.share)


def count_boards(board: int, unseen: int) -> int:
    """How many boards `look_ahead` plays, finished or not."""
    left, to_come = unseen.bit_count(), BOARD_SIZE - board.bit_count()
    return comb(left, to_come) + (left + 1 if board and to_come else 0)


def contest_work(boards: int, seatings: int, work_per_seating: int) -> int:
    return boards * (_WORK_PER_BOARD + seatings * work_per_seating)


def seatings_within(work: int, boards: int, work_per_seating: int) -> int:
    """How many can be played on each board."""
    return max(1, (work // boards - _WORK_PER_BOARD) // work_per_seating)


@step
def first_seating(board: int, seatings: int, per_board: int) -> Any:
    """In a sample, each board plays a stretch of the pool that starts at a place of its own."""
    _, bits = random_bits(np.uint64(board))
    return np.uint64(((bits & LOW_HALF) * (seatings - per_board + 1)) >> 32)


def look_ahead(contest: Contest, board: int, unseen: int, players: int) -> Outlook:
    to_come = BOARD_SIZE - board.bit_count()
    by_street = np.zeros((CARD_SLOTS if board else comb(CARD_SLOTS, _FLOP_CARDS), 2))
    runouts, totals = every_runout(unseen, to_come), []
    for start in range(0, len(runouts), _BOARDS_AT_ONCE):
        some = runouts[start : start + _BOARDS_AT_ONCE]
        results = contest.play(some | board)
        _add_by_next_street(some, results, by_street)
        totals.append(results.total())
    showdown = Standing(*map(sum, zip(*totals, strict=True)))
    if not showdown.dealt:
        raise no_legal_deal()
    if not to_come:
        by_street[0] = showdown.dealt, showdown.shares

    dealt, shares = by_street.T
    is_hit = (dealt > 0) & (shares * players >= POT * dealt * (1 - ROUNDING))
    next_street, cards = None, []
    if board and to_come:
        slots = cards_in(unseen)
        leads = contest.play((1 << np.array(slots)) | board)
        next_street = leads.total()
        cards = [
            NextCard(card, _share(*lead), _share(*by_street[card].tolist()), bool(is_hit[card]))
            for card, *lead in zip(slots, leads.dealt.tolist(), leads.shares.tolist(), strict=True)
        ]
    return Outlook(
        now=contest.play(np.array([board])).total() if board else None,
        next_street=next_street,
        showdown=showdown,
        streets=float(dealt.sum()),
        hits=float(dealt[is_hit].sum()),
        hit_shares=float(shares[is_hit].sum()),
        cards=cards,
        std_error=_error(by_street, showdown, contest.pool, players) if contest.pool else 0.0,
    )


def _share(dealt: float, shares: float) -> float | None:
    return pot_share(shares, dealt) if dealt else None


def _error(by_street: FloatRows, showdown: Standing, pool: int, players: int) -> float:
    """On the high side. A sample's weights average 1, so they count its deals.

    Beside the usual noise, a street whose share is near the fair one may be judged wrongly.
    """
    dealt, shares = by_street[by_street[:, 0] > 0].T
    equities, equity = shares / (POT * dealt), float(showdown.share)
    noises = np.sqrt((equities * (1 - equities)).clip(0) * (1 / dealt + 1 / pool)) + ROUNDING
    margins = np.abs(equities - 1 / players) / (noises * sqrt(2))
    misjudged = (dealt * equities) @ list(map(erfc, margins.tolist())) / (2 * dealt.sum())
    deals = 1 / (1 / showdown.dealt + 1 / pool)
    spread = min(equity, 0.5) * (1 - min(equity, 0.5))
    return sqrt(spread / deals + misjudged**2 + 2 / deals**2)


@kernel
def _add_by_next_street(runouts: Ints, results: BoardResults, sums: FloatRows) -> None:
    """Add each run-out's deals and shares to every next street in it: a card, or a flop."""
    cards = np.empty(BOARD_SIZE, np.int64)
    for index, runout in enumerate(runouts):
        dealt, shares, size = results.dealt[index], results.shares[index], count_bits(runout)
        for place in range(size):
            cards[place] = lowest_bit(runout)
            runout &= runout - 1
        for high in range(size):
            if size < BOARD_SIZE:
                sums[cards[high], 0] += dealt
                sums[cards[high], 1] += shares
                continue
            for middle in range(high):
                for low in range(middle):
                    flop = np.uint64(_THREES[cards[high]] + _TWOS[cards[middle]] + cards[low])
                    sums[flop, 0] += dealt
                    sums[flop, 1] += shares
