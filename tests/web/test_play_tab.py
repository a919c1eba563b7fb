import pytest
from playwright.sync_api import expect

from tests.support.page import SIZES, check_access, field, figure, fill, press, settle


@pytest.fixture
def table(page, service):
    page.goto(f"{service.url}/#part=play")
    expect(page.locator("#table")).to_contain_text("Your move")
    return page.locator("#table")


@pytest.mark.parametrize("size", SIZES)
def test_a_hand_is_played_out_by_keyboard_with_a_running_cost(page, table, service, size):
    page.set_viewport_size(SIZES[size])
    actions = []
    while not (reply := service.post("/v1/play", {"seed": 1, "actions": actions}).json)["result"]:
        expect(table.locator(".hidden-cards")).to_have_count(1)
        actions.append("call" if reply["to_call"] else "check")
        table.get_by_role("button", name=actions[-1]).press("Enter")
        expect(page.locator("#grades li")).to_have_count(len(actions))
        settle(page)
    cost = f"{reply['result']['cost_bb']:.2f}"
    expect(figure(page, "Cost of this hand, bb")).to_have_text(cost)
    expect(table).to_contain_text(f"{abs(reply['result']['net']):.2f}")
    grades = [play["grade"].title() for play in reversed(reply["plays"])]
    expect(page.locator("#grades .badge")).to_have_text(grades)
    check_access(page)
    press(page, "Next hand")
    page.reload()
    expect(figure(page, "Cost of 2 hands, bb")).to_have_text(cost)


def test_an_own_size_is_graded_and_opens_in_the_solver_with_the_same_value(page, table):
    fill(page, {"size": "3,3"})
    page.keyboard.press("Enter")
    page.locator("#grades summary").click()
    worth = (
        page.locator("#grades tr", has_text="Bet 3.30 (played)").locator("td").first.inner_text()
    )
    press(page, "Open in Solver")
    expect(page.locator("#your-hand")).to_contain_text(f"for {worth}")
    page.go_back()
    expect(page.get_by_role("button", name="Open in Solver")).to_be_focused()


def test_a_size_that_is_not_legal_can_be_taken_back(page, table):
    fill(page, {"size": "0.1"})
    page.keyboard.press("Enter")
    expect(table.locator(".warning")).to_be_visible()
    press(page, "Take it back")
    expect(table).to_contain_text("Your move")


def test_another_seat_is_another_deal(page, table):
    press(page, "Check")
    field(page, "position").select_option("BB")
    expect(table).to_contain_text("You, BB")
    expect(page.locator("#grades li")).to_have_count(0)
