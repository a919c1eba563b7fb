"""Price actions before the flop by looking them up at the nearest of a few solved tables.

Those have equal stacks, and two, six or nine seats: a smaller table is a larger one after folds.
"""

from bisect import bisect
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf, sqrt
from typing import NamedTuple

from cachetools import LRUCache

from service.histories.hand import CENTS, Post
from service.histories.settlement import Played
from service.poker.betting.situation import Action, Move
from service.poker.betting.state import CALL, CHECK, FOLD, Play
from service.poker.betting.tree import Line
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_OF_MASK
from service.poker.solvers.preflop.walk import Point, Solver, first_point
from service.queries.solve.preflop import PreflopQuestion, key_of, solver_for
from service.queries.values.options import Priced
from service.queries.values.solved import price_before_flop
from service.review.reading.rakes import Rakes, in_money, rake_in
from service.review.records.play import Ungraded
from service.workspace.work import MILLISECOND, Workspace

MOST_OFF = 4 / 3
_DEPTHS = 2, 3, 4, 5, 6.5, 8, 10, 12.5, 16, 20, 25, 32, 43, 60, 100, 160, 270
_SIZES = (
    2,
    2.25,
    2.5,
    3,
    3.5,
    4,
    5,
    6,
    7.5,
    9,
    11,
    14,
    17,
    21,
    26,
    33,
    42,
    53,
    67,
    85,
    110,
    140,
    180,
)
_NEAR_ENOUGH = 1.08, 1.16, 1.25  # to a tree's own size: for an open, a three-bet, and later raises
_WORK_BY_SEATS = {2: 20 * MILLISECOND, 6: 700 * MILLISECOND, 9: 3500 * MILLISECOND}
_ANTE_STEPS, _MOST_ANTES, _POINTS_KEPT = 4, 4, 2048
_PASSIVE = {Move.FOLD: FOLD, Move.CHECK: CHECK, Move.CALL: CALL}


def _borders(values: Sequence[float]) -> list[float]:
    return [sqrt(low * high) for low, high in pairwise(values)]


_DEPTH_BORDERS, _SIZE_BORDERS = _borders(_DEPTHS), _borders(_SIZES)


class NearTable(NamedTuple):
    """Amounts are in big blinds."""

    seats: int
    depth: float
    small_blind: float
    antes: float  # all of them, as if the big blind posted them
    rake: tuple[int, int]

    def question(self, big_blind: Fraction) -> PreflopQuestion:
        depth, small, antes = (Fraction(str(each)) * big_blind for each in self[1:4])
        stacks = [*[depth] * (self.seats - 1), depth + antes]
        return PreflopQuestion(
            stacks, big_blind, small, Fraction(0), antes, in_money(self.rake, big_blind)
        )


class LookedUp(NamedTuple):
    priced: Priced
    table: NearTable
    point: Point  # before the play, which is among its own
    is_added: bool

    def question(self, played: Played, seat: int) -> PreflopQuestion:
        question = self.table.question(Fraction(played.big_blind, CENTS))
        *line, play = (
            each._replace(total=question.in_chips(each.total))
            for each in (*self.point.line, self.point.plays[self.priced.taken])
        )
        return question._replace(
            line=line, hand=class_of(played, seat), add=play if self.is_added else None
        )


def class_of(played: Played, seat: int) -> int:
    return int(CLASS_OF_HOLE[HOLE_OF_MASK[played.cards[seat]]])


def near_table(
    played: Played, place: int, rakes: Rakes
) -> tuple[NearTable, list[Action], int] | Ungraded:
    """Return it with the turns up to this one that it holds, and the folds to put before them."""
    hand, action, big_blind = played.hand, played.actions[place], played.big_blind
    posts = {event.act: event.amount for event in hand.events[:place] if type(event.act) is Post}
    blinds = sum(
        type(event.act) is Post and event.act is not Post.ANTE for event in hand.events[:place]
    )
    if (
        hand.dropped
        or blinds != len(posts.keys() - {Post.ANTE})
        or posts.keys() - {Post.ANTE, Post.SMALL_BLIND} != {Post.BIG_BLIND}
    ):
        return Ungraded.EXTRA_MONEY
    turns = [each for each in played.actions[: place + 1] if each.move is not Move.POST]
    first, players = turns[0], len(played.players)
    small = posts.get(Post.SMALL_BLIND, 0)
    antes = (
        round(_ANTE_STEPS * (first.pot - small - posts[Post.BIG_BLIND]) / big_blind) / _ANTE_STEPS
    )
    folds = next(
        count for count, each in enumerate(turns) if each.move is not Move.FOLD or each is action
    )
    left = players - folds + (not small)  # a dead small blind is a seat that folds
    seats = 2 if players == 2 and small else 6 if left <= 6 else 9
    rivals = [
        each.invested + each.stacks[each.seat]
        for each in turns[:-1]
        if each.seat != action.seat and each.seat in action.live and each.move is not Move.FOLD
    ]
    deepest = max(
        rivals or [action.stacks[seat] + action.bet for seat in action.live if seat != action.seat]
    )
    depth = min(action.invested + action.stacks[action.seat], deepest) / big_blind
    near = _DEPTHS[bisect(_DEPTH_BORDERS, depth)]
    if (
        left > seats
        or antes > _MOST_ANTES
        or not 1 / MOST_OFF <= near / depth <= MOST_OFF
        or not all(first.stacks)
    ):
        return Ungraded.OFF_TREE
    table = NearTable(
        seats, near, round(10 * small / big_blind) / 10, antes, rake_in(played, rakes)
    )
    return table, turns[folds:], seats - left


class PreflopPricer:
    def __init__(self, workspace: Workspace, rakes: Rakes) -> None:
        self._workspace, self._rakes = workspace, rakes
        self._solvers: dict[NearTable, Solver] = {}
        self._points: LRUCache[tuple[NearTable, Line, bool], Point] = LRUCache(_POINTS_KEPT)

    def work_to_solve(self, table: NearTable) -> int:
        is_kept = self._workspace.recall(key_of(table.question(Fraction(1)).table)) is not None
        return 0 if is_kept else _WORK_BY_SEATS[table.seats]

    def price(self, played: Played, place: int) -> LookedUp | Ungraded:
        if isinstance(near := near_table(played, place, self._rakes), Ungraded):
            return near
        (table, turns, folds), line = near, tuple[Play, ...]()
        line += (FOLD,) * folds
        for action in turns:
            if not table.small_blind and not self._point(table, line).state.is_over:
                line += (FOLD,) * (self._point(table, line).state.seat == table.seats - 2)
            play = _nearest_play(point := self._point(table, line), action, played.big_blind)
            if play is None:
                return Ungraded.OFF_TREE
            line += (play,)
        shown = self._point(table, line, is_beside=True)
        priced = price_before_flop(
            shown, class_of(played, turns[-1].seat), line[-1], played.big_blind
        )
        return LookedUp(priced, table, shown, line[-1] not in point.plays)

    def _point(self, table: NearTable, line: Line, *, is_beside: bool = False) -> Point:
        """Return the point after the line, or else the one `beside` its last play."""
        if (point := self._points.get((table, line, is_beside))) is None:
            if table not in self._solvers:
                self._solvers[table] = solver_for(
                    self._workspace, table.question(Fraction(1)).table
                )
            if not line:
                point = first_point(table.question(Fraction(1)).table, self._solvers[table])
            else:
                before = self._point(table, line[:-1])
                point = (before.beside if is_beside else before.then)(
                    self._solvers[table], line[-1]
                )
            self._points[table, line, is_beside] = point
        return point


def _nearest_play(point: Point, action: Action, big_blind: int) -> Play | None:
    """Return None if the tree has gone another way than the hand."""
    state = point.state
    if state.is_over or bool(state.to_call) != bool(action.to_call):
        return None
    if action.move in _PASSIVE:
        return _PASSIVE[action.move] if action.to_call or action.move is Move.CHECK else None
    if not state.can_raise:  # a deeper player raised over one who is all-in
        return CALL
    total = (action.invested + action.amount) / big_blind
    if action.amount == action.stacks[action.seat] or total >= state.all_in_total:
        total = min(total, state.all_in_total)
        if state.all_in_total <= MOST_OFF * total:
            return state.raise_to(inf)
    near = _NEAR_ENOUGH[min(state.raises, 2)]
    for play in point.plays:
        if 1 / near <= play.total / total <= near:
            return play
    play = state.raise_to(float(_SIZES[bisect(_SIZE_BORDERS, total)]))
    return play if 1 / MOST_OFF <= play.total / total <= MOST_OFF else None
