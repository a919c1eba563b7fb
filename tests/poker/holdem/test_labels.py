import random

import pytest

from service.poker.core.card_reader import read_cards
from service.poker.core.cards import mask_of
from service.poker.core.variants import HOLDEM, TWO_CARD_RULES, Game
from service.poker.holdem.holding import HoldemHolding
from service.poker.holdem.labels import Label
from tests.support import twins


def name_of(hand, board, rules=HOLDEM):
    return HoldemHolding(
        rules, *(mask_of(read_cards("".join(each))) for each in (hand, board))
    ).name


@pytest.mark.parametrize(
    ("hand", "board", "name"),
    [
        ("AsQd", "KsKhKd", "ace_high"),
        ("AsQd", "KsKhKdKc2c", "ace_high"),
        ("2s2d", "KsKh7d", "underpair"),
        ("As7c", "KsKh7d", "second_pair"),
        ("2s3d", "9h8h7c6d5s", "nothing"),
        ("Ts3d", "9h8h7c6d5s", "straight"),
        ("2h3d", "AhKh9h7h4h", "nothing"),
    ],
)
def test_what_the_board_makes_is_not_the_hands(hand, board, name):
    assert name_of(hand, board) == name


@pytest.mark.parametrize("rules", TWO_CARD_RULES, ids=lambda rules: rules.name)
def test_labels_equal_the_twin(rules):
    variant = twins.Variant(
        rules.game is Game.SHORT_DECK, rules.flush_beats_full_house, rules.trips_beat_straight
    )
    rng, met = random.Random(1), set()
    for deck in (variant.deck, variant.deck[-16:], variant.deck[-28::2]) * 700:
        first, second, *board = rng.sample(deck, rng.randint(5, 7))
        expected = twins.label([first, second], board, variant)
        assert name_of([first, second], board, rules) == expected
        met.add(expected)
    assert met == {label.label for label in Label}
