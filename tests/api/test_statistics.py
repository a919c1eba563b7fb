"""Players' statistics, against a plain count of the dealer's own records."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import stdev

import pytest

from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.histories import history
from tests.support.rooms.structured import open_hand

STATS = "/v1/hands/stats"


def count_hand(record, counts):
    def chance(name, count, is_taken):
        counts[name][count, "chances"] += 1
        counts[name][count, "times"] += is_taken

    streets, could_raise = [[]], []
    small_blind, big_blind = (name for kind, name, *_ in record.lines if kind in ("small", "big"))
    blinds = {small_blind, big_blind}
    left, bets = dict(record.stacks), dict.fromkeys(record.stacks, 0)
    for kind, name, amount, _ in record.lines:
        if kind in ("fold", "check", "call", "bet", "raise"):
            has_more = left[name] > max(bets.values()) - bets[name]
            could_raise.append(has_more and sum(left.values()) > left[name])
        if name and kind != "uncalled":
            left[name], bets[name] = (left[name] - amount) * (kind != "fold"), bets[name] + amount
        if kind == "street":
            streets.append([])
        elif kind in ("fold", "check", "call", "bet", "raise"):
            streets[-1].append((name, kind))
    raisers, callers, acted = [], 0, set()
    for (name, kind), can_raise in zip(streets[0], could_raise, strict=False):
        if len(raisers) == 1 and can_raise:
            chance(name, "three_bet", kind == "raise")
        if len(raisers) == 2 and name == raisers[0]:
            chance(name, "fold_to_three_bet", kind == "fold")
        if len(raisers) == 1 and callers and can_raise:
            chance(name, "squeeze", kind == "raise")
        if len(raisers) == 1 and name not in acted | blinds:
            chance(name, "cold_call", kind == "call")
        if not raisers and name != big_blind:
            chance(name, "limp", kind == "call")
        raisers += [name] * (kind == "raise")
        callers = 0 if kind == "raise" else callers + (kind == "call")
        acted.add(name)
    for name in dict(streets[0]):
        chance(name, "vpip", bool({(name, "call"), (name, "raise")} & set(streets[0])))
        chance(name, "pfr", name in raisers)
    bettors = []
    for name, kind in streets[1] if len(streets) > 1 and raisers else ():
        if not bettors and name == raisers[-1]:
            chance(name, "c_bet", kind == "bet")
        if bettors == raisers[-1:]:
            chance(name, "fold_to_c_bet", kind == "fold")
        bettors += [name] * (kind in ("bet", "raise"))
    for street in streets[1:]:
        for name in {name for name, kind in street if kind == "check"}:
            counts[name]["check_raise", "times"] += [k for n, k in street if n == name][1:2] == [
                "raise"
            ]
    later = [action for street in streets[1:] for action in street]
    for name, kind in later:
        if kind != "check":
            chance(name, "aggression", kind in ("bet", "raise"))
    at_flop = [name for name in record.stacks if (name, "fold") not in streets[0]]
    at_end = [name for name in at_flop if (name, "fold") not in later]
    for name in at_flop if len(at_flop) > 1 else ():
        chance(name, "went_to_showdown", len(at_end) > 1 and name in at_end)
    for name in at_end if len(at_end) > 1 else ():
        chance(name, "won_at_showdown", record.won.get(name, 0) > 0)


@pytest.mark.parametrize("room", ["pokerstars", "ggpoker", "pokernow", "coinpoker", "partypoker"])
def test_every_count_equals_a_plain_one(api, room):
    records, counts = [deal_hand(n, ["no rake"]) for n in range(1, 400)], defaultdict(Counter)
    for record in records:
        count_hand(record, counts)
    reply = api.answer(STATS, history=rooms.write_file(records, room))
    assert {player["name"] for player in reply["players"]} == counts.keys()
    for player in reply["players"]:
        expected = counts[player["name"]]
        assert len(expected) >= 16
        assert {(count, part): player[count][part] for count, part in expected} == expected
        nets = [each.net(player["name"]) / 100 for each in records if player["name"] in each.stacks]
        assert (player["hands"], player["net_bb"]) == (len(nets), pytest.approx(sum(nets)))
        shown = [each.net(player["name"]) / 100 for each in records if player["name"] in each.shown]
        assert player["non_showdown_bb"] == pytest.approx(sum(nets) - sum(shown))
        assert player["std_error"] == pytest.approx(100 * stdev(nets) / len(nets) ** 0.5)
        assert sum(each["hands"] for each in player["by_position"].values()) == len(nets)
    assert reply["pool"]["vpip"]["times"] == sum(each["vpip", "times"] for each in counts.values())


def test_a_call_curve_never_rises_and_goes_to_delta_odds_as_it_is(api):
    reply = api.answer(STATS, history=history(range(1, 600)), most_players=3)
    assert len(reply["players"]) == 3
    assert sum(point["chances"] for point in reply["pool"]["call_curve"]) > 10
    for player in (reply["pool"], *reply["players"]):
        curve = player["call_curve"]
        assert all(one["probability"] >= other["probability"] for one, other in pairwise(curve))
        streets = [{"street": "turn", "bet": 5, "outs": 4}]
        payoff = api.answer("/v1/delta-odds", pot=10, streets=streets, call_curve=curve)["payoff"]
        assert payoff["call_curve"][-1] == {"bet": 30, "probability": curve[-1]["probability"]}


def test_players_named_by_their_seat_are_only_in_the_pool(api):
    records = [deal_hand(number) for number in range(1, 30)]
    reply = api.answer(STATS, history=rooms.write_file(records, "ignition"))
    assert [player["name"] for player in reply["players"]] == ["Hero"]
    assert reply["pool"]["hands"] == sum(len(record.stacks) for record in records)


def test_formats_are_never_blended(api):
    cash, omaha = history(range(1, 40)), history(range(40, 60), game="omaha")
    fixed = history(range(60, 70)).replace("No Limit", "Limit")
    tournament = history(range(70, 75)).replace(":  Hold'em", ": Tournament #5, Hold'em")
    parts = [api.answer(STATS, history=text) for text in (cash, omaha, fixed, tournament)]
    reply = api.answer(STATS, history=tournament + fixed + omaha + cash)
    assert (reply["pools"], reply["pool"]) == ([part["pool"] for part in parts], parts[0]["pool"])
    assert all(player in reply["players"] for part in parts for player in part["players"])


def test_a_name_is_one_player_only_on_one_site_and_an_anonymous_one_is_none(api):
    hands = [open_hand(deal_hand(number, seats=6))["ohh"] for number in range(1, 4)]
    hands[0]["site_name"], hands[1]["site_name"] = "North", "South"
    hands[2] |= {"site_name": "South", "flags": ["Anonymous"]}
    reply = api.answer(STATS, hands=hands)
    elms = [(each["site"], each["hands"]) for each in reply["players"] if each["name"] == "Elm"]
    assert (elms, reply["pool"]["hands"]) == ([("North", 1), ("South", 1)], 18)
