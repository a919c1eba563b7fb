import random

import numpy as np
import pytest

DELTA = "/v1/delta-odds"


def random_line(rng):
    names = ["preflop", "flop", "turn"]
    first = rng.randrange(3)
    streets = []
    for name in names[first : rng.randint(first + 1, 3)]:
        bet = round(rng.uniform(1, 30), 2)
        draw = rng.choice(
            [{"outs": rng.randint(2, 30) / 2}, {"probability": rng.uniform(0.05, 0.4)}]
        )
        invested, callers = rng.choice([0, round(bet / 3, 2)]), rng.choice([0, 0, 2])
        streets.append(
            {"street": name, "bet": bet, "invested": invested, "callers": callers, **draw}
        )
    return {
        "pot": round(rng.uniform(1, 30), 2),
        "stack": rng.choice([None, 150, 400]),
        "streets": streets,
    }


@pytest.mark.parametrize("seed", range(60))
def test_loss_is_debt_times_p_and_winning_the_debt_makes_the_call_fair(api, seed):
    for street in api.answer(DELTA, **random_line(random.Random(seed)))["streets"]:
        hit, debt = street["probability"], street["debt"]
        assert street["loss"] == pytest.approx(debt * hit) == -street["ev"]
        won_at_once = street["pot"] + street["bet"] * (1 + street["callers"]) + street["invested"]
        assert hit * (won_at_once + debt) - (1 - hit) * street["to_call"] == pytest.approx(
            0, abs=1e-9
        )


@pytest.mark.parametrize("seed", range(20))
def test_the_largest_direct_bet_leaves_no_debt(api, seed):
    line = random_line(random.Random(seed)) | {"stack": None}
    largest = api.answer(DELTA, **line)["streets"][0]["max_direct_bet"]
    line["streets"][0]["bet"] = 1e9 if largest is None else largest
    debt = api.answer(DELTA, **line)["streets"][0]["debt"]
    assert debt < 0 if largest is None else debt == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("seed", range(100))
def test_no_point_of_a_fine_grid_beats_the_best_bet_or_disputes_the_profitable_bets(api, seed):
    rng = random.Random(seed)
    bets = sorted(rng.sample(range(0, 300, 5), rng.randint(2, 8)))
    calls = [rng.choice([0, 1, 0.5, round(rng.random(), 3)]) for _ in bets]
    curve = [{"bet": bet, "probability": call} for bet, call in zip(bets, calls, strict=True)]
    basis = rng.choice(["line", "last_street"])
    reply = api.answer(DELTA, call_curve=curve, points=7, payoff_basis=basis, **random_line(rng))
    payoff, largest = reply["payoff"], reply["stack_left"] or bets[-1]

    def winnings(bet):
        return bet * np.interp(bet, bets, calls)

    grid, best = np.linspace(0, largest, 20_001), payoff["best_bet"]
    assert 0 <= best["bet"] <= largest
    assert best["winnings"] == pytest.approx(winnings(best["bet"]))
    assert winnings(grid).max() <= best["winnings"] + 1e-9
    inside = np.zeros(len(grid), bool)
    for interval in payoff["profitable_bets"]:
        inside |= (interval["from_bet"] <= grid) & (grid <= interval["to_bet"])
    profit = winnings(grid) - payoff["debt"]
    assert inside[profit > 1e-9].all()
    assert not inside[profit < -1e-9].any()
    spaced = np.linspace(0, largest, 7)
    remaining = [point["remaining_debt"] for point in payoff["points"]]
    assert remaining == pytest.approx(payoff["debt"] - winnings(spaced))


def owing_ten(*curve):
    """Odds of 3 against pot odds of 2, on a call of 10."""
    return {
        "pot": 10,
        "streets": [{"street": "turn", "bet": 10, "probability": 0.25}],
        "call_curve": [{"bet": bet, "probability": call} for bet, call in curve],
    }


def test_the_smallest_of_equally_good_bets_is_best(api):
    payoff = api.answer(DELTA, **owing_ten((20, 1), (21, 0), (39, 0), (40, 0.5)))["payoff"]
    assert payoff["best_bet"]["bet"] == 20
    assert len(payoff["profitable_bets"]) == 2


def test_winning_exactly_the_debt_is_not_profitable(api):
    payoff = api.answer(DELTA, **owing_ten((0, 1), (40, 0)))["payoff"]
    assert (payoff["best_bet"]["remaining_debt"], payoff["profitable_bets"]) == (0, [])


def test_an_interval_runs_on_across_the_curves_points(api):
    payoff = api.answer(DELTA, **owing_ten((0, 1), (20, 1), (30, 0.9), (50, 0.9)))["payoff"]
    assert payoff["profitable_bets"] == [{"from_bet": 10, "to_bet": 50}]


@pytest.mark.parametrize(
    ("pot", "bet", "draw"),
    [(2.8, 0.9, {"outs": 9}), (0.3, 0.1, {"probability": 0.2}), (7, 7, {"probability": 1 / 3})],
)
def test_an_exactly_fair_price_owes_exactly_nothing(api, pot, bet, draw):
    [street] = api.answer(DELTA, pot=pot, streets=[{"street": "turn", "bet": bet, **draw}])[
        "streets"
    ]
    assert (street["debt"], street["loss"], street["verdict"]) == (0, 0, "direct_odds")


def test_a_half_rounds_up(api):
    streets = [{"street": "turn", "bet": 4, "outs": 9}]
    assert (
        api.answer(DELTA, pot=5, streets=streets, odds_decimals=1)["streets"][0]["pot_odds"] == 2.3
    )


def test_a_dead_draw_has_no_payoff(api):
    streets = [{"street": "flop", "bet": 5, "outs": 0}, {"street": "turn", "bet": 20, "outs": 4}]
    assert api.answer(DELTA, pot=10, streets=streets)["payoff"] is None
    assert (
        api.answer(DELTA, pot=10, streets=streets, payoff_basis="last-street")["payoff"]["debt"]
        == 170
    )


@pytest.mark.parametrize("opponent", [None, "QsQc", "TT+,AQ:0.5"])
@pytest.mark.parametrize("game", ["holdem", "short_deck"])
def test_from_cards_each_street_has_the_chance_of_the_board_so_far(api, game, opponent):
    cards = {"hand": "AhKh", "opponent": opponent, "game": game, "dead": "9h"}
    streets = [{"street": "flop", "bet": 5}, {"street": "turn", "bet": 10}]
    flop, turn = (
        api.answer("/v1/odds/outs", board=board, **cards) for board in ("Qh7h6c", "Qh7h6cJd")
    )
    line = api.answer(DELTA, pot=10, board="Qh7h6cJd8s", streets=streets, **cards)["streets"]
    if opponent:  # else the equity is against the typical player
        assert [street["equity"] for street in line] == [
            each["by_river"]["probability"] for each in (flop, turn)
        ]
    assert line[1]["probability"] <= turn["next_street"]["probability"]
    if opponent is None:
        assert [street["out_cards"] for street in line] == [flop["outs"], turn["outs"]]
        assert [street["probability"] for street in line] == [
            each["next_street"]["probability"] for each in (flop, turn)
        ]
        return
    [all_in] = api.answer(DELTA, pot=10, stack=5, board="Qh7h6c", streets=streets[:1], **cards)[
        "streets"
    ]
    assert all_in["probability"] == pytest.approx(flop["by_river"]["probability"])


def test_before_the_flop_a_hand_draws_to_its_ranks_and_all_in_has_its_equity(api):
    def chance(**body):
        reply = api.answer(
            DELTA, pot=3, hand="7s7h", streets=[{"street": "preflop", "bet": 4}], **body
        )
        return reply["streets"][0]["probability"]

    assert chance() == 2304 / 19600
    equity = api.answer("/v1/odds/equity", players=["7s7h", "AK"])["players"][0]["equity"]
    assert chance(opponent="AK", stack=4) == pytest.approx(equity)


FLOP, TURN = {"street": "flop", "bet": 5, "outs": 9}, {"street": "turn", "bet": 5, "outs": 9}


@pytest.mark.parametrize(
    ("body", "pointer", "mentions"),
    [
        ({"streets": []}, "/streets", "1 to 4"),
        ({"streets": [TURN, FLOP]}, "/streets/1/street", "in order"),
        ({"streets": [FLOP, TURN], "stack": 5}, "/streets/1", "whole stack"),
        ({"streets": [FLOP | {"invested": 4}], "stack": 3}, "/streets/0/invested", "stack"),
        ({"streets": [FLOP | {"probability": 0.2}]}, "/streets/0/probability", "not both"),
        ({"streets": [FLOP | {"outs": None}]}, "/streets/0/outs", "`hand`"),
        ({"streets": [TURN | {"outs": 47}]}, "/streets/0/outs", "46 unseen"),
        (
            {"streets": [TURN | {"outs": None}], "hand": "6d5d", "board": "KdTd2c"},
            "/board",
            "4 cards",
        ),
        ({"opponent": "AA"}, "/opponent", "`hand`"),
        ({"stack": 20, "payoff_bet": 16}, "/payoff_bet", "15"),
        ({"points": 1}, "/points", "2 to 500"),
        ({"call_curve": owing_ten((5, 1), (5, 0))["call_curve"]}, "/call_curve/1/bet", "larger"),
        (
            {"call_curve": owing_ten((5, 90), (9, 0))["call_curve"]},
            "/call_curve/0/probability",
            "35%",
        ),
    ],
)
def test_bad_input_says_what_to_change(api, body, pointer, mentions):
    assert mentions in api.faults(DELTA, **{"pot": 10, "streets": [FLOP]} | body)[pointer]
