"""Leaks: none in the reference's own play, and those that were planted."""

import random
from functools import cache

import pytest

from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.histories import history
from tests.support.reference_player import never_defends, play_hand

LEAKS = "/v1/hands/leaks"


@cache
def hands(habit=None, first=1, count=1200):
    return [play_hand(number, habit) for number in range(first, first + count)]


@pytest.mark.slow
def test_the_references_own_hands_seldom_show_a_leak(api):
    runs = [hands(None, 1 + 1000 * run, 1000) for run in range(20)]
    replies = [api.answer(LEAKS, history="".join(run)) for run in runs]
    assert all(not reply["skipped"] and reply["decisions"] > 1000 for reply in replies)
    assert sum(bool(reply["leaks"]) for reply in replies) <= 1


def test_a_planted_leak_is_found_with_its_hands_and_examples(api):
    reply = api.answer(LEAKS, history="".join(hands(never_defends)))
    [leak] = reply["leaks"]
    assert (leak["street"], leak["spot"], leak["position"]) == ("preflop", "facing_raise", "BB")
    assert (leak["action"], leak["rate"] > leak["expected"]) in [("fold", True), ("call", False)]
    assert f"{leak['rate']:.0%} of hands against a raise in the big blind" in leak["description"]
    assert api.answer("/v1/ranges", range=leak["hands"])["combos"]
    chances = [example["expected"] for example in leak["examples"]]
    assert (len(chances), chances) == (5, sorted(chances))
    assert {example["action"] for example in leak["examples"]} == {"fold"}
    assert reply["decisions"] == sum(spot["chances"] for spot in reply["spots"])
    assert reply["decisions"] == sum(
        line.startswith("Hero: ") and "posts" not in line
        for line in "".join(hands(never_defends)).splitlines()
    )


def test_the_order_of_the_hands_changes_nothing(api):
    texts = hands(never_defends)
    shuffled = random.Random(0).sample(texts, len(texts))
    assert api.answer(LEAKS, history="".join(texts)) == api.answer(LEAKS, history="".join(shuffled))


def test_too_few_hands_is_not_the_same_as_no_leaks(api):
    few, enough = (api.answer(LEAKS, history="".join(hands()[:count])) for count in (30, 1200))
    assert few["leaks"] == enough["leaks"] == enough["warnings"] == []
    assert [each["code"] for each in few["warnings"]] == ["too_few_hands"]
    assert few["note"].startswith("Too few hands for any leak")
    assert enough["note"].startswith("No leak stands out")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("(10000 in chips)", "(3000 in chips)", "short_stacks"),
        ("(10000 in chips)", "(90000 in chips)", "deep_stacks"),
        ("No Limit", "Pot Limit", "other_game"),
        ("Dealt to Hero", "Dealt to Nobody", "unknown_cards"),
    ],
)
def test_what_the_reference_never_saw_is_left_out(api, old, new, reason):
    text = next(each for each in hands() if "FLOP" not in each and each.count("raises") == 1)
    reply = api.answer(LEAKS, history=text.replace(old, new), player="Hero")
    assert (reply["decisions"], reply["left_out"]) == (0, [{"reason": reason, "hands": 1}])


def test_heads_up_tables_are_left_out(api):
    text = "".join(rooms.write(deal_hand(number, seats=2)) for number in range(1, 9))
    assert api.answer(LEAKS, history=text)["left_out"] == [{"reason": "heads_up", "hands": 8}]


def test_cards_that_were_shown_make_no_leak(api):
    reply = api.answer(LEAKS, history=history(range(1, 900), seats=6), player="Elm")
    assert (reply["decisions"], reply["leaks"]) == (0, [])
    assert {each["reason"] for each in reply["left_out"]} == {"unknown_cards", "shown_cards"}
    assert [each["code"] for each in reply["warnings"]] == ["nothing_to_compare"]
    assert "only when shown" in reply["note"]


def test_where_every_card_is_dealt_face_up_any_player_is_compared(api):
    text = history(range(1, 60), "ignition", seats=6)
    assert api.answer(LEAKS, history=text, player="Big Blind")["decisions"] > 20


def test_hands_with_antes_are_not_told_to_bring_more(api):
    reply = api.answer(LEAKS, history=history(range(1, 40), extras=["antes"]))
    assert ("antes" in reply["note"], "Too few" in reply["note"]) == (True, False)
