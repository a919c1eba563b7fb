import random
from itertools import permutations, product

import pytest

from tests.support import twins

CALL_EV = "/v1/caribbean/call-ev"


def ways(reply):
    return {outcome: chance["ways"] for outcome, chance in reply["outcomes"].items()}


def assert_equal_to_the_twin(api, hand, seen, dead):
    upcard = seen[0] if seen else None
    reply = api.answer(CALL_EV, hand=hand, upcard=upcard, exposed=seen[1:], dead=dead, explain=True)
    outcomes, by_shared_ranks = twins.dealer_outcomes(hand, seen, dead)
    assert ways(reply) == outcomes
    assert reply["not_qualified_by_shared_ranks"] == by_shared_ranks
    assert reply["category"] == twins.score(hand)[-1]


@pytest.mark.parametrize("seed", range(90))
def test_any_dealer_cards_seen_and_any_dead_cards_equal_the_twin(api, seed):
    rng, seen = random.Random(seed), seed % 6
    deck = rng.sample(twins.HOLDEM.deck, 52)
    if seed % 12 >= 6:  # hearts come first, so the dealer draws to a flush or holds one
        deck.sort(key=lambda card: rng.random() - 0.8 * (card[1] == "h"))
    dead = deck[52 - rng.randint({0: 20, 1: 10}.get(seen, 0), 30) :]
    assert_equal_to_the_twin(api, deck[seen : seen + 5], deck[:seen], dead)


@pytest.mark.parametrize(
    ("hand", "seen"),
    [
        ("Ah Kh 9h 4h 2c", "7h"),
        ("Kd Jd 8d 5d 3d", "Qs"),
        ("9s 8s 7s 6s 5s", "9c"),
        ("As Kh 4d 3c 2s", "Ad Kd"),
        ("2c 2d 7h 8h 9s", "Ah Kh Qh Jh Th"),
    ],
)
def test_flushes_and_ties_equal_the_twin_with_the_whole_deck_live(api, hand, seen):
    assert_equal_to_the_twin(api, hand.split(), seen.split(), [])


def test_each_upcard_listed_has_the_value_of_asking_for_it(api):
    spot = {"hand": "Ac Kc Qh 7c 2d", "dead": "7h 7d 3s", "ante": 5}
    listed = api.answer(CALL_EV, **spot)["by_upcard"]
    assert len({entry["upcard"] for entry in listed}) == 44
    for entry in listed:
        asked = api.answer(CALL_EV, upcard=entry["upcard"], **spot)
        assert (entry["call_ev"], entry["action"]) == (asked["call_ev"], asked["action"])


@pytest.mark.parametrize(
    ("ranks", "upcard"), [("AKJ83", "8"), ("99K52", "9"), ("77722", "A"), ("4444Q", None)]
)
def test_ranks_alone_add_up_every_suiting_but_the_flushes(api, ranks, upcard):
    hands = {
        frozenset(map(str.__add__, ranks, suits))
        for suits in product("shdc", repeat=5)
        if len(set(suits)) > 1
    }
    spots = [
        {"hand": sorted(hand), "upcard": card, "explain": True}
        for hand in hands
        for card in ([upcard + suit for suit in "shdc"] if upcard else [None])
        if len(hand) == 5 and card not in hand
    ]
    suited = [api.client.post(CALL_EV, json=spot).json for spot in spots]
    reply = api.answer(CALL_EV, hand=ranks, upcard=upcard, explain=True)

    assert ways(reply) == {name: sum(ways(each)[name] for each in suited) for name in ways(reply)}
    shared = zip(*(each["not_qualified_by_shared_ranks"] for each in suited), strict=True)
    assert reply["not_qualified_by_shared_ranks"] == list(map(sum, shared))
    spread, values = reply["by_suits"], [each["call_ev"] for each in suited]
    assert (spread["min_ev"], spread["max_ev"]) == pytest.approx(
        (min(values), max(values)), abs=1e-12
    )
    assert api.answer(CALL_EV, **spread["worst"])["call_ev"] == pytest.approx(
        min(values), abs=1e-12
    )
    assert api.answer(CALL_EV, **spread["best"])["call_ev"] == pytest.approx(max(values), abs=1e-12)


def test_one_entry_serves_every_renaming_of_suits_and_every_pay_table(api):
    first = api.post(CALL_EV, {"hand": "9s9h9d4s2c", "upcard": "Ks", "dead": "3h"})
    for suits in permutations("shdc"):
        hand, upcard, dead = (
            twins.rename_suits(text, suits) for text in ("2c4s9d9h9s", "Ks", "3h")
        )
        paytable = {"Three-Of-A-Kind": 4}
        again = api.post(
            CALL_EV, {"hand": hand, "upcard": upcard, "dead": dead, "paytable": paytable}
        )
        assert again.headers["X-Cache"] == "HIT"
        assert again.json["equivalence_class"] == first.json["equivalence_class"]
        extra = 2 * first.json["outcomes"]["win"]["probability"]
        assert again.json["call_ev"] == pytest.approx(first.json["call_ev"] + extra)


@pytest.mark.parametrize(
    ("body", "pointer", "mentions"),
    [
        ({"hand": "AcAc4d3c2c"}, "/hand", "Ac appears twice"),
        ({"hand": "AcKc4d3c"}, "/hand", "5 cards, not 4"),
        ({"hand": "AAAAA"}, "/hand", "four"),
        ({"hand": "AAAAK", "upcard": "A"}, "/upcard", "all four"),
        ({"hand": "AKJ83", "upcard": "6h"}, "/upcard", "by rank"),
        ({"hand": "AKJ83", "dead": "6h"}, "/dead", "ranks only"),
        ({"upcard": "6"}, "/upcard", "suit"),
        ({"exposed": "6h"}, "/exposed", "upcard"),
        ({"upcard": "6h", "exposed": "7h8h9hThJh"}, "/exposed", "not 5"),
        ({"upcard": "6h", "dead": "6h"}, "/dead", "6h is also in /upcard"),
        ({"dead": twins.HOLDEM.deck[9:]}, "/dead", "too few cards"),
        ({"paytable": {"flush": -1}}, "/paytable/flush", "negative"),
        ({"paytable": {"flsh": 1}}, "/paytable/flsh", "'flush'"),
        ({"paytable": {"FLUSH": 1, "flush": 2}}, "/paytable/flush", "twice"),
        ({"paytable": "evolutoin"}, "/paytable", "'evolution'"),
        ({"ante": 0}, "/ante", "from 1e-9"),
    ],
)
def test_bad_input_says_what_to_change(api, body, pointer, mentions):
    assert mentions in api.faults(CALL_EV, **{"hand": "2s2h2d2c3s"} | body)[pointer]
