import random
from collections import Counter
from math import comb

import pytest

from service.poker.core.cards import FULL_DECK, cards_in, mask_of
from service.poker.core.runouts import every_runout
from service.poker.core.symmetry import RENAMINGS, canonical, hand_classes, rename


@pytest.mark.slow
@pytest.mark.parametrize(("size", "classes"), [(2, 169), (3, 1_755), (5, 134_459)])
def test_every_hand_falls_into_one_of_the_known_number_of_classes(size, classes):
    found = Counter(canonical([hand])[0][0] for hand in every_runout(FULL_DECK, size).tolist())
    assert len(found) == classes
    assert found.total() == comb(52, size)
    hands, class_sizes = hand_classes(size)
    assert dict(zip(hands.tolist(), class_sizes.tolist(), strict=True)) == found


def test_a_spot_has_one_canonical_form_and_it_is_a_renaming_of_the_spot():
    rng = random.Random(3)
    for _ in range(200):
        cards = rng.sample(cards_in(FULL_DECK), 8)
        spot = mask_of(cards[:3]), mask_of(cards[3:4]), mask_of(cards[4:])
        renamed = {tuple(rename(group, renaming) for group in spot) for renaming in RENAMINGS}
        form, renaming = canonical(spot)
        assert {canonical(each)[0] for each in renamed} == {form}
        assert tuple(rename(group, renaming) for group in spot) == form
