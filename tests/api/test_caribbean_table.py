"""Settling a Caribbean hand, and playing it by a rule of thumb."""

import random
from collections import Counter
from itertools import combinations

import pytest

from service.poker.caribbean.chart import Action
from service.poker.caribbean.paytables import PAYTABLES, TableRules
from service.poker.core.card_reader import read_cards
from service.poker.core.cards import mask_of
from service.queries.caribbean_table import settle
from service.workspace.work import LocalWorkspace
from tests.support import twins

SETTLE, CALL_EV = "/v1/caribbean/settle", "/v1/caribbean/call-ev"


@pytest.mark.parametrize(
    ("hand", "upcard", "paytable", "cap"),
    [
        ("AsKhJd8c3s", "6d", "us", None),
        ("7s7d9c5h2d", "Kd", "us", None),
        ("9s9d9c4h4d", "4c", "microgaming", 100),
    ],
)
def test_over_every_dealer_hand_the_mean_net_is_the_calls_value(api, hand, upcard, paytable, cap):
    cards, [shown] = read_cards(hand), read_cards(upcard)
    unseen = set(read_cards("".join(twins.HOLDEM.deck))) - {*cards, shown}
    # Dealer hands with the same ranks, and alike in being a flush or not, are paid alike.
    kinds, examples = Counter(), {}
    for hidden in combinations(unseen, 4):
        kind = (
            tuple(sorted(card % 16 for card in hidden)),
            {card // 16 for card in hidden} == {shown // 16},
        )
        kinds[kind] += 1
        examples[kind] = [shown, *hidden]
    spot = LocalWorkspace(), TableRules(PAYTABLES[paytable], 10, cap), mask_of(cards)
    total = sum(
        n * settle(*spot, examples[kind], Action.CALL, None).net for kind, n in kinds.items()
    )
    reply = api.answer(
        CALL_EV, hand=hand, upcard=upcard, paytable=paytable, ante=10, max_payout=cap
    )
    assert (kinds.total(), total / kinds.total()) == (163_185, pytest.approx(reply["call_ev"]))


@pytest.mark.parametrize(
    ("hand", "dealer", "more", "expected"),
    [
        ("AsKhJd8c3s", "AdKcJh8s3d", {}, ("tie", 0, 0, None)),
        ("AsKhJd8c3s", "2d2c9h8s3d", {}, ("lose", -10, -20, None)),
        ("AsJs9s5s2s", "2d2c9h8s3d", {"action": "fold", "bonus": {}}, ("folded", -10, 0, -1)),
        (
            "7s7dJd8c3s",
            "7h2c9h8s4d",
            {"bonus": {"cards": 6, "stake": 2}},
            ("dealer_not_qualified", 10, 0, 14),
        ),
        (
            "7s7dJd8c3s",
            "2c7h9h8s4d",
            {"bonus": {"cards": 6, "stake": 2}},
            ("dealer_not_qualified", 10, 0, -2),
        ),
        (
            "AsKsQsJsTs",
            "2d2c9h8s3d",
            {"bonus": {"jackpot": 90_000}, "max_payout": 500},
            ("win", 10, 500, 89_999),
        ),
    ],
)
def test_each_bet_is_paid(api, hand, dealer, more, expected):
    reply = api.answer(
        SETTLE, **{"hand": hand, "dealer": dealer, "action": "call", "ante": 10} | more
    )
    assert (
        tuple(reply[name] for name in ("outcome", "ante_net", "call_net", "bonus_net")) == expected
    )
    assert reply["net"] == sum(filter(None, expected[1:]))


def by_three_rules(ranks, upcard):
    order = twins.RANKS.index
    if upcard in "AK":
        return "Q" in ranks or "J" in ranks
    return upcard in ranks or ("Q" in ranks and order(upcard) < order(ranks[3]))


@pytest.mark.parametrize("seed", range(60))
def test_a_strategy_follows_its_rule_and_costs_the_difference(api, seed):
    rng = random.Random(seed)
    ranks = "AK" + "".join(sorted(rng.sample("QJ98765432", 3), key=twins.RANKS.index, reverse=True))
    upcard = rng.choice(twins.RANKS)
    reply = api.answer(CALL_EV, hand=ranks, upcard=upcard, strategy="three_rules")
    play, calls = reply["by_strategy"], by_three_rules(ranks, upcard)
    assert (play["action"], play["rule"].split()[0]) == (
        ("call", "Call") if calls else ("fold", "Fold")
    )
    values = {"call": reply["call_ev"], "fold": -1}
    assert play["cost"] == pytest.approx(max(values.values()) - values[play["action"]])


@pytest.mark.parametrize(
    ("path", "body", "pointer", "mentions"),
    [
        (SETTLE, {"hand": "AsAd9c5h2d", "dealer": "AsKd8c4h3d", "action": "call"}, "/dealer", "As"),
        (SETTLE, {"hand": "AsAd9c5h2d", "dealer": "Kd", "action": "call"}, "/dealer", "5"),
        (CALL_EV, {"hand": "AKJ83", "strategy": "three_rules"}, "/upcard", "needs"),
        (CALL_EV, {"hand": "AKQT2", "dead": "66"}, "/dead", "ranks only"),
    ],
)
def test_bad_input_names_the_field_and_the_cause(api, path, body, pointer, mentions):
    assert mentions in api.faults(path, **body)[pointer]


@pytest.mark.parametrize(
    ("survives", "bonus_net", "best"), [(None, -100, "call"), (True, 900, "fold")]
)
def test_the_best_play_counts_a_bonus_that_a_fold_would_forfeit(api, survives, bonus_net, best):
    prizes = dict.fromkeys(api.client.get("/v1/caribbean/paytables").json["paytables"]["us"], 1000)
    bonus = {"stake": 100, "payouts": prizes, "survives_fold": survives}
    hand = {"hand": "9s8d7c4h2d", "dealer": "TsKd8c4d3d", "action": "fold"}
    without = api.answer("/v1/caribbean/settle", **hand | {"action": "call"})["cost"]
    reply = api.answer("/v1/caribbean/settle", **hand, bonus=bonus)
    assert (reply["bonus_net"], reply["best_action"]) == (bonus_net, best)
    assert reply["cost"] == pytest.approx(0 if survives else 1000 - without)
