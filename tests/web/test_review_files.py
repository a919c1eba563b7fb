"""How hands get into the Review tab, and stay there."""

from playwright.sync_api import expect

from tests.support.histories import history
from tests.support.page import (
    SIZES,
    field,
    press,
    settle,
)
from tests.support.review_tab import EXAMPLE, choose

DROP = """(target, texts) => {
  const dataTransfer = new DataTransfer();
  for (const text of texts) dataTransfer.items.add(new File([text], "night.txt"));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_files_dropped_on_the_header_are_read_and_a_skip_has_its_own_files_line(page, files):
    page.locator("header").evaluate(DROP, [EXAMPLE, history([1])[:300]])
    expect(files).to_contain_text("40 hands read, and 1 skipped: 1 incomplete.")
    files.get_by_text("Why each was skipped").click()
    expect(files.get_by_text("night.txt, line 1,")).to_be_visible()


def test_a_large_review_outlasts_a_reload_and_a_space_in_the_paste_box(page, files):
    choose(page, {"large.txt": history(range(1, 30)).encode() + b"\n" * 6_000_000})
    expect(files).to_contain_text("29 hands read")
    page.wait_for_function("() => sessionStorage.getItem('oddsmith-hands')")
    field(page, "history").press("Space")
    settle(page)
    page.reload()
    expect(files).to_contain_text("29 hands read")


def test_a_reload_that_cuts_a_save_short_keeps_the_hands_saved_before(page, files):
    choose(page, {"night.txt": history(range(1, 30)).encode()})
    expect(files).to_contain_text("29 hands read")
    page.wait_for_function("() => sessionStorage.getItem('oddsmith-hands')")
    page.evaluate("() => { indexedDB.open = () => ({}); }")  # from now on no save ends
    field(page, "history").press("Space")
    page.reload()
    expect(files).to_contain_text("29 hands read")


def test_a_real_drag_adds_to_the_review_and_loses_nothing(page, files, tmp_path):
    choose(page, {"a.txt": history([3]).encode()})
    expect(files).to_contain_text("1 hand read")
    (tmp_path / "more.txt").write_text(history([1, 2]))
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path / "more.txt")], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 700, "y": 300, "data": data})
    expect(files).to_contain_text("3 hands read")
    expect(page.locator("#hands")).to_contain_text("Added more.txt")
    expect(files).not_to_contain_text("Each of 1")
    press(page, "Review only the new")
    expect(files).to_contain_text("2 hands read, and none")


def test_the_example_never_joins_real_hands_or_discards_them(page, files):
    choose(page, {"a.txt": history([1, 2]).encode()})
    expect(files).to_contain_text("2 hands read")
    press(page, "Try the example")
    expect(files).to_contain_text("40 hands read")
    press(page, "Back to your hands")
    expect(files).to_contain_text("2 hands read")
    press(page, "Try the example")
    choose(page, {"b.txt": history([3]).encode()})
    expect(files).to_contain_text("3 hands read")


def test_files_are_told_apart_by_content_and_one_can_be_removed(page, files):
    texts = [history([number]).encode().ljust(5000) for number in (1, 2, 2)]
    for text, count in zip(texts, ("1 hand", "2 hands", "2 hands"), strict=True):
        choose(page, {"night.txt": text})
        expect(files).to_contain_text(f"{count} read, and none skipped")
    picture = {"name": "me.png", "mimeType": "image/png", "buffer": b"\x89PNG"}
    page.get_by_label("Choose files").set_input_files(picture)
    expect(page.locator("#hands")).to_contain_text("Left out, as no hand history: me.png")
    expect(page.locator(".sources li")).to_have_count(2)
    press(page, "Remove night.txt")
    expect(files).to_contain_text("1 hand read")


def test_a_wrong_file_says_what_it_is_and_many_names_take_no_room(page, files):
    page.set_viewport_size(SIZES["phone"])
    choose(page, {f"diary-{number}.txt": b"Dear diary" for number in range(48)})
    expect(files).to_contain_text("48 files have a problem")
    expect(files).not_to_contain_text("marked field")
    expect(page.locator("#hands summary", has_text="48 files")).to_be_visible()
