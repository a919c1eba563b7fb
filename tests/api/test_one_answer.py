"""One answer to "call or fold?": properties that hold on any spot."""

import random

import numpy as np
import pytest

from service.poker.core.card_reader import read_cards
from service.poker.core.cards import mask_of
from service.poker.core.contest import Contest
from service.poker.core.evaluator import evaluator_for
from service.poker.core.outlook import look_ahead
from service.poker.core.variants import HOLDEM, SHORT_DECK
from service.poker.holdem.one_range import play_one_range
from service.poker.holdem.one_range_flops import add_up_by_flop
from service.poker.holdem.ranges.reader import read_range
from tests.support import twins

DELTA = "/v1/delta-odds"
STREETS = {3: "flop", 4: "turn", 5: "river"}
SPOT = {"hand": "AsJd", "board": "Jh8c3d", "pot": 20, "streets": [{"street": "flop", "bet": 14}]}


def facing(api, cards, bet, **more):
    streets = [{"street": STREETS[len(cards) - 2], "bet": bet}]
    body = {"hand": cards[:2], "board": cards[2:], "pot": 10, "stack": 200, "streets": streets}
    return api.answer(DELTA, **body | more)["streets"][0]


@pytest.mark.parametrize("seed", range(60))
def test_a_weak_hand_that_folds_to_the_pot_folds_to_every_larger_bet(api, seed):
    rng = random.Random(seed)
    setting = {"in_position": rng.random() < 0.5, "pot_type": rng.choice(["raised", "three_bet"])}
    while True:
        cards = rng.sample(twins.HOLDEM.deck, rng.choice([5, 5, 6, 7]))
        street = facing(api, cards, 10, **setting)
        if street["ev_realized"] < -0.2 and street["lead_now"] < 0.5:  # and not by a hair
            break
    larger = [facing(api, cards, bet, **setting)["advice"] for bet in (13, 20, 40, 90, 160, 200)]
    assert set(larger) == {"fold"}


@pytest.mark.parametrize(
    "cards", ["Ac Td 7c 2c 3s 9c", "As Jd Ks 8s 3s", "Ks Qh 4s As Js", "Ad 4h Td 8d 7s 9s 2d"]
)
def test_a_blocker_to_the_nuts_does_not_turn_a_huge_bet_into_a_bluff(api, cards):
    usual, huge = (facing(api, cards.split(), bet, stack=160) for bet in (20, 160))
    assert (huge["lead_now"] or huge["equity"]) <= (usual["lead_now"] or usual["equity"])
    # Solved exactly, the calls of the first three are worth from -24 to 32, by the precision.
    assert huge["advice"] == "fold" or huge["is_close"]


@pytest.mark.parametrize("in_position", [False, True])
@pytest.mark.parametrize("cards", ["9s 9h Kc 7d 9d", "2s 2h Kh 7c 2d", "7s 7d Kh 7c 2d"])
def test_a_flopped_set_calls_sixteen_pots_where_no_straight_or_flush_is_made(
    api, cards, in_position
):
    assert facing(api, cards.split(), 160, stack=160, in_position=in_position)["advice"] == "call"


def test_a_thin_answer_to_a_huge_bet_is_close(api):
    top_pair, ace_high = (
        facing(api, f"{hand} Kh 7c 2d".split(), 160, stack=160) for hand in ("Kc Qd", "As Qd")
    )
    assert (top_pair["is_close"], ace_high["is_close"]) == (True, False)


@pytest.mark.parametrize("invested", [1, 2.5, 10])
@pytest.mark.parametrize(
    ("hand", "advice"), [("KsKd", "call"), ("AsAd", "call"), ("8s8d", "fold"), ("AsJs", "fold")]
)
def test_a_hundred_big_blinds_are_called_off_only_with_the_best_hands(api, invested, hand, advice):
    streets = [{"street": "preflop", "bet": 100, "invested": invested}]
    [street] = api.answer(DELTA, hand=hand, pot=1.5, stack=100, streets=streets)["streets"]
    assert (street["advice"], street["is_close"]) == (advice, False)


def test_a_higher_price_does_not_flatter_a_draw(api):
    cards, bets = ["6h", "5h", "Kh", "Th", "2c"], (2, 6, 12, 18, 24, 48)
    streets = [facing(api, cards, bet, pot=6, stack=97) for bet in bets]
    values = [street["ev_realized"] for street in streets]
    assert values == sorted(values, reverse=True)
    # The flop solver's values in the big blind, at a third of the pot, the pot and two pots.
    assert values[:3] == pytest.approx([2.7, 2.0, 0.1], abs=1.2)


def test_a_set_is_worth_mining_against_a_strong_range_only_with_chips_behind(api):
    def by_stack(pot, invested, in_position):
        body = {"hand": "2s2d", "opponent": "QQ+,AK", "pot": pot, "in_position": in_position}
        body |= {"streets": [{"street": "preflop", "bet": 3, "invested": invested}]}
        return {n: api.answer(DELTA, **body, stack=n)["streets"][0] for n in (15, 25, 50, 100, 200)}

    button, big_blind = by_stack(1.5, 0, True), by_stack(0.5, 1, False)
    for streets in (button, big_blind):
        values = [street["ev_realized"] for street in streets.values()]
        assert values == sorted(values)
    assert (button[25]["advice"], button[200]["advice"]) == ("fold", "call")
    # Solved on 144 flops, the big blind collects these shares of the pot, give or take 0.02.
    shares = [(big_blind[n]["ev_realized"] + 2) / 6.5 for n in (25, 200)]
    assert shares == pytest.approx([0.313, 0.455], abs=0.03)
    assert (big_blind[15]["advice"], big_blind[200]["advice"]) == ("fold", "call")
    assert big_blind[25]["is_close"]


def test_top_pair_collects_half_of_its_equity_against_a_strong_range(api):
    cards, strong = ["As", "Jd", "Jh", "6c", "2d"], "JJ+,AJ,KJ,66,22,AK"
    street = facing(api, cards, 5, stack=90, opponent=strong)
    # Solved on every turn, it collects 0.23 or 0.24 of the pot, by the range that it is a part of.
    assert street["realization"] * street["equity"] == pytest.approx(0.235, abs=0.03)
    assert street["is_close"]


def test_a_range_of_strong_hands_leaves_a_weak_hand_less_of_its_equity(api):
    weak, strong = (
        facing(api, ["6h", "5h", "Kh", "Th", "2c"], 7, opponent=hands)["realization"]
        for hands in ("random", "KK,TT,22,KT,AK")
    )
    assert weak > strong


@pytest.mark.parametrize("board", [["Kh", "9s", "4d"], ["Ah", "Qs", "8d"], ["Jh", "Ts", "5d"]])
def test_a_call_with_nothing_out_of_position_loses_a_tenth_of_the_pot(api, board):
    street = facing(api, ["7c", "2d", *board], 5)
    assert street["ev_realized"] < -0.1 * (street["pot"] + 2 * street["bet"])


def test_position_is_worth_something_and_a_bigger_pot_means_a_stronger_range(api):
    def first(**more):
        return api.answer(DELTA, **SPOT | more)["streets"][0]

    named = {"opponent": "22+,AT+,KQ"}
    assert first(in_position=True, **named)["ev_realized"] > first(**named)["ev_realized"]
    assert first(pot_type="limped")["equity"] > first(pot_type="four_bet")["equity"] + 0.05


@pytest.mark.parametrize("game", ["holdem", "short_deck"])
def test_the_range_shown_is_the_range_used(api, game):
    body = SPOT | {"game": game, "board": "Jh8c6d"}
    [typical] = api.answer(DELTA, include=["ranges"], **body)["streets"]
    [named] = api.answer(DELTA, opponents=typical["opponents"], **body)["streets"]
    assert (named["equity"], named["ev_realized"]) == (typical["equity"], typical["ev_realized"])


def test_an_omaha_range_is_shown_as_its_patterns(api):
    body = SPOT | {"game": "omaha", "hand": "AsJdTd9s", "opponent": "AA**ds, KsQ**:0.5"}
    [street] = api.answer(DELTA, include=["ranges"], **body)["streets"]
    assert street["opponents"] == ["AA**ds,KsQ**:0.5"]


@pytest.mark.parametrize(
    ("more", "cause"),
    [({"pot_type": "five_bet"}, "limped"), ({"pot_type": "limped", "opponent": "QQ+"}, "typical")],
)
def test_a_pot_type_must_be_known_and_have_a_typical_opponent(api, more, cause):
    assert cause in api.faults(DELTA, **SPOT | more)["/pot_type"]


@pytest.mark.parametrize(
    ("hand", "dead", "combos", "rules"),
    [
        ("AhKh", "", "JhTh,9c8c:0.25", HOLDEM),  # diamonds and spades are alike
        ("7s7d", "", "JhTh", HOLDEM),  # the hand's own two suits are
        ("7s7d", "2c7h", "JhTh,9s8s:0.25", HOLDEM),  # no two are
        ("Td6c", "", "JTs", SHORT_DECK),
        ("Td6c", "Ks", "JTs", SHORT_DECK),
    ],
)
def test_adding_up_by_flop_equals_playing_every_board(hand, dead, combos, rules):
    hand, tables = mask_of(read_cards(hand)), evaluator_for(rules).tables
    unseen = rules.game.deck & ~(hand | mask_of(read_cards(dead)))
    held = read_range(f"88+,A9s+:0.5,KQ,{combos}", rules.game).without(~unseen)
    given = held.holes, held.lowest_weights, tables
    plain = Contest(0, [lambda some: play_one_range(hand, 0, some, *given)])
    quick = plain._replace(add_up_by_flop=lambda sums: add_up_by_flop(hand, unseen, *given, sums))
    ours, theirs = (look_ahead(contest, 0, unseen) for contest in (quick, plain))
    figures = [
        [float(e.showdown.share), float(e.hit), float(e.hit_and_hold)] for e in (ours, theirs)
    ]
    np.testing.assert_allclose(*figures, rtol=1e-12)
