import pytest
from playwright.sync_api import expect

from tests.support.page import SIZES, address, check_access, field, figure, fill, press, settle

RANGES = ["AA,KJs,87s", "KK,QQ,A5s"]
TURN = {"board": "Td9d6hQc", "pot": 100, "stack": 300}
TYPED = TURN | {"ranges/0": RANGES[0], "ranges/1": RANGES[1]}


@pytest.fixture
def solution(page, service):
    page.goto(address(service, "solver", "solve", TYPED))
    expect(page.locator("#actions")).to_be_visible()
    return page.locator("#solution")


def take(page, *actions):
    for action in actions:
        page.get_by_role("group", name="Take an action").get_by_text(action).first.click()
        settle(page)


@pytest.mark.parametrize("size", SIZES)
def test_a_hand_is_walked_from_its_first_action_to_the_river_and_back(page, service, size):
    page.set_viewport_size(SIZES[size])
    page.goto(f"{service.url}/#part=solver")
    solution = page.locator("#solution")
    expect(solution).to_contain_text("LJ decides.")
    take(page, "Fold", "Fold", "Fold", "Raise to 2.50", "Fold", "Call")
    fill(page, {"board": "Kd7h2c"})
    expect(solution.locator(".method")).to_contain_text("Estimate")
    expect(solution.locator(".method")).to_contain_text("flop bets 33%, 75%; turn bets 66%")
    line = ["fold"] * 3 + [{"raise": 2.5}, "fold", "call"]
    given = service.post("/v1/solve/preflop", {"line": line}).json["next"]["body"]
    flop = service.post("/v1/solve", given | {"board": "Kd7h2c"}).json
    expect(figure(page, "In position: value")).to_have_text(f"{flop['players'][1]['ev']:.2f}")
    take(page, "Check", "Bet 1.8", "Call")
    fill(page, {"turn": "Kd"})
    expect(page.get_by_role("alert")).to_contain_text("not on the board")
    fill(page, {"turn": "Js"})
    take(page, "Check", "Check")
    press(page, "Deal a river")
    expect(solution.locator(".method")).to_contain_text("Exact")
    expect(solution).to_contain_text("decides. The pot is 9.13.")
    check_access(page)
    river = field(page, "river").input_value()
    press(page, "Another river")
    expect(field(page, "river")).not_to_have_value(river)
    page.go_back()
    expect(field(page, "river")).to_have_value(river)
    press(page, "Before the flop: from the start")
    expect(solution).to_contain_text("LJ decides.")
    expect(field(page, "line")).to_have_value("")


def test_own_sizes_give_the_routes_answer_and_back_undoes_a_step(page, solution, service):
    fill(page, {"bets": "50%, all in / geometric", "raises": "2.5x"})
    take(page, "Bet 50.00")
    sizes = {"bets": {"first": [0.5, "all_in"], "second": ["geometric"]}, "raises": ["2.5x"]}
    body = TURN | sizes | {"ranges": RANGES, "line": [{"bet": 50}]}
    reply = service.post("/v1/solve", body).json
    expect(figure(page, "In position: value")).to_have_text(f"{reply['players'][1]['ev']:.2f}")
    expect(solution).to_contain_text("Raise to 125.00")
    page.locator("#actions").get_by_text("QQ").click()
    expect(page.locator("#hand-values tbody tr")).to_have_count(3)
    page.go_back()
    expect(solution).to_contain_text("decides. The pot is 100.00.")


def test_a_lock_is_set_by_keyboard_shows_after_a_reload_and_ends_with_its_pot(page, solution):
    page.locator("#actions button").first.press("Enter")
    page.get_by_role("button", name="Lock AA: bet 66.00").press("Enter")
    page.reload()
    expect(page.locator("#actions button").first).to_have_accessible_name(
        "AA: Check 0%, Bet 66.00 100%"
    )
    expect(page.get_by_role("list", name="Settings in force")).to_contain_text("action: bet 66")
    fill(page, {"pot": "20"})
    expect(page.locator("[name^=locks]")).to_have_count(0)
    expect(solution).not_to_contain_text("66.00")


def test_one_button_locks_every_hand_until_the_board_changes(page, solution):
    press(page, "Lock every hand: check")
    expect(solution).to_contain_text("Check: 100%")
    fill(page, {"board": "Td9d6h2c"})
    expect(page.locator("[name^=locks]")).to_have_count(0)


def test_a_lock_at_the_rounded_amount_on_screen_adds_no_size(page, solution):
    fill(page, {"pot": "7.50", "bets": "75"})
    expect(solution).to_contain_text("Bet 5.63")
    press(page, "Add a lock")
    fill(page, {"locks/0/range": "AA", "locks/0/action": "bet 5.63"})
    expect(page.locator("#actions button").first).to_have_accessible_name(
        "AA: Check 0%, Bet 5.63 100%"
    )


def test_the_line_box_stays_while_it_is_typed_in(page, solution):
    fill(page, {"line": "call"})
    field(page, "line").select_text()
    page.keyboard.type("check, bet 66", delay=30)
    expect(field(page, "board")).to_have_value(TURN["board"])
    expect(solution).to_contain_text("with 66.00 to call")


def test_a_hand_that_the_range_lacks_is_still_valued(page, solution):
    fill(page, {"hand": "7c2d"})
    expect(page.locator("#your-hand tbody th")).to_have_text("7♣2♦")


@pytest.mark.parametrize("size", SIZES)
def test_an_exact_flop_is_a_job_that_can_be_stopped_and_outlasts_a_reload(page, service, size):
    page.set_viewport_size(SIZES[size])
    spot = {"board": "Td9d6d", "ranges/0": "22+,A2s+,KTs+,AJo+", "ranges/1": "55+,A8s+,AJo+,KQs"}
    spot |= {"pot": 100, "stack": {"desktop": 400, "phone": 410}[size], "method": "exact"}
    page.goto(address(service, "solver", "solve", spot))
    solution = page.locator("#solution")
    press(page, "Solve it as a job")
    expect(solution.get_by_role("progressbar")).to_be_visible()
    check_access(page)
    press(page, "Stop")
    press(page, "Solve it as a job")
    expect(solution).to_contain_text("Solving…", timeout=60_000)
    page.reload()
    expect(solution.locator(".method")).to_contain_text("Exact", timeout=180_000)
    take(page, "Check")
    expect(solution).to_contain_text("in position decides")


@pytest.mark.parametrize(
    ("name", "text"),
    [("board", "Td9d"), ("bets", "0.5"), ("bets", "1/3"), ("ranges/1", "AKx+y"), ("stack", "")],
)
def test_the_field_at_fault_is_marked(page, solution, name, text):
    fill(page, {name: text})
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", name)
