import io
import json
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
    settle,
)
from tests.support.servers import ROOT, environment_with

EXAMPLE = (ROOT / "service/web/static/example-hands.txt").read_text()
DROP = """(target, texts) => {
  const dataTransfer = new DataTransfer();
  for (const text of texts) dataTransfer.items.add(new File([text], "night.txt"));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def files(page, service):
    page.goto(f"{service.url}/#part=review")
    return page.locator("#files")


def choose(page, contents):
    chosen = [
        {"name": name, "mimeType": "text/plain", "buffer": data} for name, data in contents.items()
    ]
    page.get_by_label("Choose files").set_input_files(chosen)


@pytest.mark.parametrize("size", SIZES)
def test_the_worst_mistake_opens_to_its_hand_and_to_the_same_numbers(page, files, service, size):
    page.set_viewport_size(SIZES[size])
    open_tab(page, "Delta odds")
    fill(page, {"pot": "33", "rake/rate": "4"})
    open_tab(page, "Review")
    text = EXAMPLE
    hands = service.post("/v1/hands/review", {"history": text, "include": ["decisions"]}).json[
        "hands"
    ]
    mistakes = [each for hand in hands for each in hand["decisions"] if each["grade"] == "mistake"]
    worst = max(mistakes, key=lambda each: each["cost_bb"])
    choose(page, {"night.txt": text.encode()})
    expect(page.locator("#mistakes .headline")).to_contain_text(f"{len(mistakes)} mistake")
    expect(page.locator("#mistakes .headline")).to_be_in_viewport()
    item = page.locator(".decisions li").first
    item.get_by_text(f"cost {worst['cost_bb']:.1f} bb").click()
    expect(item).to_contain_text("was read for")
    expect(item).to_contain_text("Preflop")
    check_access(page)
    item.get_by_role("button", name="Open in Delta odds").click()
    expect(page.locator("#advice")).to_contain_text(f"You have {worst['equity']:.1%}")
    expect(page.locator("#advice")).to_contain_text(f"{worst['cost']:.2f}")
    expect(page.locator("#advice .badge")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#mistakes")).to_be_visible()
    expect(page.locator(":focus")).to_have_count(1)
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
        "--include=decisions",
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
    grades = [decision["grade"] for hand in hands for decision in hand["decisions"]]

    asked = calls_to_the_api(page)
    choose(page, contents)
    expect(files).to_contain_text(f"{len(hands)} hands read, and 5 skipped: 5 duplicate.")
    expect(figure(page, "Hands played, EUR")).to_have_text("59")
    expect(figure(page, "Won")).to_have_text(f"{net:.2f}".replace("-", "\u2212"))
    expect(page.locator("#mistakes .headline")).to_contain_text(f" in {len(grades)} decisions")
    expect(files.locator(".warning")).to_contain_text("me.png: ")
    expect(page.locator("#winnings .won")).to_be_visible()
    assert len(asked) == 1


def test_files_dropped_on_the_header_are_read_and_a_skip_has_its_own_files_line(page, files):
    page.locator("header").evaluate(DROP, [EXAMPLE, history([1])[:300]])
    expect(files).to_contain_text("40 hands read, and 1 skipped: 1 incomplete.")
    files.get_by_text("Why each was skipped").click()
    expect(files.get_by_text("night.txt, line 1,")).to_be_visible()


def test_a_large_review_outlasts_a_reload_and_a_space_in_the_paste_box(page, files):
    choose(page, {"large.txt": history(range(1, 30)).encode() + b"\n" * 6_000_000})
    expect(files).to_contain_text("29 hands read")
    field(page, "history").press("Space")
    settle(page)
    page.reload()
    expect(files).to_contain_text("29 hands read")


def test_more_hands_than_a_request_takes_are_reviewed_in_parts(page, files, refusals):
    refusals.append(413)
    walk = min((history([number]) for number in range(1, 60)), key=len)
    number = walk[walk.index("#") : walk.index(":")]
    choose(
        page,
        {
            "many.txt": "".join(
                walk.replace(number, f"#{n + 10_000}", 1) for n in range(5200)
            ).encode()
        },
    )
    expect(files).to_contain_text("hands read")
    first = int(files.locator(".headline b").inner_text().split()[0].replace(",", ""))
    press(page, "Part 2")
    settle(page)
    expect(files).to_contain_text(f"{5200 - first:,} hands read, and none skipped")


def test_a_player_is_picked_from_the_list_and_cleared_with_the_hands(page, files):
    choose(page, {"a.txt": history([1, 2, 3]).replace(": shows", ": mucks #").encode()})
    page.get_by_role("group", name="Players to pick from").get_by_text("Alder").click()
    expect(page.locator("#mistakes")).to_contain_text("do not show this player's cards")
    press(page, "Clear")
    expect(field(page, "player")).to_have_value("")


def test_a_wrong_file_says_what_it_is_and_many_names_take_no_room(page, files):
    page.set_viewport_size(SIZES["phone"])
    choose(page, {f"diary-{number}.txt": b"Dear diary" for number in range(48)})
    expect(files).to_contain_text("48 files have a problem")
    expect(files).not_to_contain_text("marked field")
    expect(page.locator(".source")).to_have_text("Reviewing 48 files")


@pytest.mark.parametrize("size", SIZES)
def test_statistics_sort_and_a_call_curve_goes_to_delta_odds(page, files, service, size):
    page.set_viewport_size(SIZES[size])
    players = service.post("/v1/hands/stats", {"history": EXAMPLE}).json["players"]
    press(page, "Try the example")
    press(page, "Show statistics")
    press(page, "VPIP")
    loosest = max(players, key=lambda player: player["vpip"]["rate"])
    expect(page.locator("#statistics tbody th").nth(1)).to_have_text(loosest["name"])
    check_access(page)
    press(page, f"Use the call curve of {loosest['name']} in Delta odds")
    expect(field(page, "curve")).to_have_value("pot_share")
    expect(page.locator("#ledger")).to_contain_text("Against this call curve")
    typed = float(field(page, "call_curve/0/probability").input_value())
    assert typed == pytest.approx(100 * loosest["call_curve"][0]["probability"])


def test_markup_in_a_history_stays_text(page, files):
    text = EXAMPLE.replace("Hero", MARKUP).replace("Seat 1: Birch (", f"Seat 1: {MARKUP} (", 1)
    fill(page, {"history": text, "player": MARKUP})
    expect(files).to_contain_text(f"'{MARKUP}' has two seats")
    open_tab(page, "Odds")
    open_tab(page, "Review")
    expect(field(page, "history")).to_have_value(text)
    expect(page.locator("img[onerror]")).to_have_count(0)
