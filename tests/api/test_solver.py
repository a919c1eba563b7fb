"""The solver, against a best response built from its replies, and against a plain twin."""

import random
from functools import cache

import pytest

from tests.support import twins
from tests.support.solver_twin import PlainSolver
from tests.support.spots import POLAR, SOLVE, WIDE, any_spot, step_of


def values_from_replies(api, body, ranges, variant, player, locks):
    """Return the player's value with the published play, and with a best response."""
    score = cache(lambda hand: twins.score([*hand, *body["board"]], variant))
    rake = body.get("rake", {"rate": 0, "cap": 0})

    def ending(put, folder, reach):
        whole = body["pot"] + 2 * min(put)
        prize = whole - min(rake["rate"] * whole, rake["cap"])

        def share(own, other):
            if folder is not None:
                return folder != player
            return ((score(own) > score(other)) + (score(own) >= score(other))) / 2

        values = {
            own: sum(
                w * (prize * share(own, o) - min(put))
                for o, w in reach.items()
                if not {*own} & {*o}
            )
            for own in ranges[player]
        }
        return values, values

    def walk(line, put, reach):
        response = api.post(SOLVE, body | {"line": line})
        if response.status_code == 422:  # the locks let no hand get here
            assert "no two hands" in response.text
            return (dict.fromkeys(ranges[player], 0),) * 2
        reply, below = response.json, []
        seat = reply["to_act"]
        plays = {frozenset(each["hand"]): each["frequencies"] for each in reply["hands"]}
        plays = {hand: plays.get(frozenset(hand), [0] * 9) for hand in ranges[seat]}
        for place, action in enumerate(reply["actions"]):
            kind, after = action["action"], list(put)
            after[seat] = max(put) if kind == "call" else action["amount"] or put[seat]
            onward = reach if seat == player else {h: w * plays[h][place] for h, w in reach.items()}
            if kind in ("fold", "call") or (kind == "check" and seat):
                below.append(ending(after, seat if kind == "fold" else None, onward))
            else:
                below.append(walk([*line, step_of(action)], after, onward))
        if seat != player:
            return tuple(
                {h: sum(each[way][h] for each in below) for h in ranges[player]} for way in (0, 1)
            )
        followed, best = {}, {}
        for hand, play in plays.items():
            followed[hand] = sum(
                share * each[0][hand] for share, each in zip(play, below, strict=False)
            )
            values, fixed, free = [each[1][hand] for each in below], 0, 1
            for at, place, weights in locks:
                if at == line and hand in weights:
                    assert play[place] == pytest.approx(weights[hand], abs=1e-6) or not any(play)
                    fixed, free = weights[hand] * values.pop(place), 1 - weights[hand]
            best[hand] = fixed + free * max(values)
        return followed, best

    deals = sum(
        a * b for x, a in ranges[0].items() for y, b in ranges[1].items() if not {*x} & {*y}
    )
    found = walk([], [0, 0], ranges[1 - player])
    return [sum(ranges[player][hand] * each[hand] for hand in each) / deals for each in found]


@pytest.mark.parametrize("seed", range(12))
def test_a_best_response_confirms_the_exploitability(api, seed):
    (body, ranges, variant), locks = any_spot(seed, 5), []
    if seed % 4 > 1:
        bet = {"bet": min(body["stack"], 100 * body["bets"][0])}
        for seat, line, action in ((0, [], bet), (1, [bet], "call")):
            weights = dict(zip(ranges[seat], [1, 0.3, 0.3, 0.7], strict=False))
            locks.append((line, 1, weights))
            body.setdefault("locks", []).append(
                {"line": line, "action": action, "range": twins.range_text(weights)}
            )
    reply = api.answer(SOLVE, **body)
    values = [values_from_replies(api, body, ranges, variant, p, locks) for p in range(2)]
    assert [each["ev"] for each in reply["players"]] == pytest.approx(
        [v[0] for v in values], abs=1e-3
    )
    gain = sum(best - followed for followed, best in values) / 2 / 100
    assert 0 < reply["exploitability"] == pytest.approx(gain, abs=1e-5)
    assert gain <= 0.005


@pytest.mark.parametrize("seed", range(6))
def test_a_plain_twin_agrees_on_small_turns(api, seed):
    body, ranges, variant = any_spot(seed, 4, hands=8)
    body["bets"] = body["bets"][:1]
    rake = tuple(body.get("rake", {"rate": 0, "cap": 0}).values())
    twin = PlainSolver(body["board"], ranges, 100, body["stack"], body["bets"], rake, variant)
    reply = api.answer(SOLVE, exploitability=0.0005, **body)
    assert [each["ev"] for each in reply["players"]] == pytest.approx(twin.solve(0.001), abs=0.3)


@pytest.mark.parametrize("seed", range(10))
def test_every_point_of_a_line_adds_up(api, seed):
    (body, *_), rng, line = any_spot(seed, 4 + seed % 2), random.Random(seed), []
    while True:
        reply = api.answer(SOLVE, line=line, **body)
        lost = reply["pot"] - sum(each["ev"] for each in reply["players"])
        assert 0.06 * 100 - 0.01 < lost < 14.01 if "rake" in body else abs(lost) < 0.01
        ranges = [each["range"] for each in reply["players"]]
        game = {name: body[name] for name in ("board", "game", "ranking") if name in body}
        equity = api.answer("/v1/odds/equity", players=ranges, **game)["players"][0]["equity"]
        assert reply["players"][0]["equity"] == pytest.approx(equity, abs=0.005)
        if reply["to_act"] is None:
            break
        for hand in reply["hands"]:
            mixed = sum(a * b for a, b in zip(hand["frequencies"], hand["evs"], strict=True))
            assert (sum(hand["frequencies"]), hand["ev"]) == pytest.approx((1, mixed), abs=1e-3)
        groups = [each for each in reply["made"].values() if each["share"]]
        frequencies = [each["frequency"] for each in reply["actions"]]
        assert sum(g["share"] * g["frequencies"][0] for g in groups) == pytest.approx(
            frequencies[0]
        )
        line.append(step_of(rng.choices(reply["actions"], frequencies)[0]))


def test_suits_money_and_lines_share_one_solve_across_servers(start_app, redis_server):
    first, second = (start_app(redis_url=redis_server.url) for _ in range(2))
    body = WIDE | {"ranges": ["AdKd,99,8h7h", "JdTh,QQ,AA"], "line": [{"bet": 37}]}
    asked = first.post(SOLVE, body)
    renamed = {"board": "Ts9s6cQh", "ranges": ["AsKs,99,8c7c", "JsTc,QQ,AA"]}
    body |= renamed | {"pot": 0.7, "stack": 2.1, "line": [{"bet": 0.259}]}
    again, later = (
        second.post(SOLVE, body),
        second.post(SOLVE, body | {"line": [*body["line"], "call"]}),
    )
    assert [each.headers["X-Cache"] for each in (asked, again, later)] == ["MISS", "HIT", "HIT"]
    [own], [other] = (
        [h for h in r.json["hands"] if h["hand"][0][0] == "J"] for r in (asked, again)
    )
    assert (own["hand"], other["hand"]) == (["Jd", "Th"], ["Js", "Tc"])
    assert (other["frequencies"], other["ev"]) == (
        own["frequencies"],
        pytest.approx(0.007 * own["ev"]),
    )
    assert start_app().post(SOLVE, body).body == again.body


@pytest.mark.parametrize("seed", [1, 2, 4, 5, 7])
def test_a_further_size_never_hurts_the_player_who_alone_may_use_it(api, seed):
    body = any_spot(seed, 5)[0] | {"exploitability": 0.001, "stack": 300}
    bets = {"first": [*body["bets"], 1.7], "second": body["bets"]}
    more, plain = api.answer(SOLVE, **body | {"bets": bets}), api.answer(SOLVE, **body)
    assert len(more["actions"]) == len(plain["actions"]) + 1
    assert more["players"][0]["ev"] >= plain["players"][0]["ev"] - 4 * 0.1


def test_a_turn_leads_on_to_its_river(api):
    body = WIDE | {"ranges": ["AdKd,9s9h", "QsQh,8c7c"], "stack": 500, "exploitability": 0.0005}
    turn = api.answer(SOLVE, line=["check", "check"], **body)
    river = turn["next"]["body"]
    assert (river["pot"], river["stack"], "bets" in river) == (100, 500, False)
    reply = api.answer(turn["next"]["path"], **river | {"board": river["board"] + "2s"})
    assert (reply["to_act"], turn["to_act"]) == (0, None)
    assert api.answer(SOLVE, line=[{"bet": "all_in"}, "call"], **body)["next"] is None


def test_sizes_are_cut_to_the_stack_and_a_raise_is_at_least_the_bet(api):
    body = POLAR | {"stack": 250, "bets": [3, 0.5, "All-in", 0.5], "raises": [0.01]}
    assert [each["amount"] for each in api.answer(SOLVE, **body)["actions"]] == [0, 50, 250]
    facing = api.answer(SOLVE, line=[{"bet": 50}], **body)
    assert [each["amount"] for each in facing["actions"]] == [0, 50, 100]


@pytest.mark.parametrize(
    ("pot", "stack"), [(1e-9, 1e-9), (1e15, 1e-9), (1, 0), (1, 1e15), (3, 9000)]
)
def test_extreme_money_adds_up(api, pot, stack):
    reply = api.answer(SOLVE, **POLAR | {"pot": pot, "stack": stack, "bets": [20]})
    assert sum(each["ev"] for each in reply["players"]) == pytest.approx(pot, rel=1e-3)


def test_a_line_that_nobody_takes_and_a_solve_cut_short_say_so(api, monkeypatch):
    rare = api.answer(SOLVE, line=["check", {"bet": 100}, "call"], **POLAR)
    assert [each["code"] for each in rare["warnings"]] == ["rare_line"]
    for module in ("cost", "answer"):
        monkeypatch.setattr(f"service.queries.solve.{module}.MOST_ITERATIONS", 3)
    warning = api.answer(SOLVE, **WIDE)["warnings"][0]
    assert (warning["code"], "most iterations" in warning["detail"]) == ("not_converged", True)


def test_a_default_turn_with_two_full_ranges_converges_and_works_in_a_batch(api):
    body = WIDE | {"ranges": ["random", "random"], "stack": 2000}
    [item] = api.answer("/v1/batch", requests=[{"path": SOLVE, "body": body}])["responses"]
    assert (item["body"]["exploitability"] <= 0.005, item["body"]["warnings"]) == (True, [])


BET = {"bet": 50}
CALLS = {"line": [BET], "action": "call", "range": "TT:0.6"}


@pytest.mark.parametrize(
    ("body", "code", "pointer", "mentions"),
    [
        ({"line": [BET, "check"]}, "invalid_request", "/line/1", "50 to call"),
        ({"line": [BET, {"raise": 70}]}, "invalid_request", "/line/1", "at least 100"),
        ({"line": [{"bet": 100}, {"raise": 300}]}, "invalid_request", "/line/1", "all-in"),
        ({"line": ["check", "check", "check"]}, "invalid_request", "/line/2", "is over"),
        ({"line": ["fold"]}, "invalid_request", "/line/0", "no bet to fold"),
        ({"line": ["bet"]}, "invalid_request", "/line/0", '{"bet": 66}'),
        ({"bets": [66]}, "invalid_request", "/bets/0", "0.66 for 66%"),
        ({"river_bets": [1]}, "invalid_request", "/river_bets", "`bets`"),
        ({"turn_bets": [1]}, "invalid_request", "/turn_bets", "flop"),
        ({"method": "fast"}, "invalid_request", "/method", "river"),
        ({"bets": ["half"]}, "invalid_request", "/bets/0", "all_in"),
        ({"bets": ["5 0%"]}, "invalid_request", "/bets/0", "not a size"),
        ({"bets": {"first": ["2.5x"]}}, "invalid_request", "/bets/first/0", "a raise's size"),
        ({"bets": {"third": [1]}}, "invalid_request", "/bets/third", "first"),
        ({"raises": ["1.5x"]}, "invalid_request", "/raises/0", "from 2 to"),
        ({"hand": "KsAd"}, "invalid_request", "/hand", "Ks"),
        ({"locks": [{"action": "check", "range": "TT"}]},
         "invalid_request", "/locks/0/range", "Binds no hand"),
        ({"bets": ["all_in"], "stack": 1e9}, "invalid_request", "/stack", "10,000 times"),
        ({"ranges": ["KsKh,7d7c", "TT"]}, "no_legal_deal", "/ranges/0", "the board"),
        ({"ranges": ["AhAd,AhAc", "AhQh"]}, "no_legal_deal", "/ranges", "shares a card"),
        ({"locks": [CALLS, CALLS]}, "invalid_request", "/locks/1/range", "1.2"),
        ({"locks": [CALLS | {"action": "check"}]}, "invalid_request", "/locks/0/action", "to call"),
        ({"locks": [{"action": "check", "range": "random"}], "line": [{"bet": 100}]},
         "invalid_request", "/line", "no two hands"),
        ({"stack": 1e5, "bets": [0.1, 0.2, 0.3], "raises": [0.2, 0.3, 0.4, 0.5], "most_raises": 9},
         "too_expensive", "/bets", "nodes"),
        (WIDE | {"ranges": ["random"] * 2, "stack": 2000, "river_bets": [0.3, 0.6, 1, 2],
                 "raises": [0.5, 1], "method": "exact"}, "too_expensive", "/river_bets", "MiB"),
    ],
)  # fmt: skip
def test_bad_input_names_the_field_and_the_cause(api, monkeypatch, body, code, pointer, mentions):
    if code == "too_expensive":
        monkeypatch.setattr("service.poker.solvers.postflop.iteration.lay_out", None)
    assert mentions in api.faults(SOLVE, code, **POLAR | body)[pointer]
