"""How often players fold, call and raise, and how far that is from the typical player. No cards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from service.poker.betting.situation import Action, Move
from service.poker.core.variants import Street

FOLDS, CALLS, RAISES = range(3)  # a check counts as a call, and a bet as a raise
_KIND_OF_MOVE = {
    Move.FOLD: FOLDS,
    Move.CHECK: CALLS,
    Move.CALL: CALLS,
    Move.BET: RAISES,
    Move.RAISE: RAISES,
}
_MOST_BEHIND = 5
_LUCK = 2  # standard deviations: a smaller departure from the usual rate is put down to the cards

# A context is a kind of spot, such as "open 3" (first in, with three players behind). The contexts
# that start with one word share a leaning. Counts are keyed by a context and a kind of move.
MoveCounts = Counter[tuple[str, int]]
MoveRates = Mapping[str, Sequence[float]]  # for each context, the typical share of each kind


class Leaning(NamedTuple):
    """A player's odds of each choice, over the typical player's."""

    going_on: float = 1.0  # against folding
    raising: float = 1.0  # against calling


Leanings = Mapping[str, Leaning]  # by the first word of a context
NO_LEANING = Leaning()


def in_context(actions: Iterable[Action]) -> Iterator[tuple[Action, str, int]]:
    """Yield each action that was a choice, with its context and its kind of move."""
    acted: set[int] = set()
    for action in actions:
        if action.move is Move.POST:
            continue
        if action.street is Street.PREFLOP:
            context = _before_flop(action, acted)
            acted.add(action.seat)
        else:
            context = _after_flop(action)
        yield action, context, _KIND_OF_MOVE[action.move]


def _before_flop(action: Action, acted: set[int]) -> str:
    if action.raises > 1:
        return "defend again" if action.seat in acted else "defend cold"
    behind = len(action.stacks) - 1 - len(acted)
    if action.raises:
        return "defend first" if behind > 0 else "defend last"
    return f"open {min(behind, _MOST_BEHIND)}" if action.bet > action.invested else "open free"


def _after_flop(action: Action) -> str:
    seat, live, raiser = action.seat, action.live, action.raiser
    crowd = "" if len(live) == 2 else " multiway"
    if action.raises:
        return "answer bet" + crowd if action.raises == 1 else "answer raise"
    if raiser == seat:
        return "bet again" + crowd
    is_before_raiser = raiser in live and live.index(seat) < live.index(raiser)
    return "bet into raiser" if is_before_raiser else "bet first" + crowd


def find_leanings(counts: MoveCounts, rates: MoveRates, prior: Leanings, weight: float) -> Leanings:
    """Return the leanings that `counts` show, as if `weight` more chances had followed `prior`."""
    seen: dict[str, tuple[_Tally, _Tally]] = {}
    for (context, kind), times in counts.items():
        if context not in rates:
            continue
        folds, calls, raises = rates[context]
        going_on, raising = seen.setdefault(context.split()[0], (_Tally(), _Tally()))
        going_on.add(times, 1 - folds, is_taken=kind != FOLDS)
        if kind != FOLDS:
            raising.add(times, raises / (calls + raises), is_taken=kind == RAISES)
    leanings = dict(prior)
    for name, (going_on, raising) in seen.items():
        before = prior.get(name, NO_LEANING)
        leanings[name] = Leaning(
            going_on.odds_ratio(before.going_on, weight), raising.odds_ratio(before.raising, weight)
        )
    return leanings


class _Tally:
    """One choice of two: its chances, the times that it was taken, and the typical player's."""

    _UNIT = 1_000_000  # whole numbers add up to the same sum in any order

    def __init__(self) -> None:
        self._chances = self._taken = self._expected = 0

    def add(self, times: int, typical_rate: float, *, is_taken: bool) -> None:
        self._chances += times
        self._taken += times * is_taken
        self._expected += times * round(typical_rate * self._UNIT)

    def odds_ratio(self, prior: float, weight: float) -> float:
        if not 0 < self._expected < self._chances * self._UNIT:
            return prior
        typical = self._expected / (self._chances * self._UNIT)
        usual = lean(typical, prior)
        excess, noise = self._taken - self._chances * usual, self._chances * usual * (1 - usual)
        if excess**2 <= _LUCK**2 * noise:
            return prior
        rate = usual + (excess - _LUCK**2 * noise / excess) / (self._chances + weight)
        return rate / (1 - rate) * (1 - typical) / typical


def lean(rate: float, odds_ratio: float) -> float:
    """Return the rate whose odds are `odds_ratio` times those of `rate`."""
    return rate * odds_ratio / (rate * odds_ratio + 1 - rate)
