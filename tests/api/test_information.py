import random
from statistics import fmean, stdev

import pytest

from tests.support.twins import HOLDEM

INFORMATION, CALL_EV, BONUS = (
    f"/v1/caribbean/{name}" for name in ("information", "call-ev", "bonus-bet")
)


def test_it_agrees_with_deals_played_one_by_one_at_an_odd_table(api):
    table, rng, gains = {"paytable": {"pair": 2, "high_card": 3}}, random.Random(1), []
    for _ in range(500):
        deck = rng.sample(HOLDEM.deck, 18)
        usual = api.answer(CALL_EV, hand=deck[:5], upcard=deck[5], **table)
        more = {"exposed": deck[6:8], "dead": deck[8:]}
        seen = api.answer(CALL_EV, hand=deck[:5], upcard=deck[5], **more, **table)
        best = max(seen["call_ev"], -1)
        gains.append(best - (seen["call_ev"] if usual["action"] == "call" else -1))
    reply = api.answer(INFORMATION, dealer_cards_seen=3, other_hands_seen=2, **table)
    assert reply["gain"] == pytest.approx(fmean(gains), abs=3 * stdev(gains) / len(gains) ** 0.5)
    usual_edge = api.answer("/v1/caribbean/game", **table)["house_edge"]
    assert reply["house_edge"] == pytest.approx(usual_edge - reply["gain"])


@pytest.mark.parametrize("cards", range(1, 6))
def test_the_default_trials_reach_the_stated_error(api, cards):
    reply = api.answer(INFORMATION, dealer_cards_seen=cards, other_hands_seen=6)
    assert (reply["method"], 0 < reply["std_error"] <= 0.001) == ("sampled", True)


def test_the_error_is_the_spread_between_seeds(api):
    replies = [
        api.answer(INFORMATION, dealer_cards_seen=4, trials=5000, seed=seed) for seed in range(60)
    ]
    spread = stdev(reply["gain"] for reply in replies)
    assert fmean(reply["std_error"] for reply in replies) == pytest.approx(spread, rel=0.25)
    assert {reply["trials"] for reply in replies} == {5000}


def test_it_is_cached_and_refuses_too_many_trials(api):
    body = {"other_hands_seen": 1, "trials": 100}
    assert [api.post(INFORMATION, body).headers["X-Cache"] for _ in range(2)] == ["MISS", "HIT"]
    assert "/trials" in api.faults(INFORMATION, "too_expensive", **body | {"trials": 10**7})


def test_capped_prizes_may_never_make_the_bonus_bet_fair(api):
    prize = {"jackpot_share": 1, "maximum": 100_000}
    reply = api.answer(BONUS, jackpot=10**6, payouts={"royal_flush": prize})
    assert reply["return_to_player"] == pytest.approx(100_000 / 649_740)
    assert (reply["break_even_jackpot"], reply["warnings"]) == (None, [])
    faults = api.faults(BONUS, payouts={"royal_flush": prize | {"minimum": 200_000}})
    assert "at least the `minimum`" in faults["/payouts/royal_flush/maximum"]
