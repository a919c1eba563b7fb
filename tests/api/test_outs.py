import random
from collections import Counter
from itertools import combinations

import pytest

from tests.support import twins

OUTS, FLOP = "/v1/odds/outs", "/v1/odds/flop"


@pytest.mark.parametrize(
    ("hand", "board", "draws", "outs"),
    [
        ("Th9h", "8h7h2c", "flush_draw open_ended", 15),
        ("AhKd", "QhJh2c", "backdoor_flush_draw gutshot", 4),
        ("AhKd", "QhJh2c7s", "gutshot", 4),
        ("Ah2d", "3c4s9d", "gutshot", 4),
        ("Jh7d", "9c8s5h", "double_gutshot", 8),
        ("2c2d", "5h6h7h8h", "", 0),  # the board's own draws are not the hand's
        (
            "Tc2d",
            "5h6s7h8d",
            "gutshot",
            4,
        ),  # a nine gives the hand a higher straight than the board's
        ("Ah2d", "KsKhKd", "", 6),  # the fourth king is the board's quads
        ("9h9d", "9s5c2d", "", 7),
    ],
)
def test_a_hole_card_takes_part_in_every_draw_and_out(api, hand, board, draws, outs):
    reply = api.answer(OUTS, hand=hand, board=board)
    assert (reply["draws"], len(reply["outs"])) == (draws.split(), outs)
    by_category = [card for cards in reply["outs_by_category"].values() for card in cards]
    assert sorted(by_category) == sorted(set(reply["outs"]))
    assert not set(reply["pair_outs"]) & set(reply["outs"])


def test_dead_cards_are_neither_outs_nor_unseen(api):
    reply = api.answer(OUTS, hand="6d5d", board="KdTd2c", dead="Ad 3s 6c")
    assert (reply["unseen"], len(reply["outs"])) == (44, 8)
    assert reply["pair_outs"] == ["6s", "6h", "5s", "5h", "5c"]
    assert (reply["by_river"]["ways"], reply["by_river"]["total"]) == (946 - 630, 946)


def test_the_order_of_hands_decides_whether_a_straight_improves_on_trips(api):
    spot = {"hand": "9h8d", "board": "9s9c7dTs", "game": "short_deck"}
    assert "straight" in api.answer(OUTS, **spot)["outs_by_category"]
    reply = api.answer(OUTS, ranking={"trips_beat_straight": True}, **spot)
    assert "straight" not in reply["outs_by_category"]
    assert reply["ranking"] == {"flush_beats_full_house": True, "trips_beat_straight": True}


@pytest.mark.parametrize("seed", range(30))
def test_outs_against_a_range_equal_the_twin(api, seed):
    rng, variant = random.Random(seed), twins.VARIANTS[seed % 5]
    deck = rng.sample(variant.deck, len(variant.deck))
    hand, dead, board = deck[:2], deck[2:4], deck[4 : 7 + seed % 2]
    unseen = [card for card in deck if card not in hand + dead + board]
    holdings = rng.sample(list(combinations(unseen[:4], 2)), rng.randint(2, 4))
    opponent = {holding: rng.choice([1, 1, 0.25]) for holding in holdings}

    led, met = Counter(), Counter()
    for card in unseen:
        ours = twins.score([*hand, *board, card], variant)
        for holding, weight in opponent.items():
            if card not in holding:
                theirs = twins.score([*holding, *board, card], variant)
                led[card] += weight * ((ours > theirs) + (ours == theirs) / 2)
                met[card] += weight
    _, (sums, _) = twins.equity([{tuple(hand): 1}, opponent], board, dead, variant)

    spot = {"hand": hand, "board": board, "dead": dead, **variant.request}
    alone, reply = (
        api.answer(OUTS, **spot),
        api.answer(OUTS, opponent=twins.range_text(opponent), **spot),
    )
    assert set(reply["outs"]) == {card for card in met if 2 * led[card] > met[card]}
    assert set(reply["split_outs"]) == {card for card in met if 2 * led[card] == met[card]}
    assert set(reply["tainted_outs"]) == {
        card for card in alone["outs"] if 2 * led[card] < met[card]
    }
    assert reply["next_street"]["probability"] == pytest.approx(led.total() / met.total())
    assert reply["discounted_outs"] == pytest.approx(len(unseen) * led.total() / met.total())
    assert reply["by_river"]["probability"] == pytest.approx(sums["share"] / sums["all"])


def test_an_opponent_with_no_hand_left_is_refused(api):
    assert "/opponent" in api.faults(
        OUTS, "no_legal_deal", hand="AhAd", board="As7h2c", opponent="AA"
    )
    assert "Ah" in api.faults(OUTS, hand="AhAd", board="As7h2c", opponent="AhKh")["/opponent"]


@pytest.mark.parametrize(("hand", "variant"), [("As5s", twins.HOLDEM), ("9h9d", twins.VARIANTS[1])])
def test_made_hands_on_the_flop_equal_the_twin(api, hand, variant):
    cards = [hand[:2], hand[2:]]
    flops = combinations([card for card in variant.deck if card not in cards], 3)
    expected = Counter(twins.score([*cards, *flop], variant)[-1] for flop in flops)
    reply = api.answer(FLOP, hand=hand, game=variant.request.get("game"))
    assert Counter({name: chance["ways"] for name, chance in reply["made"].items()}) == expected
    assert ("set_or_better" in reply["events"]) == (hand[0] == hand[2])


def test_a_class_flops_what_each_of_its_hands_does(api):
    assert api.answer(FLOP, hand="AKo") == api.answer(FLOP, hand="kd a♣")
    assert "AKs, AKo" in api.faults(FLOP, hand="AK")["/hand"]
