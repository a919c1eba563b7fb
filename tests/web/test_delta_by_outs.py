"""The Delta odds tab, as the classic calculator."""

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


@pytest.fixture
def ledger(page, service):
    page.goto(address(service, "delta", "line", {"way": "outs"}))
    expect(figure(page, "Total debt")).to_have_text("35.28")
    return page.locator("#ledger")


def test_it_opens_on_a_worked_example_and_follows_edits(page, ledger):
    expect(page.locator("#advice")).to_have_count(0)
    expect(page.locator("#payoff")).to_contain_text("bets from 37.37 to 66.93")
    expect(ledger).to_contain_text("Each hit must bring 10.22")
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


def test_a_curve_keeps_its_meaning_in_another_unit(page, ledger):
    field(page, "curve").select_option("pot_share")
    expect(field(page, "call_curve/1/bet")).to_have_value("0.860215")
    settle(page)
    expect(figure(page, "Best bet")).to_have_text("50.65")


def test_a_field_that_shows_percent_reads_percent(page, ledger):
    fill(page, {"call_curve/3/probability": "1", "rake/rate": "0.5"})
    ledger.get_by_text("Show as curl").click()
    expect(ledger.locator("pre")).to_contain_text('"rake":{"rate":0.005}')
    expect(ledger.locator("pre")).to_contain_text('"probability":0.01}')


@pytest.mark.parametrize(
    ("name", "text", "marked"), [("streets/0/bet", "", "streets/0/bet"), ("stack", "5", "stack")]
)
def test_the_field_at_fault_is_the_one_marked(page, ledger, name, text, marked):
    fill(page, {name: text})
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", marked)
    expect(ledger.locator("table")).to_have_count(0)


def test_rounded_odds_never_say_that_a_losing_call_has_no_debt(page, ledger):
    press(page, "Remove Turn")
    fill(page, {"pot": "32.1", "streets/0/bet": "10"})
    field(page, "odds_decimals").select_option("1")
    expect(ledger).to_contain_text("Rounded, the odds look fair")
    expect(page.locator("#payoff")).to_contain_text("Rounding hides the debt")


def test_a_new_street_is_the_next_one_and_waits_to_be_filled_in(page, ledger):
    press(page, "Add a point")
    press(page, "Add a street")
    expect(field(page, "streets/2/street")).to_have_value("river")
    expect(page.get_by_role("button", name="Add a street")).to_have_count(0)
    settle(page)
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(figure(page, "Total debt")).to_have_text("35.28")
    fill(page, {"streets/2/bet": "20", "streets/2/probability": "30%"})
    expect(ledger).to_contain_text("River Direct odds")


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
    expect(ledger.locator("table")).to_have_count(0)
    fill(page, {"streets/1/bet": "14", "streets/1/invested": "15"})
    expect(alert).to_contain_text("Turn, invested: Must be at most “Bet”")
    fill(page, {"streets/1/invested": ""})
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
    expect(page.locator("#outs")).to_contain_text("Invested is what you already have in")


def test_a_late_answer_never_replaces_a_newer_one(page, ledger):
    network = SlowNetwork(page, "**/v1/delta-odds")
    for pot in ("10", "20"):
        with page.expect_request("**/v1/delta-odds"):
            field(page, "pot").fill(pot)
    expect(ledger).to_have_attribute("aria-busy", "true")
    network.release()
    settle(page)
    expect(figure(page, "Final pot")).to_have_text("59.00")


def test_the_examples_curve_does_not_follow_a_new_spot(page, ledger):
    fill(page, {"pot": "12"})
    expect(field(page, "curve")).to_have_value("typical")


def test_a_street_is_added_between_two_others_and_the_focus_is_never_lost(page, ledger):
    press(page, "Add a street")
    fill(page, {"streets/2/bet": "20", "streets/2/probability": "20"})
    press(page, "Remove Turn")
    expect(page.locator("[data-rows=streets] :focus")).to_have_count(1)
    press(page, "Add a street")
    streets = page.locator("[name$='/street']").evaluate_all("all => all.map((it) => it.value)")
    assert streets == ["flop", "turn", "river"]


def test_a_curves_points_outlast_a_change_of_unit_while_a_field_is_wrong(page, ledger):
    fill(page, {"call_curve/1/bet": "41", "pot": "lots"})
    field(page, "curve").select_option("pot_share")
    expect(page.locator("#outs")).to_contain_text("first mend the marked field")
    expect(field(page, "curve")).to_have_value("")
    expect(field(page, "call_curve/1/bet")).to_have_value("41")


def test_no_bet_is_named_that_the_stack_cannot_make(page, ledger):
    fill(page, {"stack": "160", "streets/0/outs": "1", "streets/1/outs": "1"})
    expect(page.locator("#payoff .headline")).to_contain_text("only 140.50 is left")
    expect(page.locator("#payoff")).not_to_contain_text("must be at least")


@pytest.mark.parametrize("size", SIZES)
def test_it_is_open_to_all(page, ledger, size):
    page.set_viewport_size(SIZES[size])
    fill(page, {"payoff_bet": "50"})
    expect(page.locator("#debt-chart img")).to_be_visible()
    check_access(page)
