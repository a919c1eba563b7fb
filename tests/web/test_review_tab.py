import pytest
from playwright.sync_api import expect

from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.page import MARKUP, field, figure, open_tab, press, settle
from tests.support.servers import ROOT

EXAMPLE = (ROOT / "service/web/static/example-hands.txt").read_text()
DROP = """(target, texts) => {
  const dataTransfer = new DataTransfer();
  for (const text of texts) dataTransfer.items.add(new File([text], "night.txt"));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def night(page, service):
    page.goto(f"{service.url}/#part=review")
    return page.locator("#night")


def test_the_example_is_reviewed_and_outlasts_a_reload(page, night):
    press(page, "Try the example")
    expect(night).to_contain_text("40 hands read")
    page.reload()
    expect(night).to_contain_text("The draws paid their debts")
    expect(page.locator("#winnings-chart img")).not_to_have_js_property("naturalWidth", 0)
    losses = [text.split() for text in page.locator(".calls b").all_inner_texts()]
    costs = [float(amount) * (1 if word == "Loss" else -1) for word, amount, *_ in losses]
    assert costs == sorted(costs, reverse=True) != []


def test_each_draws_calls_open_in_delta_odds_with_the_same_debt(page, night, service):
    hands = service.post("/v1/hands/review", {"history": EXAMPLE}).json["hands"]
    press(page, "Try the example")
    for hand in (hand for hand in hands if hand["draw"]):
        call = page.locator(".calls li").filter(has_text=f"Hand {hand['id']},")
        call.get_by_role("button", name="Open in Delta odds").first.click()
        debt = f"{hand['draw']['debt']:.2f}".replace("-", "\u2212")
        expect(figure(page, "Total debt")).to_have_text(debt)
        page.go_back()


def test_dropped_files_count_a_hand_once_and_skips_are_explained(page, night):
    night.evaluate(DROP, [EXAMPLE, EXAMPLE[:1500]])
    expect(night).to_contain_text("40 hands read, and 2 skipped: 1 duplicate, 1 incomplete.")
    night.get_by_text("Why each was skipped").click()
    expect(night.get_by_text("It stops before the room says who won")).to_be_visible()


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_chosen_files_are_read_as_saved(page, night, encoding):
    records = [deal_hand(number) for number in (1, 2)]
    contents = [rooms.write(record, "winamax").strip().encode(encoding) for record in records]
    files = [{"name": MARKUP, "mimeType": "text/plain", "buffer": each} for each in contents]
    page.get_by_label("Choose files").set_input_files(files)
    expect(figure(page, "Hands played, EUR")).to_have_text("2")
    expect(page.locator(".source")).to_contain_text(MARKUP)


def test_markup_in_a_history_stays_text(page, night):
    text = EXAMPLE.replace("Hero", MARKUP).replace("Seat 1: Birch (", f"Seat 1: {MARKUP} (", 1)
    field(page, "history").fill(text)
    field(page, "player").fill(MARKUP)
    expect(night).to_contain_text(f"'{MARKUP}' has two seats")
    settle(page)
    open_tab(page, "Odds")
    open_tab(page, "Review")
    expect(field(page, "history")).to_have_value(text)
    expect(page.locator("img[onerror]")).to_have_count(0)
    field(page, "history").fill("Dear diary")
    expect(page.get_by_role("alert")).to_contain_text("PokerStars, GGPoker")
