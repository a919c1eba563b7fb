"""The review catches plain mistakes that were planted in the reference's own hands."""

import random
import re
from functools import cache

import pytest

from service.poker.betting.state import CALL, CHECK
from tests.support.reference_player import play_hand

pytestmark = pytest.mark.slow
RANKS = "23456789TJQKA"
FLOP_BET = re.compile(
    r"FLOP \*\*\* \[(..) (..) (..)\]\n(?:\w+: checks\n)*P\d: bets \d+\n(?:P\d: folds\n)*Hero: (\w+)"
)


def sees_every_flop(state, play):
    if state.street.board_cards or state.raises > 1:
        return play
    return CALL if state.to_call else CHECK


@cache
def flop_bets():
    hands = (play_hand(number, sees_every_flop) for number in range(1, 3000))
    return [(hand, found) for hand in hands if (found := FLOP_BET.search(hand))]


def planted(api, action, ranks_for):
    """Return Hero's answers to a flop bet, with two cards of the ranks chosen for that flop."""
    rng, hands = random.Random(0), []
    for hand, found in flop_bets():
        *flop, taken = found.groups()
        ranks = ranks_for({card[0] for card in flop})
        free = [rank + suit for rank in ranks for suit in "cdhs" if rank + suit not in hand]
        if taken == action and len(free) > 1:
            cards = " ".join(rng.sample(free, 2))
            hands.append(re.sub(r"Dealt to Hero .*", f"Dealt to Hero [{cards}]", hand))
    reply = api.answer("/v1/hands/review", history="".join(hands), include=["decisions"])
    return [
        next(each for each in hand["decisions"] if each["street"] == "flop")
        for hand in reply["hands"]
    ]


def share_caught(decisions):
    assert len(decisions) > 40
    return sum(each["grade"] == "mistake" for each in decisions) / len(decisions)


def test_folded_top_sets_are_caught(api):
    folds = planted(api, "folds", lambda flop: max(flop, key=RANKS.index))
    assert share_caught([each for each in folds if each["made"] == "set"]) >= 0.98


def test_flop_calls_with_nine_high_or_less_are_caught(api):
    calls = [
        each
        for each in planted(api, "calls", lambda flop: sorted(set("23456789") - flop))
        if each["made"] == "nothing"
        and set(each["draws"]) <= {"backdoor_flush_draw"}
        and each["required_equity"] >= 0.25
    ]
    assert share_caught(calls) >= 0.75
