import random

import pytest

from tests.support.twins import icm_by_recursion

ICM = "/v1/tournament/icm"


def equities(api, stacks, payouts):
    return [each["equity"] for each in api.answer(ICM, stacks=stacks, payouts=payouts)["players"]]


def field(rng, players):
    spread = rng.choice([1, 2, 4, 9])
    stacks = [round(10 ** rng.uniform(0, spread)) for _ in range(players)]
    places = rng.randint(1, players + 2)
    return stacks, sorted(rng.choice([0, 20, rng.randint(1, 999)]) for _ in range(places))[::-1]


def test_it_agrees_with_the_plain_recursion(api):
    rng = random.Random(1)
    for _ in range(150):
        stacks, payouts = field(rng, rng.randint(2, 7))
        expected = pytest.approx(icm_by_recursion(stacks, payouts), abs=1e-10 * sum(payouts), rel=0)
        assert equities(api, stacks, payouts) == expected


@pytest.mark.parametrize("players", [10, 30, 100, 300, 1000])
def test_it_pays_out_the_pool_and_never_pays_a_larger_stack_less(api, players):
    rng = random.Random(players)
    for _ in range(4):
        stacks, payouts = field(rng, players)
        found = equities(api, stacks, payouts)
        assert sum(found) == pytest.approx(sum(payouts[:players]), rel=1e-9)
        by_stack = [equity for _, equity in sorted(zip(stacks, found, strict=True))]
        assert by_stack == sorted(by_stack)
        assert len(set(zip(stacks, found, strict=True))) == len(set(stacks))


def test_a_big_stack_among_equals_has_its_closed_form(api):
    """It misses place k only if each of the first k goes to one of the small stacks."""
    payouts, expected, is_left = [1000 - 6 * place for place in range(150)], 0, 1
    for place, payout in enumerate(payouts):
        takes_it = 40 / (40 + 999 - place)
        expected, is_left = expected + is_left * takes_it * payout, is_left * (1 - takes_it)
    found = equities(api, [40] + [1] * 999, payouts)[0]
    assert found == pytest.approx(expected, abs=1e-9 * sum(payouts))


def test_heads_up_there_is_no_risk_premium_and_the_loser_is_paid(api):
    shove = {"caller": 0, "raiser": 1, "caller_invested": 200}
    call = api.answer(ICM, stacks=[2000, 8000], payouts=[65, 35], all_in=shove)["all_in"]
    assert (call["equity_if_lose"], call["chip_required_equity"]) == (35, 0.45)
    assert call["risk_premium"] == pytest.approx(0, abs=1e-9)


def test_with_every_seat_won_no_equity_is_required(api):
    shove = {"caller": 0, "raiser": 1}
    call = api.answer(ICM, stacks=[5, 3, 2], payouts=[10] * 3, all_in=shove)["all_in"]
    assert (call["required_equity"], call["risk_premium"]) == (None, None)


@pytest.mark.parametrize(
    ("change", "pointer", "cause"),
    [
        ({"stacks": [5, 0]}, "/stacks/1", "Must be from"),
        ({"stacks": [1] * 1001}, "/stacks", "2 to 1,000"),
        ({"payouts": [20, 30, 50]}, "/payouts/1", "first place first"),
        ({"all_in": {"caller": 3, "raiser": 0}}, "/all_in/caller", "0 to 2"),
        ({"all_in": {"caller": 1, "raiser": 1}}, "/all_in/raiser", "another player"),
        ({"all_in": {"caller": 1}}, "/all_in/raiser", "required"),
        (
            {"all_in": {"caller": 0, "raiser": 2, "caller_invested": 2}},
            "/all_in/caller_invested",
            "nothing is left to call",
        ),
    ],
)
def test_a_fault_is_named(api, change, pointer, cause):
    assert cause in api.faults(ICM, **{"stacks": [5, 3, 2], "payouts": [7, 3]} | change)[pointer]
