"""What every tab shares: the address, requests, keys, phones and access."""

import json
import shlex

import pytest
from playwright.sync_api import expect

from tests.support.page import (
    MARKUP,
    PHONE,
    SlowNetwork,
    address,
    check_access,
    field,
    fill,
    open_tab,
    press,
    settle,
)

SPOTS = {
    "Delta odds": {"hand": "6d5d", "board": "KdTd2c Js"},
    "Caribbean": {"hand": "As Kd Jh 8c 3c", "upcard": "8s", "dead": "2c 2d"},
    "Odds": {"board": "Qh7h2c"},
    "Review": {},
    "Push or fold": {"ante": "40"},
    "Solver": {"depth": "40"},
    "Play": {},
    "Practice": {},
}
CUT_OFF = """() => [...document.querySelectorAll("input:not([type=file]), select")].filter((it) => {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = getComputedStyle(it).font;
  const texts = it.options ? [...it.options].map((option) => option.text) : [it.value];
  const room = it.clientWidth - (it.options ? 30 : 10);
  return room > 10 && texts.some((text) => pen.measureText(text).width > room);
}).map((it) => it.name)"""


def show_a_spot(page, service, tab):
    page.goto(service.url)
    open_tab(page, tab)
    fill(page, SPOTS[tab])
    if tab == "Review":
        press(page, "Try the example")
    expect(page.locator(".figures, .gains, .question, #actions").first).to_be_visible()
    settle(page)


def test_the_address_carries_the_spot_to_another_tab(page, service):
    page.goto(f"{service.url}/#part=odds")
    press(page, "Add a player")
    fill(page, {"players/0": "AsKs", "players/1": "QhQd", "players/2": "7c6c"})
    expect(page.locator("#equity")).to_contain_text("37.79%")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#equity")).to_contain_text("37.79%")


def test_every_tab_keeps_its_spot_and_back_returns_to_the_last_tab(page, service):
    page.goto(service.url)
    field(page, "pot").fill("33")
    open_tab(page, "Odds")
    field(page, "board").fill("2c3c4c")
    page.reload()
    page.go_back()
    expect(field(page, "pot")).to_have_value("33")
    page.reload()
    open_tab(page, "Odds")
    expect(field(page, "board")).to_have_value("2c3c4c")
    page.goto(address(service, "odds", "spot", {"players/0": "22", "players/1": "33"}))
    expect(page.locator("#equity")).to_contain_text("2: 33")


def test_the_curl_shown_asks_what_is_on_screen(page, service):
    page.goto(service.url)
    page.locator("#advice").get_by_text("Show as curl").click()
    program, url, *_, body = shlex.split(page.locator("#advice pre").inner_text())
    assert (program, url) == ("curl", f"{service.url}/v1/delta-odds")
    assert service.post("/v1/delta-odds", json.loads(body)).json["total_debt"] == pytest.approx(
        35.2777777778
    )


def test_markup_in_a_field_or_the_address_stays_text(page, service):
    state = {"players/0": MARKUP, "players/1": "AA", "game": MARKUP, MARKUP: 1, "players/-9.5": 1}
    page.goto(address(service, "odds", "spot", state))
    expect(page.get_by_role("alert")).to_contain_text("'<img' is not understood")
    expect(field(page, "players/0")).to_have_value(MARKUP)
    open_tab(page, "Delta odds")
    field(page, "pot").fill(MARKUP)
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)
    expect(page.locator("img[onerror]")).to_have_count(0)


def test_the_page_shows_that_it_is_busy_and_gives_up_on_a_hung_server(page, service):
    page.clock.install()
    network = SlowNetwork(page, "**/v1/delta-odds")
    with page.expect_request("**/v1/delta-odds"):
        page.goto(service.url)
    expect(page.locator("#busy")).to_have_text("Calculating…")
    page.clock.fast_forward(21_000)
    expect(page.locator("#advice")).to_contain_text("did not answer in 20 seconds")
    settle(page)
    network.release()
    press(page, "Try again")
    expect(page.locator("#advice")).to_contain_text("Each hit must bring 10.22")


def test_the_keyboard_reaches_tabs_and_cards_and_keeps_its_place(page, service):
    page.goto(address(service, "delta", "table", {"hand": "AdKdQdTd2c", "upcard": "6d"}))
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    verdict = page.locator("#decision").get_by_role("status").locator(".badge")
    expect(verdict).to_have_text("Call")
    network = SlowNetwork(page, "**/call-ev")
    for key in ["Tab", "Tab", "Tab", "ArrowDown", *["ArrowRight"] * 8, "Enter"]:
        page.keyboard.press(key)
    expect(field(page, "upcard")).to_have_value("6h")
    page.locator("#decision summary").focus()
    network.release()
    expect(verdict).to_have_text("Fold")
    expect(page.locator("#decision summary")).to_be_focused()


@pytest.mark.parametrize("tab", SPOTS)
def test_a_small_phone_cuts_nothing_off(page, service, tab):
    page.set_viewport_size(PHONE)
    show_a_spot(page, service, tab)
    for summary in page.get_by_text("Range grid").all():
        summary.click()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.evaluate(CUT_OFF) == []
    cells = page.locator("#picker button, .grid button")
    assert min(cells.evaluate_all("all => all.map((it) => it.offsetWidth)"), default=21) >= 21


def test_calculate_brings_the_result_or_the_first_error_into_view(page, service):
    page.set_viewport_size(PHONE)
    page.goto(service.url)
    press(page, "Calculate")
    expect(page.locator("#advice .advice >> nth=0")).to_be_in_viewport(ratio=1)
    field(page, "pot").fill("lots")
    press(page, "Calculate")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(field(page, "pot")).to_be_focused()


@pytest.mark.parametrize("width", [PHONE["width"], 1280])
@pytest.mark.parametrize("tab", SPOTS)
def test_axe_finds_no_fault(page, service, tab, width):
    page.set_viewport_size(PHONE | {"width": width})
    show_a_spot(page, service, tab)
    check_access(page)


def enter_key(page, text):
    key = page.get_by_label("This server asks for an API key")
    key.fill(text)
    key.press("Enter")
    return key


def test_the_page_asks_for_a_key_without_taking_the_focus(page, start_service, refusals):
    refusals.append(401)
    network = SlowNetwork(page, "**/v1/delta-odds")
    with page.expect_request("**/v1/delta-odds"):
        page.goto(start_service(api_keys="open-sesame").url)
    field(page, "pot").focus()
    network.release()
    expect(page.locator("#advice")).to_contain_text("Enter one at the top of the page")
    expect(field(page, "pot")).to_be_focused()
    enter_key(page, "wrong")
    expect(page.get_by_role("alert")).to_have_text("That key was not accepted.")
    expect(enter_key(page, "open-sesame")).to_be_hidden()
    expect(page.locator("#advice")).to_contain_text("Each hit must bring 10.22")
    settle(page)
    expect(page.locator("main :focus")).to_have_count(1)
    assert "open-sesame" not in page.url + page.content()
    press(page, "API key")
    enter_key(page, "another")
    expect(page.get_by_role("alert")).to_have_text("That key was not accepted.")


def test_at_the_limit_the_wait_counts_down_and_a_key_is_not_taken_for_good(
    page, start_service, refusals
):
    refusals += [401, 429]
    page.clock.install()
    page.goto(start_service(api_keys="open-sesame", rate_limit="1/hour").url)
    key, timer = enter_key(page, "wrong"), page.get_by_role("timer")
    expect(timer).to_contain_text("Too many requests")
    expect(key).to_be_visible()
    expect(page.locator("#key")).to_contain_text("not accepted yet")
    before = int(timer.inner_text().split()[-2])
    page.clock.run_for(60_000)
    assert int(timer.inner_text().split()[-2]) <= before - 59


def test_the_docs_fit_a_phone_show_real_replies_and_lead_back(browser, service):
    with browser.new_context(viewport=PHONE, is_mobile=True) as context:
        page = context.new_page()
        page.goto(f"{service.url}/docs")
        page.get_by_text("Pot odds", exact=True).click()
        expect(page.locator(".responses-table")).to_contain_text("-1.985")
        assert page.evaluate("innerWidth") == PHONE["width"]
        page.get_by_role("link", name="Oddsmith's calculator").click()
        expect(page.locator("#advice")).to_be_visible()


def test_the_docs_page_runs_an_example(page, service):
    page.goto(f"{service.url}/docs")
    page.get_by_text("Pot odds", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("-1.985")
