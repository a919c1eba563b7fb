import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from phevaluator import evaluate_cards

from service.poker.core.card_reader import read_cards
from service.poker.core.cards import card_name, mask_of
from service.poker.core.evaluator import LEVEL_SHIFT, evaluator_for
from service.poker.core.runouts import every_runout
from service.poker.core.variants import HOLDEM, SHORT_DECK, TWO_CARD_RULES, Category, Game, Rules
from tests.support import twins


def mask(cards):
    return mask_of(read_cards("".join(cards)))


def count_categories(rules, hands):
    levels = np.bincount(evaluator_for(rules).strengths(hands) >> LEVEL_SHIFT)
    return [levels[rules.order.index(category)] for category in Category]


def test_five_card_hands_of_the_full_deck_have_the_known_counts():
    hands = every_runout(Game.HOLDEM.deck, 5)
    assert count_categories(HOLDEM, hands) == [
        1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4,
    ]  # fmt: skip
    assert len(Counter(evaluator_for(HOLDEM).strengths(hands).tolist())) == 7_462


def test_five_card_hands_of_the_short_deck_have_the_known_counts():
    assert count_categories(SHORT_DECK, every_runout(Game.SHORT_DECK.deck, 5)) == [
        122_400, 193_536, 36_288, 16_128, 6_120, 480, 1_728, 288, 20, 4,
    ]  # fmt: skip


def test_seven_card_hands_of_the_short_deck_follow_the_order_of_straights_and_trips():
    hands = every_runout(Game.SHORT_DECK.deck, 7)
    assert len(hands) == 8_347_680
    for trips_are_higher, expected in ((False, [607_200, 1_169_940]), (True, [637_560, 1_139_580])):
        counts = count_categories(Rules(Game.SHORT_DECK, True, trips_are_higher), hands)
        assert [counts[Category.THREE_OF_A_KIND], counts[Category.STRAIGHT]] == expected


def assert_same_order(ours, theirs):
    for (low, their_low), (high, their_high) in pairwise(sorted(zip(ours, theirs, strict=True))):
        assert their_low == their_high if low == high else their_low < their_high


@pytest.mark.parametrize("rules", TWO_CARD_RULES, ids=lambda rules: rules.name)
def test_hands_of_five_to_seven_cards_rank_as_the_twin_ranks_them(rules):
    rng, evaluator = random.Random(1), evaluator_for(rules)
    variant = twins.Variant(
        rules.game is Game.SHORT_DECK, rules.flush_beats_full_house, rules.trips_beat_straight
    )
    two_suits = [card for card in variant.deck if card[1] in "hc"]
    hands = [rng.sample(deck, rng.randint(5, 7)) for deck in (variant.deck, two_suits) * 2000]
    strengths = [evaluator.strength(mask(hand)) for hand in hands]
    scores = [twins.score(hand, variant) for hand in hands]
    assert_same_order(strengths, scores)
    assert [evaluator.category(each).label for each in strengths] == [each[-1] for each in scores]


def test_holdem_hands_rank_as_phevaluator_ranks_them():
    rng = random.Random(2)
    hands = [rng.sample(twins.HOLDEM.deck, 7) for _ in range(20_000)]
    strengths = evaluator_for(HOLDEM).strengths(np.array([mask(hand) for hand in hands]))
    assert_same_order(strengths.tolist(), [-evaluate_cards(*hand) for hand in hands])


@pytest.mark.parametrize(
    ("rules", "cards", "best"),
    [
        (HOLDEM, "Ah2c3d4s5hJc9d", "5h4s3d2cAh"),
        (HOLDEM, "8c8d5h5s2dAh3c", "8d8c5s5hAh"),
        (HOLDEM, "KsKh3d3c3hAh2c", "3h3d3cKsKh"),
        (SHORT_DECK, "As6d7c8d9hJsQc", "9h8d7c6dAs"),
    ],
)
def test_the_best_five_come_most_telling_first(rules, cards, best):
    assert "".join(map(card_name, evaluator_for(rules).best_five(mask(cards)))) == best
