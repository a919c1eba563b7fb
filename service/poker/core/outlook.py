"""How a hand stands against its opponents: now, after each next street, and at showdown.

One pass over the finished boards fills it all. On a flop each run-out serves two turn cards, and
before the flop each board serves ten flops.
"""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from fractions import Fraction
from math import comb, erfc, sqrt
from typing import Any, NamedTuple

import numpy as np

from service.poker.core.arrays import Array, FloatRows, Ints
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.chance import Chance
from service.poker.core.compiled import count_bits, kernel, lowest_bit
from service.poker.core.contest import DEALT, ROUNDING, SHARES, BoardResults, Contest, Play
from service.poker.core.runouts import every_runout
from service.poker.core.tally import POT, no_legal_deal, pot_share
from service.poker.core.variants import BOARD_SIZE

_FLOP_CARDS = 3
_BOARDS_AT_ONCE = 1 << 17
_FEWEST_DEALS_TO_CHOOSE_ON = 12  # for each run-out, in each half of a sample
TWOS, THREES = (np.array([comb(slot, size) for slot in range(CARD_SLOTS)]) for size in (2, 3))


def _ratio(part: float, whole: float, unit: int = 1) -> Fraction:
    """Exactly, and with one reduction where dividing fractions would make four."""
    (above, below), (over, under) = float(part).as_integer_ratio(), float(whole).as_integer_ratio()
    return Fraction(above * under, below * over * unit)


class Standing(NamedTuple):
    dealt: float
    wins: float  # only after the flop
    shares: float

    @classmethod
    def over(cls, results: BoardResults) -> "Standing":
        return cls(*results.sum(axis=1).tolist())

    @property
    def share(self) -> Fraction:
        return min(Fraction(1), _ratio(self.shares, self.dealt, POT))

    def chance(self, *, are_counts: bool) -> Chance:
        has_no_ties = self.shares == POT * self.wins
        dealt = Fraction(self.dealt)
        return Chance(self.share * dealt, dealt, are_counts and has_no_ties)


class NextCard(NamedTuple):
    lead: float | None  # None, like `equity`, for a card that every holding blocks
    equity: float | None


class Outlook(NamedTuple):
    """A *hit* is a next street after which the hand has at least half the pot at showdown.

    It knows nothing of money, so one outlook serves every pot and bet. Its two tables are packed
    as text, which a cache stores far faster than lists of numbers.
    """

    now: Standing | None  # None before the flop
    next_street: Standing | None  # as the hands stand after one more card
    showdown: Standing
    streets: float  # the weight of every next street
    hits: float  # the weight of the hits
    hit_shares: float
    hit_cards: int  # on the flop and the turn
    std_error: float  # 0 only when exact
    packed_cards: str
    packed_runouts: str

    @classmethod
    def from_cache(cls, value: Sequence[Any]) -> "Outlook":
        now, next_street, showdown, *rest = value
        standings = now and Standing(*now), next_street and Standing(*next_street)
        return cls(*standings, Standing(*showdown), *rest)

    @property
    def hit(self) -> Fraction:
        return _ratio(self.hits, self.streets)

    @property
    def hit_and_hold(self) -> Fraction:
        held = _ratio(self.hit_shares, self.streets, POT)
        return min(held, self.hit, self.showdown.share)

    def next_cards(self) -> list[NextCard]:
        """Return an entry for each card slot. Only the flop and the turn have them."""
        rows = _unpack(self.packed_cards).reshape(CARD_SLOTS, -1).tolist()
        return [NextCard(_share(*row[:2]), _share(*row[2:])) for row in rows]

    def runout_tables(self) -> list[FloatRows]:
        """Return the deals and the shares on each run-out, in the order of `every_runout`.

        An exact outlook has one table, and a sample has one for each of its independent halves.
        There is none before the flop, on the river, or for a sample too thin to choose on.
        """
        if not self.packed_runouts:
            return []
        return list(_unpack(self.packed_runouts).reshape(2 if self.std_error else 1, 2, -1))


def count_boards(board: int, unseen: int) -> int:
    """Return how many finished boards there are."""
    return comb(unseen.bit_count(), BOARD_SIZE - board.bit_count())


def look_ahead(contest: Contest, board: int, unseen: int) -> Outlook:
    to_come = BOARD_SIZE - board.bit_count()
    by_street = np.zeros((CARD_SLOTS if board else comb(CARD_SLOTS, _FLOP_CARDS), 2))
    totals, tables = np.zeros(3), []
    if contest.add_up_by_flop:
        runouts = contest.add_up_by_flop(by_street)
        totals[::2] = by_street.sum(axis=0) / comb(BOARD_SIZE, _FLOP_CARDS)
    else:
        runouts = every_runout(unseen, to_come)
    for start in range(0, len(runouts), _BOARDS_AT_ONCE):
        some = runouts[start : start + _BOARDS_AT_ONCE]
        tables = [play(some | board) for play in contest.plays]
        for results in tables:
            _add_by_next_street(some, results, by_street)
            totals += results.sum(axis=1)
    showdown = Standing(*totals.tolist())
    if not showdown.dealt:
        raise no_legal_deal()
    if not to_come:
        by_street[0] = showdown.dealt, showdown.shares
    dealt, shares = by_street.T
    is_hit = (dealt > 0) & (2 * shares >= POT * (1 - ROUNDING) * dealt)
    outlook = Outlook(
        now=None if to_come else showdown,
        next_street=None,
        showdown=showdown,
        streets=float(dealt.sum()),
        hits=float(dealt[is_hit].sum()),
        hit_shares=float(shares[is_hit].sum()),
        hit_cards=0,
        std_error=_error(by_street, showdown, contest.pool) if contest.pool else 0.0,
        packed_cards="",
        packed_runouts="",
    )
    if not (board and to_come):
        return outlook
    slots = np.flatnonzero(unseen >> np.arange(CARD_SLOTS) & 1)
    leads = _play_all(contest.plays, (1 << slots) | board)
    by_card = np.concatenate((np.zeros_like(by_street), by_street), axis=1)
    by_card[slots, :2] = leads[::2].T
    is_thin = contest.pool and showdown.dealt < 2 * _FEWEST_DEALS_TO_CHOOSE_ON * len(runouts)
    return outlook._replace(
        now=Standing.over(_play_all(contest.plays, np.array([board]))),
        next_street=Standing.over(leads),
        hit_cards=int((1 << np.flatnonzero(is_hit)).sum()),
        packed_cards=_pack(by_card),
        packed_runouts="" if is_thin else _pack(np.array(tables)[:, ::2]),
    )


def _play_all(plays: Sequence[Play], boards: Ints) -> BoardResults:
    first, *others = (play(boards) for play in plays)
    return sum(others, first)


def _pack(table: Array) -> str:
    return b64encode(table.astype("<f8").tobytes()).decode()


def _unpack(text: str) -> Array:
    return np.frombuffer(b64decode(text), "<f8").astype(np.float64)


def _share(dealt: float, shares: float) -> float | None:
    return pot_share(shares, dealt) if dealt else None


def _error(by_street: FloatRows, showdown: Standing, pool: int) -> float:
    """Return a standard error that errs high. A sample's weights average 1, so they count deals.

    Beside the usual noise, a street whose share is near one half may be judged wrongly.
    """
    dealt, shares = by_street[by_street[:, 0] > 0].T
    equities, equity = shares / (POT * dealt), float(showdown.share)
    noises = np.sqrt((equities * (1 - equities)).clip(0) * (1 / dealt + 1 / pool)) + ROUNDING
    margins = np.abs(equities - 0.5) / (noises * sqrt(2))
    misjudged = (dealt * equities) @ list(map(erfc, margins.tolist())) / (2 * dealt.sum())
    deals = 1 / (1 / showdown.dealt + 1 / pool)
    spread = min(equity, 0.5) * (1 - min(equity, 0.5))
    return sqrt(spread / deals + misjudged**2 + 2 / deals**2)


@kernel
def _add_by_next_street(runouts: Ints, results: BoardResults, sums: FloatRows) -> None:
    """Add each run-out's deals and shares to every next street in it: a card, or a flop."""
    cards = np.empty(BOARD_SIZE, np.int64)
    for index, runout in enumerate(runouts):
        dealt, shares = results[DEALT, index], results[SHARES, index]
        size = count_bits(runout)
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
                    flop = np.uint64(THREES[cards[high]] + TWOS[cards[middle]] + cards[low])
                    sums[flop, 0] += dealt
                    sums[flop, 1] += shares
