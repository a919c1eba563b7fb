import random

import pytest

from tests.support.twins import HOLDEM

BOARD = "/v1/odds/board"
RANGES = ["random", "66+,A6s+,KTs+,T9s,ATo+", "TT+:0.3,AQs+:0.7,Kxs,AhKd,98o:0.01"]


def combos(api, text, **options):
    found = api.answer("/v1/ranges", range=text, **options)["combos"]
    return [("".join(combo["hand"]), combo["weight"]) for combo in found]


@pytest.mark.parametrize("seed", range(12))
def test_the_groups_join_up_to_the_range_and_average_to_its_equity(api, seed):
    rng, game = random.Random(seed), ["holdem", "short_deck"][seed % 2]
    deck = [card for card in HOLDEM.deck if game == "holdem" or card[0] not in "2345"]
    dead, *board = rng.sample(deck, rng.randint(4, 6))
    text, opponent = rng.choice(RANGES), rng.choice(RANGES)
    table = {"board": board, "dead": dead, "game": game}
    reply = api.answer(BOARD, range=text, opponent=opponent, **table)

    made = [group for group in reply["made"].values() if group["range"]]
    joined = [combo for group in made for combo in combos(api, group["range"], game=game)]
    assert sorted(joined) == sorted(combos(api, text, game=game, dead=[*board, dead]))
    assert sum(group["share"] for group in reply["made"].values()) == pytest.approx(1)

    rivals, shares, deals = combos(api, opponent, game=game, dead=[*board, dead]), 0, 0
    for group in made:
        dealt = sum(
            weight * other
            for hand, weight in combos(api, group["range"], game=game)
            for rival, other in rivals
            if hand[:2] not in rival and hand[2:] not in rival
        )
        shares, deals = shares + dealt * (group["equity"] or 0), deals + dealt
    whole = api.answer("/v1/odds/equity", players=[text, opponent], **table)["players"][0]
    assert [shares / deals, reply["equity"]] == pytest.approx([whole["equity"]] * 2)

    for group in (each for each in [*made, *reply["draws"].values()] if each["equity"]):
        alone = api.answer("/v1/odds/equity", players=[group["range"], opponent], **table)
        assert group["equity"] == pytest.approx(alone["players"][0]["equity"])


def test_a_group_that_the_opponent_blocks_has_no_equity(api):
    made = api.answer(BOARD, range="QQ,AK", board="Qh9h4c", opponent="QsQd")["made"]
    assert (made["set"]["combos_count"], made["set"]["equity"]) == (3, None)
    assert made["flush"] == {
        "combos_count": 0, "weight": 0, "share": 0, "range": None, "equity": None
    }  # fmt: skip


@pytest.mark.parametrize(
    ("change", "code", "pointer"),
    [
        ({"game": "omaha"}, "invalid_request", "/game"),
        ({"board": "Qh9h"}, "invalid_request", "/board"),
        ({"opponent": "Qh2d"}, "invalid_request", "/board"),
        ({"range": "QQ", "dead": "QsQd"}, "no_legal_deal", "/range"),
        ({"range": "QQ", "opponent": "QQ"}, "no_legal_deal", "/opponent"),
    ],
)
def test_a_fault_is_named(api, change, code, pointer):
    assert pointer in api.faults(BOARD, code, **{"range": "AK", "board": "Qh9h4c"} | change)
