"""Which of the trackers' chances each player had in a hand, and which they took."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from service.histories.settlement import Played
from service.poker.betting.situation import NOBODY, Action, Move
from service.poker.core.variants import Street

# A hand is a pattern of bits: two for each of these. A check-raise has two for each street.
_FIELDS = (
    "vpip", "pfr", "three_bet", "fold_to_three_bet", "c_bet", "fold_to_c_bet", "went_to_showdown",
    "won_at_showdown", "steal", "fold_to_steal", "limp", "cold_call", "squeeze", "four_bet",
    "turn_c_bet", "check_raise", "check_raise", "check_raise",
)  # fmt: skip
COUNTS = tuple(dict.fromkeys(_FIELDS))
# Each is a pair of patterns: for a chance that was passed up, and for one that was taken.
(
    _VPIP, _PFR, _THREE_BET, _FOLD_TO_THREE_BET, _C_BET, _FOLD_TO_C_BET, _WENT, _WON, _STEAL,
    _FOLD_TO_STEAL, _LIMP, _COLD_CALL, _SQUEEZE, _FOUR_BET, _TURN_C_BET, *_CHECK_RAISES,
) = ((1 << 2 * place, 3 << 2 * place) for place in range(len(_FIELDS)))  # fmt: skip
_BLINDS, _STEALERS = ("SB", "BB"), ("CO", "BTN", "SB")
_POST, _FOLD, _CHECK, _CALL, _BET, _RAISE = Move


def chance_bits(count: str) -> int:
    """Return the bits that say a chance was had. The next one up says that it was taken."""
    return sum(1 << 2 * place for place, field in enumerate(_FIELDS) if field == count)


def chances_taken(played: Played) -> list[int]:
    """Return a pattern of bits for each seat."""
    patterns, leader = [0] * len(played.players), NOBODY
    for street, actions in groupby(played.actions, attrgetter("street")):
        turns = _with_right_to_raise(actions, played.big_blind)
        if street is Street.PREFLOP:
            leader = _before_flop(turns, played.seating.positions, patterns)
        else:
            leader = _after_flop(turns, street, leader, patterns)
    at_flop, at_end = played.rounds[0].live, played.rounds[-1].live
    for seat in at_flop if len(at_flop) > 1 else ():
        shows_down = len(at_end) > 1 and seat in at_end
        patterns[seat] |= _WENT[shows_down] | (_WON[played.won[seat] > 0] if shows_down else 0)
    return patterns


def _with_right_to_raise(
    actions: Iterator[Action], big_blind: int
) -> Iterator[tuple[Action, bool]]:
    """An all-in for less than a full raise does not reopen the betting to one who has put in."""
    full_raise, has_acted = big_blind, 0
    for action in actions:
        move = action.move
        if move is _RAISE or move is _BET:
            full_raise = max(full_raise, action.invested + action.amount - action.bet)
            yield action, True
        elif move is not _POST:
            is_closed = (
                has_acted >> action.seat & 1 and 0 < action.bet - action.invested < full_raise
            )
            yield action, not is_closed and action.can_raise
        if action.amount and move is not _POST:
            has_acted |= 1 << action.seat


def _before_flop(
    turns: Iterator[tuple[Action, bool]], positions: Sequence[str | None], patterns: list[int]
) -> int:
    """Return the last raiser."""
    opener = last_raiser = NOBODY
    callers, is_steal = 0, False  # since the last raise
    for action, can_raise in turns:
        move, seat, raises = action.move, action.seat, action.raises
        position, is_raise = positions[seat], move is _RAISE or move is _BET
        found = _VPIP[action.amount > 0] | _PFR[is_raise]
        if not raises:
            if position != "BB":
                found |= _LIMP[move is _CALL]
            if can_raise and not callers and position in _STEALERS:
                found |= _STEAL[is_raise]
        elif raises == 1:
            if can_raise:
                found |= _THREE_BET[is_raise] | (_SQUEEZE[is_raise] if callers else 0)
            if position not in _BLINDS and not patterns[seat]:
                found |= _COLD_CALL[move is _CALL]
            elif position in _BLINDS and is_steal and not callers:
                found |= _FOLD_TO_STEAL[move is _FOLD]
        elif raises == 2:
            found |= _FOLD_TO_THREE_BET[move is _FOLD] if seat == opener else 0
            found |= _FOUR_BET[is_raise] if can_raise else 0
        patterns[seat] |= found
        if is_raise:
            is_steal = not (raises or callers) and position in _STEALERS
            opener, last_raiser, callers = opener if raises else seat, seat, 0
        callers += move is _CALL
    return last_raiser


def _after_flop(
    turns: Iterator[tuple[Action, bool]], street: Street, leader: int, patterns: list[int]
) -> int:
    """`leader` may make a c-bet. Return who made one on the flop that was not raised."""
    is_flop, checked, c_bettor = street is Street.FLOP, set[int](), NOBODY
    check_raise = _CHECK_RAISES[street.board_cards - Street.FLOP.board_cards]
    for action, can_raise in turns:
        move, seat, raises = action.move, action.seat, action.raises
        if not raises and seat == leader:
            patterns[seat] |= (_C_BET if is_flop else _TURN_C_BET)[move is _BET]
        elif is_flop and raises == 1 and action.raiser == leader:
            patterns[seat] |= _FOLD_TO_C_BET[move is _FOLD]
        if move is _CHECK:
            checked.add(seat)
        elif seat in checked:
            checked.remove(seat)
            patterns[seat] |= check_raise[move is _RAISE] if raises and can_raise else 0
        if move is _BET or move is _RAISE:
            c_bettor = seat if is_flop and not raises and seat == leader else NOBODY
    return c_bettor
