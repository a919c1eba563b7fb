import json
import shlex
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="alert(1)">'


def field(page, name):
    return page.locator(f'[role=tabpanel]:visible [name="{name}"]')


def settle(page):
    expect(page.locator("#busy")).to_be_empty()


def test_delta_odds_opens_on_a_worked_example_and_follows_edits(page, service):
    page.goto(service.url)
    ledger = page.locator("#ledger")
    expect(ledger).to_contain_text("bets from 37.37 to 66.93")
    expect(ledger).to_contain_text("Needs implied odds")
    for chart in ("#break-even-chart img", "#debt-chart img"):
        expect(page.locator(chart)).not_to_have_js_property("naturalWidth", 0)

    field(page, "call_curve/1/probability").fill("0.5")
    expect(ledger).to_contain_text("no bet repays the debt")
    page.get_by_role("button", name="Remove row 2 of streets").click()
    field(page, "streets/0/bet").fill("1")
    expect(ledger).to_contain_text("Direct odds")
    page.get_by_role("button", name="Add a street").click()
    field(page, "streets/1/bet").fill("14")
    expect(ledger).to_contain_text("34.06")


def test_outs_left_blank_come_from_the_cards(page, service):
    state = {"pot": "18.5", "hand": "AhKh", "board": "Qh7h2c3d", "opponent": "QsQc"}
    state |= {"streets/0/street": "turn", "streets/0/bet": "14"}
    page.goto(
        f"{service.url}/#{urlencode({f'line.{name}': value for name, value in state.items()})}"
    )
    expect(page.locator("#ledger")).to_contain_text("must win 41.50 more")
    settle(page)
    expect(page.locator("#debt-chart")).to_be_hidden()


def test_caribbean_cards_are_picked_and_the_table_is_priced(page, service):
    page.goto(f"{service.url}/#part=caribbean")
    action = page.locator("#decision .badge")
    expect(action).to_have_text("Call")
    expect(page.locator("#house-edge")).to_contain_text("5.2243%")
    expect(page.locator("#strategy-chart tbody tr")).to_have_count(164)
    expect(page.locator("#bonus-return")).to_contain_text("94.72%")

    page.get_by_role("button", name="6 of hearts").click()
    expect(action).to_have_text("Fold")
    expect(page.locator("#decision .bar")).to_have_count(4)
    page.get_by_role("button", name="2 of clubs").click()
    expect(page.locator("#decision")).to_contain_text("Pick 1 more")
    page.get_by_role("button", name="J of diamonds").click()
    expect(page.locator("#decision")).to_contain_text("Royal flush")
    field(page, "paytable").select_option("evolution")
    expect(page.locator("#house-edge")).to_contain_text("3.7037%")
    field(page, "jackpot").fill("218047.37")
    expect(page.locator("#bonus-return")).to_contain_text("100.00%")


def test_odds_shows_equity_outs_and_flops_and_the_grid_edits_a_range(page, service):
    page.goto(f"{service.url}/#part=odds")
    expect(page.locator("#flops")).to_contain_text("19,600")
    field(page, "players/1").fill("QQ")
    field(page, "board").fill("Qh7h2c3d")
    expect(page.locator("#equity")).to_contain_text("15.91%")
    expect(page.locator("#outs")).to_contain_text("Tainted outs: 3♥2♥")

    for name in ("KK", "AA"):
        page.locator(".grid").get_by_role("button", name=name, exact=True).click()
    expect(field(page, "players/1")).to_have_value("QQ+")

    field(page, "board").fill("")
    field(page, "players/0").fill("AsKs")
    field(page, "players/1").fill("JhTh")
    field(page, "game").select_option("short_deck")
    field(page, "ranking/trips_beat_straight").check()
    expect(page.locator("#equity")).to_contain_text("52.77%")
    expect(page.locator(".grid button")).to_have_count(81)


def test_the_address_carries_the_spot_to_another_tab(page, service):
    page.goto(f"{service.url}/#part=odds")
    field(page, "board").fill("")
    page.get_by_role("button", name="Add a player").click()
    for name, text in {
        "players/0": "AsKs",
        "players/1": "QhQd",
        "players/2": "7c6c",
    }.items():
        field(page, name).fill(text)
    expect(page.locator("#equity")).to_contain_text("37.79%")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#equity")).to_contain_text("37.79%")


def test_the_curl_shown_asks_what_is_on_screen(page, service):
    page.goto(service.url)
    page.locator("#ledger").get_by_text("Show as curl").click()
    program, url, *_, body = shlex.split(page.locator("#ledger pre").inner_text())
    assert (program, url) == ("curl", f"{service.url}/v1/delta-odds")
    assert service.post("/v1/delta-odds", json.loads(body)).json["total_debt"] == pytest.approx(
        35.2777777778
    )


def test_an_error_stands_beside_its_field_until_it_is_mended(page, service, refusals):
    refusals.append(422)
    page.goto(service.url)
    bet = field(page, "streets/1/bet")
    bet.fill("14,50")
    expect(bet).to_have_attribute("aria-invalid", "true")
    expect(bet.locator("xpath=../..").get_by_role("alert")).to_contain_text("decimal point")
    expect(page.locator("#ledger")).not_to_contain_text("Total debt")
    bet.fill("14")
    expect(page.locator("#ledger")).to_contain_text("35.28")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_markup_in_a_field_or_the_address_stays_text(page, service, refusals):
    refusals.append(422)
    state = {"part": "odds", "spot.players/0": MARKUP, "spot.players/1": "AA", "spot.game": MARKUP}
    page.goto(f"{service.url}/#{urlencode(state | {f'spot.{MARKUP}': 1})}")
    expect(page.get_by_role("alert")).to_contain_text("'<img' is not understood")
    expect(field(page, "players/0")).to_have_value(MARKUP)
    page.get_by_role("tab", name="Delta odds").click()
    field(page, "pot").fill(MARKUP)
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)
    expect(page.locator("img[onerror]")).to_have_count(0)


def test_the_page_shows_that_it_is_busy(page, service):
    held = []
    page.route("**/v1/delta-odds", lambda route: held.append(route))
    with page.expect_request("**/v1/delta-odds"):
        page.goto(service.url)
    expect(page.locator("#busy")).to_have_text("Calculating…")
    held[0].continue_()
    settle(page)


def test_the_keyboard_reaches_tabs_and_cards(page, service):
    page.goto(service.url)
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#decision .badge")).to_have_text("Call")
    for key in ["Tab", "Tab", "ArrowDown", *["ArrowRight"] * 8, "Enter"]:
        page.keyboard.press(key)
    expect(field(page, "upcard")).to_have_value("6h")
    expect(page.locator("#decision .badge")).to_have_text("Fold")


@pytest.mark.parametrize("part", ["delta", "caribbean", "odds"])
def test_a_phone_needs_no_sideways_scrolling(page, service, part):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{service.url}/#part={part}")
    expect(page.locator(f"#{part} .results h2").first).to_be_visible()
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_page_asks_for_a_key_when_the_server_does(page, start_service, refusals):
    refusals.append(401)
    page.goto(start_service(api_keys="open-sesame").url)
    key = page.get_by_label("This server asks for an API key")
    key.fill("wrong")
    key.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That key was not accepted.")
    key.fill("open-sesame")
    key.press("Enter")
    expect(page.locator("#ledger")).to_contain_text("35.28")
    settle(page)
    assert "open-sesame" not in page.url + page.content()


def test_the_docs_page_runs_an_example(page, service):
    page.goto(f"{service.url}/docs")
    page.get_by_text("Pot odds", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("-1.985")
