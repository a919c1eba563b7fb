"""Every action priced: little in the solvers' own hands, and a planted leak at its cost."""

import json
import random

import pytest

from service.api.resources.hands.review import review_hands
from service.poker.core.variants import Street
from service.workspace.work import LocalWorkspace
from tests.support.solver_players import (
    flats_every_open,
    folds_to_opens,
    from_every_seat,
    solved_hand,
)

REVIEW = "/v1/hands/review"


def review(texts, **options):
    """With no budget, as a command has none."""
    body = {"history": "".join(texts), "include": ["leaks"]} | options
    return json.loads(review_hands.answer(body, LocalWorkspace()))


def before_the_flop(count, habit=None):
    played = [solved_hand(number, habit, Street.PREFLOP) for number in range(1, count + 1)]
    return [table.text() for table, _ in played], sum(cost for _, cost in played)


@pytest.mark.slow
def test_the_solvers_own_hands_show_no_leak_and_few_mistakes():
    texts = [text for n in range(1, 161) for text in from_every_seat(solved_hand(n)[0], n)]
    reply = review(texts, solve="all")
    plays = reply["summary"][0]["plays"]
    assert reply["leaks"]["decisions"] > 1000
    assert reply["leaks"]["leaks"] == []
    assert plays["by_street"]["flop"]["count"] - plays["by_street"]["flop"]["ungraded"] > 80
    assert plays["mistakes"] < 0.01 * (plays["count"] - plays["ungraded"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("habit", "position"), [(folds_to_opens, "BB"), (flats_every_open, "other")]
)
def test_a_planted_leak_is_found_at_its_cost(habit, position):
    texts, cost = before_the_flop(4000, habit)
    dearest = review(texts, solve="preflop")["leaks"]["leaks"][0]
    assert (dearest["spot"], dearest["position"]) == ("facing_raise", position)
    assert dearest["cost_bb_per_100"] == pytest.approx(100 * cost / len(texts), rel=0.25)


def test_the_order_of_the_hands_changes_no_price():
    texts, _ = before_the_flop(300, flats_every_open)
    shuffled = random.Random(0).sample(texts, len(texts))
    one, other = (review(each, solve="preflop") for each in (texts, shuffled))
    assert one["summary"][0]["plays"]["mistakes"] > 0
    assert (one["summary"], one["leaks"]) == (other["summary"], other["leaks"])


def test_a_play_and_its_decision_have_one_cost_and_the_solver_shows_its_values(api):
    texts = [text for n in range(1, 9) for text in from_every_seat(solved_hand(n)[0], n)]
    seen = set()
    for hand in review(texts, solve="all", include=["ranges"])["hands"]:
        decisions = {(each["street"], each["pot"]): each for each in hand["decisions"]}
        for play in hand["plays"]:
            values = [each["ev"] for each in play["options"]]
            if (decision := decisions.get((play["street"], play["pot"]))) and values:
                assert (play["cost"], play["grade"]) == (decision["cost"], decision["grade"])
                assert values[:2] == pytest.approx([0, decision["ev_realized"]], abs=0.011)
                seen.add("decision")
            elif request := play["solver_request"]:
                [shown] = api.answer(request["path"], **request["body"])["hands"]
                assert values == pytest.approx(shown["evs"], abs=0.011)
                seen.add(request["path"])
    assert seen == {"decision", "/v1/solve", "/v1/solve/preflop"}


def test_too_much_solving_is_refused_at_once_with_the_other_ways(api):
    texts, _ = before_the_flop(300)
    detail = api.faults(REVIEW, "too_expensive", history="".join(texts), solve="all")["/history"]
    assert ("application/x-ndjson" in detail, "respond-async" in detail) == (True, True)
