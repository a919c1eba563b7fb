import random
from itertools import combinations
from statistics import mean, stdev

import pytest

from tests.support import twins

EQUITY = "/v1/odds/equity"
WIDE = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+"
BOARD = "Ks9d4c2h"

SPOTS = {
    "named hands": {"players": ["AsKs", "QhQd"]},
    "an unknown hand": {"players": ["7h6h", "random"], "board": "8h5c2h"},
    "weights": {"players": ["AA:0.01,QQ,72o:0.3", "KK,AKs:0.6,22:0.05"], "dead": "Qc"},
    "overlap": {"players": ["AA,AKs,72s", "AA,AK", "AA:0.2,KK,AQs"]},
    "short deck": {"players": ["JT", "99+", "AK"], "board": "9s8s6d", "game": "short_deck"},
    "walks": {"players": ["QQ+,AK", "KK+,AK,76s", "AK,AQ", "AQ+,55", "AA,KQ"], "board": BOARD},
    # Blind draws are all but never legal here: nearly all the weight is on the same ace.
    "crowded": {
        "players": [
            f"AsQs,AsQh,{rank * 2}:0.00{index + 1},AdJd:0.002" for index, rank in enumerate("3578T")
        ],
        "board": BOARD,
    },
}


@pytest.mark.parametrize("spot", SPOTS.values(), ids=SPOTS)
def test_a_sample_falls_within_four_standard_errors_of_the_exact_value(api, spot):
    exact = api.answer(EQUITY, method="exact", include=["categories"], **spot)
    sampled = api.answer(EQUITY, method="sampled", include=["categories"], **spot)
    assert (sampled["method"], sampled["deals"]) == ("sampled", 1_000_000)
    assert sum(player["equity"] for player in sampled["players"]) == pytest.approx(1)
    for estimate, truth in zip(sampled["players"], exact["players"], strict=True):
        assert 0 < estimate["std_error"] < 0.005
        assert abs(estimate["equity"] - truth["equity"]) < 4 * estimate["std_error"]
        assert (truth["std_error"], estimate["win"]["ways"]) == (0, None)
        for name in twins.CATEGORIES:
            chance = truth["categories"][name]["probability"]
            # Deals of one walk are alike, so count only as many as the equity's error suggests.
            independent = truth["equity"] * (1 - truth["equity"]) / estimate["std_error"] ** 2
            error = (chance * (1 - chance) / min(independent, 1_000_000)) ** 0.5
            assert estimate["categories"][name]["probability"] == pytest.approx(
                chance, abs=6 * error
            )


@pytest.mark.parametrize("seed", range(12))
def test_a_share_too_rare_to_be_drawn_still_has_an_error_that_covers_it(api, seed):
    spot = {"players": ["AsAh", "KdKc"], "board": "Ad7h2c", "method": "sampled", "trials": 1000}
    for player, truth in zip(
        api.answer(EQUITY, seed=seed, **spot)["players"], (989 / 990, 1 / 990), strict=True
    ):
        assert abs(player["equity"] - truth) < 2 * player["std_error"]


@pytest.mark.parametrize("others", [[], ["random"]])
def test_players_with_the_same_range_get_the_same_figures(api, others):
    players = ["TT+"] * (10 - 4 * len(others)) + others
    reply = api.answer(EQUITY, players=players, trials=20_000, include=["categories", "combos"])
    alike = reply["players"][: players.count("TT+")]
    assert all(player == alike[0] for player in alike)
    assert 0 < alike[0]["std_error"] < 0.003
    assert sum(player["equity"] for player in reply["players"]) == pytest.approx(1)


@pytest.mark.parametrize("name", ["weights", "walks", "crowded"])
def test_the_standard_error_is_the_spread_between_seeds(api, name):
    body = {"method": "sampled", "trials": 20_000, **SPOTS[name]}
    firsts = [api.answer(EQUITY, seed=seed, **body)["players"][0] for seed in range(60)]
    spread = stdev(player["equity"] for player in firsts)
    assert mean(player["std_error"] for player in firsts) == pytest.approx(spread, rel=0.3)


def test_the_same_request_gives_the_same_sample_on_another_server(api, service):
    body = {"players": [WIDE] * 4, "trials": 50_000, "seed": 7}
    assert api.answer(EQUITY, **body) == service.post(EQUITY, body).json
    assert api.answer(EQUITY, **body) != api.answer(EQUITY, **body | {"seed": 8})


def test_auto_samples_what_exact_would_refuse(api):
    assert api.answer(EQUITY, players=[WIDE] * 3, trials=1000)["method"] == "sampled"
    assert "/method" in api.faults(EQUITY, "too_expensive", players=[WIDE] * 3, method="exact")


def test_exact_goes_further_than_auto(api):
    spot = {"players": ["JJ+,AK", "TT-77", "AQs-ATs,KQs,QJs"], "trials": 1000}
    assert api.answer(EQUITY, **spot)["method"] == "sampled"
    assert api.answer(EQUITY, method="exact", **spot)["method"] == "exact"


@pytest.mark.parametrize("players", [["TT+"] * 10, [WIDE] * 10, ["Ax"] * 4, ["random"] * 10])
def test_ranges_that_overlap_heavily_still_get_their_equal_shares(api, players):
    for player in api.answer(EQUITY, players=players, trials=100_000)["players"]:
        assert abs(player["equity"] - 1 / len(players)) < 4 * player["std_error"]


@pytest.mark.parametrize("seed", range(25))
def test_random_lopsided_ranges_on_a_few_cards_are_sampled_without_bias(api, seed):
    rng = random.Random(seed)
    deck = rng.sample(twins.HOLDEM.deck, 52)
    board, count = deck[:3], rng.randint(2, 6)
    pool = deck[3 : 5 + 2 * count]
    players = []
    for seat in range(count):
        hands = [tuple(pool[2 * seat : 2 * seat + 2]), *rng.sample(list(combinations(pool, 2)), 6)]
        players.append(twins.range_text({hand: rng.choice([1, 0.3, 0.01, 1e-5]) for hand in hands}))
    exact = api.answer(EQUITY, players=players, board=board, method="exact")
    sampled = api.answer(EQUITY, players=players, board=board, method="sampled", trials=200_000)
    for estimate, truth in zip(sampled["players"], exact["players"], strict=True):
        # A share too rare to be drawn at all has no spread to measure.
        assert abs(estimate["equity"] - truth["equity"]) < 4 * estimate["std_error"] + 1e-4


def test_a_sample_from_few_fresh_seatings_says_so(api):
    reply = api.answer(EQUITY, players=["TT+"] * 10, trials=10_000)
    assert [warning["code"] for warning in reply["warnings"]] == ["crowded_ranges"]


@pytest.mark.parametrize("method", ["auto", "exact", "sampled"])
@pytest.mark.parametrize(
    "spot",
    [
        {"players": ["AsKs", "AsQs,KsQs"]},
        {"players": ["AA", "AA", "AK"], "board": "2c3c4c"},
        {"players": ["Ax"] * 5},
        {"players": ["random"] * 5 + ["Ax"] * 4, "board": "Ah3c4c"},
        {"players": ["JJ+,AK,AQ,AJ,KQ,KJ,QJ"] * 9},
    ],
    ids=lambda spot: " ".join(spot["players"])[:30],
)
def test_ranges_that_block_each_other_are_refused(api, spot, method):
    assert "/players" in api.faults(EQUITY, "no_legal_deal", method=method, **spot)


def test_a_range_that_the_board_empties_is_named(api):
    assert "/players/1" in api.faults(EQUITY, "no_legal_deal", players=["KK", "AA"], board="AsAhAd")


def test_a_range_with_no_weight_is_not_blamed_on_the_board(api):
    equity = api.faults(EQUITY, "no_legal_deal", players=["KK", "AA:0"])["/players/1"]
    spot = {"hand": "KsKh", "board": "2c3c4d", "opponent": "AA:0"}
    outs = api.faults("/v1/odds/outs", "no_legal_deal", **spot)["/opponent"]
    assert "weight above 0" in equity == outs


def test_one_trial_has_no_standard_error(api):
    reply = api.answer(EQUITY, players=["AA", "KK"], method="sampled", trials=1)
    assert [player["std_error"] for player in reply["players"]] == [None, None]
