"""The page speaks to players, and restates none of the service's defaults."""

import json
import re
import shlex

import pytest
from playwright.sync_api import expect

from tests.support.page import address, field, press, settle

FOR_PROGRAMMERS = re.compile(r"\de[+-]?\d|[a-z]_[a-z]|0\.01|`|/v1/|[{}]")
FLOP = {"pot": 9, "streets/0/street": "flop", "streets/0/bet": 5, "streets/0/outs": 9}
RIVER = {"board": "Td9d6hQc2s", "ranges/0": "AA", "ranges/1": "KK", "pot": 10, "stack": 50}


@pytest.mark.parametrize(
    ("part", "form", "texts", "marked"),
    [
        ("delta", "outs", FLOP | {"rake/rate": 100}, "rake/rate"),
        ("delta", "outs", FLOP | {"streets/0/outs": 60}, "streets/0/outs"),
        (
            "delta",
            "outs",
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
        ("solver", "solve", RIVER | {"line": "call"}, "line"),
        ("solver", "solve", RIVER | {"line": "check, dance"}, "line"),
        ("solver", "solve", RIVER | {"method": "fast"}, "method"),
        ("solver", "solve", RIVER | {"ranges/0": "typical"}, "ranges/0"),
        ("solver", "solve", {"start": "preflop", "depth": 4000}, "depth"),
    ],
)
def test_a_fault_is_marked_and_said_in_plain_words(page, service, part, form, texts, marked):
    page.goto(address(service, part, form, texts) + "&line.way=outs")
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
    expect(field(page, "players/2")).to_have_value("AA")
    expect(field(page, "players/1")).to_have_value("77+, AQs+, KQs, AQo+")


def test_typing_for_a_new_player_is_all_that_their_field_holds(page, service):
    page.goto(f"{service.url}/#part=odds")
    press(page, "Add a player")
    page.keyboard.type("QQ")
    expect(field(page, "players/2")).to_have_value("QQ")


@pytest.mark.parametrize(
    ("start", "card", "needed"),
    [
        ("delta", "advice", {"hand", "board", "pot", "stack", "streets"}),
        ("delta&line.way=outs", "ledger", {"pot", "stack", "streets", "call_curve"}),
        ("caribbean", "house-edge", set()),
        ("caribbean", "bonus-return", set()),
        ("caribbean&table.game=holdem", "holdem-call", {"hand", "board"}),
        ("odds", "equity", {"players"}),
        ("solver", "solution", set()),
        ("play", "table", {"seed"}),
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
