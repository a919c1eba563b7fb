import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.page import (
    SIZES,
    SlowNetwork,
    address,
    check_access,
    field,
    figure,
    fill,
    press,
    settle,
)
from tests.support.twins import HOLDEM


@pytest.fixture
def ledger(page, service):
    page.goto(service.url)
    expect(figure(page, "Total debt")).to_have_text("35.28")
    return page.locator("#ledger")


@pytest.fixture
def typed_outs(page, ledger):
    fill(page, {"hand": "", "board": ""})
    return ledger


def test_it_opens_on_a_worked_example_and_follows_edits(page, ledger):
    expect(page.locator("form :is(input, select):visible")).to_have_count(10)
    expect(page.locator("#payoff")).to_contain_text("bets from 37.37 to 66.93")
    expect(ledger).to_contain_text("which covers it")
    for chart in ("#break-even-chart img", "#debt-chart img"):
        expect(page.locator(chart)).not_to_have_js_property("naturalWidth", 0)

    field(page, "call_curve/1/probability").fill("50")
    expect(page.locator("#payoff")).to_contain_text("the best single bet would leave")
    press(page, "Remove Turn")
    field(page, "streets/0/bet").fill("1")
    expect(ledger).to_contain_text("The pot alone pays")
    press(page, "Add a street")
    field(page, "streets/1/bet").fill("14")
    expect(ledger).to_contain_text("34.06")


def test_it_leads_with_the_advice_and_a_hand_that_is_ahead_has_no_ledger(page, ledger):
    press(page, "Remove Turn")
    press(page, "Add an opponent")
    fill(page, {"hand": "KsJd", "board": "Kh7c2d", "opponents/0": "KT,QQ,JJ,TT,99,77"})
    advice = page.locator(".results > .card").first
    expect(advice).to_contain_text("Flop Call Calling gains")
    expect(advice).to_contain_text("You have 81.4%")
    expect(page.locator("#opponents td[title='QQ: 100%']")).to_be_visible()
    expect(ledger).to_have_count(0)


def test_a_later_bet_and_a_curve_are_what_ifs_that_leave_the_advice_alone(page, ledger, service):
    advice = page.locator("#advice .headline").inner_text()
    field(page, "later_bet").select_option("0")
    field(page, "curve").select_option("typical")
    expect(page.locator("#later-bets")).to_contain_text("If nobody bets again, the turn call loses")
    expect(page.locator("#payoff")).to_contain_text("If they call by this curve")
    assert page.locator("#advice .headline").inner_text() == advice


def test_the_examples_curve_does_not_follow_a_new_spot(page, ledger):
    fill(page, {"pot": "12"})
    expect(page.locator("#payoff")).to_contain_text("Add a call curve")


def test_a_curve_keeps_its_meaning_in_another_unit(page, ledger):
    field(page, "curve").select_option("pot_share")
    expect(field(page, "call_curve/1/bet")).to_have_value("0.860215")
    settle(page)
    expect(figure(page, "Best bet")).to_have_text("50.65")


@pytest.mark.parametrize("size", SIZES)
def test_position_and_the_kind_of_pot_give_the_routes_answer(page, ledger, service, size):
    page.set_viewport_size(SIZES[size])
    press(page, "Remove Turn")
    field(page, "in_position").select_option("last")
    field(page, "pot_type").select_option("three_bet")
    body = {"hand": "6d5d", "board": "KdTd2c", "pot": 7.5, "stack": 122.59, "in_position": True}
    body |= {"pot_type": "three_bet", "streets": [{"street": "flop", "bet": 5.5}]}
    [street] = service.post("/v1/delta-odds", body).json["streets"]
    expect(page.locator("#advice")).to_contain_text(f"about {abs(street['ev_realized']):.2f}")
    expect(page.locator("#opponents td")).to_have_count(169)
    settle(page)
    check_access(page)


OPPOSING = {
    "Call": r"Calling loses [^,]*average|not enough|cannot|no bet repays|will keep you from",
    "Fold": r"Calling gains [^,]*average|covers it|alone pays|is right even|make up the gap",
}


def test_no_sentence_opposes_the_advice(page, service):
    rng, advised = random.Random(0), Counter()
    page.route(
        "**/charts/*", lambda route: route.fulfill(body="<svg/>", content_type="image/svg+xml")
    )
    for _ in range(100):
        deck = sorted(HOLDEM.deck, key=lambda card: rng.random() - 0.1 * (card[1] == "h"))
        street, size = rng.choice([("flop", 3), ("flop", 3), ("turn", 4), ("river", 5)])
        spot = {"hand": "".join(deck[:2]), "board": "".join(deck[2 : 2 + size]), "pot": 20}
        spot |= {"stack": rng.choice([25, 60, 400]), "streets/0/street": street}
        spot |= {"streets/0/bet": rng.choice([3, 7, 14, 25]), "curve": rng.choice(["", "typical"])}
        spot |= {"opponents/0": rng.choice(["", "", "77+,AT+", deck[-1] + deck[-2]])}
        with page.expect_response("**/v1/delta-odds"):
            page.goto(address(service, "delta", "line", spot))
        settle(page)
        advised[advice := page.locator("#advice .badge").inner_text()] += 1
        said = page.locator(".results").inner_text()
        assert not re.search(OPPOSING.get(advice, "$^"), said), (spot, said)
    assert min(advised["Call"], advised["Fold"]) > 20


def test_a_field_that_shows_percent_reads_percent(page, ledger):
    fill(page, {"call_curve/3/probability": "1", "rake/rate": "0.5"})
    page.locator("#advice").get_by_text("Show as curl").click()
    expect(page.locator("#advice pre")).to_contain_text('"rake":{"rate":0.005}')
    expect(page.locator("#advice pre")).to_contain_text('"probability":0.01}')


@pytest.mark.parametrize(
    ("name", "text", "marked"), [("streets/0/bet", "", "streets/0/bet"), ("stack", "5", "stack")]
)
def test_the_field_at_fault_is_the_one_marked(page, ledger, name, text, marked):
    fill(page, {name: text})
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", marked)
    expect(ledger).to_have_count(0)


def test_rounded_odds_never_say_that_a_losing_call_has_no_debt(page, ledger):
    press(page, "Remove Turn")
    fill(page, {"pot": "32.1", "streets/0/bet": "10"})
    field(page, "odds_decimals").select_option("1")
    expect(ledger).to_contain_text("Rounded, the odds look fair")
    expect(page.locator("#payoff")).to_contain_text("Rounding hides the debt")


def test_a_street_is_added_between_two_others_and_the_focus_is_never_lost(page, ledger):
    press(page, "Add a street")
    fill(page, {"streets/2/bet": "20", "board": "KdTd2c Js 3h"})
    for removed, order in (("Turn", ["flop", "turn", "river"]), ("Flop", None)):
        press(page, f"Remove {removed}")
        expect(page.locator("[data-rows=streets] :focus")).to_have_count(1)
        if order:
            press(page, "Add a street")
            assert (
                page.locator("[name$='/street']").evaluate_all("all => all.map((it) => it.value)")
                == order
            )


def test_typed_cards_win_over_prefilled_outs_and_the_outs_are_shown(page, ledger):
    fill(page, {"hand": "6d5c", "board": "8h9s2c Kd"})
    expect(ledger).to_contain_text("Outs on the turn: 7♠7♥7♦7♣")
    expect(field(page, "streets/1/outs")).to_have_count(0)
    expect(page.locator("#advice")).to_contain_text("as if you are behind now")
    fill(page, {"hand": "", "board": ""})
    expect(field(page, "streets/1/outs")).to_have_value("9")


def test_several_opponents_and_rake(page, ledger):
    press(page, "Remove Turn")
    for _ in range(2):
        press(page, "Add an opponent")
    fill(page, {"pot": "100", "stack": "100", "streets/0/bet": "100", "hand": "6h5h"})
    fill(page, {"board": "Kh9h2c", "opponents/0": "KsQd", "opponents/1": "AhJh"})
    expect(page.locator("#advice")).to_contain_text("Calling loses 84.94 on average")
    expect(page.locator("#advice")).to_contain_text("the price needs 25.0%")
    fill(page, {"rake/rate": "10%", "rake/cap": "20"})
    expect(page.locator("#advice")).to_contain_text("the price needs 26.3%")


def test_a_new_street_is_the_next_one_and_waits_to_be_filled_in(page, typed_outs):
    ledger = typed_outs
    press(page, "Add a street")
    press(page, "Add a point")
    expect(field(page, "streets/2/street")).to_have_value("river")
    expect(page.get_by_role("button", name="Add a street")).to_have_count(0)
    settle(page)
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(figure(page, "Total debt")).to_have_text("35.28")
    fill(page, {"streets/2/bet": "20", "streets/2/probability": "30%"})
    expect(ledger).to_contain_text("River No bet follows")


def test_points_are_inserted_and_sorted_and_a_blank_one_outlasts_a_reload(page, ledger):
    field(page, "call_curve/1/bet").fill("")
    field(page, "call_curve/1/probability").fill("")
    page.reload()
    expect(field(page, "call_curve/3/bet")).to_have_value("103.09")
    press(page, "Insert after Point 1")
    fill(page, {"call_curve/1/bet": "90", "call_curve/1/probability": "20%"})
    press(page, "Sort by bet")
    for place, bet in enumerate(["0", "70", "90", "103.09", ""]):
        expect(field(page, f"call_curve/{place}/bet")).to_have_value(bet)


@pytest.mark.parametrize(
    ("typed", "final_pot"),
    [
        ("5,50", "44.50"),
        ("218,047", "218,086.00"),
        ("$1 250,5", "1,289.50"),
        ("1.250,5", "1,289.50"),
    ],
)
def test_numbers_are_read_as_people_type_them(page, ledger, typed, final_pot):
    field(page, "pot").fill(typed)
    expect(figure(page, "Final pot")).to_have_text(final_pot)


def test_an_error_names_its_field_in_the_words_on_screen(page, ledger):
    bet, alert = field(page, "streets/1/bet"), page.get_by_role("alert")
    bet.fill("14,5,0")
    expect(bet).to_have_attribute("aria-invalid", "true")
    expect(bet.locator("xpath=../..").get_by_role("alert")).to_contain_text("Turn, bet: “14,5,0”")
    expect(ledger).to_have_count(0)
    fill(page, {"streets/1/bet": "14", "streets/1/invested": "15"})
    expect(alert).to_contain_text("Turn, invested: Must be at most “Bet”")
    field(page, "game").select_option("omaha")
    fill(page, {"streets/1/invested": "", "hand": "7c2d3s3h", "board": "AhKcJs9d"})
    expect(alert).to_contain_text("tick “Count pair outs”")
    field(page, "game").select_option("")
    fill(page, {"hand": "", "board": ""})
    expect(ledger).to_contain_text("35.28")
    expect(alert).to_have_count(0)


def test_an_all_in_names_no_bet(page, ledger):
    field(page, "stack").fill("19.50")
    settle(page)
    expect(page.locator("#payoff")).to_have_count(0)


def test_a_bet_past_the_curve_is_not_advised(page, ledger):
    fill(page, {"call_curve/0/probability": "99", "stack": "1,000"})
    expect(figure(page, "Best bet, if the curve stays level")).to_have_text("980.50")
    expect(page.locator("#payoff")).to_contain_text("Add points up to the stack")


def test_a_surplus_on_the_flop_does_not_hide_the_turns_debt(page, ledger):
    fill(page, {"pot": "100", "stack": "", "streets/0/bet": "1", "streets/1/bet": "47"})
    expect(page.locator("#payoff")).to_contain_text("On its own the turn call owes 44.22")


def test_a_tried_bet_gets_a_yes_or_no_and_never_costs_the_ledger(page, ledger):
    for bet, verdict in [("50", "Yes"), ("90", "No")]:
        field(page, "payoff_bet").fill(bet)
        expect(page.locator("#tried-bet")).to_contain_text(f"{verdict} A bet of {bet}.00")
    field(page, "payoff_bet").fill("500")
    expect(page.get_by_role("alert")).to_have_text("Try a bet: Only 103.09 is left to bet.")
    expect(figure(page, "Total debt")).to_have_text("35.28")
    expect(page.locator("#line")).to_contain_text("Invested is what you already have in")


def test_a_late_answer_never_replaces_a_newer_one(page, ledger):
    network = SlowNetwork(page, "**/v1/delta-odds")
    for pot in ("10", "20"):
        with page.expect_request("**/v1/delta-odds"):
            field(page, "pot").fill(pot)
    expect(ledger).to_have_attribute("aria-busy", "true")
    network.release()
    settle(page)
    expect(figure(page, "Final pot")).to_have_text("59.00")
