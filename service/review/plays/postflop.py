"""Price actions between two players after the flop, by solving each street from the ranges read."""

from collections.abc import Sequence
from fractions import Fraction
from math import log
from typing import NamedTuple

from service.histories.hand import CENTS
from service.histories.settlement import Played
from service.poker.betting.situation import Action, Move
from service.poker.betting.sizes import ALL_IN, Size, Sizes, pot_shares
from service.poker.betting.state import BettingState, Play
from service.poker.core.arrays import Array
from service.poker.core.cards import mask_of
from service.poker.core.variants import Street
from service.poker.money.rake import Rake
from service.queries.solve.next_street import likely_hands
from service.queries.solve.question import NOT_GIVEN, SolveMethod, SolveQuestion
from service.review.plays.preflop import MOST_OFF
from service.review.records.play import Ungraded
from service.workspace.work import MILLISECOND

_LARGE_POT = 14  # big blinds: from there a street gets more sizes, hands and iterations
_SMALLEST_SHARE, _LARGEST_SHARE, _MOST_SIZES = 0.01, 20, 4
_SAME_SIZE = 1.7  # a real size within this factor of a usual one takes its place


class _Effort(NamedTuple):
    bets: dict[Street, tuple[float, ...]]
    target: float
    kept: float  # of each range's weight: its least likely hands are left out


_RIVER_BETS = 0.33, 0.75, 1.5
_SMALL = _Effort({Street.FLOP: (0.5,), Street.TURN: (0.66,), Street.RIVER: _RIVER_BETS}, 0.01, 0.96)
_LARGE = _Effort(
    {Street.FLOP: (0.33, 0.75), Street.TURN: (0.4, 0.9), Street.RIVER: _RIVER_BETS}, 0.005, 0.99
)
WORK_BY_STREET = {
    Street.FLOP: 500 * MILLISECOND,
    Street.TURN: 80 * MILLISECOND,
    Street.RIVER: 10 * MILLISECOND,
}


class SolvableStreet(NamedTuple):
    """One player's question, and the street's line in its tree: as far as that holds it."""

    question: SolveQuestion
    first_place: int  # among the hand's actions
    line: list[Play]  # in pots

    def question_at(self, place: int) -> SolveQuestion | None:
        if (steps := place - self.first_place) >= len(self.line):
            return None
        line = [
            each._replace(total=self.question.in_money(each.total)) for each in self.line[:steps]
        ]
        return self.question._replace(line=line)


def places_on(played: Played, street: Street) -> list[int]:
    return [place for place, each in enumerate(played.actions) if each.street is street]


def solvable_street(played: Played, place: int, weights: Array) -> SolvableStreet | Ungraded:
    """`weights` go by seat, as the street began."""
    places = places_on(played, (now := played.actions[place]).street)
    actions, hand = [played.actions[each] for each in places], played.hand
    first, live = actions[0], actions[0].live
    if len(live) != 2:
        return Ungraded.MULTIWAY
    stack, board = min(first.stacks[seat] for seat in live), hand.board[: now.street.board_cards]
    if not stack or first.seat != live[0] or stack > 1000 * first.pot:
        return Ungraded.OFF_TREE
    effort = _LARGE if first.pot >= _LARGE_POT * played.big_blind else _SMALL
    bets, raises = (
        [
            _sizes(
                usual,
                [
                    _size_of(each, stack)
                    for each in actions
                    if each.seat == seat and each.move is move
                ],
            )
            for seat in live
        ]
        for move, usual in ((Move.BET, effort.bets[now.street]), (Move.RAISE, (0.6,)))
    )
    question = SolveQuestion(
        board,
        [likely_hands(weights[seat], mask_of(board), effort.kept) for seat in live],
        Fraction(first.pot, CENTS),
        Fraction(stack, CENTS),
        rake=Rake(played.rake_rate),
        bets=(bets[0], bets[1]),
        turn_bets=pot_shares(0.66) if now.street is Street.FLOP else NOT_GIVEN,
        river_bets=NOT_GIVEN if now.street is Street.RIVER else pot_shares(0.75),
        raises=(raises[0], raises[1]),
        most_raises=min(
            4,
            max(1 + (now.street is Street.RIVER), sum(each.move is Move.RAISE for each in actions)),
        ),
        target=effort.target,
        method=SolveMethod.AUTO if now.street is Street.RIVER else SolveMethod.FAST,
        hand=hand.cards[played.players[now.seat]],
        seat=live.index(now.seat),
    )
    return SolvableStreet(question, places[0], _line_in(question, actions))


def _size_of(action: Action, stack: int) -> Size:
    if action.invested + action.amount >= stack:
        return ALL_IN
    share = round((action.amount - action.to_call) / (action.pot + action.to_call), 9)
    return Size(min(max(share, _SMALLEST_SHARE), _LARGEST_SHARE))


def _sizes(usual: Sequence[float], real: list[Size]) -> Sizes:
    shares = list(usual)
    for size in real:
        nearest = min(
            shares,
            key=lambda share: abs(log(share / size.value)) if size != ALL_IN else 0,
            default=0,
        )
        if nearest and 1 / _SAME_SIZE <= size.value / nearest <= _SAME_SIZE:
            shares.remove(nearest)
    return tuple(sorted([*dict.fromkeys([*real, *map(Size, shares)])][:_MOST_SIZES]))


def _line_in(question: SolveQuestion, actions: Sequence[Action]) -> list[Play]:
    pot, stack = actions[0].pot, float(question.stack / question.pot)
    state, line = BettingState.opening(question.street, 1.0, (stack, stack)), list[Play]()
    menu = question.sizes()[question.street].plays_at
    for action in actions:
        total = min(stack, (action.invested + action.amount) / pot) * (
            action.amount > action.to_call
        )
        plays = [
            each for each in ([] if state.is_over else menu(state)) if each.move is action.move
        ]
        play = min(plays, key=lambda each: abs(each.total - total), default=None)
        if play is None or not total / MOST_OFF <= play.total <= total * MOST_OFF:
            break
        line.append(play)
        state = state.after(play)
    return line
