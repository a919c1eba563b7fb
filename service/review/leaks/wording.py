"""A leak in a coach's words."""

from service.poker.betting.positions import SEAT_NAMES
from service.poker.core.variants import Street
from service.poker.opponent.habits import Answer
from service.review.leaks.comparing import LeakSpot
from service.review.records.leak import LeftOut, SpotKind

_ABOUT_AS_OFTEN = 0.015
_UNSEEN = (
    "The player's cards are known only when shown, and hands that are shown say nothing of those "
    "that were folded."
)
WHY_LEFT_OUT = {
    LeftOut.OTHER_GAME: "The reference plays only no-limit hold'em.",
    LeftOut.UNKNOWN_CARDS: _UNSEEN,
    LeftOut.SHOWN_CARDS: _UNSEEN,
    LeftOut.ANTES: "The reference never played with antes.",
    LeftOut.EXTRA_MONEY: "The reference never played with straddles or odd blinds.",
    LeftOut.HEADS_UP: "The reference never played at a table of two.",
    LeftOut.EARLY_POSITION: "The reference never played from before the lojack.",
    LeftOut.SHORT_STACKS: "The reference never played so short.",
    LeftOut.DEEP_STACKS: "The reference never played so deep.",
}

# For each spot: the verbs for a fold, a call and a raise, and the words for the spot.
_BEFORE_FLOP = {
    SpotKind.FIRST_IN: ("fold", "limp", "open", "from {seat}"),
    SpotKind.FACING_LIMP: ("fold", "limp or check", "raise", "after a limp"),
    SpotKind.FACING_RAISE: ("fold", "call", "three-bet", "against a raise {place}"),
    SpotKind.FACING_THREE_BET: ("fold", "call", "four-bet", "against a three-bet"),
    SpotKind.FACING_FOUR_BET: ("fold", "call", "five-bet", "against a four-bet"),
}
_AFTER_FLOP = {
    SpotKind.AS_AGGRESSOR: ("fold", "check", "bet", "on the {street} with the lead"),
    SpotKind.NOT_AGGRESSOR: ("fold", "check", "bet", "on the {street} without the lead"),
    SpotKind.FACING_BET: ("fold", "call", "raise", "against a bet on the {street}"),
    SpotKind.FACING_RAISE: ("fold", "call", "reraise", "against a raise on the {street}"),
}


def describe(spot: LeakSpot, answer: Answer, rate: float, expected: float) -> str:
    street, kind, position = spot
    *verbs, where = (_BEFORE_FLOP if street is Street.PREFLOP else _AFTER_FLOP)[kind]
    seat = SEAT_NAMES.get(position or "")
    where = where.format(
        street=street, seat=seat, place=f"in {seat}" if seat else "outside the blinds"
    )
    does = " or ".join(f"{verb}s" for verb in verbs[answer].split(" or "))
    habit = f"You {verbs[answer]} {rate:.0%} of hands {where}"
    if abs(rate - expected) < _ABOUT_AS_OFTEN:
        return f"{habit}, about as the reference does, but not with the same hands."
    return f"{habit}, where the reference {does} {expected:.0%}."
