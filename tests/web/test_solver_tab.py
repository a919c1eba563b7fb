import pytest
from playwright.sync_api import expect

from tests.support.page import SIZES, check_access, field, figure, fill, press, settle

RANGES = ["AA,KJs,87s", "KK,QQ,A5s"]
SPOT = {"board": "Td9d6hQc", "pot": 100, "stack": 300}


@pytest.fixture
def solution(page, service):
    page.goto(f"{service.url}/#part=solver")
    expect(page.locator("#actions")).to_be_visible()
    return page.locator("#solution")


def take(page, action):
    page.get_by_role("group", name="Take an action").get_by_text(action).click()
    settle(page)


@pytest.mark.parametrize("size", SIZES)
def test_a_line_is_walked_to_the_river_and_back(page, solution, service, size):
    page.set_viewport_size(SIZES[size])
    fill(page, {"ranges/0": RANGES[0], "ranges/1": RANGES[1], "bets": "50%, all in"})
    take(page, "Bet 50.00")
    body = SPOT | {"ranges": RANGES, "bets": [0.5, "all_in"], "line": [{"bet": 50}]}
    reply = service.post("/v1/solve", body).json
    expect(figure(page, "In position: value")).to_have_text(f"{reply['players'][1]['ev']:.2f}")
    page.locator("#actions").get_by_text("QQ").click()
    expect(page.locator("#hand-values tbody tr")).to_have_count(3)
    check_access(page)
    take(page, "Call")
    fill(page, {"river": "Qc"})
    expect(page.get_by_role("alert")).to_contain_text("not on the board")
    fill(page, {"river": "2s"})
    page.keyboard.press("Enter")
    expect(solution).to_contain_text("decides. The pot is 200.00.")
    page.go_back()
    expect(solution).to_contain_text("The betting is over")
    press(page, "Start")
    expect(solution).to_contain_text("decides. The pot is 100.00.")


def test_a_play_is_locked_by_keyboard_and_outlasts_a_reload(page, solution):
    page.locator("#actions button").first.press("Enter")
    page.get_by_role("button", name="Lock AA: bet 66.00").press("Enter")
    page.reload()
    expect(page.locator("#actions button").first).to_have_accessible_name(
        "AA: Check 0%, Bet 66.00 100%"
    )
    expect(field(page, "locks/0/action")).to_have_value("bet 66")


@pytest.mark.parametrize(
    ("name", "text"), [("board", "Td9d6h"), ("bets", "0.5"), ("ranges/1", "AKx+y"), ("stack", "")]
)
def test_the_field_at_fault_is_marked(page, solution, name, text):
    fill(page, {name: text})
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", name)
