"""An address always shows one spot, and no step in the history loses what was typed."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.firefox import running_firefox
from tests.support.page import address, field, figure, open_tab, press, settle
from tests.support.servers import wait_until

TABS = {
    "Delta odds": ("pot", ["20", "31"]),
    "Caribbean": ("jackpot", ["1", "90,000"]),
    "Odds": ("board", ["", "Qh7h2c"]),
    "Push or fold": ("ante", ["10", "50"]),
    "Solver": ("pot", ["80", "120"]),
    "Review": ("player", ["Ada", ""]),
    "Practice": ("seed", ["2", "3"]),
}
ON_SCREEN = """() => [document.querySelector("[role=tabpanel]").id,
  ...[...document.querySelectorAll("main :is(input, select, textarea)")].map((it) => it.value),
  ...[...document.querySelectorAll(".results .headline")].map((it) => it.textContent)]"""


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


@pytest.mark.parametrize("seed", range(2))
def test_a_walk_never_shows_what_a_fresh_load_would_not(page, service, seed):
    rng, links = random.Random(seed), [f"{service.url}/#part=odds", f"{service.url}/#part=delta"]
    page.goto(service.url)
    for step in range(24):
        tab = page.get_by_role("tab", selected=True).inner_text()
        move = rng.choice(
            ["edit", "edit", "tab", "tab", "link", "back", "back", "forward", "reload"]
        )
        if move == "edit":
            field(page, TABS[tab][0]).fill(rng.choice(TABS[tab][1]))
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


def test_the_page_works_with_site_data_blocked(page, service):
    page.add_init_script(
        """const get = () => { throw new DOMException("", "SecurityError"); };
        for (const name of ["sessionStorage", "localStorage", "indexedDB"])
          Object.defineProperty(window, name, { get });"""
    )
    page.goto(service.url)
    expect(figure(page, "Total debt")).to_have_text("35.28")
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
        wait_until(lambda: "35.28" in firefox.evaluate("() => document.body.textContent"))
