"""Push or fold, against a plain best response."""

import random
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from phevaluator import evaluate_cards

from service.poker.holdem.class_matchups import CLASS_NAMES, class_matchups
from service.poker.solvers.push_fold import equilibrium
from tests.support import twins

PATH = "/v1/tournament/push-fold"


@cache
def seatings():
    """[a, b]: the chance that two players are dealt those classes."""
    hands = {name: [] for name in CLASS_NAMES}
    for pair in combinations(twins.HOLDEM.deck, 2):
        high, low = sorted(pair, key=lambda card: -twins.RANKS.index(card[0]))
        suits = "" if high[0] == low[0] else "s" if high[1] == low[1] else "o"
        hands[high[0] + low[0] + suits].append({high, low})
    ways = [
        [sum(map(set.isdisjoint, *zip(*product(a, b), strict=True))) for b in hands.values()]
        for a in hands.values()
    ]
    return np.array(ways) / (1326 * 1225)


def test_the_table_of_classes_holds_the_equity_routes_figures(api):
    meets, wins, ties = class_matchups().transpose(1, 0, 2)
    assert meets == pytest.approx(seatings())
    rng = random.Random(0)
    for first in range(169):
        second = rng.randrange(169)
        players = [CLASS_NAMES[first], CLASS_NAMES[second]]
        player = api.answer("/v1/odds/equity", players=players)["players"][0]
        found = np.array([wins[first, second], ties[first, second]]) / meets[first, second]
        assert found == pytest.approx([player["win"]["probability"], player["tie"]["probability"]])


def best_response_gains(body, reply):
    """What each seat could gain a deal, from the published frequencies alone."""
    stacks, others, payouts = body["stacks"], body.get("other_stacks", []), body.get("payouts")
    players, big = len(stacks), body["big_blind"]
    antes = np.full(players, body["ante"], float) + np.eye(players)[-1] * body["big_blind_ante"]
    blinds = np.array([0] * (players - 2) + [big / 2, big])
    behind = stacks - antes

    def worth(left):
        if not payouts:
            return left
        alive = [seat for seat in range(players) if left[seat] > 1e-9]
        prizes = (payouts + [0] * 9)[: players + len(others)]
        values = np.full(players, float(prizes[-1]))
        money = twins.icm_by_recursion(
            [*left[alive], *others], prizes[: len(alive) + len(others)][:4]
        )
        values[alive] = money[: len(alive)]
        return values

    def outcome(shares):
        paid = blinds.copy()
        if len(shares) == 2:
            paid[list(shares)] = min(behind[list(shares)])
        left = behind - paid
        for seat, share in shares.items():
            left[seat] += share * (paid.sum() + antes.sum())
        return worth(left)

    meets, wins, ties = class_matchups().transpose(1, 0, 2)
    dealt, folded, gains = meets.sum(axis=1), outcome({players - 1: 1}), np.zeros(players)
    for push in reversed(reply["pushes"]):
        pusher = push["seat"]
        pushes, *calls = (
            np.array([each["hands"][name]["frequency"] for name in CLASS_NAMES])
            for each in (push, *push["calls"])
        )
        uncalled = np.cumprod([pushes, *(1 - meets @ each / dealt for each in calls)], axis=0)
        value = np.tile(outcome({pusher: 1}), (169, 1))  # [pusher's class, seat]
        gains *= 1 - pushes @ dealt
        for place in reversed(range(len(calls))):
            caller, ends = pusher + 1 + place, (1, 0.5, 0)
            results = [outcome({pusher: share, caller: 1 - share}) for share in ends]
            chances = wins, ties, meets - wins - ties
            change = sum(c[:, :, None] * r for c, r in zip(chances, results, strict=True))
            change -= meets[:, :, None] * value[:, None, :]
            gain = uncalled[place] @ change[:, :, caller]
            gains[caller] += gain.clip(0).sum() - gain @ calls[place]
            value = value + np.einsum("abs,b->as", change, calls[place]) / dealt[:, None]
        gain = value[:, pusher] - folded[pusher]
        assert [push["hands"][name]["gain"] for name in CLASS_NAMES] == pytest.approx(
            gain, abs=1e-5
        )
        gains[pusher] += dealt @ (gain.clip(0) - gain * pushes)
        folded = folded + (dealt * pushes) @ (value - folded)
    return gains


@pytest.mark.parametrize("seed", range(16))
def test_a_best_response_confirms_the_exploitability(api, seed):
    rng, players = random.Random(seed), 2 + seed % 8
    body = {"stacks": [rng.randint(250, 2500) for _ in range(players)], "big_blind": 100}
    body |= {"ante": rng.choice([0, 10]), "big_blind_ante": rng.choice([0, 100])}
    if is_icm := seed % 3:
        body |= {"payouts": rng.choice([[50, 30, 20], [40, 30, 20, 10], [1, 1]])}
        body |= {"other_stacks": [900] * (players < 5 and seed % 2)}
    reply = api.answer(PATH, **body)
    most = 1e-5 * sum(body["payouts"]) if is_icm else 0.1
    found = best_response_gains(body, reply).max()
    assert found == pytest.approx(reply["exploitability"], abs=most / 1000)
    assert (found < most, reply["warnings"]) == (True, [])


def test_the_cache_ignores_the_scale_of_chips_and_prizes(start_app):
    service = start_app()
    small = service.post(PATH, {"stacks": [8, 12, 5], "payouts": [65, 35]})
    large = service.post(PATH, {"stacks": [800, 1200, 500], "big_blind": 100, "payouts": [130, 70]})
    assert large.headers["X-Cache"] == "HIT"
    gains = [reply.json["pushes"][0]["hands"]["AA"]["gain"] for reply in (small, large)]
    assert gains[1] == pytest.approx(2 * gains[0])


def test_a_stack_below_the_blind_wins_only_its_own_size_from_each(api):
    reply = api.answer(PATH, stacks=[0.25, 10, 10])
    assert 0.25 < reply["pushes"][0]["hands"]["AA"]["gain"] < 0.5


def played_out(body, reply, pusher, hand, deals=30_000):
    """The mean gain of a push, by dealing. The big blind is all-in by posting."""
    rng, stacks, total = random.Random(0), body["stacks"], 0
    posts = [*[0] * (len(stacks) - 2), min(0.5, stacks[-2]), min(1, stacks[-1])]
    forced = [seat for seat, post in enumerate(posts) if post == stacks[seat]]
    deck = [card for card in twins.HOLDEM.deck if card not in hand]
    for _ in range(deals):
        board, *dealt = (
            (cards := rng.sample(deck, 13))[:5],
            *zip(cards[5::2], cards[6::2], strict=True),
        )
        dealt[pusher], live = hand, [pusher]
        for call in reply["pushes"][pusher]["calls"]:
            high, low = sorted(dealt[call["seat"]], key=lambda card: -twins.RANKS.index(card[0]))
            name = high[0] + low[0] + ("" if high[0] == low[0] else "os"[high[1] == low[1]])
            if len(live) == 1 and call["seat"] not in forced:
                live += [call["seat"]] * (rng.random() < call["hands"][name]["frequency"])
        put_in = [stacks[seat] if seat in live else post for seat, post in enumerate(posts)]
        scores = {seat: evaluate_cards(*board, *dealt[seat]) for seat in live + forced}
        floor = 0
        for level in sorted(set(put_in)):
            rivals = {seat: score for seat, score in scores.items() if put_in[seat] >= level}
            if rivals.get(pusher) == min(rivals.values()):
                pot = sum(min(chips, level) - min(chips, floor) for chips in put_in)
                total += pot / list(rivals.values()).count(rivals[pusher])
            floor = level
        total -= stacks[pusher] - posts[pusher]
    return total / deals


@pytest.mark.slow
@pytest.mark.parametrize("stacks", [[3, 3, 0.8], [4, 2, 0.3, 1], [0.4, 3, 3, 0.9]])
@pytest.mark.parametrize(("hand", "name"), [(("Ks", "Kd"), "KK"), (("9s", "7d"), "97o")])
def test_a_stack_that_is_all_in_by_posting_can_still_win(api, stacks, hand, name):
    reply = api.answer(PATH, stacks=stacks)
    dealt = played_out({"stacks": stacks}, reply, 0, hand)
    assert reply["pushes"][0]["hands"][name]["gain"] == pytest.approx(dealt, abs=0.08)
    assert reply["pushes"][0]["calls"][-1]["range"] == "random"
    assert [warning["code"] for warning in reply["warnings"]] == ["all_in_by_posting"]


@pytest.mark.parametrize("seed", range(12))
def test_any_stacks_above_zero_are_solved(api, seed):
    rng = random.Random(seed)
    stacks = [rng.choice([1e-9, 0.05, 0.5, 1, 1.5, 8, 20]) for _ in range(2 + seed % 6)]
    stacks[rng.randrange(len(stacks))] *= rng.choice([1, 1e12])
    body = {"stacks": stacks, "ante": rng.choice([0, 0.1]), "big_blind_ante": rng.choice([0, 1])}
    reply = api.answer(PATH, **body, **{"payouts": [50, 30, 20]} if seed % 2 else {})
    assert "not_converged" not in str(reply["warnings"])
    assert all(push["hands"]["AA"]["gain"] >= -1e-6 for push in reply["pushes"][-1:])


def test_the_blind_is_posted_before_the_big_blind_ante(api):
    """The big blind has 1.5: a full blind, and half an ante. So 2.5 is played for, and not 2."""
    reply = api.answer(PATH, stacks=[10, 1.5], big_blind_ante=1)
    equity = api.answer("/v1/odds/equity", players=["AA", "random"])["players"][0]["equity"]
    assert reply["pushes"][0]["hands"]["AA"]["gain"] == pytest.approx(2.5 * equity - 0.5)


def test_the_decision_is_that_hands_entry(api):
    reply = api.answer(PATH, stacks=[9, 9, 9], hand="Kd Jc", seat=2, pusher=1)
    assert reply["decision"] == reply["pushes"][1]["calls"][0]["hands"]["KJo"] | {"action": "call"}


def test_a_solver_that_stops_short_says_so(api, monkeypatch):
    monkeypatch.setattr(equilibrium, "_MOST_ITERATIONS", 1)
    reply = api.answer(PATH, stacks=[18, 18, 18])
    assert (reply["exploitability"] > 0.001, reply["warnings"][0]["code"]) == (
        True,
        "not_converged",
    )


@pytest.mark.parametrize(
    ("body", "pointer", "mentions"),
    [
        ({"stacks": [4000, 6000]}, "/big_blind", "4,000 big blinds"),
        ({"stacks": [10, 0]}, "/stacks/1", "from 1e-9"),
        ({"stacks": [10] * 10}, "/stacks", "9"),
        ({"payouts": [30, 50]}, "/payouts/1", "above the prize before"),
        ({"payouts": [0]}, "/payouts", "nothing"),
        ({"other_stacks": [5]}, "/other_stacks", "payouts"),
        ({"small_blind": 2}, "/small_blind", "at most the big blind"),
        ({"hand": "AK"}, "/hand", "one class"),
        ({"hand": "AKo", "seat": 1}, "/pusher", "after a push"),
    ],
)
def test_bad_input_names_the_field_and_the_cause(api, body, pointer, mentions):
    assert mentions in api.faults(PATH, **{"stacks": [10, 10]} | body)[pointer]


def test_a_field_too_large_to_value_is_refused(api):
    field = {"other_stacks": list(range(1, 900)), "payouts": list(range(800, 0, -1))}
    assert set(api.faults(PATH, "too_expensive", stacks=[10] * 9, **field)) == {"/other_stacks"}
