"""Drills for a short stack before the flop: push or fold, or call a push."""

from fractions import Fraction

from service.poker.core.cards import cards_text, mask_of, rank_of
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_OF_MASK
from service.queries.drills.dealing import Dice, Drill
from service.queries.push_fold import PushFoldSpot, advise, solve_spot
from service.queries.questions import PushFoldQuestion
from service.workspace.work import MILLISECOND, Workspace

_PLAYERS_LEFT = 2, 2, 2, 3, 3, 4, 4, 5, 6, 7  # who have not folded
_DEPTHS = range(5, 16)  # in big blinds
_NARROWEST, _WIDEST_CLOSE = 0.03, 0.25  # well clear of the solver's own error
_DEALS_AT_A_TABLE = 200
_SEATS = {
    "SB": "in the small blind",
    "BB": "in the big blind",
    "BTN": "on the button",
    "CO": "in the cutoff",
    "HJ": "in the hijack",
    "LJ": "in the lojack",
    "UTG": "in early position",
}


def deal_drill(workspace: Workspace, dice: Dice, *, close: bool) -> Drill:
    workspace.spend(2 * MILLISECOND)
    folds, faces_push = dice.pick([False, True]), dice.pick([False, False, True])
    while True:
        players, depth, ante = dice.pick(_PLAYERS_LEFT), dice.pick(_DEPTHS), dice.pick([0, 1])
        stacks = [Fraction(depth)] * players
        spot = PushFoldSpot(stacks, Fraction(1), Fraction(1, 2), big_blind_ante=Fraction(ante))
        solution = solve_spot(workspace, spot)
        seat = dice.pick(range(max(1, players - 4), players)) if faces_push else 0
        for _ in range(_DEALS_AT_A_TABLE):
            hand = sorted(dice.deal(2), key=rank_of, reverse=True)
            action, _, gain = advise(solution, 0, seat, CLASS_OF_HOLE[HOLE_OF_MASK[mask_of(hand)]])
            if (action == "fold") != folds or abs(gain) < _NARROWEST:
                continue
            if abs(gain) <= _WIDEST_CLOSE or not close:
                return Drill(
                    _question(spot, seat, hand),
                    ("call" if faces_push else "push", "fold"),
                    action,
                    abs(gain),
                    PushFoldQuestion(
                        [depth] * players, ante, hand, seat, 0 if faces_push else None
                    ),
                )


def _question(spot: PushFoldSpot, seat: int, hand: list[int]) -> str:
    first, own = (_SEATS[spot.positions[each].partition("+")[0]] for each in (0, seat))
    if spot.positions[0] == "UTG":
        first += f", with {len(spot.stacks) - 1} players behind,"
    ante = "the big blind antes one more" if spot.big_blind_ante else "there is no ante"
    table = f"The prizes are far off. Everyone has {spot.stacks[0]} big blinds, and {ante}."
    cards = cards_text(hand, " ")
    if seat:
        return (
            f"{table} The player {first} opens all-in, and it folds to you {own} with {cards}. "
            "Do you call or fold?"
        )
    return (
        f"{table} Nobody has entered the pot, and you are {first} holding {cards}. "
        "Do you push all-in, or fold?"
    )
