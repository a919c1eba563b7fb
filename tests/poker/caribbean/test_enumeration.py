import random

import numpy as np
import pytest

from service.poker.caribbean.dealer import OUTCOMES
from service.poker.caribbean.enumeration import enumerate_deals
from service.poker.caribbean.hand import count_against, strength_of
from service.poker.core.cards import FULL_DECK, cards_in, lanes_of, mask_of, rank_of, suit_of


@pytest.fixture(scope="module")
def deals():
    return enumerate_deals()


def counts_in_the_whole_game(deals, hand, upcard):
    strength = np.searchsorted(deals.strengths, strength_of(hand))
    start, end = deals.starts[strength : strength + 2]
    [place] = np.flatnonzero(deals.lanes[start:end] == lanes_of(hand)[suit_of(upcard)])
    return deals.counts[:, start + place, rank_of(upcard)].tolist()


@pytest.mark.parametrize(
    "deck", [FULL_DECK, 0x1FFF_1FFF, 0x1F00_1F00_1F00_1F00], ids=["any", "two suits", "tens up"]
)
def test_the_whole_game_counts_each_spot_as_call_ev_does(deals, deck):
    rng = random.Random(deck)
    for _ in range(1000):
        *cards, upcard = rng.sample(cards_in(deck), 6)
        hand = mask_of(cards)
        expected = count_against(hand, [1 << upcard], 0)[0, :OUTCOMES].tolist()
        assert counts_in_the_whole_game(deals, hand, upcard) == expected
