import pytest
from playwright.sync_api import expect

from tests.support.page import (
    SIZES,
    calls_to_the_api,
    check_access,
    field,
    figure,
    fill,
    press,
    settle,
)

ACE_KING = [f"{rank} of diamonds" for rank in "AKQT"] + ["2 of clubs"]


@pytest.fixture
def action(page, service):
    page.goto(f"{service.url}/#part=caribbean")
    expect(page.locator("#house-edge")).to_contain_text("5.2243%")
    settle(page)
    return page.locator("#decision .badge")


def pick(page, *cards):
    for card in cards:
        press(page, card)
        settle(page)


def test_six_clicks_are_the_hand_and_the_upcard_and_ask_about_nothing_else(page, action):
    asked = calls_to_the_api(page)
    pick(page, *ACE_KING, "6 of diamonds")
    expect(action).to_have_text("Call")
    assert asked == ["caribbean/call-ev"] * 2
    pick(page, "6 of hearts")
    expect(action).to_have_text("Fold")
    expect(page.locator("#decision .bar")).to_have_count(4)
    pick(page, "2 of clubs")
    expect(page.locator("#decision")).to_contain_text("Pick 1 more")
    pick(page, "J of diamonds")
    expect(page.locator("#decision")).to_contain_text("Royal flush")
    press(page, "Clear")
    expect(page.locator("#picker [aria-pressed=true]")).to_have_count(0)


def test_a_click_keeps_a_hand_of_ranks_and_suits_can_decide(page, action):
    field(page, "hand").fill("AKQT2")
    pick(page, "6 of hearts")
    expect(field(page, "hand")).to_have_value("AKQT2")
    expect(action).to_have_text("Depends on suits")


def test_the_picker_keeps_to_other_players_cards(page, action):
    field(page, "dead").fill("As")
    page.get_by_role("button", name="A of spades").click(force=True)
    expect(field(page, "hand")).to_have_value("")
    page.get_by_label("Pick other players' cards").check()
    pick(page, "K of spades")
    expect(field(page, "dead")).to_have_value("As Ks")


def test_the_pay_table_is_shown_and_can_be_changed(page, action):
    field(page, "paytable").select_option("evolution")
    expect(page.locator("#house-edge")).to_contain_text("3.7037%")
    for category, odds in {
        "four_of_a_kind": 20,
        "full_house": 7,
        "flush": 5,
        "straight": 4,
    }.items():
        expect(field(page, f"paytable/{category}")).not_to_have_value(str(odds))
        field(page, f"paytable/{category}").fill(str(odds))
    page.reload()
    expect(field(page, "paytable")).to_have_value("own")
    for name in ("microgaming", "own"):
        field(page, "paytable").select_option(name)
        settle(page)
    expect(page.locator("#house-edge")).to_contain_text("5.2243%")


def test_seen_cards_turn_the_edge(page, action):
    page.set_viewport_size(SIZES["phone"])
    field(page, "dealer_cards_seen").select_option("5")
    expect(figure(page, "Your edge")).to_contain_text("64.")
    expect(figure(page, "Your edge")).to_be_in_viewport()


def test_the_whole_chart_is_shown_with_the_hand_marked(page, action):
    chart = page.locator("#strategy-chart")
    fill(page, {"hand": "3c Kd As 8h Jh", "upcard": "Qs"})
    expect(chart.locator("tr[aria-current] th")).to_have_text("AKJ83")
    expect(chart.locator("td[aria-current]")).to_have_count(1)
    last, box = chart.locator("tbody tr").nth(163).bounding_box(), chart.bounding_box()
    assert last["y"] < box["y"] + box["height"]
    field(page, "paytable/pair").fill("0")
    chart.get_by_text("exceptions under these rules").click()
    expect(chart.get_by_role("region", name="Exceptions").get_by_role("row").nth(9)).to_be_visible()


def test_every_kind_of_bonus_prize_is_priced_and_none_is_not(page, action):
    bonus = page.locator("#bonus-return")
    expect(bonus).to_contain_text("94.72%")
    field(page, "jackpot").fill("218,047.37")
    expect(bonus).to_contain_text("100.00%")
    fill(page, {f"payouts/{name}": "" for name in ("flush", "full_house", "four_of_a_kind")})
    fill(page, {"jackpot": "100,000", "payouts/straight_flush/maximum": "5,000"})
    expect(figure(page, "Break-even jackpot")).to_have_text("604,740")
    fill(page, {"payouts/straight_flush/maximum": "", "payouts/straight_flush/jackpot_share": ""})
    field(page, "payouts/royal_flush/jackpot_share").fill("")
    expect(bonus).to_contain_text("Give at least one prize")
    field(page, "payouts/pair").fill("2")
    expect(figure(page, "Return to player")).to_have_text("84.51%")


def test_on_a_phone_the_verdict_comes_into_view(page, action):
    page.set_viewport_size(SIZES["phone"])
    pick(page, *ACE_KING, "6 of diamonds")
    expect(action).to_be_in_viewport()


def test_others_cards_beside_a_hand_of_ranks_get_one_answer(page, action):
    fill(page, {"hand": "AKQT2", "dead": "66"})
    expect(page.get_by_role("alert")).to_contain_text("The hand is in ranks only")


def test_six_cards_bring_their_own_prizes(page, action):
    field(page, "cards").select_option("6")
    expect(figure(page, "Return to player")).to_have_text("91.44%")
    fill(page, {"stake": "0.25"})
    expect(figure(page, "Return to player")).to_have_text("91.44%")
    field(page, "cards").select_option("")
    expect(figure(page, "Return to player")).to_have_text("94.72%")
    expect(field(page, "payouts/flush")).to_have_value("12.5")


@pytest.mark.parametrize("size", SIZES)
def test_oasis_names_the_card_to_give_up(page, action, size):
    page.set_viewport_size(SIZES[size])
    field(page, "game").select_option("oasis")
    fill(page, {"hand": "Ah9h6h3h2c", "upcard": "Ks"})
    expect(action).to_have_text("Exchange")
    expect(page.locator("#decision")).to_contain_text("Give up 2♣")
    expect(page.locator("#house-edge")).to_contain_text("An estimate")
    check_access(page)
    fill(page, {"exchange_fee": "3"})
    expect(action).to_have_text("Fold")


@pytest.mark.parametrize("size", SIZES)
def test_holdem_calls_or_folds_on_a_flop(page, action, size):
    page.set_viewport_size(SIZES[size])
    field(page, "game").select_option("holdem")
    expect(page.locator("#holdem-call .badge")).to_have_text("Fold")
    field(page, "rules").select_option("casino")
    fill(page, {"hand": "AhKh", "board": "QhJh2c"})
    expect(figure(page, "Calling is worth")).to_have_text("5.5606")
    expect(figure(page, "House edge")).to_have_text("2.1576%")
    check_access(page)


def test_holdem_has_two_rules_and_shows_the_antes_odds(page, action):
    field(page, "game").select_option("holdem")
    expect(figure(page, "House edge")).to_have_text("3.0877%", timeout=60_000)
    expect(field(page, "paytable/flush")).to_have_attribute("placeholder", "2")
    field(page, "rules").select_option("casino")
    expect(figure(page, "House edge")).to_have_text("2.1576%", timeout=60_000)
