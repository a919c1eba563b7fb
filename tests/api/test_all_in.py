import random
from itertools import combinations

import pytest

from tests.support import twins

ALL_IN = "/v1/odds/all-in"


def winnings_chip_by_chip(players, board, dead, variant):
    """Each chip of height h goes to the best live hand that put in h or more."""
    live = [seat for seat, player in enumerate(players) if "hand" in player]
    used = [card for seat in live for card in players[seat]["hand"]] + board + dead
    runouts = list(
        combinations([card for card in variant.deck if card not in used], 5 - len(board))
    )
    put_in, won = [player["put_in"] for player in players], [0] * len(players)
    for runout in runouts:
        scores = {
            seat: twins.score([*players[seat]["hand"], *board, *runout], variant) for seat in live
        }
        for height in range(1, sorted(put_in)[-2] + 1):
            reach = min(height, max(put_in[seat] for seat in live))
            best = max(scores[seat] for seat in live if put_in[seat] >= reach)
            winners = [seat for seat in live if put_in[seat] >= reach and scores[seat] == best]
            for seat in winners:
                won[seat] += sum(chips >= height for chips in put_in) / len(winners) / len(runouts)
    return won


@pytest.mark.parametrize("seed", range(40))
def test_side_pots_equal_the_twin_and_the_money_adds_up(api, seed):
    rng, variant = random.Random(seed), twins.VARIANTS[seed % 5]
    deck = rng.sample(variant.deck, len(variant.deck))
    players = [
        {"hand": [deck.pop(), deck.pop()], "put_in": rng.randint(1, 6)}
        for _ in range(rng.randint(1, 5))
    ]
    players += [{"folded": True, "put_in": rng.randint(0, 7)} for _ in range(rng.randint(1, 3))]
    board = [deck.pop() for _ in range((0, 3, 4, 5)[seed % 4])]
    spot = {"players": players, "board": board, "dead": deck[9:], **variant.request}
    expected = winnings_chip_by_chip(players, board, deck[9:], variant)
    assert [
        each["expected_winnings"] for each in api.answer(ALL_IN, **spot)["players"]
    ] == pytest.approx(expected)

    reply = api.answer(ALL_IN, dead_money=1.5, rake={"rate": 0.1, "cap": 1.2}, **spot)
    rake = min(0.1 * (sum(expected) + 1.5), 1.2)
    assert sum(pot["rake"] for pot in reply["pots"]) == pytest.approx(rake)
    assert sum(player["ev"] for player in reply["players"]) == pytest.approx(1.5 - rake, abs=1e-9)


PLAYERS = [{"hand": "AsAd", "put_in": 5}, {"hand": "KsKd", "put_in": 5}]


def test_a_folded_hand_that_was_seen_is_dead(api):
    seen = api.answer(ALL_IN, players=[*PLAYERS, {"hand": "KhKc", "put_in": 0, "folded": True}])
    assert seen["pots"] == api.answer(ALL_IN, players=PLAYERS, dead="KhKc")["pots"]


@pytest.mark.parametrize(
    ("body", "pointer", "mentions"),
    [
        ({"players": [*PLAYERS, {"put_in": 5}]}, "/players/2/hand", "folded"),
        ({"players": [*PLAYERS, {"put_in": 5, "hand": "As2c"}]}, "/players/2/hand", "/players/0"),
        (
            {"players": [*PLAYERS, {"put_in": 5, "hand": "2s2c"}], "game": "short_deck"},
            "/players/2/hand",
            "short deck",
        ),
        ({"rake": {"amount": 11}}, "/rake/amount", "at most"),
        ({"rake": {"amount": 1, "rate": 0.1}}, "/rake/amount", "not both"),
        ({"rake": {"cap": 1}}, "/rake/rate", "`amount`"),
    ],
)
def test_bad_input_says_what_to_change(api, body, pointer, mentions):
    assert mentions in api.faults(ALL_IN, **{"players": PLAYERS} | body)[pointer]


def test_a_bet_breaks_even_at_its_fold_probability(api):
    bet = {"pot": 60, "facing": 20, "bet": 90, "equity": 0.2}
    folds = api.answer("/v1/odds/bet", **bet)["break_even_fold_probability"]
    assert api.answer("/v1/odds/bet", fold_probability=folds, **bet)["ev"] == pytest.approx(0)
    assert api.answer("/v1/odds/bet", **bet | {"equity": 0.5})["break_even_fold_probability"] == 0
    assert "facing" in api.faults("/v1/odds/bet", **bet | {"bet": 20})["/bet"]
