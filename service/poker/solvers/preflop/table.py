"""A table, and the plays that its tree offers."""

from bisect import bisect
from math import inf
from typing import NamedTuple

from service.poker.betting.state import CALL, CHECK, FOLD, BettingState, Blinds, Play
from service.poker.betting.tree import in_order

_DEPTHS = 30, 60  # where short stacks end, and deep ones begin
_OPENS, _SMALL_BLIND_OPENS, _OVER_A_LIMP = (2, 2.25, 2.5), (2.5, 3, 3), (3, 3.5, 4)  # by depth
_THREE_BETS = (3, 3.6, 4.4), (2.5, 2.8, 3.2)  # times the open: out of position, and in it
_LATER_RAISES = 2.5, 2.25
_COMMITTED = 0.35  # of the stack: past that, a player goes all-in instead
_LARGEST_SHOVE = 9  # pots
_SHORTEST_LIMP = 6


class Pruning(NamedTuple):
    """What keeps a tree small."""

    players: int = (
        3  # who put money in by choice. The rest fold, unless their call ends the betting
    )
    raises: int = 99


USUAL_PRUNING, UNPRUNED = Pruning(), Pruning(players=10)


class PreflopTable(NamedTuple):
    """Stacks are before posting, in the order of acting."""

    stacks: tuple[float, ...]
    blinds: Blinds = Blinds(0.5, 1.0)
    rake_rate: float = 0.0
    rake_cap: float = inf
    opens: tuple[float, ...] = ()  # none: those that suit the depth and the seat

    @property
    def dealt(self) -> BettingState:
        return BettingState.dealt(self.stacks, self.blinds)

    def rake_on(self, pot: float) -> float:
        return min(self.rake_rate * pot, self.rake_cap)

    def plays_at(self, state: BettingState, pruning: Pruning) -> list[Play]:
        is_cold, players = not state.acted >> state.seat & 1, players_in(state)
        is_shut_out, raises = is_cold and players >= pruning.players, []
        if not is_shut_out and state.raises < pruning.raises and state.can_raise:
            raises = in_order(state, list(map(state.raise_to, self._totals(state, players))))
        if not state.to_call:
            return [CHECK, *raises]
        if len(state.waiting) == 1 or not (is_shut_out or raises):
            may_call = True
        elif state.raises:
            may_call = not is_shut_out and not (is_cold and state.raises > 1)
        else:
            may_call = not is_shut_out and (players > 0 or self._small_blind_may_limp(state))
        return [FOLD, *[CALL] * may_call, *raises]

    def _small_blind_may_limp(self, state: BettingState) -> bool:
        depth = effective_stack(state)
        is_push_or_fold = depth < _SHORTEST_LIMP or min(self.opens, default=0) >= depth
        return state.seat == len(self.stacks) - 2 and not is_push_or_fold

    def _totals(self, state: BettingState, players: int) -> list[float]:
        if self.opens and not players:
            return list(self.opens)
        depth = effective_stack(state)
        usual = self._usual_total(state, players, bisect(_DEPTHS, depth))
        # Raising wars among three are rare, and would be most of the tree.
        is_war = state.raises > 1 and players + (not state.acted >> state.seat & 1) > 2
        if usual > _COMMITTED * depth or (is_war and state.raises > 2):
            return [inf]
        may_shove = depth - state.bet <= _LARGEST_SHOVE * (state.pot + state.to_call)
        return [usual, inf] if may_shove and not is_war else [usual]

    def _usual_total(self, state: BettingState, players: int, depth: int) -> float:
        if not players:
            return (_SMALL_BLIND_OPENS if state.seat == len(self.stacks) - 2 else _OPENS)[depth]
        if not state.raises:
            return _OVER_A_LIMP[depth] + players - 1
        in_position = state.live.index(state.seat) > state.live.index(state.raiser)
        if state.raises == 1:
            multiple = _THREE_BETS[in_position][depth] + state.bets.count(state.bet) - 1
        else:
            multiple = _LATER_RAISES[in_position]
        return round(2 * multiple * state.bet) / 2


def players_in(state: BettingState) -> int:
    """Return how many have put money in by choice, and have not folded."""
    return sum([state.acted >> seat & 1 for seat in state.live])


def effective_stack(state: BettingState) -> float:
    return min(state.all_in_total, state.deepest_rival)
