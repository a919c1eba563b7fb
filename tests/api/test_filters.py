"""Filters choose the hands that are reported, on every route for hands."""

import pytest

from tests.support import rooms
from tests.support.histories import history, varied_hand

REVIEW, STATS, LEAKS = "/v1/hands/review", "/v1/hands/stats", "/v1/hands/leaks"
TEXT = rooms.write_file(
    [varied_hand(number, "pokerstars") for number in range(1, 150)], "pokerstars"
)
TEXT += history(range(200, 210)).replace(":  Hold'em", ": Tournament #5, Hold'em")


def position_of(hand):
    return next((each["position"] for each in hand["players"] if each["name"] == "Hero"), None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("filters", "passes"),
    [
        ({"since": "2026-02-01 20:00"}, lambda hand: hand["started_at"] >= "2026-02-01T20"),
        ({"until": "2026-02-02T01:00Z"}, lambda hand: hand["started_at"] <= "2026-02-01T20"),
        ({"kind": ["Tournament"]}, lambda hand: hand["kind"] == "tournament"),
        ({"game": ["omaha", "omaha-hi-lo"]}, lambda hand: "omaha" in hand["game"]),
        ({"position": ["btn", "CO"]}, lambda hand: position_of(hand) in ("BTN", "CO")),
        ({"seats": [2, 6]}, lambda hand: len(hand["players"]) in (2, 6)),
    ],
)
def test_a_filter_picks_its_hands_and_changes_none_of_them(api, filters, passes):
    everything = api.answer(REVIEW, history=TEXT, include=["decisions"])["hands"]
    reply = api.answer(REVIEW, history=TEXT, include=["decisions"], **filters)
    assert [] != reply["hands"] == list(filter(passes, everything)) != everything
    assert reply["filtered_out"] == len(everything) - len(reply["hands"])
    assert api.answer(LEAKS, history=TEXT, **filters)["filtered_out"] == reply["filtered_out"]


def test_a_date_alone_is_its_whole_day_and_lists_work_in_a_query_string(api):
    query = "?since=2026-02-01&until=2026/2/1&position=UTG+1,BB&big_blind=1.00,7&limit=no_limit"
    reply = api.client.post(REVIEW + query, data=TEXT, content_type="text/plain").json
    assert {(hand["big_blind"], hand["limit"]) for hand in reply["hands"]} == {(1, "no_limit")}
    assert {"BB"} <= set(map(position_of, reply["hands"])) <= {"BB", "UTG+1"}


def test_statistics_count_only_the_positions_asked_for(api):
    whole, part = (
        api.answer(STATS, history=TEXT, position=each)["pool"] for each in (None, ["BB"])
    )
    assert part["by_position"] == {"BB": whole["by_position"]["BB"]}


def test_statistics_list_the_players_asked_for(api):
    everyone = api.answer(STATS, history=TEXT, most_players=1000)["players"]
    regulars = api.answer(STATS, history=TEXT, least_hands=20, most_players=2)
    assert regulars["players"] == everyone[:2]
    assert (
        regulars["players_count"] == sum(each["hands"] >= 20 for each in everyone) < len(everyone)
    )
    named = api.answer(STATS, history=TEXT, names=["Hero", "Nobody"])
    assert named["players"] == [each for each in everyone if each["name"] == "Hero"]
    assert "Nobody" in named["warnings"][0]["detail"]


@pytest.mark.parametrize("path", [REVIEW, STATS, LEAKS])
def test_filters_that_leave_no_hand_say_which_did(api, path):
    [warning] = api.answer(path, history=TEXT, seats=[6], since="2027-01-01")["warnings"]
    assert warning["code"] == "all_filtered_out"
    assert ("`since`" in warning["detail"], "`seats`" in warning["detail"]) == (True, False)


@pytest.mark.parametrize(
    ("filters", "pointer", "cause"),
    [
        ({"since": "last night"}, "/since", "not a date"),
        ({"until": "03/04/2026"}, "/until", "not a date"),
        ({"until": "2026-02-30"}, "/until", "not a date"),
        ({"since": "2026-03-02", "until": "2026-03-01"}, "/since", "after `until`"),
        ({"position": ["MP"]}, "/position/0", "HJ"),
        ({"since": "2027-01-01"}, "/since", "No hand is left"),
    ],
)
def test_a_bad_filter_is_named(api, filters, pointer, cause):
    assert cause in api.faults("/v1/hands/charts/winnings", history=TEXT, **filters)[pointer]


@pytest.mark.parametrize("name", ["since", "until"])
@pytest.mark.parametrize("time", ["2026-02-01T19:30Z", "2026-02-01T22:30+03:00"])
def test_an_offset_is_refused_where_a_hand_has_no_zone(api, name, time):
    faults = api.faults(REVIEW, history=history([1], "ggpoker"), **{name: time})
    assert "Leave the offset out" in faults[f"/{name}"]


def test_one_instant_keeps_the_same_hands_at_any_offset(api):
    times = "2026-02-02T01:00Z", "2026-02-02T04:00+03:00", "2026-02-01T20:00-05:00"
    [kept] = {len(api.answer(REVIEW, history=TEXT, since=time)["hands"]) for time in times}
    assert 0 < kept < 159
