"""An address always shows one spot, and no step in the history loses what was typed."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.firefox import running_firefox
from tests.support.page import address, field, open_tab, press, settle
from tests.support.servers import wait_until

TABS = {
    "Delta odds": [("pot", "20"), ("rake/rate", "4"), ("streets/0/callers", "1")],
    "Caribbean": [("jackpot", "90,000"), ("paytable/flush", "6")],
    "Odds": [("board", "Qh7h2c"), ("dead", "2d")],
    "Push or fold": [("ante", "10"), ("ante", "50")],
    "Solver": [("depth", "20"), ("rake/rate", "5"), ("most_raises", "1")],
    "Play": [("seed", "2")],
    "Review": [("player", "Ada"), ("big_blind", "2")],
    "Practice": [("seed", "2"), ("seed", "3")],
}
DRAW = {"hand": "6d5d", "board": "KdTd2c", "pot": 9, "streets/0/street": "flop", "streets/0/bet": 5}
ON_SCREEN = """() => [document.querySelector("[role=tabpanel]").id,
  ...[...document.querySelectorAll("main :is(input, select, textarea)")].map((it) => it.value),
  ...[...document.querySelectorAll(".results .headline")].map((it) => it.textContent)]"""

HIDDEN = """() => [...document.querySelectorAll("details:not([open]) :is(input, select)")]
  .filter((it) => it.options ? it.selectedIndex : it.type !== "checkbox" && it.value)
  .map((it) => it.name)"""


@pytest.mark.parametrize(
    ("part", "form", "texts", "shown"),
    [
        ("delta", "line", DRAW | {"rake/rate": 5}, "Rake, %: 5"),
        ("delta", "line", DRAW | {"opponents/0": "QQ+"}, "Opponent 1: QQ+"),
        ("review", "hands", {"position": "BB"}, "Position: BB"),
        ("solver", "solve", {"start": "preflop", "depth": 20, "ante": 0.1}, "Ante from each: 0.1"),
    ],
)
def test_what_a_link_sets_shows_beside_the_result(page, service, part, form, texts, shown):
    page.goto(address(service, part, form, texts))
    expect(page.get_by_role("list", name="Settings in force")).to_have_text(shown)
    assert page.evaluate(HIDDEN) == []


def test_back_and_forward_keep_a_typed_spot_and_a_links(page, service):
    page.goto(service.url)
    field(page, "pot").fill("20")
    page.goto(address(service, "delta", "line", {"pot": "77"}))
    expect(field(page, "pot")).to_have_value("77")
    field(page, "pot").fill("78")
    page.go_back()
    expect(field(page, "pot")).to_have_value("20")
    page.go_forward()
    expect(field(page, "pot")).to_have_value("78")


def test_a_link_that_leaves_a_form_out_shows_its_example(page, service):
    page.goto(service.url)
    field(page, "pot").fill("20")
    page.goto(f"{service.url}/#part=delta")
    expect(field(page, "pot")).to_have_value("7.50")


@pytest.mark.parametrize("seed", range(3))
def test_a_walk_never_shows_what_a_fresh_load_would_not(page, service, seed):
    rng, links = random.Random(seed), [f"{service.url}/#part=odds", f"{service.url}/#part=delta"]
    page.goto(service.url)
    for step in range(30):
        tab = page.get_by_role("tab", selected=True).inner_text()
        move = rng.choice(
            ["edit", "edit", "edit", "tab", "tab", "link", "back", "back", "forward", "reload"]
        )
        if move == "edit":
            name, text = rng.choice(TABS[tab])
            field(page, name).fill(text)
        elif move == "tab":
            open_tab(page, rng.choice(list(TABS)))
        elif move == "link":
            page.goto(rng.choice(links))
        else:
            {"back": page.go_back, "forward": page.go_forward, "reload": page.reload}[move]()
        if page.url == "about:blank":
            page.go_forward()
        expect(page.get_by_role("tabpanel")).to_be_visible()
        settle(page)
        links.append(page.evaluate("location.href"))
        with page.context.new_page() as fresh:
            fresh.goto(links[-1])
            expect(fresh.get_by_role("tabpanel")).to_be_visible()
            settle(fresh)
            assert page.evaluate(ON_SCREEN) == fresh.evaluate(ON_SCREEN), (step, move)
            assert fresh.evaluate(HIDDEN) == [], (step, move)


def test_the_page_works_with_site_data_blocked(page, service):
    page.add_init_script(
        """const get = () => { throw new DOMException("", "SecurityError"); };
        for (const name of ["sessionStorage", "localStorage", "indexedDB"])
          Object.defineProperty(window, name, { get });"""
    )
    page.goto(service.url)
    expect(page.locator("#advice")).to_contain_text("Each hit must bring 10.22")
    open_tab(page, "Review")
    press(page, "Try the example")
    expect(page.locator("#files")).to_contain_text("40 hands read")
    expect(page.locator("#hands")).to_contain_text("a reload will lose them")


def test_in_firefox_each_step_of_the_history_keeps_its_spot(need, service, tmp_path):
    pot = """document.querySelector("[name=pot]")"""
    with running_firefox(need("firefox-esr", "firefox-esr"), tmp_path) as firefox:

        def shows(text):
            wait_until(lambda: firefox.evaluate(f"() => {pot}?.value") == text)

        def type_pot(text):
            typed = f"""Object.assign({pot}, {{value: "{text}"}})"""
            firefox.evaluate(f"""() => {typed}.dispatchEvent(new Event("input"))""")

        firefox.do("Navigate", url=service.url)
        shows("7.50")
        type_pot("20")
        firefox.do("Navigate", url=address(service, "delta", "line", {"pot": "77"}))
        shows("77")
        type_pot("78")
        firefox.evaluate("""() => document.querySelector("#tab-odds").click()""")
        shows(None)
        for command, text in [("Refresh", None), ("Back", "78"), ("Back", "20"), ("Forward", "78")]:
            firefox.do(command)
            shows(text)
        firefox.do("Navigate", url=f"{service.url}/#part=delta")
        shows("7.50")
        wait_until(lambda: "10.22" in firefox.evaluate("() => document.body.textContent"))
