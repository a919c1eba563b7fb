import random
from itertools import combinations

import pytest

from tests.support import twins

DELTA, OUTS = "/v1/delta-odds", "/v1/odds/outs"
STREETS = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}


def small_spot(seed, board_size):
    """One to three opponents, on a deck thinned by dead cards until brute force is quick."""
    rng, variant, opponents = random.Random(seed), twins.VARIANTS[seed % 5], 1 + seed % 3
    bias = rng.choice([0, 0.5])
    deck = sorted(variant.deck, key=lambda card: rng.random() - bias * (card[1] == "h"))
    size = 2 + board_size + 2 * opponents + (16 if board_size else 9)
    live, dead = rng.sample(deck[:size], size), deck[size:]
    hand, board, pool = live[:2], live[2 : 2 + board_size], live[2 + board_size :]
    ranges = [
        {
            held: rng.choice([1, 1, 0.25])
            for held in [
                tuple(pool[2 * seat : 2 * seat + 2]),
                *rng.sample(list(combinations(pool[:8], 2)), rng.choice([0, 2])),
            ]
        }
        for seat in range(opponents)
    ]
    body = {"hand": hand, "board": board, "dead": dead, **variant.request}
    body["opponents"] = [twins.range_text(each).removesuffix(":1") for each in ranges]
    return body, twins.outlook(hand, ranges, board, dead, variant)


@pytest.mark.parametrize("seed", range(45))
def test_a_street_against_opponents_equals_the_twin(api, seed):
    board_size = (3, 4, 0)[seed // 15]
    body, streets = small_spot(seed, board_size)
    players = 1 + len(body["opponents"])
    hits = {
        cards: (chance, equity) for cards, (chance, _, equity) in streets.items() if 2 * equity >= 1
    }
    held = sum(chance * equity for chance, equity in hits.values())
    hit, equity = (
        sum(chance for chance, _ in hits.values()),
        sum(each[0] * each[2] for each in streets.values()),
    )

    first = {"street": STREETS[board_size], "bet": 6}
    second = {"street": STREETS[max(3, board_size + 1)], "bet": 20, "probability": 0.2}
    reply = api.answer(DELTA, pot=10, stack=100, streets=[first, second], **body)
    street, pot = reply["streets"][0], 10 + 6 * players
    expected = {
        "probability": held,
        "hit_and_lose": hit - held,
        "equity": equity,
        "callers": players - 2,
        "ev": held * pot - 6,
        "ev_checked_down": equity * pot - 6,
        "ev_all_in": equity * (10 + 100 * players) - 100,
        "std_error": 0,
    }
    assert {name: street[name] for name in expected} == pytest.approx(expected, abs=1e-11)
    missed = (equity - held) * (pot + 20 * players) - (1 - hit) * 20
    assert reply["line_ev"] == pytest.approx(held * pot + missed - 6)
    if board_size:
        assert set(street["out_cards"]) == {card for (card,) in hits}
        cards = {
            each["card"]: each
            for each in api.answer(OUTS, **body)["cards"]
            if each["lead"] is not None
        }
        assert cards.keys() == {card for (card,) in streets}
        for (card,), (_, lead, share) in streets.items():
            assert (cards[card]["lead"], cards[card]["equity"]) == pytest.approx((lead, share))


@pytest.mark.parametrize("seed", range(150))
def test_the_verdict_never_contradicts_the_figures(api, seed):
    rng = random.Random(seed)
    deck, size = rng.sample(twins.HOLDEM.deck, 52), rng.choice([3, 3, 4, 5])
    opponents = [rng.choice([deck.pop() + deck.pop(), "22+,AT+"]) for _ in range(2)]
    bet = rng.choice([1, 20, 100])
    body = {
        "hand": deck[:2],
        "board": deck[2 : 2 + size],
        "opponents": opponents[: rng.randint(1, 2)],
        "pot": 100,
        "stack": bet + rng.choice([0, 1, 50, 1000]),
        "rake": rng.choice([None, {"rate": 0.05, "cap": 6}]),
        "streets": [{"street": STREETS[size], "bet": bet}],
    }
    [street] = api.answer(DELTA, **body)["streets"]
    verdict, limit = street["verdict"], street["max_direct_bet"]
    assert street["ev"] <= street["ev_checked_down"]
    assert (verdict == "drawing_dead") == (street["equity"] == 0)
    assert verdict != "cannot_repay" or street["ev_all_in"] < 0
    if verdict == "made_hand":
        assert street["lead_now"] >= street["required_equity"]
        return
    assert (verdict == "direct_odds") == (street["ev"] >= 0) == (limit is None or bet <= limit)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "street"),
    [
        ({"hand": "7h6h", "opponents": ["random", "40%"]}, "preflop"),
        (
            {"hand": "7h6h", "board": "Kh8h5c", "opponents": ["22+,Ax", "55+,KT+,QT+", "AT+,88+"]},
            "flop",
        ),
    ],
)
def test_past_the_budget_a_sample_says_so_and_is_near_the_truth(api, body, street):
    reply = api.answer(DELTA, pot=10, streets=[{"street": street, "bet": 5}], **body)
    players = [body["hand"], *body.get("opponents", [body.get("opponent")])]
    truth = api.answer("/v1/odds/equity", players=players, board=body.get("board"), trials=10**7)
    [figures] = reply["streets"]
    assert (reply["method"], 0 < figures["std_error"] < 0.01) == ("sampled", True)
    assert abs(figures["equity"] - truth["players"][0]["equity"]) < 3 * figures["std_error"]


def test_a_sampled_chance_to_hit_and_hold_is_near_the_exact_one(api):
    body = {
        "pot": 10,
        "hand": "7h6h",
        "opponent": "JJ+,AK",
        "streets": [{"street": "preflop", "bet": 5}],
    }
    exact = api.answer(DELTA, **body)
    sampled = api.answer(DELTA, method="sampled", **body)
    assert (exact["method"], sampled["method"]) == ("exact", "sampled")
    [truth], [estimate] = exact["streets"], sampled["streets"]
    assert abs(estimate["probability"] - truth["probability"]) < 3 * estimate["std_error"] < 0.02


def test_outs_and_delta_odds_share_one_entry_under_any_renaming(start_app):
    service = start_app()
    first = service.post(
        OUTS, {"hand": "AhKh", "board": "Qh7h2c", "opponents": ["QsQc", "JJ"]}
    ).json
    spot = {"hand": "AdKd", "board": "Qd7d2s", "opponents": ["JJ", "QcQs"]}
    renamed = service.post(OUTS, spot).json
    service.post(DELTA, spot | {"pot": 9, "stack": 5, "streets": [{"street": "flop", "bet": 5}]})
    assert service.metric("oddsmith_cache_lookups_total", result="miss") == 1
    assert {card["card"]: card["equity"] for card in renamed["cards"]} == {
        twins.rename_suits(card["card"], "cdhs"): card["equity"] for card in first["cards"]
    }


@pytest.mark.parametrize("cap", [None, 1, 8, 500])
@pytest.mark.parametrize("probability", [0.1, 0.3, 0.45])
def test_the_largest_direct_bet_allows_for_rake(api, cap, probability):
    def ask(bet):
        street = {"street": "turn", "bet": bet, "probability": probability}
        return api.answer(DELTA, pot=100, rake={"rate": 0.05, "cap": cap}, streets=[street])[
            "streets"
        ][0]

    assert ask(ask(1)["max_direct_bet"])["ev"] == pytest.approx(0, abs=1e-9)


def test_the_best_bet_allows_for_the_hands_that_beat_it(api):
    spot = {"hand": "6h5h", "board": "Kh9h2c3d", "opponent": "AhQh,AhJh,AhTh,QhJh,KQs,KJs"}
    curve = [{"bet": 0, "probability": 1}, {"bet": 900, "probability": 0}]
    streets = [{"street": "turn", "bet": 50}]
    payoff = api.answer(DELTA, pot=100, stack=950, streets=streets, call_curve=curve, **spot)[
        "payoff"
    ]
    # bet * (1 - bet / 900 - 1 / 3) peaks at 300.
    assert (payoff["best_bet"]["bet"], payoff["best_bet"]["winnings"]) == pytest.approx((300, 100))
    [interval] = payoff["profitable_bets"]
    for bet in interval.values():
        assert bet * (2 / 3 - bet / 900) == pytest.approx(payoff["debt"])


@pytest.mark.parametrize(
    ("hand", "verdict", "warning"),
    [("Kd9d", "made_hand", "assumed_typical"), ("KsJd", "direct_odds", "assumed_typical")],
)
def test_a_river_call_without_opponents(api, hand, verdict, warning):
    streets = [{"street": "river", "bet": 50}]
    reply = api.answer(DELTA, pot=100, hand=hand, board="Kh9h2c3d7s", streets=streets)
    assert (reply["streets"][0]["verdict"], reply["warnings"][0]["code"]) == (verdict, warning)


@pytest.mark.parametrize(
    ("body", "code", "pointer"),
    [
        ({"opponent": "AA", "opponents": ["KK"]}, "invalid_request", "/opponents"),
        ({"opponents": ["AsKs", "AsQs"]}, "invalid_request", "/opponents/1"),
        ({"opponents": ["AA"] * 10}, "invalid_request", "/opponents"),
        ({"opponents": ["AA"] * 3}, "no_legal_deal", "/opponents"),
        ({"opponents": ["AA", "6h6d"]}, "invalid_request", "/opponents/1"),
        ({"rake": {"rate": 5}}, "invalid_request", "/rake/rate"),
        ({"rake": {"rate": 1}}, "invalid_request", "/rake/rate"),
        (
            {"streets": [{"street": "river", "bet": 5, "outs": 9}]},
            "invalid_request",
            "/streets/0/outs",
        ),
    ],
)
def test_bad_input_is_pointed_out(api, body, code, pointer):
    spot = {"pot": 9, "hand": "6h5h", "board": "Kh9h2c", "streets": [{"street": "flop", "bet": 5}]}
    assert set(api.faults(DELTA, code, **spot | body)) == {pointer}
