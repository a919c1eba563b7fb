"""Flops, exact and fast; sizes as players write them; and one hand's values."""

import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from service.poker.core.card_reader import read_cards
from service.poker.core.variants import HOLDEM
from service.poker.holdem.ranges.reader import read_range
from service.poker.solvers.postflop.boards import deal_boards
from service.poker.solvers.postflop.iteration import solve
from service.poker.solvers.postflop.view import view_after
from service.queries.solve.canonical import canonical_spot
from service.queries.solve.question import SolveQuestion
from service.workspace.work import LocalWorkspace
from tests.support.solver_twin import PlainSolver
from tests.support.spots import POLAR, SOLVE, WIDE, any_spot, step_of

FLOP = {"board": "Td9d6h", "ranges": ["99+,AQs+,KQs,87s", "JJ-66,AJs,KJs,QJs"], "pot": 100}
FLOP |= {"stack": 250}


def evs_of(reply):
    return [each["ev"] for each in reply["players"]]


def points_of(api, body, line=()):
    reply = api.answer(SOLVE, **body | {"line": list(line)})
    if reply["to_act"] is not None:
        yield list(line), reply
        for action in reply["actions"]:
            yield from points_of(api, body, (*line, step_of(action)))


@pytest.mark.parametrize("seed", [1, pytest.param(3, marks=pytest.mark.slow)])
def test_a_plain_twin_agrees_on_small_flops(api, seed):
    body, ranges, variant = any_spot(seed, 3, hands=4)
    body |= {"stack": 120, "bets": [0.6], "method": "exact", "exploitability": 0.001}
    rake = tuple(body.get("rake", {"rate": 0, "cap": 0}).values())
    twin = PlainSolver(body["board"], ranges, 100, 120, [0.6], rake, variant)
    assert evs_of(api.answer(SOLVE, **body)) == pytest.approx(twin.solve(0.002), abs=0.3)


@pytest.mark.slow
@pytest.mark.parametrize(("board", "turns"), [("Kh8h3h", 23), ("Kh8h3c", 36), ("KhKd3c", 37)])
def test_merging_idle_suits_changes_no_value(board, turns):
    ranges = [read_range(each, HOLDEM.game) for each in ("AA,88,A5s,76s", "QQ,AKs,T9s")]
    question = SolveQuestion(read_cards(board), ranges, Fraction(10), Fraction(8))
    merged = canonical_spot(LocalWorkspace(), question).spot
    spots = merged, replace(merged, merges_suits=False)
    assert [len(deal_boards(spot)[1].masks) for spot in spots] == [turns, 49]
    solutions = [solve(spot, 1e-9, 200) for spot in spots]
    one, other = (view_after(*pair, ()) for pair in zip(spots, solutions, strict=True))
    assert solutions[0].exploitability == pytest.approx(solutions[1].exploitability, abs=1e-3)
    # An equilibrium fixes a hand's value, but not that of an action which it never takes.
    np.testing.assert_allclose(one.evs.max(axis=0), other.evs.max(axis=0), atol=5e-3)


@pytest.mark.parametrize("seed", range(6))
def test_fast_is_near_exact(api, seed):
    body = any_spot(seed, 3 + seed % 2, hands=20)[0] | {"stack": 150, "bets": [0.7]}
    fast, exact = (api.answer(SOLVE, method=method, **body) for method in ("fast", "exact"))
    assert (fast["method"], fast["exploitability"], exact["method"]) == ("fast", None, "exact")
    assert evs_of(fast) == pytest.approx(evs_of(exact), abs=3)  # tiny ranges are its worst case
    pairs = list(zip(fast["hands"], exact["hands"], strict=True))
    loss = sum(
        true["weight"] * (max(true["evs"]) - np.dot(own["frequencies"], true["evs"]))
        for own, true in pairs
    )
    assert loss / sum(true["weight"] for _, true in pairs) < 0.5


@pytest.mark.slow
def test_a_best_answer_gains_little_from_a_fast_flop(api):
    """It is the answers to rare bets that a best answer looks for."""
    body = {"board": "As7s2s", "ranges": ["66-22,A7s-A2s,K9s,87s", "TT+,AJs+,KQs,AKo"], "pot": 100}
    body |= {"stack": 250, "most_raises": 1, "turn_bets": ["a"], "river_bets": []}
    locks = [
        {"line": line, "action": step_of(action), "range": shares_of(reply, place)}
        for line, reply in points_of(api, body | {"method": "fast"})
        for place, action in enumerate(reply["actions"][:-1])
        if reply["to_act"] == 1
    ]
    free, locked = (api.answer(SOLVE, **body, method="exact", locks=each) for each in ([], locks))
    assert evs_of(locked)[1] > evs_of(free)[1] - 1


def shares_of(reply, place):
    shares = {"".join(hand["hand"]): hand["frequencies"][place] for hand in reply["hands"]}
    return ",".join(f"{hand}:{int(1e4 * share) / 1e4:.4f}" for hand, share in shares.items())


@pytest.mark.parametrize("method", ["fast", "exact"])
def test_suits_and_the_scale_of_money_change_nothing(start_app, method):
    body = FLOP | {"ranges": ["AdKd,99,8h7h", "JdTh,QQ,AA"], "method": method, "bets": [0.5]}
    first = start_app().post(SOLVE, body).json
    assert start_app().post(SOLVE, body).json == first
    renamed = {"board": "6cTs9s", "ranges": ["AsKs,99,8c7c", "JsTc,QQ,AA"]}
    second = start_app().post(SOLVE, body | renamed | {"pot": 0.3, "stack": 0.75}).json
    assert evs_of(second) == pytest.approx([0.003 * each for each in evs_of(first)], rel=1e-12)
    mixes = [sorted(hand["frequencies"] for hand in each["hands"]) for each in (first, second)]
    assert mixes[0] == mixes[1]


def test_a_flop_leads_to_the_river_with_only_the_sizes_given(api):
    body, rng = FLOP | {"stack": 900, "river_bets": ["150%"], "method": "fast"}, random.Random(1)
    for card, shares in (("2c", [0.33, 0.75]), ("3s", [0.66]), ("", [1.5])):
        reply = api.answer(SOLVE, **body)
        amounts = [each["amount"] for each in reply["actions"][1:]]
        assert amounts == pytest.approx([min(body["stack"], s * body["pot"]) for s in shares])
        ended = api.answer(SOLVE, line=[{"bet": rng.choice(amounts)}, "call"], **body)
        if card:
            body = ended["next"]["body"] | {"board": body["board"] + card}
    assert (ended["next"], ended["method"]) == (None, "exact")


@pytest.mark.parametrize("method", ["fast", "exact"])
def test_an_action_that_no_hand_takes_is_still_answered_well(api, method):
    body = {"board": "Ks7d2c3h", "ranges": ["TT", "KK,65o"], "pot": 100, "stack": 2000}
    facing = api.answer(SOLVE, **body, bets=["a"], method=method, line=[{"bet": 2000}])
    sets = [each for each in facing["hands"] if each["hand"][0][0] == "K"]
    assert [each["ev"] for each in sets] == pytest.approx([2100] * 3, rel=1e-3)


def test_a_lock_binds_a_fast_flop(api):
    locks = [{"action": "check", "range": "random"}]
    reply = api.answer(SOLVE, **FLOP, method="fast", locks=locks)
    assert [each["frequency"] for each in reply["actions"]] == pytest.approx([1, 0, 0])


@pytest.mark.slow
def test_a_default_flop_between_full_ranges_is_fast_and_fits_the_budget(api):
    reply = api.answer(SOLVE, board="Ks7d2c", ranges=["random"] * 2, pot=5, stack=100, hand="KhQh")
    assert (reply["method"], reply["warnings"], len(reply["hands"])) == ("fast", [], 1)
    assert sum(evs_of(reply)) == pytest.approx(5, rel=1e-4)
    body = {"board": "Ks7d2c", "ranges": ["random"] * 2, "pot": 5, "stack": 100, "method": "exact"}
    [detail] = api.faults(SOLVE, "too_expensive", **body).values()
    assert ("`method: fast`" in detail, "respond-async" in detail) == (True, True)


@pytest.mark.parametrize(
    ("sizes", "line", "amounts"),
    [
        ({"bets": ["50%", " 75 % ", "a"]}, [], [0, 50, 75, 1300]),
        ({"bets": ["e"]}, [], [0, 100]),  # 100, 300 and 900 are all-in by the river
        ({"bets": ["Geometric"], "raises": ["3x", "ALL-IN"]}, [{"bet": 100}], [0, 100, 300, 1300]),
        ({"bets": {"first": [], "second": [0.2]}}, [], [0]),
        ({"bets": {"first": [], "second": [0.2]}}, ["check"], [0, 20]),
        ({"bets": [1], "raises": {"second": []}}, [{"bet": 100}], [0, 100]),
    ],
)
def test_sizes_as_players_write_them(api, sizes, line, amounts):
    body = FLOP | {"ranges": ["AA", "KK"], "stack": 1300, "turn_bets": [], "river_bets": []}
    reply = api.answer(SOLVE, **body | sizes, line=line)
    assert [each["amount"] for each in reply["actions"]] == pytest.approx(amounts)


def test_a_bare_number_above_five_is_probably_a_percentage(api):
    replies = (api.answer(SOLVE, **POLAR | {"bets": [size]}) for size in (10, "1000%", 5))
    codes = [[each["code"] for each in reply["warnings"]] for reply in replies]
    assert codes == [["large_size"], [], []]


def test_one_hand_has_the_figures_that_the_whole_reply_gives_it(api):
    whole = api.answer(SOLVE, **WIDE, line=["check"])
    asked = api.answer(SOLVE, **WIDE, line=["check"], hand="AhJh", seat=1)
    assert asked["hands"] == [each for each in whole["hands"] if each["hand"] == ["Ah", "Jh"]]
    assert api.answer(SOLVE, **WIDE, line=["check"], hand="AhJh", seat=0)["hands"] == []


@pytest.mark.parametrize("method", ["fast", "exact"])
def test_a_hand_that_the_range_lacks_is_valued_and_moves_nothing(api, method):
    body = WIDE | {"method": method, "line": [{"bet": 66}]}
    whole, asked = api.answer(SOLVE, **body), api.answer(SOLVE, **body, hand="KcJs")
    [nuts] = asked["hands"]
    assert evs_of(asked) == pytest.approx(evs_of(whole), abs=0.3)
    assert (nuts["weight"], nuts["evs"][0], nuts["frequencies"][0] < 0.01) == (0, 0, True)
    assert nuts["ev"] > whole["pot"]


@pytest.mark.parametrize(
    "body",
    [
        WIDE,
        WIDE | {"board": "Td9d6hQc2s"},
        FLOP | {"method": "fast", "ranges": FLOP["ranges"][::-1]},
    ],
)
def test_no_hand_often_takes_an_action_that_is_clearly_behind_without_a_warning(api, body):
    quiet = [reply for _, reply in points_of(api, body) if not reply["warnings"]]
    assert len(quiet) >= 4
    for hand in (hand for reply in quiet for hand in reply["hands"]):
        for frequency, ev in zip(hand["frequencies"], hand["evs"], strict=True):
            assert frequency <= 0.05 or ev >= max(hand["evs"]) - 5.001


def test_trees_that_differ_in_the_tenth_digit_do_not_share_a_solution(api):
    locks = [{"action": {"bet": 10}, "range": "KK:0.5"}]
    for bet in (0.10000000009, 0.10000000012):
        reply = api.answer(SOLVE, **POLAR | {"bets": [bet], "locks": locks})
        assert sum(evs_of(reply)) == pytest.approx(100, abs=0.01)


@pytest.mark.slow
def test_a_large_solution_is_walked_with_one_solve(start_app, redis_server):
    body = {"board": "Ks7d2c3h9s", "ranges": ["random"] * 2, "pot": 10, "stack": 1000}
    body |= {"bets": [0.25, 0.5, 1, 2], "raises": [0.3, 0.6, 1, 2], "hand": "AhAd"}
    first, second = (start_app(redis_url=redis_server.url) for _ in range(2))
    replies = [
        app.post(SOLVE, body | {"line": line})
        for app, line in ((first, []), (first, [{"bet": 5}, {"raise": 25}]), (second, []))
    ]
    assert [each.headers["X-Cache"] for each in replies] == ["MISS", "HIT", "HIT"]
    assert first.get("/readyz").json["status"] == "ready"
