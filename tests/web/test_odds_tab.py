import re

import pytest
from playwright.sync_api import expect

from tests.support.page import SIZES, SlowNetwork, field, figure, fill, press, settle


@pytest.fixture
def equity(page, service):
    page.goto(f"{service.url}/#part=odds")
    expect(page.locator("#flops")).to_contain_text("19,600")
    return page.locator("#equity")


def cell(page, name):
    return page.locator(".grid").get_by_role("button", name=name, exact=True)


def test_it_shows_equity_and_outs_and_the_grid_edits_a_range(page, equity):
    fill(page, {"players/1": "QQ", "board": "Qh7h2c3d"})
    expect(equity).to_contain_text("15.91%")
    expect(page.locator("#outs")).to_contain_text("Tainted outs: 3♥2♥")

    for name in ("KK", "AA"):
        cell(page, name).click()
    expect(field(page, "players/1")).to_have_value("QQ+")

    fill(page, {"board": "", "players/0": "AsKs", "players/1": "JhTh"})
    field(page, "game").select_option("short_deck")
    field(page, "ranking/trips_beat_straight").check()
    expect(equity).to_contain_text("52.77%")
    expect(page.locator(".grid button")).to_have_count(81)


def test_the_example_gets_in_the_way_of_no_hand_and_no_game(page, equity):
    field(page, "players/0").fill("QhQd")
    field(page, "game").select_option("short_deck")
    expect(page.locator("#flops")).to_contain_text("5,984")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_outs_are_against_every_player_and_a_leader_is_said_to_lead(page, equity):
    press(page, "Add a player")
    fill(page, {"players/0": "AsKs", "players/1": "QhQd", "players/2": "9s8s", "board": "Js7s2d3c"})
    expect(figure(page, "Outs")).to_have_text("12")
    fill(page, {"players/0": "QhQd", "players/1": "AsKs"})
    expect(page.locator("#outs")).to_contain_text("Player 1 leads now")
    expect(figure(page, "Outs")).to_have_count(0)


def test_a_river_names_the_winner_and_the_kicker(page, equity):
    fill(page, {"players/0": "AsQd", "players/1": "AhKc", "board": "Ad9s7c4h2d"})
    expect(equity).to_contain_text("Player 2 wins with pair, by the kicker K♣.")
    field(page, "players/0").fill("AsKd")
    expect(equity).to_contain_text("Player 1 and player 2 split the pot")


def test_omaha_hi_lo_shows_both_halves(page, equity):
    fill(page, {"players/0": "As2s9dTd", "players/1": "KhKcQhJc", "board": "3c4d8hKsJd"})
    field(page, "game").select_option("omaha_hi_lo")
    expect(equity).to_contain_text("Player 2 wins the high half with three of a kind.")
    expect(equity).to_contain_text("The low half goes to player 1.")
    field(page, "game").select_option("omaha")
    expect(equity).to_contain_text("2: KhKcQhJc100.00%")


def test_it_shows_what_a_range_holds_on_the_board(page, equity):
    fill(page, {"players/0": "8h7h", "players/1": "QQ+, AK", "board": "Qh9h4c"})
    counts = page.locator("#holdings tbody tr > :nth-child(-n + 2)")
    expect(counts).to_contain_text(
        ["Set", "3", "Overpair", "12", "Ace high", "16", "Flush draw", "1"]
    )


def test_the_grid_edits_the_player_that_it_names_wherever_the_focus_goes(page, equity):
    press(page, "Add a player")
    page.get_by_label("The grid edits").select_option("1")
    field(page, "players/0").focus()
    for _ in range(6):
        page.keyboard.press("Tab")
    press(page, "Clear")
    expect(field(page, "players/1")).to_have_value("")
    cell(page, "AA").focus()
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(field(page, "players/1")).to_have_value("AKs")
    expect(field(page, "players/2")).to_have_value("")
    settle(page)
    expect(cell(page, "AKs")).to_be_focused()


def test_a_click_before_the_grid_refreshes_keeps_the_typing_and_the_player(page, equity):
    network = SlowNetwork(page, "**/v1/ranges")
    field(page, "players/1").fill("22")
    cell(page, "AA").click()
    page.get_by_label("The grid edits").select_option("0")
    cell(page, "KK").click()
    network.release()
    expect(field(page, "players/1")).to_have_value("AA,22")
    expect(field(page, "players/0")).to_have_value("KK,AhKh")


def test_an_error_uses_the_labels_and_does_not_move_the_grid(page, equity):
    def place():
        return page.locator(".grid").evaluate("it => it.getBoundingClientRect().top + scrollY")

    before = place()
    fill(page, {"players/1": "QhQd", "dead": "Qh"})
    expect(page.get_by_role("alert")).to_contain_text("Dead cards: Qh is also in “Player 2”.")
    assert place() == before


def test_a_blank_player_keeps_the_others_their_places(page, equity):
    press(page, "Add a player")
    fill(page, {"players/1": "", "players/2": "QsQd"})
    page.reload()
    expect(equity).to_contain_text("3: QsQd53.79%")
    field(page, "players/2").fill("QsQx9")
    expect(page.get_by_role("alert")).to_contain_text("Player 3: ")


def test_the_player_on_the_grid_outlasts_a_reload(page, equity):
    fill(page, {"players/0": "AK,KQ,77", "board": "Kh8c2d"})
    page.get_by_label("The grid edits").select_option("0")
    page.reload()
    expect(page.locator("#holdings h2")).to_have_text("What player 1 holds on this board")


def test_a_click_waits_for_a_server_that_is_away(page, equity, refusals):
    refusals.append(503)
    page.route("**/v1/ranges", lambda route: route.fulfill(status=503, body="Away"))
    cell(page, "22").click()
    expect(page.locator("#range")).to_contain_text("1 click will be made")
    page.unroute("**/v1/ranges")
    expect(field(page, "players/1")).to_have_value(re.compile(r"\b22\b"))


def test_one_range_on_a_board_needs_no_opponent(page, equity):
    press(page, "Remove Player 1")
    fill(page, {"board": "Qh7h2c"})
    expect(page.locator("#holdings")).to_contain_text("Overpair")


def test_five_card_patterns_can_be_asked(page, equity):
    field(page, "game").select_option("omaha")
    fill(page, {"players/0": "AA***", "players/1": "KK***"})
    expect(equity).to_contain_text("1: AA***6")


def test_flops_are_not_shown_as_if_no_card_were_dead(page, equity):
    fill(page, {"dead": "2h3h"})
    expect(page.locator("#flops")).to_contain_text("Clear the dead cards")


def test_a_phone_shows_the_whole_grid(page, service):
    page.set_viewport_size(SIZES["phone"])
    page.goto(f"{service.url}/#part=odds")
    page.get_by_text("Range grid").click()
    expect(cell(page, "A2s")).to_be_in_viewport(ratio=1)
