import random
from itertools import combinations, permutations

import poker_equity
import pytest
from pokerfast import equity as pokerfast

from tests.support import twins

EQUITY = "/v1/odds/equity"
WIDE = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+"


def equities(reply):
    return [player["equity"] for player in reply["players"]]


def small_spot(seed):
    """Ranges that overlap, on a deck thinned by dead cards until brute force is quick."""
    rng, variant = random.Random(seed), twins.VARIANTS[seed % 5]
    board_size, players = (0, 3, 4, 5)[seed // 5 % 4], rng.choice([2, 2, 3, 3, 4, 5])
    favourite, suit_bias = rng.choice("shdc"), rng.choice([0, 0.3, 0.6])
    deck = sorted(variant.deck, key=lambda card: rng.random() - suit_bias * (card[1] == favourite))
    live = rng.sample(deck[: 2 * players + 9], 2 * players + 9)
    board, pool = live[:board_size], live[board_size:]
    weights = rng.choice([[1], [1, 0.5, 0.013]])
    ranges = []
    for player in range(players):
        hands = rng.sample(list(combinations(pool, 2)), rng.randint(0, 12 // players))
        ranges.append(
            {
                hand: rng.choice(weights)
                for hand in [tuple(pool[2 * player : 2 * player + 2]), *hands]
            }
        )
    return variant, ranges, board, deck[len(live) :]


@pytest.mark.parametrize("seed", range(120))
def test_exact_equity_equals_the_twin(api, seed):
    variant, ranges, board, dead = small_spot(seed)
    deals, expected = twins.equity(ranges, board, dead, variant)
    include = ["categories", "combos"][seed % 3 == 0 :]
    players = [twins.range_text(hands) for hands in ranges]
    reply = api.answer(
        EQUITY, players=players, board=board, dead=dead, include=include, **variant.request
    )

    assert (reply["method"], reply["deals"]) == ("exact", deals)
    assert sum(equities(reply)) == pytest.approx(1, abs=1e-12)
    is_weighted = any(weight != 1 for hands in ranges for weight in hands.values())
    for player, sums in zip(reply["players"], expected, strict=True):
        assert player["equity"] == pytest.approx(sums["share"] / sums["all"], abs=1e-12)
        for name, chance in {
            "win": player["win"],
            "tie": player["tie"],
            **player.get("categories", {}),
        }.items():
            assert chance["probability"] == pytest.approx(sums[name] / sums["all"], abs=1e-12)
            assert chance["ways"] == (None if is_weighted else sums[name])
        for combo in player["combos"]:
            share, dealt = (sums[name, frozenset(combo["hand"])] for name in ("share", "all"))
            assert combo["equity"] == (pytest.approx(share / dealt, abs=1e-12) if dealt else None)


@pytest.mark.parametrize("board", ["Kd9d4d5c", "KsKh4d4c", "9s8s7s6s"])
def test_suits_that_are_interchangeable_give_each_combo_the_twins_equity(api, board):
    texts, board = ["AA:0.5", "QJs", "TT"], [board[start : start + 2] for start in range(0, 8, 2)]
    listed = [api.answer("/v1/ranges", range=text)["combos"] for text in texts]
    ranges = [{tuple(combo["hand"]): combo["weight"] for combo in combos} for combos in listed]
    deals, expected = twins.equity(ranges, board, [], twins.HOLDEM)
    reply = api.answer(EQUITY, players=texts, board=board, include=["combos", "categories"])
    assert reply["deals"] == deals
    for player, sums in zip(reply["players"], expected, strict=True):
        assert player["categories"]["flush"]["probability"] == pytest.approx(
            sums["flush"] / sums["all"]
        )
        for combo in player["combos"]:
            share, dealt = (sums[name, frozenset(combo["hand"])] for name in ("share", "all"))
            assert combo["equity"] == pytest.approx(share / dealt)


@pytest.mark.parametrize("seed", range(30))
def test_named_hands_equal_pokerfast(api, seed):
    rng = random.Random(seed)
    deck = rng.sample(twins.HOLDEM.deck, 52)
    players = [deck.pop() + deck.pop() for _ in range(2 + seed % 5)]
    board, dead = (
        "".join(deck[: rng.choice([0, 0, 3, 4])]),
        "".join(deck[5 : rng.choice([5, 5, 8])]),
    )
    reply = api.answer(EQUITY, players=players, board=board, dead=dead)
    assert equities(reply) == pytest.approx(pokerfast.equity(players, board, dead), abs=1e-12)


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["QQ+,AKs", "JJ,AQs,76s"], "", ""),
        (["AhKh", "TT+,AQs+"], "", "2h"),
        (["AA", "KK", "76s"], "", ""),
        ([WIDE, "random"], "Ts9s8s", ""),
        ([WIDE, WIDE, "TT+,AK"], "AhAd7h2c", "Kh"),
        ([WIDE, "99+", "AJs+", "KQ"], "KsQs5d5c2s", ""),
    ],
)
def test_ranges_equal_pokerfast(api, players, board, dead):
    reply = api.answer(EQUITY, players=players, board=board, dead=dead, method="exact")
    assert equities(reply) == pytest.approx(pokerfast.equity(players, board, dead), abs=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_short_deck_equals_poker_equity(api, seed):
    deck = random.Random(seed).sample(twins.VARIANTS[1].deck, 36)
    players = [deck.pop() + deck.pop() for _ in range(2 + seed % 3)]
    expected = poker_equity.exact_from_text("short_deck", players)
    reply = api.answer(EQUITY, players=players, game="short_deck")
    assert equities(reply) == pytest.approx(equities(expected), abs=1e-9)


def test_the_widest_ranges_are_exact_before_the_flop_and_end_as_all_seven_card_hands_do(api):
    published = [
        23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848,
        37_260, 4_324,
    ]  # fmt: skip
    reply = api.answer(EQUITY, players=["random", "random"], include=["categories"])
    assert (reply["method"], reply["deals"]) == ("exact", 1326 * 1225 * 1_712_304)
    ways_to_deal_the_same_seven = 21 * 990
    for player in reply["players"]:
        ways = [player["categories"][name]["ways"] for name in twins.CATEGORIES]
        assert ways == [count * ways_to_deal_the_same_seven for count in published]


@pytest.mark.parametrize("variant", twins.VARIANTS[1:], ids=str)
def test_the_short_deck_tables_agree_with_counting_boards_one_dead_card_at_a_time(api, variant):
    """A board avoids 27 of the 32 unseen cards, so the parts count it 27 times."""
    spot = {"players": ["As7s", "9h9d"], "include": ["categories"], **variant.request}
    unseen = [card for card in variant.deck if card not in ("As", "7s", "9h", "9d")]
    whole = api.answer(EQUITY, **spot)["players"][0]
    parts = [api.answer(EQUITY, dead=card, **spot)["players"][0] for card in unseen]
    assert 27 * whole["win"]["ways"] == sum(part["win"]["ways"] for part in parts)
    for name, chance in whole["categories"].items():
        assert 27 * chance["ways"] == sum(part["categories"][name]["ways"] for part in parts)


@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_renaming_suits_or_reordering_players_changes_nothing_else(api, method):
    def ask(suits, order):
        players = [twins.rename_suits(text, suits) for text in ("AhKh,AsQd:0.5", "QQ,JhTh", "8c7c")]
        board = twins.rename_suits("Qh7h2c", suits)
        body = {"board": board, "method": method, "trials": 5000, "include": ["combos"]}
        response = api.post(EQUITY, {"players": [players[seat] for seat in order], **body})
        reply, back = response.json, str.maketrans("".join(suits), "shdc")
        reply["players"] = [reply["players"][order.index(seat)] for seat in range(3)]
        for player in reply["players"]:
            player["combos"] = {
                frozenset(card.translate(back) for card in combo.pop("hand")): combo
                for combo in player["combos"]
            }
        return response.headers["X-Cache"], reply

    _, expected = ask("shdc", [0, 1, 2])
    rng = random.Random(6)
    for suits in permutations("shdc"):
        assert ask(suits, rng.sample(range(3), 3)) == ("HIT", expected)


def test_spots_that_differ_are_different_classes(api):
    spots = [
        {"players": ["AsKs", "QsQh"]},
        {"players": ["AsKs", "QdQh"]},
        {"players": ["AsKs", "QdQh"], "game": "short_deck"},
        {
            "players": ["AsKs", "QdQh"],
            "game": "short_deck",
            "ranking": {"trips_beat_straight": True},
        },
        {"players": ["AsKs", "QdQh"], "board": "2c3c4c"},
        {"players": ["AsKs", "QdQh"], "dead": "2c3c4c"},
        {"players": ["AsKs", "QQ,JJ"]},
        {"players": ["AsKs", "QQ,JJ:0.5"]},
    ]
    assert len({api.answer(EQUITY, **spot)["equivalence_class"] for spot in spots}) == len(spots)


def test_ten_named_hands_share_the_pot(api):
    players = [rank + suit for rank in "AKQJT" for suit in ("s{0}h", "d{0}c")]
    reply = api.answer(EQUITY, players=[text.format(text[0]) for text in players])
    assert reply["deals"] == 201_376
    assert sum(equities(reply)) == pytest.approx(1)
    assert equities(reply)[::2] == pytest.approx(equities(reply)[1::2])


@pytest.mark.parametrize(
    ("body", "pointer", "mentions"),
    [
        ({"players": ["AsKs"]}, "/players", "2 to 10"),
        ({"players": ["random"] * 11}, "/players", "not 11"),
        ({"players": ["AsKs", "AsQd"]}, "/players/1", "As is also in /players/0"),
        ({"players": ["AsKs", None]}, "/players/1", "null"),
        ({"board": "2c3c"}, "/board", "0, 3, 4 or 5"),
        ({"dead": twins.HOLDEM.deck[:44]}, "/dead", "too few"),
        ({"trials": 10**9}, "/trials", "50,000,000"),
        ({"include": ["combo"]}, "/include/0", "'combos'"),
    ],
)
def test_bad_input_says_what_to_change(api, body, pointer, mentions):
    assert mentions in api.faults(EQUITY, **{"players": ["AsKs", "random"]} | body)[pointer]
