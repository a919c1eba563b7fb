import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from service.poker.caribbean.enumeration import enumerate_deals
from service.poker.core.variants import Category
from service.queries import caribbean_game

GAME, CHART, BONUS = "/v1/caribbean/game", "/v1/caribbean/chart", "/v1/caribbean/bonus-bet"


def action_by_call_ev(api, hand, upcard, **rules):
    reply = api.answer("/v1/caribbean/call-ev", hand=hand, upcard=upcard, **rules)
    return "depends_on_suits" if reply["by_suits"]["action_depends_on_suits"] else reply["action"]


def test_the_outcomes_cover_every_deal_and_net_scales_with_the_ante(api):
    rules = {"paytable": "microgaming", "strategy": "any_pair"}
    unit, tenfold = (
        api.answer(GAME, max_payout=50, **rules),
        api.answer(GAME, ante=10, max_payout=500, **rules),
    )
    assert sum(each["ways"] for each in (unit["outcomes"] | unit["wins"]).values()) == unit["deals"]
    assert tenfold == unit | {"net": 10 * unit["net"]}
    optimal = api.answer(GAME, paytable="microgaming", max_payout=50)
    assert optimal["cost"] == 0
    assert unit["cost"] == pytest.approx(unit["house_edge"] - optimal["house_edge"])


def test_the_optimal_play_is_decided_afresh_under_the_rules_given(api):
    usual, generous = api.answer(GAME), api.answer(GAME, paytable={"high_card": 10})
    extra_with_the_usual_play = 18 * usual["wins"]["high_card"]["ways"]
    assert generous["call_rate"] > usual["call_rate"]
    assert generous["net"] > usual["net"] + extra_with_the_usual_play


@pytest.mark.parametrize("rules", [{}, {"paytable": {"high_card": 3}}, {"max_payout": 0}], ids=str)
def test_the_chart_agrees_with_call_ev(api, rules):
    chart, rng = api.answer(CHART, **rules), random.Random(4)
    assert (chart["rows"][0]["hand"], chart["rows"][-1]["hand"]) == ("AKQJ9", "AK432")
    for row in rng.sample(chart["rows"], 12):
        assert row["actions"] == [
            action_by_call_ev(api, row["hand"], up, **rules) for up in chart["upcards"]
        ]


def test_a_table_that_pays_nothing_on_the_call_bet_has_exceptions(api):
    exceptions = api.answer(CHART, max_payout=0)["exceptions"]
    listed = {(entry["hand"], entry["upcard"]): entry["action"] for entry in exceptions}
    assert listed["T9822", "J"] == "fold"
    for spot in [*random.Random(5).sample(sorted(listed), 30), ("KKJ83", "A"), ("J8422", "J")]:
        assert listed.get(spot, "call") == action_by_call_ev(api, *spot, max_payout=0)


def test_the_game_is_enumerated_once_however_many_ask(api, monkeypatch):
    monkeypatch.setattr(caribbean_game, "_deals", cache(enumerate_deals))
    with ThreadPoolExecutor(6) as pool:
        asking = [pool.submit(api.answer, GAME, paytable={"flush": odds}) for odds in range(6)]
    assert len({each.result()["net"] for each in asking}) == 6
    assert caribbean_game._deals.cache_info().misses == 1


def test_the_named_pay_tables_are_listed(api):
    reply = api.client.get("/v1/caribbean/paytables").json
    assert reply["default"] == "us"
    assert {name: list(odds.values()) for name, odds in reply["paytables"].items()} == {
        "us": [100, 50, 20, 7, 5, 4, 3, 2, 1, 1],
        "canberra": [250, 50, 20, 7, 5, 4, 3, 2, 1, 1],
        "evolution": [100, 50, 25, 10, 7, 5, 3, 2, 1, 1],
        "microgaming": [999, 199, 99, 14, 9, 5, 3, 1, 1, 1],
    }


def test_six_card_counts_match_the_published_table(api):
    published = {
        "royal_flush": 188, "straight_flush": 1_656, "four_of_a_kind": 14_664,
        "full_house": 165_984, "flush": 205_792, "straight": 361_620, "three_of_a_kind": 732_160,
        "two_pair": 2_532_816, "pair": 9_730_740, "high_card": 6_612_900,
    }  # fmt: skip
    reply = api.answer(BONUS, cards=6, payouts=dict.fromkeys(published, 1))
    assert {name: row["ways"] for name, row in reply["rows"].items()} == published
    assert (reply["hit_frequency"], reply["house_edge"], reply["standard_deviation"]) == (1, 0, 0)


def prizes_above_pair(**prizes):
    return {category.label: 0 for category in Category if category > Category.PAIR} | prizes


@pytest.mark.parametrize("minimum", [0, 5_000, 60_000])
def test_the_bet_is_fair_at_its_break_even_jackpot(api, minimum):
    bet = {
        "stake": 2,
        "payouts": {
            **prizes_above_pair(flush=75),
            "straight_flush": {"jackpot_share": 0.02, "minimum": minimum},
            "royal_flush": {"jackpot_share": 1, "minimum": 10_000},
        },
    }
    jackpot = api.answer(BONUS, **bet)["break_even_jackpot"]
    assert api.answer(BONUS, jackpot=jackpot, **bet)["return_to_player"] == pytest.approx(1)


def test_a_bet_that_is_always_good_breaks_even_at_once(api):
    payouts = prizes_above_pair(pair=3, flush={"jackpot_share": 0.1})
    assert api.answer(BONUS, payouts=payouts)["break_even_jackpot"] == 0


def test_the_spread_of_one_prize_is_that_of_a_coin(api):
    chance = 5_108 / 2_598_960
    reply = api.answer(BONUS, stake=5, payouts=prizes_above_pair(flush=500))
    assert reply["standard_deviation"] == pytest.approx(100 * (chance * (1 - chance)) ** 0.5)


def test_bad_prizes_are_each_named(api):
    payouts = {"flush": -1, "quads": 5, "royal_flush": {"jackpot_share": 10, "minimun": 1}}
    assert set(api.faults(BONUS, payouts=payouts, cards=7)) == {
        "/cards", "/payouts/flush", "/payouts/quads", "/payouts/royal_flush/jackpot_share",
        "/payouts/royal_flush/minimun",
    }  # fmt: skip
