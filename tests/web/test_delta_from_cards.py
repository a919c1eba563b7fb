"""The Delta odds tab, as an adviser."""

import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.page import SIZES, address, check_access, field, figure, fill, press, settle
from tests.support.twins import HOLDEM

OPPOSING = {
    "Call": r"Calling loses [^,]*average|only cost you|is left to bet|have to pay|will keep you",
    "Fold": r"Calling gains [^,]*average|alone pays|They must pay|make up the gap",
}


@pytest.fixture
def advice(page, service):
    page.goto(service.url)
    expect(page.locator("#advice")).to_contain_text("Each hit must bring 10.22, and should bring")
    return page.locator("#advice")


def test_a_hand_that_is_ahead_owes_nothing(page, advice):
    press(page, "Remove Turn")
    press(page, "Add an opponent")
    fill(page, {"hand": "KsJd", "board": "Kh7c2d", "opponents/0": "KT,QQ,JJ,TT,99,77"})
    expect(advice).to_contain_text("Flop Call Calling gains")
    expect(advice).to_contain_text("You have 81.4%")
    expect(advice).not_to_contain_text("Each hit")
    expect(page.locator("#opponents td[title='QQ: 100%']")).to_be_visible()


@pytest.mark.parametrize("size", SIZES)
def test_the_advice_is_the_routes_and_its_draw_is_carried_to_the_outs(page, advice, service, size):
    page.set_viewport_size(SIZES[size])
    expect(page.locator("#ledger, #payoff")).to_have_count(0)
    press(page, "Remove Turn")
    field(page, "in_position").select_option("last")
    field(page, "pot_type").select_option("three_bet")
    body = {"hand": "6d5d", "board": "KdTd2c", "pot": 7.5, "stack": 122.59, "in_position": True}
    body |= {"pot_type": "three_bet", "streets": [{"street": "flop", "bet": 5.5}]}
    [street] = service.post("/v1/delta-odds", body).json["streets"]
    expect(advice).to_contain_text(f"about {abs(street['ev_realized']):.2f}")
    expect(page.locator("#opponents td")).to_have_count(169)
    settle(page)
    check_access(page)
    press(page, "Work out this draw by outs")
    expect(figure(page, "Total debt")).to_have_text("10.22")
    expect(field(page, "streets/0/outs")).to_have_value("9")
    expect(advice).to_have_count(0)
    page.go_back()
    expect(field(page, "pot_type")).to_have_value("three_bet")


def test_against_exact_cards_it_says_what_they_must_pay_off(page, advice):
    press(page, "Remove Turn")
    press(page, "Add an opponent")
    fill(page, {"opponents/0": "KsQc", "streets/0/bet": "20"})
    expect(advice.locator(".owed")).to_contain_text(re.compile(r"pay off [\d.]+ each time you hit"))


def a_spot(rng):
    deck = sorted(HOLDEM.deck, key=lambda card: rng.random() - 0.1 * (card[1] == "h"))
    cards = {"flop": 3, "turn": 4, "river": 5}
    streets = rng.choice([["flop"], ["flop"], ["turn"], ["river"], ["flop", "turn"]])
    spot = {"hand": "".join(deck[:2]), "board": "".join(deck[2 : 2 + cards[streets[-1]]])}
    spot |= {"pot": 20, "stack": rng.choice([30, 60, 400])}
    for place, street in enumerate(streets):
        spot |= {
            f"streets/{place}/street": street,
            f"streets/{place}/bet": rng.choice([3, 7, 14, 25]),
        }
    return spot | {"opponents/0": rng.choice(["", "", "77+,AT+", deck[-1] + deck[-2]])}


def test_no_sentence_or_figure_opposes_the_advice(page, service):
    rng, advised, hits = random.Random(0), Counter(), 0
    for _ in range(100):
        spot = a_spot(rng)
        with page.expect_response("**/v1/delta-odds"):
            page.goto(address(service, "delta", "line", spot))
        settle(page)
        for street in page.locator("#advice .advice").all():
            said = street.inner_text()
            advised[advice := street.locator(".badge").inner_text()] += 1
            assert not re.search(OPPOSING.get(advice, "$^"), said), (spot, said)
            assert "\u2212" not in said, (spot, said)
            if found := re.search(r"must bring (\S+), and should bring about (\S+)\.", said):
                owed, brought = (float(each.replace(",", "")) for each in found.groups())
                assert (brought >= owed) == (advice == "Call"), (spot, said)
                hits += 1
    assert min(advised["Call"], advised["Fold"], 2 * hits) > 20


def test_the_outs_are_named(page, advice):
    fill(page, {"hand": "6d5c", "board": "8h9s2c Kd"})
    expect(advice).to_contain_text("Outs: 7♠7♥7♦7♣")
    expect(advice).to_contain_text("as if you are behind now")


def test_several_opponents_and_rake(page, advice):
    press(page, "Remove Turn")
    for _ in range(2):
        press(page, "Add an opponent")
    fill(page, {"pot": "100", "stack": "100", "streets/0/bet": "100", "hand": "6h5h"})
    fill(page, {"board": "Kh9h2c", "opponents/0": "KsQd", "opponents/1": "AhJh"})
    expect(advice).to_contain_text("Calling loses 84.94 on average")
    expect(advice).to_contain_text("the price needs 25.0%")
    fill(page, {"rake/rate": "10%", "rake/cap": "20"})
    expect(advice).to_contain_text("the price needs 26.3%")


def test_an_omaha_hand_with_no_draw_is_told_what_to_add(page, advice):
    field(page, "game").select_option("omaha")
    fill(page, {"hand": "7c2d3s3h", "board": "AhKcJs9d"})
    expect(page.get_by_role("alert")).to_contain_text("Add an opponent")
