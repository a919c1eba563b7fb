"""The review's decisions: which there are, what they may know, and how they are graded."""

import random
import re
from collections import Counter

import pytest

from tests.support import rooms
from tests.support.costly_hands import family_pot, folded_push
from tests.support.dealer import deal_hand
from tests.support.histories import history, varied_hand

REVIEW = "/v1/hands/review"
HEADS_UP = """PokerStars Hand #{number}: {title} - 2026/02/01 20:00:00 ET
Table 'Lyra' 6-max Seat #1 is the button
Seat 1: Rex ({stack} in chips)
Seat 2: Hero ({stack} in chips)
Rex: posts small blind 1
Hero: posts big blind 2
*** HOLE CARDS ***
Dealt to Hero [{cards}]
{actions}
*** SUMMARY ***
Total pot {pot} | Rake 0

"""
CASH = " Hold'em No Limit (1/2)"
TOURNAMENT = "Tournament #5, $1+$0 USD Hold'em No Limit - Level I (1/2)"


def heads_up(number, cards, actions, pot, title=CASH, stack=200):
    lines = "\n".join(actions)
    return HEADS_UP.format(
        number=number, title=title, stack=stack, cards=cards, actions=lines, pot=pot
    )


def flop_bet(number, cards, board, bet=8, *, calls=False, title=CASH):
    """Rex raises and bets the flop. Hero folds there, or calls and then gives up."""
    actions = ["Rex: raises 4 to 6", "Hero: calls 4", f"*** FLOP *** [{board}]", "Hero: checks"]
    actions.append(f"Rex: bets {bet}")
    if calls:
        actions += [f"Hero: calls {bet}", f"*** TURN *** [{board}] [Qs]", "Hero: folds"]
    else:
        actions += ["Hero: folds", f"Uncalled bet ({bet}) returned to Rex"]
    pot = 12 + 2 * bet * calls
    return heads_up(number, cards, [*actions, f"Rex collected {pot} from pot"], pot, title)


def walk(number):
    actions = ["Rex: folds", "Uncalled bet (1) returned to Hero", "Hero collected 2 from pot"]
    return heads_up(number, "7c 2d", actions, 2)


def decisions_in(api, text, include="decisions", **options):
    reply = api.answer(REVIEW, history=text, include=[include], **options)
    assert reply["skipped"] == []
    return [decision for hand in reply["hands"] for decision in hand["decisions"]]


@pytest.mark.parametrize(
    ("cards", "calls", "grade"),
    [
        ("4c 3d", True, "mistake"),
        ("4c 3d", False, "good"),
        ("Kc Kd", False, "mistake"),
        ("Kc Kd", True, "good"),
    ],
)
def test_plain_calls_and_folds_are_graded_as_anyone_would(api, cards, calls, grade):
    [decision] = decisions_in(api, flop_bet(1, cards, "Kh 9s 8s", calls=calls))
    assert (decision["grade"], decision["cost"] > 0) == (grade, grade == "mistake")


def test_folding_a_low_flush_draw_to_fifteen_pots_is_good(api):
    [decision] = decisions_in(api, flop_bet(1, "7s 6d", "Ks 8s 3s", bet=180))
    assert (decision["advice"], decision["grade"]) == ("fold", "good")


def test_folding_the_bare_nut_flush_draw_to_fifteen_pots_is_no_mistake(api):
    [decision] = decisions_in(api, flop_bet(1, "As Jd", "Ks 8s 3s", bet=180))
    assert decision["grade"] in ("good", "close")


def test_a_bet_from_one_who_always_bets_means_less_than_one_from_a_rock(api):
    last = flop_bet(999, "9c 7d", "Kh 9s 4d")
    always = "".join(flop_bet(number, "7c 2d", "Ah Js 5d") for number in range(1, 301))
    seldom = "".join(walk(n) if n % 25 else flop_bet(n, "7c 2d", "Ah Js 5d") for n in range(1, 301))
    loose, tight = (decisions_in(api, text + last)[-1]["equity"] for text in (always, seldom))
    assert loose >= tight + 0.1


def test_no_other_players_cards_touch_a_decision(api):
    text = history(range(1, 150))
    unshown = re.sub(r"^(?!Hero)\w+: shows .*\n| showed \[.*?\]", "", text, flags=re.M)
    shown, hidden = decisions_in(api, text), decisions_in(api, unshown)
    assert any(each["shown"] for each in shown)
    assert not any(each["shown"] for each in hidden)
    assert [each | {"shown": None} for each in shown] == hidden


def test_the_order_of_the_hands_changes_nothing(api):
    numbers = list(range(1, 400))
    first = api.answer(REVIEW, history=history(numbers), include=["decisions"])
    random.Random(0).shuffle(numbers)
    second = api.answer(REVIEW, history=history(numbers), include=["decisions"])
    by_id = [{hand["id"]: hand["decisions"] for hand in each["hands"]} for each in (first, second)]
    assert (by_id[0], first["summary"]) == (by_id[1], second["summary"])


@pytest.mark.parametrize("room", rooms.FORMATS)
def test_each_decisions_request_gives_its_figures_in_every_room(api, room):
    text = rooms.write_file([varied_hand(number, room) for number in range(1, 40)], room)
    decisions = [each for each in decisions_in(api, text, "ranges") if each["advice"]]
    assert len(decisions) > 5
    for decision in decisions:
        [street] = api.answer(decision["request"]["path"], **decision["request"]["body"])["streets"]
        names = "to_call", "equity", "ev_checked_down", "ev_played_out", "ev_realized", "advice"
        assert [street[name] for name in names] == pytest.approx([decision[name] for name in names])


def test_there_is_one_decision_for_each_bet_faced_after_the_flop(api):
    records, expected = [deal_hand(number) for number in range(1, 150)], []
    for record in records:
        is_after_flop = False
        for kind, name, *_ in record.lines:
            is_after_flop |= kind == "street"
            expected += [kind] * (
                is_after_flop and name == "Hero" and kind in ("fold", "call", "raise")
            )
    reply = api.answer(
        REVIEW, history=rooms.write_file(records, "pokerstars"), include=["decisions"]
    )
    decisions = [each for hand in reply["hands"] for each in hand["decisions"]]
    assert [each["action"] for each in decisions if each["street"] != "preflop"] == expected != []
    mistakes = [each for each in decisions if each["grade"] == "mistake"]
    summary = reply["summary"][0]["decisions"]
    assert (summary["count"], summary["mistakes"]) == (len(decisions), len(mistakes))
    assert summary["ungraded"] == sum(each["grade"] is None for each in decisions) > 0
    assert summary["cost_bb"] == pytest.approx(sum(each["cost_bb"] for each in mistakes))
    bad = Counter((each["street"], f"bad_{each['action']}s") for each in mistakes)
    assert all(summary["by_street"][street][name] == count for (street, name), count in bad.items())


def folded_to_a_push(api, cards, title, stack):
    actions = [f"Rex: raises {stack - 2} to {stack} and is all-in", "Hero: folds"]
    actions += [f"Uncalled bet ({stack - 2}) returned to Rex", "Rex collected 4 from pot"]
    [decision] = decisions_in(api, heads_up(1, cards, actions, 4, title, stack))
    assert (decision["basis"], decision["advice"]) == ("equilibrium", "call")
    return decision["grade"], decision["close_because"]


def test_prizes_excuse_a_fold_only_near_the_price(api):
    assert folded_to_a_push(api, "Ac Ad", TOURNAMENT, 20) == ("mistake", None)
    assert folded_to_a_push(api, "4c 4d", CASH, 12) == ("close", "the_read")
    assert folded_to_a_push(api, "4c 4d", TOURNAMENT, 12) == ("close", "prizes")


def shoved_on(api, cards, stack, *, calls):
    """Rex opens, Hero three-bets, and Rex moves all-in."""
    actions = ["Rex: raises 4 to 6", "Hero: raises 14 to 20"]
    actions.append(f"Rex: raises {stack - 20} to {stack} and is all-in")
    if calls:
        actions += [f"Hero: calls {stack - 20} and is all-in", "*** FLOP *** [Ks 8s 3s]"]
        actions += ["*** TURN *** [Ks 8s 3s] [4h]", "*** RIVER *** [Ks 8s 3s 4h] [5h]"]
    else:
        actions += ["Hero: folds", f"Uncalled bet ({stack - 20}) returned to Rex"]
    pot = 2 * (stack if calls else 20)
    actions.append(f"Rex collected {pot} from pot")
    [decision] = decisions_in(api, heads_up(1, cards, actions, pot, stack=stack))
    return decision


@pytest.mark.parametrize("stack", [200, 400])
def test_a_deep_four_bet_shove_is_not_read_as_mostly_bluffs(api, stack):
    assert shoved_on(api, "8c 8d", stack, calls=False)["grade"] == "good"
    assert shoved_on(api, "Kc Kd", stack, calls=False)["advice"] == "call"


def test_a_call_is_doubted_even_where_the_read_finds_next_to_no_bluffs(api):
    decent, hopeless = (shoved_on(api, cards, 200, calls=True) for cards in ("Ac Qd", "7c 2d"))
    assert (decent["advice"], decent["close_because"]) == ("fold", "the_read")
    assert hopeless["grade"] == "mistake"


def test_five_big_blinds_are_a_mistake_however_large_the_pot(api):
    decision = shoved_on(api, "Kc Qc", 200, calls=True)
    assert 5 <= decision["cost_bb"] < decision["pot"] / 2 / 10
    assert decision["grade"] == "mistake"


def test_a_cost_is_never_more_than_the_read_says_and_close_says_why(api):
    decisions = decisions_in(api, history(range(1, 400)), everyone=True)
    for each in decisions:
        assert (each["grade"] == "close") == (each["close_because"] is not None)
        assert each["cost"] <= abs(each["ev_realized"] or 0)
        if each["close_because"] == "the_read":
            assert each["cost"] < min(each["pot"] / 10, 5) <= abs(each["ev_realized"])
        if each["close_because"] in ("small", "the_read"):
            assert each["cost_bb"] < 5
    assert {"small", "the_read"} <= {each["close_because"] for each in decisions}


def test_a_call_has_one_price(api):
    reply = api.answer(REVIEW, history=history(range(1, 200)), include=["decisions"])
    for hand in reply["hands"]:
        judged = [d for d in hand["decisions"] if d["action"] == "call" and d["made"]]
        assert [(c["to_call"], c["pot"]) for c in hand["calls"]] == [
            (d["to_call"], d["pot"]) for d in judged
        ]


def test_a_heads_up_decision_opens_in_the_solver(api):
    reply = api.answer(REVIEW, history=history(range(1, 200)), include=["ranges"])
    late = [
        (hand, each)
        for hand in reply["hands"]
        for each in hand["decisions"]
        if "solver_request" in each
    ]
    assert {(each["street"], len(each["opponents"])) for _, each in late} == {
        ("flop", 1),
        ("turn", 1),
        ("river", 1),
    }
    for hand, each in late[:8]:
        solved = api.answer(each["solver_request"]["path"], **each["solver_request"]["body"])
        [own] = (player["cards"] for player in hand["players"] if player["name"] == "Hero")
        assert solved["to_call"] == pytest.approx(each["to_call"])
        assert solved["pot"] + solved["to_call"] == pytest.approx(each["pot"])
        assert set(own) in [set(row["hand"]) for row in solved["hands"]]


def test_against_random_hands_only_a_call_can_be_a_mistake(api):
    limit = " Hold'em Limit (2/4)"
    text = flop_bet(1, "Kc Kd", "Kh 9s 8s", title=limit)
    text += flop_bet(2, "2c 3d", "Kh 9s 8s", 100, calls=True, title=limit)
    graded = [(each["basis"], each["grade"]) for each in decisions_in(api, text)]
    assert graded == [("random", None), ("random", "mistake")]


def test_everyone_adds_the_players_whose_cards_were_shown(api):
    text = history(range(1, 60))
    own, all_shown = decisions_in(api, text), decisions_in(api, text, everyone=True)
    assert [each for each in all_shown if each["player"] == "Hero"] == own != all_shown


def test_costly_ranges_come_only_with_a_cost(api):
    decisions = decisions_in(api, history(range(1, 80)), "costly_ranges")
    assert {("request" in each, each["cost"] > 0) for each in decisions} == {
        (True, True),
        (False, False),
    }


def test_too_many_decisions_are_refused_before_any_is_judged(api, monkeypatch):
    monkeypatch.setattr("service.review.reviewing.Judge", None)
    hand = flop_bet("NUMBER", "9c 7d", "Kh 9s 4d")
    text = "".join(hand.replace("NUMBER", str(number)) for number in range(1, 5001))
    faults = api.faults(REVIEW, "too_expensive", history=text, include=["ranges"])
    assert "oddsmith review" in faults["/history"]


def test_nine_high_and_ten_high_are_graded_alike(api):
    text = "".join(
        flop_bet(n, c, "Kh 6s 5s", calls=True) for n, c in enumerate(["9c 2d", "Tc 2d"], 1)
    )
    nine, ten = decisions_in(api, text)
    assert (nine["grade"], ten["grade"]) == ("mistake", "mistake")
    assert nine["cost"] == pytest.approx(ten["cost"], rel=0.25)


@pytest.mark.parametrize(
    "deal", [folded_push, lambda number: family_pot(number, 9, "Omaha Pot Limit")]
)
def test_costly_decisions_are_charged_what_they_cost(api, deal):
    assert decisions_in(api, "".join(map(deal, range(1, 6))))
    text = "".join(map(deal, range(1, 1500)))
    assert "/history" in api.faults(REVIEW, "too_expensive", history=text, include=["decisions"])
