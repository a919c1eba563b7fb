"""The page speaks to players, and restates none of the service's defaults."""

import json
import re
import shlex

import pytest
from playwright.sync_api import expect

from tests.support.page import address, field, press, settle

FOR_PROGRAMMERS = re.compile(r"\de[+-]?\d|[a-z]_[a-z]|0\.01|`")
FLOP = {"pot": 9, "streets/0/street": "flop", "streets/0/bet": 5, "streets/0/outs": 9}


@pytest.mark.parametrize(
    ("part", "form", "texts", "marked"),
    [
        ("delta", "line", FLOP | {"rake/rate": 100}, "rake/rate"),
        ("delta", "line", FLOP | {"streets/0/outs": 60}, "streets/0/outs"),
        (
            "delta",
            "line",
            FLOP | {"stack": 10**6, "streets/0/bet": 10**7, "streets/0/invested": 10**7},
            "streets/0/invested",
        ),
        (
            "odds",
            "spot",
            {"players/0": "2s2d", "players/1": "AA", "game": "short_deck"},
            "players/0",
        ),
        ("odds", "spot", {"players/0": "AhKh", "board": "Qh7h2x"}, "board"),
        ("odds", "spot", {"players/0": "AK+,Z", "game": "omaha"}, "players/0"),
    ],
)
def test_a_fault_is_marked_and_said_in_plain_words(page, service, part, form, texts, marked):
    page.goto(address(service, part, form, texts))
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", marked)
    assert not FOR_PROGRAMMERS.search(page.get_by_role("alert").inner_text())


@pytest.mark.parametrize("pattern", ["AAxxx", "AsAd***"])
def test_the_hole_cards_follow_the_pattern_typed(page, service, pattern):
    texts = {"players/0": pattern, "players/1": "random", "game": "omaha", "board": "Kh9c5s2d"}
    page.goto(address(service, "odds", "spot", texts))
    expect(page.locator("#equity .bar")).to_have_count(2)


def test_the_grid_edits_a_player_who_was_just_added(page, service):
    page.goto(f"{service.url}/#part=odds")
    press(page, "Add a player")
    page.locator("#grid").get_by_text("AA").click()
    expect(field(page, "players/2")).not_to_have_value("random")
    expect(field(page, "players/1")).to_have_value("77+, AQs+, KQs, AQo+")


@pytest.mark.parametrize(
    ("start", "card", "needed"),
    [
        ("delta", "advice", {"hand", "board", "pot", "stack", "streets", "call_curve"}),
        ("caribbean", "house-edge", set()),
        ("caribbean", "bonus-return", set()),
        ("caribbean&table.game=holdem", "holdem-call", {"hand", "board"}),
        ("odds", "equity", {"players"}),
        ("solver", "solution", {"board", "ranges", "pot", "stack"}),
        ("push-fold", "equilibrium", {"stacks", "big_blind"}),
        ("practice", "question", {"kind", "seed", "count"}),
    ],
)
def test_an_untouched_form_gets_the_answer_to_the_least_request(page, service, start, card, needed):
    page.goto(f"{service.url}/#part={start}")
    curl = page.locator(f"#{card} pre")
    expect(curl).to_contain_text("curl")
    settle(page)
    _, url, *_, text = shlex.split(curl.text_content())
    path, body = url.removeprefix(service.url), json.loads(text)
    body.pop("include", None)
    least = {name: body[name] for name in needed}
    assert service.post(path, body).json == service.post(path, least).json
