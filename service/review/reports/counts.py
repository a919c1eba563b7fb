"""Which of the trackers' chances each player had in a hand, and which they took."""

from service.histories.settlement import Played
from service.poker.betting.situation import NOBODY, Action, Move
from service.poker.core.variants import Street

COUNTS = (
    "vpip", "pfr", "three_bet", "fold_to_three_bet", "c_bet", "fold_to_c_bet",
    "went_to_showdown", "won_at_showdown",
)  # fmt: skip


def has_chance(count: str) -> int:
    return 1 << 2 * COUNTS.index(count)


def is_taken(count: str) -> int:
    return 2 * has_chance(count)


# Each is a pair of patterns: for a chance that was passed up, and for one that was taken.
_VPIP, _PFR, _THREE_BET, _FOLD_TO_THREE_BET, _C_BET, _FOLD_TO_C_BET, _WENT, _WON = (
    (has_chance(count), has_chance(count) | is_taken(count)) for count in COUNTS
)


def chances_taken(played: Played) -> tuple[list[int], list[Action]]:
    """Return a pattern of bits for each seat, and the actions after the flop other than checks."""
    patterns, later_actions = [0] * len(played.players), []
    opener = last_raiser = NOBODY
    for action in played.actions:
        move, seat, raises = action.move, action.seat, action.raises
        if move is Move.POST:
            continue
        folds = move is Move.FOLD
        if action.street is Street.PREFLOP:
            is_raise = move is Move.RAISE or move is Move.BET
            patterns[seat] |= _VPIP[action.amount > 0] | _PFR[is_raise]
            if raises == 1 and (is_raise or action.can_raise):
                patterns[seat] |= _THREE_BET[is_raise]
            elif raises == 2 and seat == opener:
                patterns[seat] |= _FOLD_TO_THREE_BET[folds]
            if is_raise:
                opener, last_raiser = opener if raises else seat, seat
            continue
        if move is not Move.CHECK:
            later_actions.append(action)
        if action.street is Street.FLOP:
            if not raises and seat == last_raiser:
                patterns[seat] |= _C_BET[move is Move.BET]
            elif raises == 1 and action.raiser == last_raiser:
                patterns[seat] |= _FOLD_TO_C_BET[folds]
    at_flop, at_end = played.rounds[0].live, played.rounds[-1].live
    for seat in at_flop if len(at_flop) > 1 else ():
        shows_down = len(at_end) > 1 and seat in at_end
        patterns[seat] |= _WENT[shows_down] | (_WON[played.won[seat] > 0] if shows_down else 0)
    return patterns, later_actions
