"""Call or fold: the call played out, against a twin that deals every turn and river."""

import random
from collections import defaultdict
from fractions import Fraction
from itertools import combinations, permutations, product
from math import prod

import pytest

from tests.support import twins

DELTA, BET = "/v1/delta-odds", "/v1/odds/bet"
STREETS = {3: "flop", 4: "turn", 5: "river"}


def played_out(hand, ranges, board, dead, variant, money):
    """The value of the call, by trying a call and a fold after every later card."""
    deals = defaultdict(lambda: [0, 0])  # by the cards to come, in order: weight, and shares
    for others in product(*ranges):
        used = [card for each in (hand, *others, board, dead) for card in each]
        if len(set(used)) == len(used):
            weight = prod(Fraction(each[held]) for each, held in zip(ranges, others, strict=True))
            unseen = [card for card in variant.deck if card not in used]
            for runout in combinations(unseen, 5 - len(board)):
                share = twins.share_of([hand, *others], [*board, *runout], variant)
                for order in permutations(runout):
                    deals[order][0] += weight
                    deals[order][1] += weight * share

    def value(seen, pot, stack):
        """Summed over the deals that start with `seen`."""
        if len(board) + len(seen) == 5:
            return deals[seen][1] * (pot - min(money["rate"] * pot, money["cap"]))
        bet, total = min(money["later_bet"] * pot, stack), 0
        for card in {order[len(seen)] for order in deals if order[: len(seen)] == seen}:
            after = (*seen, card)
            weight = sum(each[0] for order, each in deals.items() if order[: len(after)] == after)
            total += max(0, value(after, pot + 2 * bet, stack - bet) - bet * weight)
        return total

    pot = money["pot"] + money["bet"] * (1 + len(ranges))
    return value((), pot, money["behind"]) / sum(each[0] for each in deals.values()) - money["bet"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_the_call_played_out_equals_the_twin(api, seed):
    rng, variant, opponents = random.Random(seed), twins.VARIANTS[seed % 5], 1 + seed % 3
    bias, size = rng.choice([0, 0.5]), rng.choice([3, 3, 4])
    deck = sorted(variant.deck, key=lambda card: rng.random() - bias * (card[1] == "h"))
    live, dead = rng.sample(deck[:21], 21), deck[21:]
    hand, board, pool = live[:2], live[2 : 2 + size], live[2 + size :]
    ranges = [  # wide enough for the passes that serve one range and two
        {
            held: rng.choice([1, 1, 0.25])
            for held in rng.sample(list(combinations(pool, 2)), {1: 30, 2: 11, 3: 4}[opponents])
        }
        for _ in range(opponents)
    ]
    money = {
        "pot": 20,
        "bet": rng.choice([4, 15]),
        "behind": rng.choice([0, 5, 40, 500]),
        "later_bet": rng.choice([Fraction(1, 4), Fraction(1), Fraction(2)]),
        "rate": rng.choice([0, Fraction(1, 20)]),
        "cap": rng.choice([3, 100]),
    }
    [street] = api.answer(
        DELTA,
        hand=hand,
        board=board,
        dead=dead,
        opponents=list(map(twins.range_text, ranges)),
        pot=money["pot"],
        stack=money["bet"] + money["behind"],
        later_bet=float(money["later_bet"]),
        rake={"rate": float(money["rate"]), "cap": money["cap"]},
        streets=[{"street": STREETS[size], "bet": money["bet"]}],
        **variant.request,
    )["streets"]
    assert street["ev_played_out"] == pytest.approx(
        played_out(hand, ranges, board, dead, variant, money)
    )


def any_spot(seed, scale=1):
    rng = random.Random(seed)
    deck, size = rng.sample(twins.HOLDEM.deck, 52), rng.choice([3, 3, 4, 4, 5])
    opponents = [rng.choice([deck.pop() + deck.pop(), "22+,AT+", "30%", "typical"]) for _ in "ab"]
    bet = rng.choice([5, 30, 100])
    return {
        "hand": deck[:2],
        "board": deck[2 : 2 + size],
        "opponents": opponents[: rng.choice([0, 1, 1, 2])] or None,
        "pot": 100 * scale,
        "stack": (bet + rng.choice([0, 10, 150, 1000])) * scale,
        "rake": rng.choice([None, {"rate": 0.05, "cap": 6 * scale}]),
        "streets": [{"street": STREETS[size], "bet": bet * scale}],
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(120))
def test_the_advice_agrees_with_the_figures_beside_it(api, seed):
    body = any_spot(seed)
    reply = api.answer(DELTA, **body)
    [street] = reply["streets"]
    [scripted] = api.answer(DELTA, later_bet=0.75, **body)["streets"]
    pays = scripted["ev_played_out"] >= 0, scripted["ev_checked_down"] >= 0
    names = {(1, 1): "call", (1, 0): "call_if_paid", (0, 1): "call_if_checked", (0, 0): "fold"}
    assert scripted["advice"] == names[pays]
    [unbet] = api.answer(DELTA, later_bet=0, **body)["streets"]
    assert unbet["ev_played_out"] == street["ev_checked_down"]
    [scaled] = api.answer(DELTA, **any_spot(seed, scale=7))["streets"]
    assert scaled["ev_played_out"] == pytest.approx(7 * street["ev_played_out"])
    if street["verdict"] == "made_hand":
        assert (street["debt"], street["loss"], reply["payoff"]) == (None, None, None)
        assert (reply["total_debt"], reply["total_loss"]) == (0, 0)
    if (value := street["ev_realized"]) is None:
        assert all(len(each) == 4 for each in body["opponents"])  # exact hands
        return
    assert value >= -street["to_call"]
    assert scaled["ev_realized"] == pytest.approx(7 * value)
    assert street["repaid"] == pytest.approx(value - street["ev"])
    assert street["advice"] == ("call" if value >= 0 else "fold")
    opposed = {"call": ("cannot_repay", "drawing_dead"), "fold": ("direct_odds", "all_in_odds")}
    assert street["verdict"] not in opposed[street["advice"]]
    if street["all_in"] or street["street"] == "river":
        assert value == street["ev_checked_down"]


@pytest.mark.parametrize("opponents", [["AA,AK", "KQ,QQ", "99,TT"], ["22+,Ax"]])
def test_a_sample_is_near_the_exact_values_and_is_not_flattered(api, opponents):
    body = {"pot": 10, "hand": "7h6h", "board": "Kh8h5c", "opponents": opponents}
    body["streets"] = [{"street": "flop", "bet": 5}]
    [exact] = api.answer(DELTA, **body)["streets"]
    samples = [
        api.answer(DELTA, method="sampled", trials=40_000, seed=seed, **body)["streets"][0]
        for seed in range(12)
    ]
    assert all(abs(each["equity"] - exact["equity"]) < 4 * each["std_error"] for each in samples)
    mean = sum(each["ev_played_out"] for each in samples) / len(samples)
    assert -0.6 < mean - exact["ev_played_out"] < 0.2


def test_a_sample_too_thin_to_choose_on_gives_no_advice(api):
    body = {"hand": "7h6h", "board": "Kh8h5c", "opponent": "22+,Ax", "method": "sampled"}
    reply = api.answer(DELTA, pot=9, trials=500, streets=[{"street": "flop", "bet": 5}], **body)
    assert reply["streets"][0]["advice"] is None
    assert [warning["code"] for warning in reply["warnings"]] == ["too_few_trials"]


def equity_against_typical(api, hand, board, *streets, **more):
    body = {"hand": hand, "board": board, "pot": 10, "stack": 200, "streets": streets} | more
    return api.answer(DELTA, **body)["streets"][-1]["equity"]


def test_the_typical_player_is_stronger_for_each_bet_and_caller(api):
    spot = api, "Kd7d", "Ks9h4c2d"
    turn = {"street": "turn", "bet": 14}
    after_checks = equity_against_typical(*spot, {"street": "flop", "bet": 0}, turn | {"pot": 20})
    after_a_bet = equity_against_typical(*spot, {"street": "flop", "bet": 5}, turn)
    raised = equity_against_typical(*spot, turn | {"bet": 40, "invested": 12, "pot": 20})
    with_caller = equity_against_typical(*spot, {"street": "flop", "bet": 5}, turn | {"callers": 1})
    anyone = equity_against_typical(*spot, turn, opponent="random")
    assert anyone > after_checks > after_a_bet > max(raised, with_caller)


def test_the_typical_player_is_the_same_named_unnamed_and_in_other_suits(api):
    flop = {"street": "flop", "bet": 6}
    unnamed = equity_against_typical(api, "AhKd", "Kh7h2c", flop)
    assert equity_against_typical(api, "AhKd", "Kh7h2c", flop, opponents=[" Typical"]) == unnamed
    assert equity_against_typical(api, "AcKs", "2dKc7c", flop) == pytest.approx(unnamed, abs=1e-5)


@pytest.mark.parametrize("seed", range(40))
def test_the_typical_player_answers_any_line(api, seed):
    rng, amounts = random.Random(seed), [0, 0.01, 1, 2.5, 20, 1e9]
    deck, first = rng.sample(twins.HOLDEM.deck, 7), rng.choice([0, 1, 1, 2, 2, 3])
    streets = [
        {
            "street": name,
            "bet": (bet := rng.choice(amounts)),
            "invested": rng.choice([0, bet / 2, bet]),
        }
        for name in ["preflop", *STREETS.values()][first : first + rng.randint(1, 2)]
    ]
    body = {"hand": deck[:2], "board": deck[2:], "pot": rng.choice(amounts), "streets": streets}
    assert 0 <= api.answer(DELTA, **body)["streets"][-1]["equity"] <= 1


def test_without_a_typical_player_only_a_hopeless_call_is_answered(api):
    body = {
        "game": "omaha",
        "pot": 10,
        "board": "KdKh9d8c7s",
        "streets": [{"street": "river", "bet": 30}],
    }
    reply = api.answer(DELTA, hand="2c2s3h4h", **body)
    assert (reply["streets"][0]["advice"], reply["warnings"][0]["code"]) == (
        "fold",
        "assumed_random",
    )
    assert set(api.faults(DELTA, "needs_opponent", hand="KsQs9h4h", **body)) == {"/opponents"}
    assert (
        "no typical player"
        in api.faults(DELTA, hand="KsQs9h4h", opponent="typical", **body)["/opponent"]
    )


def test_a_bet_from_cards_equals_the_twin(api):
    hand, board = ("Ah", "5h"), ["Kh", "9h", "2c", "3d"]
    calling = {("Ks", "Qs"): 1, ("9s", "9d"): 1, ("Ah", "Kd"): 1}  # the last is blocked
    whole = calling | {("Qd", "Jd"): 1, ("7s", "7d"): 0.5}
    shares = {
        held: sum(
            c * e for c, _, e in twins.outlook(hand, [{held: 1}], board, [], twins.HOLDEM).values()
        )
        for held in whole
        if "Ah" not in held
    }
    called = sum(shares[held] for held in shares if held in calling) / 2
    passive = sum(whole[held] * share for held, share in shares.items()) / 3.5
    ranges = {"range": twins.range_text(whole), "calling_range": twins.range_text(calling)}
    reply = api.answer(BET, pot=20, bet=15, hand=hand, board=board, **ranges)
    assert (reply["fold_probability"], reply["equity"]) == pytest.approx((1.5 / 3.5, called))
    assert reply["ev"] == pytest.approx(1.5 / 3.5 * 20 + 2 / 3.5 * (called * 50 - 15))
    assert reply["ev_passive"] == pytest.approx(passive * 20)


LINE = {"pot": 9, "streets": [{"street": "flop", "bet": 5, "outs": 9}]}
FALLING = [{"pot_share": 1, "probability": 0.4}, {"pot_share": 0.5, "probability": 0.5}]


@pytest.mark.parametrize(
    ("path", "body", "pointer", "code"),
    [
        (DELTA, LINE | {"later_bet": 3.5}, "/later_bet", "out_of_range"),
        (DELTA, LINE | {"call_curve": FALLING}, "/call_curve/1/pot_share", "out_of_order"),
        (DELTA, LINE | {"call_curve": "usual"}, "/call_curve", "unknown_value"),
        (
            BET,
            {"pot": 9, "bet": 5, "hand": "7h6h", "range": "QQ+", "calling_range": "JJ+"},
            "/calling_range",
            "conflict",
        ),
    ],
)
def test_bad_input_names_the_field_and_the_cause(api, path, body, pointer, code):
    [error] = api.post(path, body).json["errors"]
    assert (error["pointer"], error["code"]) == (pointer, code)
