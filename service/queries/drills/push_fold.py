"""Drills for a short stack before the flop: push or fold, or call a push."""

from fractions import Fraction

import numpy as np

from service.poker.betting.positions import SEAT_NAMES
from service.poker.core.cards import cards_text, mask_of, rank_of
from service.poker.holdem.class_matchups import (
    CLASS_CHANCES,
    CLASS_NAMES,
    class_matchups,
)
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_OF_MASK
from service.queries.dice import Dice
from service.queries.drills.drill import Drill
from service.queries.push_fold import PushFoldSpot, Solution, advise, solve_spot
from service.queries.questions import PushFoldQuestion
from service.workspace.work import MILLISECOND, Workspace

_PLAYERS_LEFT = 2, 2, 2, 3, 3, 4, 4, 5, 6, 7  # who have not folded
_DEPTHS = range(5, 16)  # in big blinds
_NARROWEST, _WIDEST_CLOSE = 0.03, 0.25  # well clear of the solver's own error
_DEALS_AT_A_TABLE = 200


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
            hand_class = CLASS_OF_HOLE[HOLE_OF_MASK[mask_of(hand)]]
            action, _, gain = advise(solution, 0, seat, hand_class)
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
                    _explanation(spot, solution, seat, hand_class),
                )


def _explanation(spot: PushFoldSpot, solution: Solution, seat: int, hand_class: int) -> str:
    gain, name = solution.plays[0, seat].gains[hand_class], CLASS_NAMES[hand_class]
    result = f"{'gains' if gain > 0 else 'loses'} {abs(gain):.2f} big blinds against folding"
    pushes = np.array(solution.plays[0, 0].frequencies)
    if not seat:
        calls = np.array(solution.plays[0, len(spot.stacks) - 1].frequencies)
        return (
            f"From here, the best play pushes {pushes @ CLASS_CHANCES:.0%} of hands, and the big "
            f"blind calls with {calls @ CLASS_CHANCES:.0%}. Counting the pots that nobody fights "
            f"for, pushing {name} {result}."
        )
    meets, wins, ties = class_matchups()[hand_class] @ pushes
    posted = {"SB": spot.small_blind, "BB": spot.big_blind}
    own, pusher = spot.positions[seat], spot.positions[0]
    stake = spot.stacks[0] - spot.big_blind_ante * (own == "BB")
    dead = spot.big_blind_ante + sum(b for each, b in posted.items() if each not in (own, pusher))
    price = float((stake - posted.get(own, 0)) / (2 * stake + dead))
    behind = "" if own == "BB" else ", and more with players still to act"
    return (
        f"A good player pushes {pushes @ CLASS_CHANCES:.0%} of hands from there. Against that "
        f"range {name} has {(wins + ties / 2) / meets:.1%} equity, and the price needs "
        f"{price:.1%}{behind}. Calling {result}."
    )


def _question(spot: PushFoldSpot, seat: int, hand: list[int]) -> str:
    positions = spot.positions[0], spot.positions[seat]
    first, own = (f"{'on' if each == 'BTN' else 'in'} {SEAT_NAMES[each]}" for each in positions)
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
