"""A student plays a hand against the solvers."""

import json
import random
import re

import pytest
from pokerkit import Automation, NoLimitTexasHoldem

from tests.support import twins

PLAY, SEATS = "/v1/play", ["LJ", "HJ", "CO", "BTN", "SB", "BB"]
STARTS = "preflop", "flop", "turn", "river"


def step_for(option):
    is_sized = option["action"] in ("bet", "raise")
    return {option["action"]: option["amount"]} if is_sized else option["action"]


def play_out(api, choose, **body):
    """Return every reply, and the last request."""
    body = {"actions": [], "stack": 40} | body
    replies = [api.answer(PLAY, **body)]
    while replies[-1]["options"]:
        body["actions"].append(choose(replies[-1]))
        replies.append(api.answer(PLAY, **body))
    return replies, body


def wildly(rng):
    """Any option but a fold, and often at a size of its own."""

    def choose(reply):
        option = rng.choice([each for each in reply["options"] if each["action"] != "fold"])
        if option["action"] in ("bet", "raise") and rng.random() < 0.5:
            return {option["action"]: option["amount"] * rng.uniform(1, 3)}
        return step_for(option)

    return choose


def net_by_pokerkit(reply, stack):
    """Play the reply's line again on another engine."""
    order = [*SEATS[-2:], *SEATS[:-2]]
    known = {each["position"]: each["cards"] for each in reply["result"]["opponents"]}
    known[reply["position"]] = reply["cards"]
    spare = sorted({*twins.HOLDEM.deck} - {*reply["board"]} - set().union(*known.values()))
    by_hand = Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING
    automations = tuple(each for each in Automation if each not in by_hand)
    state = NoLimitTexasHoldem.create_state(automations, True, 0, (50, 100), 100, 100 * stack, 6)
    for position in order:
        state.deal_hole("".join(known.get(position) or (spare.pop(), spare.pop())))
    for number, street in enumerate(reply["line"].split(". ")):
        if number:
            while state.actor_index is not None:
                state.fold()
            state.burn_card("??")
            state.deal_board(street.partition(":")[0])
        for position, move, total in re.findall(r"([A-Z]{2,3}) ([a-z]+) ?([\d.]*)", street):
            while order[state.actor_index] != position:
                state.fold()
            if total:
                state.complete_bet_or_raise_to(round(100 * float(total)))
            else:
                state.fold() if move == "folds" else state.check_or_call()
    while state.actor_index is not None:
        state.fold()
    return state.stacks[order.index(reply["position"])] / 100 - stack


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(each, marks=pytest.mark.slow) for each in range(4, 16))]
)
def test_a_wild_student_is_graded_to_the_end_and_sees_no_card_early(api, seed):
    replies, body = play_out(api, wildly(random.Random(seed)), seed=seed, start=STARTS[seed % 4])
    *during, last = replies
    for reply in during:
        shown = re.findall(r"[2-9TJQKA][cdhs](?![a-z])", json.dumps(reply))
        assert {*shown} == {*reply["cards"], *reply["board"]}
        assert reply["result"] is None
        assert reply["plays"] == last["plays"][: len(reply["plays"])]
        assert last["line"].startswith(reply["line"])
    assert [bool(each["grade"]) for each in last["plays"]] == [True] * len(body["actions"])
    assert last["result"]["cost_bb"] == pytest.approx(sum(each["cost"] for each in last["plays"]))
    if len(last["players"]) < 3:
        assert last["result"]["net"] == pytest.approx(net_by_pokerkit(last, 40), abs=0.011)
    else:
        assert last["result"]["net"] is None


def test_a_play_has_the_values_that_the_solver_shows(api):
    def choose(reply):
        if reply["to_call"] or reply["street"] == "preflop":
            return "call" if reply["to_call"] else "check"
        return {"bet": 1.23}

    replies, _ = play_out(api, choose, seed=2, start="preflop", position="BB", include=["ranges"])
    assert len({play["street"] for play in replies[-1]["plays"]}) > 1
    for play in replies[-1]["plays"]:
        [hand] = api.answer(play["solver_request"]["path"], **play["solver_request"]["body"])[
            "hands"
        ]
        assert hand["evs"] == pytest.approx([each["ev"] for each in play["options"]], abs=1e-3)


def test_a_second_step_on_a_street_comes_from_the_cache(api):
    body = {"seed": 2, "start": "river", "stack": 40, "position": "BB"}
    api.answer(PLAY, **body)
    assert api.post(PLAY, body | {"actions": ["check"]}).headers["X-Cache"] == "HIT"


def test_the_seat_and_the_kind_of_pot_are_as_asked(api):
    reply = api.answer(PLAY, seed=1, stack=40, position="sb", pot_type="three bet")
    assert (reply["position"], reply["street"], len(reply["board"])) == ("SB", "flop", 3)
    assert reply["line"].partition(". ")[0].count("raises") == 2


def test_a_new_seed_is_returned_and_gives_the_same_hand(api):
    reply = api.answer(PLAY, start="preflop", stack=40)
    assert api.answer(PLAY, start="preflop", stack=40, seed=reply["seed"]) == reply


@pytest.mark.parametrize(
    ("more", "pointer", "words"),
    [
        ({"actions": ["check"]}, "/actions/0", "fold, call or raise"),
        ({"actions": [{"raise": 1.5}]}, "/actions/0", "at least 2"),
        ({"actions": ["fold", "call"]}, "/actions/1", "over"),
        ({"actions": ["fold"], "seed": None}, "/seed", "first reply"),
        ({"pot_type": "raised"}, "/pot_type", "Leave it out"),
        ({"start": "flop", "pot_type": "limped"}, "/pot_type", "do not reach"),
        ({"stack": 301}, "/stack", "300"),
    ],
)
def test_what_cannot_be_is_refused(api, more, pointer, words):
    response = api.post(PLAY, {"seed": 1, "start": "preflop", "position": "LJ", "stack": 40} | more)
    [error] = response.json["errors"]
    assert (response.status_code, error["pointer"]) == (422, pointer)
    assert words in error["detail"]
