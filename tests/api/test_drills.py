import json
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest

PATH = "/v1/drills"
KINDS = ["caribbean", "draw", "implied_odds", "push_fold"]
PINNED = json.loads((Path(__file__).parent / "releases/drills.json").read_bytes())


def answer_and_margin(api, request):
    reply = api.client.post(request["path"], json=request["body"]).json
    if "streets" in reply:
        [street] = reply["streets"]
        if "later_bet" not in request["body"]:
            assert street["loss"] > 0
            return street["advice"], abs(street["ev_realized"])
        return street["advice"], min(abs(street["ev_played_out"]), abs(street["ev_checked_down"]))
    if "pushes" in reply:
        return reply["decision"]["action"], abs(reply["decision"]["gain"])
    return reply["action"], abs(reply["call_ev"] - reply["fold_ev"])


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_the_route_in_the_request_gives_the_answer_and_neither_is_usual(api, kind):
    margins = {}
    for close in (False, True):
        drills = [
            drill
            for seed in range(2)
            for drill in api.answer(PATH, kind=kind, seed=seed, count=50, close=close)["drills"]
        ]
        for drill in drills:
            assert drill["answer"] in drill["choices"]
            assert 2 <= drill["explanation"].count(". ") + 1 <= 3
            assert f"{drill['margin']:.2f}" in drill["explanation"] or kind not in (
                "draw",
                "push_fold",
            )
            found = answer_and_margin(api, drill["request"])
            assert found == (drill["answer"], pytest.approx(drill["margin"]))
        assert max(Counter(drill["answer"] for drill in drills).values()) <= 70
        margins[close] = fmean(drill["margin"] for drill in drills)
    assert 0 < margins[True] < margins[False] / 2


@pytest.mark.parametrize("pinned", PINNED, ids=lambda pinned: str(pinned["asked"]))
def test_a_seed_gives_the_spots_that_it_always_gave(api, pinned):
    """These are promised to users. A change that breaks this test must itself be changed."""
    drills = api.answer(PATH, count=8, **pinned["asked"])["drills"]
    bodies = [drill["request"]["body"] for drill in drills[:4]]
    if pinned["asked"]["kind"] == "draw":
        assert [body.pop("later_bet") for body in bodies] == [2 / 3] * 4
    assert bodies == pinned["spots"]


def test_a_new_seed_is_reported_and_can_be_used_again(api):
    first, second = (api.answer(PATH, kind="draw") for _ in range(2))
    assert first["seed"] != second["seed"]
    assert api.answer(PATH, kind="draw", seed=first["seed"]) == first


def test_more_than_fifty_are_refused(api):
    assert "50" in api.faults(PATH, kind="draw", count=51)["/count"]


def test_the_trainers_routes_work_in_a_batch(api):
    bodies = {
        PATH: {"kind": "push_fold", "seed": 1},
        "/v1/tournament/push-fold": {"stacks": [7, 9]},
        "/v1/caribbean/settle": {"hand": "AsAd9c5h2d", "dealer": "KsKd8c4h3d", "action": "call"},
    }
    reply = api.answer("/v1/batch", requests=[{"path": p, "body": b} for p, b in bodies.items()])
    assert [each["body"] for each in reply["responses"]] == [
        api.answer(p, **b) for p, b in bodies.items()
    ]
