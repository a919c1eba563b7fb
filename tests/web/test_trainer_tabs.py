"""Push or fold, and Practice."""

import pytest
from playwright.sync_api import expect

from tests.support.page import SIZES, check_access, field, fill, press, settle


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
    fill(page, {"stacks/3": "300"})
    expect(page.get_by_role("alert")).to_contain_text("BB: Must more than cover")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", ["draw", "push_fold", "caribbean"])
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
        if not place:
            expect(page.get_by_role("button", name="Open in")).to_be_visible()
            check_access(page)
        if place < 9:
            page.keyboard.press("Enter")
    right = sum(drill["answer"] == "fold" for drill in drills)
    expect(page.locator("#question")).to_contain_text(f"Score: {right} of 10")

    other = page.context.new_page()
    other.goto(page.get_by_role("link", name="Link to these spots").get_attribute("href"))
    expect(other.locator("#question")).to_contain_text("Score: 0 of 0")
    assert other.locator(".question").inner_text() == first
    page.get_by_role("button", name="Open in").click()
    expect(page.locator(".results .card").first.locator(".badge, .gains").first).to_be_visible()
    settle(page)
    expect(page.get_by_role("alert")).to_have_count(0)
