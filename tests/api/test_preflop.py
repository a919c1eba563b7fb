"""The solver before the flop, against a best response built from its replies, and push or fold."""

import random

import numpy as np
import pytest

from service.poker.solvers.preflop.flop_values import fitted_flop_values
from service.poker.solvers.preflop.iteration import solve
from service.poker.solvers.preflop.table import PreflopTable, Pruning
from service.poker.solvers.preflop.walk import first_point
from tests.support.preflop_twin import PlainTable, Turn
from tests.support.spots import SOLVE, step_of

PREFLOP, PUSH_FOLD = "/v1/solve/preflop", "/v1/tournament/push-fold"
TO_THE_BUTTON = ["fold"] * 3
BUTTON_OPENS = [*TO_THE_BUTTON, {"raise": 2.5}, "fold"]


def played(reply):
    return 1 - reply["actions"][0]["frequency"]


def by_class(reply):
    return {each["hand"]: each for each in reply["hands"]}


def tree_of_replies(api, body, line, bets, live):
    reply = api.post(PREFLOP, body | {"line": line}).json
    turn = Turn([bet + body["ante"] for bet in bets], live, seat := reply["to_act"])
    assert sum(turn.put_in) == pytest.approx(reply["pot"])
    turn.strategy = np.array([each["frequencies"] for each in reply["hands"]]).T
    for action in reply["actions"]:
        after, kind = list(bets), action["action"]
        after[seat] = action["amount"] if kind == "raise" else bets[seat] + action["amount"]
        left = [each for each in live if each != seat or kind != "fold"]
        turn.children.append(tree_of_replies(api, body, [*line, step_of(action)], after, left))
    return turn


@pytest.mark.parametrize("seed", range(4))
def test_a_best_response_confirms_the_exploitability(api, seed):
    rng, seats = random.Random(seed), 2 + seed % 2
    stacks, rake = rng.sample([9, 17, 26, 60, 140], seats), (0.05 * (seed > 1), 2)
    body = {"stacks": stacks, "ante": 0.125 * (seed % 3), "rake": {"rate": rake[0], "cap": 2}}
    root = tree_of_replies(api, body, [], [0, 0.5, 1][-seats:], list(range(seats)))
    twin, reply = PlainTable(root, stacks, rake), api.answer(PREFLOP, **body)
    gain = max(twin.values("exploit") - twin.values())
    assert 0 < reply["exploitability"] == pytest.approx(gain, abs=1e-4)
    assert gain <= 0.01
    mean = np.average([each["ev"] for each in reply["hands"]], weights=combos_of(reply))
    assert mean - root.put_in[0] == pytest.approx(twin.values()[0], abs=1e-4)


def combos_of(reply):
    return [{"s": 4, "o": 12}.get(each["hand"][-1], 6) for each in reply["hands"]]


@pytest.mark.parametrize("body", [{"stacks": [10, 14]}, {"stacks": [25, 7], "big_blind_ante": 1}])
def test_held_to_all_in_or_fold_it_agrees_with_push_or_fold(api, body):
    [push] = api.answer(PUSH_FOLD, **body)["pushes"]
    for line, theirs in (([], push), ([{"raise": "all_in"}], push["calls"][0])):
        reply = api.answer(PREFLOP, opens=["all_in"], line=line, **body)
        assert played(reply) == pytest.approx(theirs["share"], abs=0.01)
        gains = {name: each["gain"] for name, each in theirs["hands"].items()}
        assert {n: h["evs"][1] for n, h in by_class(reply).items()} == pytest.approx(
            gains, abs=0.03
        )


def test_the_same_holds_at_a_larger_table_where_one_call_ends_the_betting(api):
    table = PreflopTable((8.0,) * 4, opens=(8,))
    point = first_point(
        table, lambda _, game: solve(game(), fitted_flop_values(), 1000), Pruning(2)
    )
    gains = [
        each["gain"]
        for each in api.answer(PUSH_FOLD, stacks=[8] * 4)["pushes"][0]["hands"].values()
    ]
    # Here the big blind may also call behind a caller, which costs the pusher a little.
    assert point.evs[1] == pytest.approx(gains, abs=0.12)


@pytest.mark.parametrize("seed", range(3))
def test_antes_widen_the_opens_and_a_later_seat_opens_more(api, seed):
    stacks = [random.Random(seed).choice([18, 30, 45, 100])] * 5
    opens = [
        [played(api.answer(PREFLOP, stacks=stacks, line=["fold"] * n, **ante)) for n in range(3)]
        for ante in ({}, {"big_blind_ante": 1})
    ]
    assert (np.diff(opens, axis=0) > 0.02).all()
    assert (np.diff(opens, axis=1) > 0.02).all()


@pytest.mark.parametrize("stack", [40, 100, 200])
def test_rake_narrows_the_calls(api, stack):
    body = {"stacks": [stack] * 3, "opens": [2.5], "line": [{"raise": 2.5}, "fold"]}
    free, raked = (api.answer(PREFLOP, **body, rake={"rate": r, "cap": 3}) for r in (0, 0.05))
    assert raked["actions"][1]["frequency"] < free["actions"][1]["frequency"] - 0.04


@pytest.mark.parametrize("pair", ["22", "44"])
def test_small_pairs_gain_from_depth(api, pair):
    def calls(folds, hand):
        body = {"opens": [2.5], "line": [{"raise": 2.5}, *["fold"] * folds], "hand": hand}
        replies = [api.answer(PREFLOP, stacks=[n] * 5, **body) for n in (20, 60, 200)]
        return np.array([reply["hands"][0]["evs"][1] for reply in replies])

    short, middling, deep = calls(1, pair)
    assert short + 0.1 < middling < deep
    # In the big blind the flop solver finds no more gain past 60 big blinds. Other hands lose.
    short, middling, deep = in_the_blind = calls(3, pair)
    assert short + 0.03 < min(middling, deep)
    assert (np.diff(in_the_blind - calls(3, "A9o")) > 0).all()


def test_flatting_aces_to_a_three_bet_costs_little(api):
    line = [*BUTTON_OPENS, {"raise": 11}]
    [aces] = api.answer(PREFLOP, line=line, hand="AsAd")["hands"]
    assert max(aces["evs"]) - aces["evs"][1] < 4


def test_lines_and_scales_of_money_share_one_solve(start_app, redis_server):
    first, second = (start_app(redis_url=redis_server.url) for _ in range(2))
    asked = first.post(PREFLOP, {"stacks": [30, 45, 22, 70]})
    body, rng = {"stacks": [0.6, 0.9, 0.44, 1.4], "big_blind": 0.02, "line": []}, random.Random(2)
    scaled = second.post(PREFLOP, body)
    assert scaled.json["hands"][0]["ev"] == pytest.approx(0.02 * asked.json["hands"][0]["ev"])
    while (reply := second.post(PREFLOP, body)).json["actions"]:
        actions = reply.json["actions"]
        body["line"].append(step_of(rng.choices(actions, [a["frequency"] for a in actions])[0]))
        assert (asked.headers["X-Cache"], reply.headers["X-Cache"]) == ("MISS", "HIT")


def test_a_hand_goes_on_to_the_flop_solver(api):
    body = {"big_blind": 2, "rake": {"rate": 0.05, "cap": 6}}
    facing = [*TO_THE_BUTTON, {"raise": 5}, "fold", {"raise": 22}]
    called = api.answer(PREFLOP, line=facing, **body)["actions"][1]
    ended = api.answer(PREFLOP, line=[*facing, "call"], **body)
    assert [each["range"] for each in ended["players"][2:5]] == [None, called["range"], None]
    flop = ended["next"]["body"]
    assert (flop["pot"], flop["stack"], flop["rake"]) == (45, 178, body["rake"])
    reply = api.answer(ended["next"]["path"], **flop, board="Ks7d2c", hand="AsAh")
    assert (ended["next"]["path"], reply["hands"][0]["weight"]) == (SOLVE, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        ["call"] * 5,
        [{"raise": 3}, "call", "call"],
        [{"raise": 2.5}, {"raise": 8}, {"raise": 18}],
        [{"raise": 2.5}, {"raise": 8}, "call", "call", "call"],
        [{"raise": 100}, "call", "call", "call"],
    ],
)
def test_aces_play_on_wherever_the_tree_was_pruned(api, line):
    reply = api.answer(PREFLOP, line=line)
    aces, trash = by_class(reply)["AA"], by_class(reply)["72o"]
    assert (aces["frequencies"][0] < 0.02, aces["ev"] > 5) == (True, True)
    assert trash["frequencies"][0] > 0.9


def test_a_new_size_takes_the_whole_raising_range(api):
    usual, larger = (
        api.answer(PREFLOP, line=[*TO_THE_BUTTON, {"raise": size}, "fold"]) for size in (2.5, 3)
    )
    assert 0.03 < played(usual) - played(larger) < 0.2
    shares = [
        api.answer("/v1/ranges", range=r["players"][3]["range"])["share"] for r in (usual, larger)
    ]
    assert shares[1] == pytest.approx(shares[0], abs=0.06)


@pytest.mark.parametrize(
    "body",
    [
        {"stacks": [2, 2]},
        {"stacks": [0.3, 0.4]},
        {"stacks": [0.1, 5, 0.2, 300], "ante": 0.2},
        {"stacks": [300, 300], "rake": {"rate": 0.9}},
        {"stacks": [40] * 3, "small_blind": 0, "big_blind_ante": 5},
        {"stacks": [3e-8] * 3, "big_blind": 1e-9},
        pytest.param({"stacks": [300] * 9, "ante": 0.1}, marks=pytest.mark.slow),
    ],
)
def test_extreme_tables_converge(api, body):
    [item] = api.answer("/v1/batch", requests=[{"path": PREFLOP, "body": body}])["responses"]
    assert (item["status"], item["body"]["warnings"]) == (200, [])


@pytest.mark.parametrize(
    ("body", "pointer", "mentions"),
    [
        ({"stacks": [1500, 3000]}, "/stacks/0", "`big_blind` forgotten"),
        ({"stacks": [100, 700], "big_blind": 2}, "/stacks/1", "350 big blinds"),
        ({"game": "omaha"}, "/game", "only holdem"),
        ({"opens": [1.5]}, "/opens/0", "big blinds"),
        ({"hand": "AK"}, "/hand", "one class"),
        ({"line": ["check"]}, "/line/0", "1 to call"),
        ({"line": [{"bet": 3}]}, "/line/0", "fold, call or raise"),
        ({"line": [{"raise": 3}, {"raise": 4}]}, "/line/1", "at least 5"),
        ({"line": ["fold"] * 6}, "/line/5", "is over"),
        ({"stacks": [50, 4, 50], "line": [{"raise": 3}, {"raise": 4}, "call", {"raise": 9}]},
         "/line/3", "does not reopen"),
    ],
)  # fmt: skip
def test_bad_input_names_the_field_and_the_cause(api, monkeypatch, body, pointer, mentions):
    monkeypatch.setattr("service.queries.solve.preflop.solve", None)
    assert mentions in api.faults(PREFLOP, **body)[pointer]
