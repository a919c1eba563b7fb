"""How often players fold, call and raise, and how far that is from the typical player. No cards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple

from service.poker.betting.situation import Action, Move, Situation
from service.poker.core.variants import Street


class Answer(IntEnum):
    """A check counts as a call, and a bet as a raise."""

    FOLD = 0
    CALL = 1
    RAISE = 2


FOLDS, CALLS, RAISES = Answer
ANSWER_OF_MOVE = {
    Move.FOLD: FOLDS,
    Move.CHECK: CALLS,
    Move.CALL: CALLS,
    Move.BET: RAISES,
    Move.RAISE: RAISES,
}
_MOST_BEHIND = 5
_LUCK = 2  # standard deviations: a smaller departure from the usual rate is put down to the cards


class Habit(StrEnum):
    OPEN = "open"  # before the flop, with no raise made
    DEFEND = "defend"
    BET = "bet"  # after the flop, with no bet made
    ANSWER = "answer"


class Context(StrEnum):
    """A kind of spot. Those of one habit share a leaning."""

    OPEN_FREE = "open free"
    OPEN_0, OPEN_1, OPEN_2 = "open 0", "open 1", "open 2"  # with that many players behind
    OPEN_3, OPEN_4, OPEN_5 = "open 3", "open 4", "open 5"
    DEFEND_FIRST, DEFEND_LAST = "defend first", "defend last"
    DEFEND_COLD, DEFEND_AGAIN = "defend cold", "defend again"
    BET_FIRST, BET_FIRST_MULTIWAY = "bet first", "bet first multiway"
    BET_AGAIN, BET_AGAIN_MULTIWAY = "bet again", "bet again multiway"
    BET_INTO_RAISER = "bet into raiser"
    ANSWER_BET, ANSWER_BET_MULTIWAY = "answer bet", "answer bet multiway"
    ANSWER_RAISE = "answer raise"

    @cached_property
    def habit(self) -> Habit:
        return Habit(self.split()[0])


_OPENS = [Context(f"open {behind}") for behind in range(_MOST_BEHIND + 1)]

MoveCounts = Counter[tuple[Context, Answer]]
MoveRates = Mapping[Context, Sequence[float]]  # the typical share of each answer


class Leaning(NamedTuple):
    """A player's odds of each choice, over the typical player's."""

    going_on: float = 1.0  # against folding
    raising: float = 1.0  # against calling


Leanings = Mapping[Habit, Leaning]
NO_LEANING = Leaning()


def in_context(actions: Iterable[Action]) -> Iterator[tuple[Action, Context, Answer]]:
    """Yield each action that was a choice, with its context and its answer."""
    acted: set[int] = set()
    for action in actions:
        if action.move is not Move.POST:
            yield action, context_of(action, acted), ANSWER_OF_MOVE[action.move]
            acted.add(action.seat)


def context_of(now: Situation, acted: set[int]) -> Context:
    return _before_flop(now, acted) if now.street is Street.PREFLOP else _after_flop(now)


def _before_flop(action: Situation, acted: set[int]) -> Context:
    if action.raises > 1:
        return Context.DEFEND_AGAIN if action.seat in acted else Context.DEFEND_COLD
    behind = len(action.stacks) - 1 - len(acted)
    if action.raises:
        return Context.DEFEND_FIRST if behind > 0 else Context.DEFEND_LAST
    is_free = action.bet <= action.invested
    return Context.OPEN_FREE if is_free else _OPENS[max(0, min(behind, _MOST_BEHIND))]


def _after_flop(action: Situation) -> Context:
    seat, live, raiser = action.seat, action.live, action.raiser
    is_heads_up = len(live) == 2
    if action.raises > 1:
        return Context.ANSWER_RAISE
    if action.raises:
        return Context.ANSWER_BET if is_heads_up else Context.ANSWER_BET_MULTIWAY
    if raiser == seat:
        return Context.BET_AGAIN if is_heads_up else Context.BET_AGAIN_MULTIWAY
    if raiser in live and live.index(seat) < live.index(raiser):
        return Context.BET_INTO_RAISER
    return Context.BET_FIRST if is_heads_up else Context.BET_FIRST_MULTIWAY


def find_leanings(counts: MoveCounts, rates: MoveRates, prior: Leanings, weight: float) -> Leanings:
    """Return the leanings that `counts` show, as if `weight` more chances had followed `prior`."""
    seen: dict[Habit, tuple[_Tally, _Tally]] = {}
    for (context, kind), times in counts.items():
        if context not in rates:
            continue
        folds, calls, raises = rates[context]
        going_on, raising = seen.setdefault(context.habit, (_Tally(), _Tally()))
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
