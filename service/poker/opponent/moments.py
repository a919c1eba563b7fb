"""A player's turn, as the model of a player sees it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from service.poker.betting.situation import Action, Move, Situation
from service.poker.core.board_shape import shape_of
from service.poker.core.cards import mask_of
from service.poker.core.variants import Street
from service.poker.opponent.habits import (
    ANSWER_OF_MOVE,
    CALLS,
    FOLDS,
    RAISES,
    Answer,
    Context,
    context_of,
)
from service.poker.opponent.hand_features import Board

_STREET_BEFORE = {street: before for before, street in pairwise(Street)}
_SIZES_SEEN = 0.1, 150  # in pots: nothing that was learnt from lies outside


class Moment(NamedTuple):
    situation: Situation
    board: Board  # as it stood
    context: Context
    features: list[float]

    @property
    def seat(self) -> int:
        return self.situation.seat

    @property
    def can_fold(self) -> bool:
        return self.situation.to_call > 0

    @property
    def opponents(self) -> list[int]:
        return [seat for seat in self.situation.live if seat != self.seat]


class HandSoFar:
    """What the table has seen of one hand."""

    def __init__(self, board: Board, big_blind: float) -> None:
        self._board, self._big_blind = board, big_blind
        self._earlier: defaultdict[int, list[tuple[Street, Answer]]] = defaultdict(list)
        self._acted: set[int] = set()
        self._raises = dict.fromkeys(Street, 0)
        self._posted = self._behind_opener = 0

    def moment(self, situation: Situation) -> Moment:
        board = self._board[: situation.street.board_cards]
        features = (
            self._after_flop(situation) + _texture(board) if board else self._before_flop(situation)
        )
        return Moment(situation, board, context_of(situation, self._acted), features)

    def add(self, action: Action) -> None:
        answer = ANSWER_OF_MOVE[action.move]
        self._posted = self._posted or action.pot
        if action.street is Street.PREFLOP:
            if answer is RAISES and not action.raises:
                self._behind_opener = self._yet_to_act(action)
            self._acted.add(action.seat)
        self._earlier[action.seat].append((action.street, answer))
        self._raises[action.street] += answer is RAISES

    def _yet_to_act(self, now: Situation) -> int:
        return sum([seat != now.seat and seat not in self._acted for seat in now.live])

    def _before_flop(self, now: Situation) -> list[float]:
        seat, live, raiser, big_blind = now.seat, now.live, now.raiser, self._big_blind
        behind, own = self._yet_to_act(now), self._earlier[seat]
        last_answer = own[-1][1] if own else FOLDS
        return [
            *_price_and_depth(now),
            log(min(300, 1 + (now.bet + stack_behind(now)) / big_blind)) - 4.6,
            min(2.0, (self._posted or now.pot) / big_blind - 1.5),  # the antes
            behind / 2.5 - 1,
            behind == 0,
            behind == 1,
            min(len(live) - 1 - behind, 3) / 2,  # those who have put money in by choice
            self._behind_opener / 3,
            now.raises > 0,
            now.raises > 1,
            now.raises > 2,
            log(min(300, max(1, now.to_call / big_blind))) / 2,
            raiser in live and live.index(seat) > live.index(raiser),
            live[-1] == seat,
            last_answer is CALLS,
            last_answer is RAISES,
        ]

    def _after_flop(self, now: Situation) -> list[float]:
        street, seat, live, raiser = now.street, now.seat, now.live, now.raiser
        last_street, own, raises = _STREET_BEFORE[street], self._earlier[seat], self._raises
        return [
            *_price_and_depth(now),
            street is Street.TURN,
            street is Street.RIVER,
            now.raises > 0,
            now.raises > 1,
            live[-1] == seat,
            min(len(live) - 2, 2),
            raiser == seat,
            not now.raises and raiser in live and live.index(seat) < live.index(raiser),
            raises[Street.PREFLOP] > 1,
            (Street.PREFLOP, RAISES) in own,
            (street, CALLS) in own,
            street is not Street.FLOP and (last_street, RAISES) in own,
            street is not Street.FLOP and not raises[last_street],
            street is Street.RIVER and raises[Street.FLOP] > 0,
        ]


def moments_of(
    seats: Collection[int], actions: Sequence[Action], board: Board, big_blind: float
) -> Iterator[tuple[Moment, Action]]:
    """Yield the turns of those seats in order, each with what was done."""
    hand = HandSoFar(board, big_blind)
    for action in actions:
        if action.move is not Move.POST:
            if action.seat in seats:
                yield hand.moment(action), action
            hand.add(action)


def answers_meant(action: Action) -> range:
    """A call that leaves nothing to bet may stand for a raise."""
    answer = ANSWER_OF_MOVE[action.move]
    return range(answer, 1 + (RAISES if answer is CALLS and not stack_behind(action) else answer))


def size_of(action: Action) -> float:
    """Return a bet or a raise in pots. Chips that nobody could match are no part of it."""
    added = min(action.amount - action.to_call, stack_behind(action))
    return added / max(1, action.pot + action.to_call)


def size_features(action: Action) -> list[float]:
    size = min(max(size_of(action), _SIZES_SEEN[0]), _SIZES_SEEN[1])
    of_stack = min(1, (action.amount - action.to_call) / max(1, stack_behind(action)))
    return [log(size), 4 * size / (1 + 2 * size) - 1, of_stack**2]  # the second is the price laid


def balance_features(action: Action) -> list[float]:
    """What the share of bluffs in a bet after the flop depends on."""
    _, size, _ = size_features(action)
    is_turn, is_river = action.street is Street.TURN, action.street is Street.RIVER
    return [
        1,
        is_turn,
        is_river,
        size,
        size**2,
        size * is_river,
        action.raises > 0,
        len(action.live) > 2,
    ]


def stack_behind(now: Situation) -> int:
    """Return what could still be bet after a call."""
    stacks, own = now.stacks, now.seat
    deepest = max([0] + [stacks[seat] for seat in now.live if seat != own])
    return min(stacks[own] - now.to_call, deepest)


def _price_and_depth(now: Situation) -> list[float]:
    pot = max(1, now.pot + now.to_call)
    return [3 * now.to_call / pot, log(1 + min(20, stack_behind(now) / pot)) - 1.5]


@lru_cache(maxsize=16)
def _texture(board: Board) -> list[float]:
    top, is_paired, of_a_suit, in_a_straight = shape_of(mask_of(board))
    return [top / 4 - 2.5, is_paired, max(0, of_a_suit - 2), max(0, in_a_straight - 2)]
