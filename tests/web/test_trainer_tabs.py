"""Push or fold, and Practice."""

import pytest
from playwright.sync_api import expect

from tests.support.page import SIZES, address, check_access, field, fill, open_tab, press, settle

NUMBERS_FIT = """() => [...document.querySelectorAll(".gains td")].every((cell) => {
  const text = document.createRange();
  text.selectNode(cell.lastChild);
  return text.getBoundingClientRect().width < cell.clientWidth - 4;
})"""


@pytest.mark.parametrize("size", SIZES)
def test_a_bubble_is_typed_in_and_a_seats_calls_are_on_the_grid(page, service, size):
    page.set_viewport_size(SIZES[size])
    page.goto(f"{service.url}/#part=push-fold")
    for _ in range(3):
        press(page, "Add a payout")
    body = {"stacks": [1000, 2000, 4000, 3000], "payouts": [50, 30, 20]}
    fill(
        page,
        {f"{name}/{place}": str(value) for name in body for place, value in enumerate(body[name])},
    )
    call = service.post("/v1/tournament/push-fold", body | {"big_blind": 400}).json["pushes"][2][
        "calls"
    ][0]
    press(page, f"BB calls SB {call['share']:.0%}")
    page.reload()
    expect(page.locator("#equilibrium code")).to_have_text(call["range"])
    expect(page.locator(".gains td").first).to_have_text(f"AA {call['hands']['AA']['gain']:.1f}")
    check_access(page)
    assert page.evaluate(NUMBERS_FIT)
    fill(page, {"payouts/0": "50%"})
    expect(page.locator("#equilibrium code")).to_have_text(call["range"])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", ["draw", "implied_odds", "push_fold", "caribbean"])
def test_a_round_is_scored_explained_and_shared(page, service, kind, size):
    page.set_viewport_size(SIZES[size])
    page.goto(f"{service.url}/#part=practice")
    field(page, "kind").select_option(kind)
    fill(page, {"seed": "5"})
    drills = service.post("/v1/drills", {"kind": kind, "seed": 5, "count": 10}).json["drills"]
    first = page.locator(".question").inner_text()
    for place, drill in enumerate(drills):
        page.locator(".choices button").last.press("Enter")
        expect(page.locator("#question .badge")).to_have_text(
            "Right" if drill["answer"] == "fold" else "Wrong"
        )
        expect(page.locator(".why")).to_have_text(drill["explanation"])
        for part in (".why", "#onward"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        if kind == "push_fold":
            verb = "Calling" if "call" in drill["choices"] else "Going all-in"
            expect(page.get_by_text(f"{verb} with this hand")).to_be_visible()
            expect(page.locator(".gains [aria-current]")).to_have_count(1)
        if not place:
            expect(page.get_by_role("button", name="Open in")).to_be_visible()
            check_access(page)
        if place < 9:
            page.keyboard.press("Enter")
    right = sum(drill["answer"] == "fold" for drill in drills)
    expect(page.locator("#question")).to_contain_text(f"Score: {right} of 10")

    fill(page, {"seed": "51"})
    fill(page, {"seed": "5"})
    with page.context.expect_page() as opening:
        page.get_by_role("link", name="Link to these spots").click()
    other = opening.value
    expect(page.locator("#question")).to_contain_text(f"Score: {right} of 10")
    expect(other.locator("#question")).to_contain_text("Score: 0 of 0")
    assert other.locator(".question").inner_text() == first
    page.get_by_role("button", name="Open in").click()
    expect(page.locator(".results .card").first.locator(".badge, .gains").first).to_be_visible()
    settle(page)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_new_round_takes_the_focus_to_its_first_question(page, service):
    done = {"kind": "caribbean", "seed": 5, "rounds": f"caribbean/5/:{'1' * 10}:9:5"}
    page.goto(address(service, "practice", "drill", done))
    page.get_by_role("button", name="Start a new round").press("Enter")
    expect(page.locator("#question")).to_contain_text("Question 1 of 10")
    page.keyboard.press("Tab")
    expect(page.locator(".choices button").first).to_be_focused()


def test_a_round_outlasts_new_spots_another_kind_and_a_visit_to_the_docs(page, service):
    page.goto(address(service, "practice", "drill", {"kind": "caribbean", "seed": 5}))
    page.locator(".choices button").last.click()
    press(page, "New spots")
    field(page, "kind").select_option("push_fold")
    with page.context.expect_page():
        page.get_by_role("link", name="API docs").click()
    open_tab(page, "Odds")
    open_tab(page, "Practice")
    page.get_by_role("button", name="Caribbean Stud, round 5").click()
    expect(page.locator("#question")).to_contain_text("of 1.")
    expect(page.locator(".why")).to_be_visible()


def test_a_second_enter_does_not_end_a_round(page, service):
    last = {"kind": "caribbean", "seed": 5, "rounds": f"caribbean/5/:{'1' * 9}:9:5"}
    page.goto(address(service, "practice", "drill", last))
    page.locator(".choices button").last.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#question")).to_contain_text("Question 10 of 10")


def test_an_own_pay_table_outlasts_opening_a_drill(page, service):
    page.goto(f"{service.url}/#part=caribbean")
    fill(page, {"paytable/flush": "6"})
    open_tab(page, "Practice")
    field(page, "kind").select_option("caribbean")
    page.locator(".choices button").last.click()
    press(page, "Open in Caribbean")
    field(page, "paytable").select_option("own")
    expect(field(page, "paytable/flush")).to_have_value("6")
