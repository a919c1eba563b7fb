"""The choices in a hand, as the model of a player sees them: features, and the move."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from service.poker.betting.situation import Action
from service.poker.core.board_shape import shape_of
from service.poker.core.cards import mask_of
from service.poker.core.variants import Street
from service.poker.opponent.habits import CALLS, FOLDS, RAISES, Context, in_context
from service.poker.opponent.hand_features import Board

MOVES = FOLD, CALL, SMALL_RAISE, MEDIUM_RAISE, LARGE_RAISE = range(5)
SEATS_SEEN = 6  # at every table that the model was fitted to
_ANY_RAISE = slice(SMALL_RAISE, len(MOVES))
_SIZES_BEFORE_FLOP, SIZES_AFTER_FLOP = (0.55, 1.05), (0.45, 0.85)  # in pots: where each size ends
_STREET_BEFORE = {street: before for before, street in pairwise(Street)}
LARGEST_SEEN, LARGEST_SEEN_BEFORE_FLOP = 2.0, 3.0  # in pots: the data has next to no larger bet


class Choice(NamedTuple):
    action: Action
    board: Board  # as it stood
    context: Context
    features: list[float]
    can_fold: bool
    taken: slice  # the moves that it may have been: a call of an all-in may stand for a raise
    size: float  # of a bet or a raise, in pots. Else 0
    big_blinds: float  # the bet once it is made, such as 2.5 for an open

    @property
    def seat(self) -> int:
        return self.action.seat

    @property
    def live(self) -> Sequence[int]:
        return self.action.live


def choices_of(
    seats: Iterable[int], actions: Sequence[Action], board: Board, big_blind: float
) -> Iterator[Choice]:
    """Yield the choices of those seats, in order."""
    earlier: dict[int, list[tuple[Street, int]]] = {seat: [] for seat in seats}
    raises: dict[Street, int] = dict.fromkeys(Street, 0)
    acted: set[int] = set()
    for action, context, kind in in_context(actions):
        if (own := earlier.get(action.seat)) is not None:
            seen = board[: action.street.board_cards]
            taken, size = _taken(action, kind), _size(action) if kind == RAISES else 0.0
            if seen:
                features = _after_flop(action, own, raises) + _texture(seen)
            elif size > LARGEST_SEEN_BEFORE_FLOP and not action.raises:
                # The data has next to no such raises. They are read as the reraise they resemble.
                features = _before_flop(_as_if_raised(action), own, acted, big_blind)
                taken = _ANY_RAISE
            else:
                features = _before_flop(action, own, acted, big_blind)
            total = (action.bet + size * (action.pot + action.to_call)) / big_blind
            yield Choice(action, seen, context, features, action.to_call > 0, taken, size, total)
            own.append((action.street, kind))
        acted.add(action.seat)
        raises[action.street] += kind == RAISES


def _size(action: Action) -> float:
    """Chips that nobody could match are no part of it."""
    return min(action.amount - action.to_call, _stack_behind(action)) / max(
        1, action.pot + action.to_call
    )


def _as_if_raised(action: Action) -> Action:
    bet = 5 * action.bet // 2
    return replace(action, pot=action.pot + bet, bet=bet, raises=1)


def _taken(action: Action, kind: int) -> slice:
    if kind == RAISES:
        ends = _SIZES_BEFORE_FLOP if action.street is Street.PREFLOP else SIZES_AFTER_FLOP
        move = SMALL_RAISE + sum(_size(action) > end for end in ends)
        is_all_in = action.amount == action.stacks[action.seat]  # it may have wished to be larger
        return slice(move, len(MOVES) if is_all_in else move + 1)
    if kind == FOLDS:
        return slice(FOLD, CALL)
    return slice(CALL, CALL + 1 if _stack_behind(action) else len(MOVES))


def _stack_behind(action: Action) -> int:
    """Return what could still be bet after a call."""
    stacks, own = action.stacks, action.seat
    deepest = max([0] + [stacks[seat] for seat in action.live if seat != own])
    return min(stacks[own] - action.to_call, deepest)


def _price_and_depth(action: Action) -> list[float]:
    pot = max(1, action.pot + action.to_call)
    return [3 * action.to_call / pot, log(1 + min(20, _stack_behind(action) / pot)) - 1.5]


def _before_flop(
    action: Action, own: list[tuple[Street, int]], acted: set[int], big_blind: float
) -> list[float]:
    seat, live, raiser = action.seat, action.live, action.raiser
    behind = sum(other != seat and other not in acted for other in live)
    last_kind = own[-1][1] if own else FOLDS
    return [
        *_price_and_depth(action),
        min(behind, 5) / 2.5 - 1,
        behind == 0,
        behind == 1,
        min(len(live) - 1 - behind, 3) / 2,  # those who have put money in by choice
        min(max(0, SEATS_SEEN - len(live)), 4) / 4,  # the folds so far: how late the raiser sat
        action.raises > 0,
        action.raises > 1,
        action.raises > 2,
        log(min(50, max(1, action.to_call / big_blind))) / 2,
        raiser in live and live.index(seat) > live.index(raiser),
        last_kind == CALLS,
        last_kind == RAISES,
    ]


def _after_flop(
    action: Action, own: list[tuple[Street, int]], raises: dict[Street, int]
) -> list[float]:
    street, seat, live, raiser = action.street, action.seat, action.live, action.raiser
    last_street = _STREET_BEFORE[street]
    return [
        *_price_and_depth(action),
        street is Street.TURN,
        street is Street.RIVER,
        action.raises > 0,
        action.raises > 1,
        live[-1] == seat,
        min(len(live) - 2, 2),
        raiser == seat,
        not action.raises and raiser in live and live.index(seat) < live.index(raiser),
        raises[Street.PREFLOP] > 1,
        (Street.PREFLOP, RAISES) in own,
        (street, CALLS) in own,
        street is not Street.FLOP and (last_street, RAISES) in own,
        street is not Street.FLOP and not raises[last_street],
        street is Street.RIVER and raises[Street.FLOP] > 0,
    ]


@lru_cache(maxsize=16)
def _texture(board: Board) -> list[float]:
    top, is_paired, of_a_suit, in_a_straight = shape_of(mask_of(board))
    return [top / 4 - 2.5, is_paired, max(0, of_a_suit - 2), max(0, in_a_straight - 2)]
