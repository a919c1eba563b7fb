import io
import json
import re
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.histories import history
from tests.support.page import (
    MARKUP,
    SIZES,
    calls_to_the_api,
    check_access,
    field,
    figure,
    fill,
    open_tab,
    press,
)
from tests.support.reference_player import never_defends, play_hand
from tests.support.review_tab import EXAMPLE, choose
from tests.support.servers import ROOT, environment_with


@pytest.mark.parametrize("size", SIZES)
def test_the_worst_raked_call_opens_to_its_hand_and_to_the_same_figures(page, files, service, size):
    page.set_viewport_size(SIZES[size])
    open_tab(page, "Delta odds")
    fill(page, {"pot": "33", "rake/rate": "4"})
    open_tab(page, "Review")
    reply = service.post("/v1/hands/review", {"history": EXAMPLE, "include": ["ranges"]}).json
    decisions = [each for hand in reply["hands"] for each in hand["decisions"]]
    worst = max(decisions, key=lambda each: each["cost_bb"])
    assert worst["request"]["body"]["rake"]["rate"] > 0
    choose(page, {"night.txt": EXAMPLE.encode()})
    changes = page.locator(".results > .card").first
    expect(changes.locator(".headline")).to_contain_text("mistakes in", timeout=60_000)
    expect(changes.locator(".headline")).to_be_in_viewport()
    expect(changes.locator("li")).to_have_count(3)
    expect(changes.locator("li").first).to_contain_text(f"Cost {worst['cost_bb']:.1f} bb")
    expect(page.locator("#leaks .headline")).to_contain_text("Too few hands for any leak")
    expect(page.locator("#leaks")).to_contain_text("The reference is what professionals did")
    changes.get_by_role("button", name="Show").first.click()
    item = page.locator("#mistakes li").first
    expect(item).to_contain_text("was read for")
    expect(item).to_contain_text(re.compile(r"2026-02-01 .*night.txt.*big blind is 1.00. Stacks"))
    value = f"{abs(worst['ev_realized']):.2f}"
    expect(item).to_contain_text(
        f"gives up {value}. The read may be off, so only {worst['cost']:.2f}"
    )
    price = f"{worst['equity']:.1%} of the pot at showdown, and the price needs "
    price += f"{worst['required_equity']:.1%}"
    expect(item).to_contain_text(f"Hero has {price}")
    check_access(page)
    item.get_by_role("button", name="Open in Delta odds").click()
    expect(page.locator("#advice")).to_contain_text(f"You have {price}")
    expect(page.locator("#advice")).to_contain_text(value)
    expect(page.locator("#advice .badge")).to_be_in_viewport()
    page.go_back()
    expect(item.get_by_role("button", name="Open in Delta odds")).to_be_focused()
    open_tab(page, "Delta odds")
    expect(field(page, "rake/rate")).to_have_value("4")


def test_it_equals_the_command_on_a_zip_and_three_encodings(page, files, filled_folder, tmp_path):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packing:
        packing.writestr("a.txt", history(range(1, 20), "winamax"))
        packing.writestr("b.txt", history(range(15, 30), "winamax").encode("utf-16"))
    contents = {"night.zip": archive.getvalue(), "me.png": b"\x89PNG\r\n\x1a\n\0\0"}
    for start, encoding in zip((30, 40, 50), ("utf-8", "utf-16", "windows-1252"), strict=True):
        contents[f"{encoding}.txt"] = history(range(start, start + 10), "winamax").encode(encoding)
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    command = [
        sys.executable,
        "-m",
        "service",
        "review",
        tmp_path,
        "--format=jsonl",
    ]
    printed = subprocess.run(
        command,
        cwd=ROOT,
        env=environment_with(cache_dir=filled_folder),
        capture_output=True,
        check=True,
    )
    hands = list(map(json.loads, printed.stdout.splitlines()))
    net = sum(each["net"] for hand in hands for each in hand["players"] if each["name"] == "Hero")
    grades = [play["grade"] for hand in hands for play in hand["plays"]]

    asked = calls_to_the_api(page)
    choose(page, contents)
    expect(files).to_contain_text(f"{len(hands)} hands read, and 5 skipped: 5 seen before.")
    expect(figure(page, "Hands played, EUR")).to_have_text("59")
    expect(figure(page, "Won")).to_have_text(f"{net:.2f}".replace("-", "\u2212"))
    expect(page.locator("#changes .headline")).to_contain_text(
        f"{grades.count('mistake')} mistakes in {sum(map(bool, grades))} priced actions"
    )
    expect(files.locator(".warning")).to_contain_text("me.png: ")
    expect(page.locator(".winnings .won")).to_be_visible()
    assert len(asked) == 1


def test_a_month_is_one_review_with_progress_and_one_total(page, files):
    walk = min((history([number]) for number in range(1, 60)), key=len)
    number = walk[walk.index("#") : walk.index(":")]
    month = "".join(walk.replace(number, f"#{n + 10_000}", 1) for n in range(15_000))
    choose(page, {"month.txt": month.encode()})
    expect(page.locator("#busy")).to_contain_text("of 15,000 hands")
    expect(figure(page, "Hands played, USD")).to_have_text("15,000", timeout=60_000)


@pytest.mark.parametrize("size", SIZES)
def test_a_leak_opens_to_its_grid_and_examples_and_filters_narrow_it(page, files, size):
    page.set_viewport_size(SIZES[size])
    choose(page, {"a.txt": "".join(play_hand(n, never_defends) for n in range(1, 700)).encode()})
    leaks = page.locator("#leaks")
    expect(page.locator("#changes li").first).to_contain_text("bb for each 100 hands")
    leaks.get_by_text("against a raise in the big blind").first.click()
    expect(leaks.locator("td[title$='100%']").first).to_be_visible()
    expect(leaks.get_by_role("region", name="Examples").locator("tbody tr")).to_have_count(5)
    check_access(page)
    field(page, "position").select_option("BTN")
    expect(files).to_contain_text("699 hands read, and none skipped. The filters leave 117.")
    expect(leaks).to_contain_text("Too few hands for any leak")
    fill(page, {"since": "2027-01-01"})
    expect(files).to_contain_text("ruled out by “From”")
    fill(page, {"since": "last night"})
    expect(page.get_by_role("alert")).to_contain_text("From: 'last night' is not a date")


def test_a_decision_opens_in_the_solver(page, files):
    press(page, "Try the example")
    expect(page.locator("#mistakes li").first).to_be_visible(timeout=60_000)
    page.locator("#mistakes details").evaluate_all("all => all.map((it) => it.open = true)")
    item = page.locator("#mistakes li", has_text="was read for").filter(has_text="Open in Solver")
    to_call = re.search(r"([\d.]+) to call", item.first.inner_text())[1]
    item.first.get_by_role("button", name="Open in Solver").click()
    expect(page.locator("#solution .headline")).to_contain_text(f"with {to_call} to call")
    expect(page.locator("#hand-values")).to_be_visible()


def test_a_play_opens_in_the_solver_with_the_same_values(page, files):
    press(page, "Try the example")
    item = page.locator("#mistakes li", has_text="before the flop").first
    item.locator("summary").click(timeout=60_000)
    worth = item.locator("tr", has_text="(played)").locator("td").first.inner_text()
    item.get_by_role("button", name="Open in Solver").click()
    expect(page.locator("#hand-values")).to_contain_text(f"for {worth}")


@pytest.mark.parametrize("size", SIZES)
def test_every_bet_is_solved_as_a_job_that_outlasts_a_tab_and_a_reload(page, files, size):
    page.set_viewport_size(SIZES[size])
    choose(page, {"a.txt": "\n\n".join(EXAMPLE.split("\n\n")[:12]).encode()})
    changes = page.locator("#changes")
    expect(changes).to_contain_text("bets and raises after the flop", timeout=60_000)
    press(page, "Solve every bet")
    expect(changes).to_contain_text(re.compile("Solving every bet…|Waiting for its turn"))
    check_access(page)
    open_tab(page, "Odds")
    page.reload()
    open_tab(page, "Review")
    expect(changes).to_contain_text("priced actions")
    expect(changes).not_to_contain_text("bets and raises after the flop", timeout=120_000)
    expect(page.get_by_role("button", name="Solve every bet")).to_have_count(0)


def test_figures_say_what_they_leave_out(page, files):
    fixed = history(range(1, 12)).replace("No Limit", "Limit")
    tournament = history(range(12, 15)).replace(":  Hold'em No", ": Tournament #5, Hold'em")
    choose(page, {"a.txt": (fixed + tournament + history([20]).replace("Hero", "Zed")).encode()})
    fill(page, {"player": "Hero"})
    expect(page.locator("#changes")).to_contain_text(re.compile("Without a price:.* other games"))
    expect(page.locator("#results")).to_contain_text("for the 14 of 15 hands")
    expect(page.locator(".winnings")).to_have_count(2)


def test_every_player_is_listed_and_those_with_few_hands_sort_last(page, files):
    text = "".join(history([n]).replace("Elm", f"Elm{n}") for n in range(1, 200))
    choose(page, {"a.txt": text.encode()})
    press(page, "Show statistics")
    press(page, "VPIP")
    names = page.locator("#statistics tbody th")
    expect(names.last).to_contain_text("Elm")
    assert names.count() > 101
    expect(names.nth(1)).not_to_contain_text("Elm")


def test_a_pokernow_log_asks_who_you_are_and_its_buttons_say_so(page, files):
    choose(page, {"log.csv": history([1], "pokernow").replace(" shows a ", " had a ").encode()})
    expect(page.locator("#owner")).to_contain_text("Pick your name")
    expect(page.locator("main")).not_to_contain_text("`")
    page.locator("#owner").get_by_role("button", name="Hero").click()
    expect(field(page, "owner")).to_have_value(re.compile("Hero"))
    expect(page.locator("#owner")).to_have_count(0)


def test_a_stream_that_is_cut_says_so(page, files):
    cut = {
        "body": '{"progress": {"done": 1, "total": 9}}\n',
        "content_type": "application/x-ndjson",
    }
    page.route("**/v1/hands/review?*", lambda route: route.fulfill(**cut))
    press(page, "Try the example")
    expect(files).to_contain_text("The connection broke before the answer was complete.")


def test_a_player_is_picked_from_the_list_and_let_go_with_the_next_file(page, files):
    choose(page, {"a.txt": history([1, 2, 3]).replace(": shows", ": mucks #").encode()})
    page.get_by_role("group", name="Players to pick from").get_by_text("Alder").click()
    expect(page.locator("#mistakes")).to_contain_text("do not show this player's cards")
    expect(page.locator("#mistakes h2")).to_have_text("Mistakes: Alder")
    choose(page, {"b.txt": history([4]).encode()})
    expect(field(page, "player")).to_have_value("")
    expect(page.locator("#mistakes h2")).to_have_text("Mistakes: Hero")


@pytest.mark.parametrize("size", SIZES)
def test_statistics_sort_and_a_call_curve_goes_to_delta_odds(page, files, service, size):
    page.set_viewport_size(SIZES[size])
    players = service.post("/v1/hands/stats", {"history": EXAMPLE}).json["players"]
    open_tab(page, "Delta odds")
    press(page, "By outs")
    press(page, "Add a street")
    fill(page, {"streets/2/probability": "9", "streets/2/bet": "20"})  # no use for a curve
    open_tab(page, "Review")
    press(page, "Try the example")
    press(page, "Show statistics")
    expect(page.locator("#statistics")).to_be_focused()
    press(page, "VPIP")
    loosest = max(players, key=lambda player: (player["hands"] >= 20, player["vpip"]["rate"]))
    expect(page.locator("#statistics tbody th").nth(1)).to_have_text(loosest["name"])
    check_access(page)
    press(page, f"Use the call curve of {loosest['name']} in Delta odds")
    expect(field(page, "curve")).to_have_value("pot_share")
    expect(page.locator("#payoff")).to_contain_text(
        re.compile(f"(bets? that|no river bet against) {loosest['name']}")
    )
    typed = float(field(page, "call_curve/0/probability").input_value())
    assert typed == pytest.approx(100 * loosest["call_curve"][0]["probability"])


def test_markup_in_a_history_stays_text(page, files):
    hand = next(each for each in EXAMPLE.split("\n\n") if "Seat 1: Birch (" in each)
    text = hand.replace("Hero", MARKUP).replace("Seat 1: Birch (", f"Seat 1: {MARKUP} (", 1)
    fill(page, {"history": text, "player": MARKUP})
    expect(files).to_contain_text(f"'{MARKUP}' has two seats")
    open_tab(page, "Odds")
    open_tab(page, "Review")
    expect(field(page, "history")).to_have_value(text)
    expect(page.locator("img[onerror]")).to_have_count(0)
