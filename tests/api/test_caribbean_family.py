"""Oasis Poker and Caribbean Hold'em, against twins that deal every card."""

import random
from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest

from service.poker.caribbean.paytables import PAYTABLES, TableRules
from service.poker.core.card_reader import read_cards
from service.poker.core.cards import mask_of
from service.queries.caribbean_table import Action, Exchange, settle
from service.workspace.work import LocalWorkspace
from tests.support import twins
from tests.support.servers import ROOT

CALL, SETTLE, GAME = (f"/v1/caribbean/{route}" for route in ("call-ev", "settle", "game"))
HOLDEM_CALL, HOLDEM_GAME = "/v1/caribbean/holdem/call-ev", "/v1/caribbean/holdem/game"
US = {category.label: odds for category, odds in PAYTABLES["us"].items()}
ON_THE_ANTE = {
    "royal_flush": 100,
    "straight_flush": 20,
    "four_of_a_kind": 10,
    "full_house": 3,
    "flush": 2,
}
SPOT = {"hand": "Ah9h6h3h2c", "upcard": "Ks", "exchange_fee": 1}
PLAYED = {"hand": "Ah9h6h3h2c", "dealer": "KsKd8c4s3d", "action": "call", "exchange_fee": 1}


def small_deck(seed, size):
    """Return some cards, often of one suit or of few ranks, and the rest."""
    rng = random.Random(seed)
    likely = rng.choice(["", "h", "h", "2345A"])
    deck = sorted(
        twins.HOLDEM.deck, key=lambda card: rng.random() - 0.7 * bool(set(card) & set(likely))
    )
    return rng.sample(deck[:size], size), deck[size:]


@pytest.mark.parametrize("seed", range(15))
def test_each_exchange_equals_the_twin(api, seed):
    cards, dead = small_deck(seed, 15)
    hand, upcard, odds = cards[:5], cards[5], US | {"flush": 9, "pair": 1.5}

    def best_play(new, gone):
        counts, _ = twins.dealer_outcomes(new, [upcard], [*dead, gone])
        win = 1 + min(2 * odds[twins.score(new)[-1]], 12)
        net = counts["dealer_not_qualified"] + win * counts["win"] - 3 * counts["lose"]
        return max(-1, net / sum(counts.values()))

    expected = [
        5 * (fmean(best_play([*set(hand) - {gone}, new], gone) for new in cards[6:]) - 0.5)
        for gone in hand
    ]
    rules = {"paytable": odds, "ante": 5, "max_payout": 60, "exchange_fee": 0.5}
    reply = api.answer(CALL, hand=hand, upcard=upcard, dead=dead, **rules)
    assert [each["card"] for each in reply["exchanges"]] == hand
    assert [each["ev"] for each in reply["exchanges"]] == pytest.approx(expected)
    is_best = max(expected) > max(reply["call_ev"], -5)
    assert (reply["action"] == "exchange", reply["exchange"] is not None) == (is_best, is_best)


@pytest.mark.parametrize("seed", range(2))
def test_the_mean_of_settle_is_the_exchanges_value(api, seed):
    cards, dead = small_deck(seed, 14)
    hand, upcard, rest = cards[:5], cards[5], cards[6:]
    table, workspace, nets = TableRules(PAYTABLES["us"], exchange_fee=1), LocalWorkspace(), []
    for drawn in rest:
        new = {"hand": [drawn, *hand[1:]], "upcard": upcard, "dead": [*dead, hand[0]]}
        action, swap = (
            Action(api.answer(CALL, **new)["action"]),
            Exchange(*read_cards(hand[0] + drawn)),
        )
        for hidden in combinations(set(rest) - {drawn}, 4):
            dealt = mask_of(read_cards("".join(hand))), read_cards("".join((upcard, *hidden)))
            nets.append(settle(workspace, table, *dealt, action, None, swap).net)
    reply = api.answer(CALL, hand=hand, upcard=upcard, dead=dead, exchange_fee=1)
    assert fmean(nets) == pytest.approx(reply["exchanges"][0]["ev"])


def test_settle_pays_the_new_hand_and_grades_both_choices(api):
    evs = [each["ev"] for each in api.answer(CALL, ante=10, **SPOT)["exchanges"]]
    right = api.answer(SETTLE, ante=10, exchanged={"card": "2c", "drawn": "Th"}, **PLAYED)
    assert [right[name] for name in ("category", "fee_net", "net", "cost")] == [
        "flush",
        -10,
        100,
        0,
    ]
    wrong = api.answer(SETTLE, ante=10, exchanged={"card": "3h", "drawn": "As"}, **PLAYED)
    assert (wrong["best_exchange"], wrong["cost"]) == ("2c", pytest.approx(evs[4] - evs[3]))
    kept = api.answer(SETTLE, ante=10, **PLAYED | {"action": "fold"})
    assert (kept["best_action"], kept["cost"]) == ("exchange", pytest.approx(evs[4] + 10))


@pytest.mark.parametrize("fee", [20, 1000])
def test_with_a_fee_too_high_to_use_it_is_stud(api, fee):
    sampling = {"method": None, "std_error": None}
    assert api.answer(GAME, exchange_fee=fee) | sampling == api.answer(GAME) | sampling
    stud = api.answer(CALL, **SPOT | {"exchange_fee": None})
    assert stud.items() < api.answer(CALL, **SPOT | {"exchange_fee": fee}).items()


def test_the_oasis_game_adds_up_and_is_near_the_published_edge(api):
    game = api.answer(GAME, exchange_fee=1)
    assert abs(game["house_edge"] - 0.0104) < 3 * game["std_error"] < 0.003
    ends = {name: each["probability"] for name, each in (game["outcomes"] | game["wins"]).items()}
    pays = {"fold": -1, "dealer_not_qualified": 1, "tie": 0, "lose": -3}
    pays |= {name: 1 + 2 * odds for name, odds in US.items()}
    mean = sum(ends[name] * pays[name] for name in ends) - game["exchange_rate"]
    assert (sum(ends.values()), mean) == pytest.approx((1, -game["house_edge"]))


@pytest.mark.parametrize("seed", range(30))
def test_a_holdem_hand_equals_the_twin(api, seed):
    (cards, dead), rules = small_deck(seed, 14), [None, "casino"][seed % 2]
    hand, flop, rest, odds = cards[:2], cards[2:5], cards[5:], ON_THE_ANTE | {"straight": 1.5}
    counts, net, fours = Counter(), 0, twins.score(["4s", "4h", "5d", "3c", "2s"])
    for runout in combinations(rest, 2):
        ours = twins.score([*hand, *flop, *runout])
        for held in combinations(set(rest) - set(runout), 2):
            theirs, ante = twins.score([*held, *flop, *runout]), odds.get(ours[-1], 1)
            ending = "win" if ours > theirs else "tie" if ours == theirs else "lose"
            counts[ending := "dealer_not_qualified" if theirs < fours else ending] += 1
            unqualified = ante if rules == "casino" else 1
            net += {"dealer_not_qualified": unqualified, "win": ante + 2, "tie": 0, "lose": -3}[
                ending
            ]
    reply = api.answer(
        HOLDEM_CALL,
        hand=hand,
        board=flop,
        dead=dead,
        ante=5,
        paytable={"straight": 1.5},
        rules=rules,
    )
    assert Counter({name: each["ways"] for name, each in reply["outcomes"].items()}) == counts
    assert reply["call_ev"] == pytest.approx(5 * net / counts.total())


@pytest.mark.parametrize("rules", ["caribbean", "casino"])
def test_settled_holdem_hands_add_up_to_the_value_of_the_call(api, rules):
    hand, flop, rest = ["Ah", "Kh"], ["Qh", "Jh", "2c"], ["Th", "3h", "2d", "2s", "4c", "9d", "7s"]
    dead = [card for card in twins.HOLDEM.deck if card not in hand + flop + rest]
    paid = [
        api.answer(
            "/v1/caribbean/holdem/settle",
            hand=hand,
            dealer=held,
            board=[*flop, *runout],
            action="call",
            ante=5,
            rules=rules,
        )
        for runout in combinations(rest, 2)
        for held in combinations(sorted(set(rest) - set(runout)), 2)
    ]
    whole = api.answer(HOLDEM_CALL, hand=hand, board=flop, dead=dead, ante=5, rules=rules)
    assert sum(each["net"] for each in paid) / len(paid) == pytest.approx(whole["call_ev"])
    assert all(each["ante_net"] + each["call_net"] == each["net"] for each in paid)
    assert {(each["outcome"], each["call_net"]) for each in paid} == {
        ("win", 10),
        ("lose", -10),
        ("dealer_not_qualified", 0),
    }


def test_a_folded_holdem_hand_loses_the_ante_and_what_calling_was_worth(api):
    spot = {"hand": "AhKh", "board": "QhJh2c"}
    body = spot | {"board": "QhJh2c3d7s", "dealer": "9c9d", "action": "fold"}
    paid = api.answer("/v1/caribbean/holdem/settle", **body)
    assert (paid["outcome"], paid["net"], paid["best_action"]) == ("folded", -1, "call")
    assert paid["cost"] == pytest.approx(api.answer(HOLDEM_CALL, **spot)["call_ev"] + 1)


def test_the_docs_know_that_a_small_pair_may_draw_to_a_straight(api):
    reply = api.answer(CALL, hand="2d2s3d4h5s", upcard="9c", exchange_fee=1)
    assert reply["action"] == "exchange"
    assert "| A pair, and an open-ended straight draw |" in (ROOT / "docs/caribbean.md").read_text()


def test_one_entry_serves_every_suiting_pay_table_and_fee(api):
    pairs = [
        (
            CALL,
            SPOT,
            {"hand": "As9s6s3s2d", "upcard": "Kc", "exchange_fee": 2, "paytable": "canberra"},
        ),
        (
            HOLDEM_CALL,
            {"hand": "AhKh", "board": "QhJh2c"},
            {"hand": "KsAs", "board": "2dQsJs", "paytable": {"flush": 3}},
        ),
    ]
    for path, *bodies in pairs:
        assert [api.post(path, body).headers["X-Cache"] for body in bodies] == ["MISS", "HIT"]
        [item] = api.answer("/v1/batch", requests=[{"path": path, "body": bodies[1]}])["responses"]
        assert item["body"] == api.answer(path, **bodies[1])


@pytest.mark.parametrize(
    ("path", "body", "pointer", "cause"),
    [
        (CALL, SPOT | {"exchange_fee": -1}, "/exchange_fee", "0"),
        (CALL, SPOT | {"upcard": None}, "/exchange_fee", "upcard"),
        (CALL, SPOT | {"hand": "A9632", "upcard": "K"}, "/exchange_fee", "suits"),
        (GAME, {"exchange_fee": 1, "strategy": "any_pair"}, "/exchange_fee", "never exchanges"),
        ("/v1/caribbean/chart", {"exchange_fee": 1}, "/exchange_fee", "cannot allow"),
        ("/v1/caribbean/information", {"exchange_fee": 1}, "/exchange_fee", "cannot allow"),
        (HOLDEM_GAME, {"exchange_fee": 1}, "/exchange_fee", "cannot allow"),
        (SETTLE, PLAYED | {"exchanged": {"card": "2c", "drawn": "Kd"}}, "/exchanged/drawn", "Kd"),
        (
            SETTLE,
            PLAYED | {"exchanged": {"card": "2d", "drawn": "Qd"}},
            "/exchanged/card",
            "not in",
        ),
        (HOLDEM_CALL, {"hand": "AhKh", "board": "QhJh2c3c"}, "/board", "3"),
    ],
)
def test_bad_input_names_the_field_and_the_cause(api, path, body, pointer, cause):
    assert cause in api.faults(path, **body)[pointer]
