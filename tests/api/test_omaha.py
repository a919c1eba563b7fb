import random
from itertools import combinations, permutations
from math import comb

import poker_equity
import pytest

from tests.support import twins

EQUITY, OUTS, DELTA = "/v1/odds/equity", "/v1/odds/outs", "/v1/delta-odds"
GAMES = ["omaha", "omaha_hi_lo"]
PEER_VARIANTS = {
    ("omaha", 4): "omaha",
    ("omaha", 5): "omaha_five",
    ("omaha", 6): "omaha_six",
    ("omaha_hi_lo", 4): "omaha_hi_lo",
    ("omaha_hi_lo", 5): "omaha_five_hi_lo",
}


def thinned_deck(rng, size):
    """Low cards or hearts often crowd the front, so that lows, flushes and ties are common."""
    lows, hearts = rng.choice([0, 0.5]), rng.choice([0, 0.4])
    deck = sorted(
        twins.HOLDEM.deck,
        key=lambda card: rng.random() - lows * (card[0] in "A2345678") - hearts * (card[1] == "h"),
    )
    return rng.sample(deck[:size], size), deck[size:]


def assert_equal_to_the_twin(reply, ranges, board, dead):
    deals, expected = twins.omaha_equity(ranges, board, dead, reply["game"] == "omaha_hi_lo")
    is_weighted = any(weight != 1 for hands in ranges for weight in hands.values())
    assert (reply["method"], reply["deals"]) == ("exact", deals)
    for player, sums, hands in zip(reply["players"], expected, ranges, strict=True):
        assert player["combos_count"] == len(hands)
        assert player["equity"] == pytest.approx(sums["share"] / sums["all"], abs=1e-12)
        low = pytest.approx(sums["low"] / sums["all"], abs=1e-12)
        assert player["low_equity"] == (low if reply["game"] == "omaha_hi_lo" else None)
        for name, chance in (
            {"win": player["win"], "tie": player["tie"]} | player["categories"]
        ).items():
            assert chance["probability"] == pytest.approx(sums[name] / sums["all"], abs=1e-12)
            assert is_weighted or chance["ways"] in (sums[name], None)
        assert is_weighted or reply["weighted"] or player["win"]["ways"] == sums["win"]


@pytest.mark.parametrize("seed", range(72))
def test_named_hands_equal_the_twin_and_the_peer(api, seed):
    rng, game, size = random.Random(seed), GAMES[seed % 2], 4 + seed % 3
    board_size, count = (0, 3, 4, 5)[seed // 6 % 4], rng.randint(2, 6)
    live, dead = thinned_deck(rng, count * size + board_size + (8 if board_size else 7))
    hands = [tuple(live.pop() for _ in range(size)) for _ in range(count)]
    board = live[:board_size]
    reply = api.answer(
        EQUITY, game=game, players=hands, board=board, dead=dead, include=["categories"]
    )
    assert_equal_to_the_twin(
        reply | {"weighted": False}, [{hand: 1} for hand in hands], board, dead
    )
    if (game, size) in PEER_VARIANTS:
        texts = ["".join(cards) for cards in (*hands, board, dead)]
        peer = poker_equity.exact_from_text(PEER_VARIANTS[game, size], texts[:-2], *texts[-2:])
        assert [player["win"]["ways"] for player in reply["players"]] == peer["scoop_count"]
        shares = [player["equity"] * reply["deals"] for player in reply["players"]]
        assert shares == pytest.approx(peer["share_sum"])


def random_patterns(rng, pool, size):
    """A range's text, and its hands by brute force."""
    entries, weights = [], {}
    for _ in range(rng.randint(1, 3)):
        cards = rng.sample(pool, size)
        symbols = [rng.choice([card, card[0], card[0], "*"]) for card in cards]
        suffix = next(
            (each for each in ("ds", "ss", "r") if twins.omaha_matches(cards, ([], each))), ""
        )
        suffix, weight = rng.choice([suffix, ""]), rng.choice([1, 1, 1, 0.25])
        entries.append(f"{''.join(symbols)}{suffix}:{weight}")
        matching = (
            hand
            for hand in combinations(pool, size)
            if twins.omaha_matches(hand, (symbols, suffix))
        )
        weights |= dict.fromkeys(matching, weight)
    return ", ".join(entries), weights


@pytest.mark.parametrize("seed", range(48))
def test_patterns_equal_the_twin(api, seed):
    rng, game, size = random.Random(seed), GAMES[seed % 2], (4, 4, 5, 6)[seed // 2 % 4]
    board_size, named = (0, 3, 4, 5, 5, 4)[seed // 8], rng.randint(1, 2) if seed >= 8 else 1
    live, dead = thinned_deck(rng, (named + 1) * size + 5 + (1 if board_size < 4 else 3))
    hands = [tuple(live.pop() for _ in range(size)) for _ in range(named)]
    board = [live.pop() for _ in range(board_size)]
    text, weights = random_patterns(rng, live, size)
    spot = {"game": game, "board": board, "dead": dead, "include": ["categories"]}
    reply = api.answer(EQUITY, players=[*hands, text], method="exact", **spot)
    used = [{hand: 1} for hand in hands]
    reply["players"][-1]["combos_count"] = len(weights)  # the reply's count ignores the other hands
    assert_equal_to_the_twin(reply | {"weighted": "0.25" in text}, [*used, weights], board, dead)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("players", "board"),
    [(["As2h3dKd", "AK**"], "4d5d9cTs"), (["As2h3dKd", "6c6d7h8s", "random"], "4d5d8cTs2c")],
)
def test_wide_ranges_equal_the_peer(api, game, players, board):
    reply = api.answer(EQUITY, game=game, players=players, board=board)
    peer = poker_equity.exact_from_text(
        game, [each.replace("random", "****") for each in players], board
    )
    assert (reply["method"], reply["deals"]) == ("exact", peer["samples"])
    assert [player["win"]["ways"] for player in reply["players"]] == peer["scoop_count"]
    for ours, theirs in zip(reply["players"], peer["players"], strict=True):
        assert (ours["equity"], ours["low_equity"] or 0) == pytest.approx(
            (theirs["equity"], theirs["low_equity"])
        )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("pattern", ["random", "****ss", "A***,KK**:0.5"])
def test_a_hand_against_a_four_card_range_is_exact_on_a_flop(api, game, pattern):
    spot = {"game": game, "players": ["As2h3dKd", pattern], "board": "4d5d9c"}
    assert api.answer(EQUITY, include=["categories"], **spot)["method"] == "exact"


@pytest.mark.parametrize(
    ("pattern", "size", "count"),
    [
        ("AA**", 4, 6961), ("AKxx", 4, 17_316), ("AsKs**", 4, 1225), ("AAKKds", 4, 6),
        ("****r", 4, 13**4), ("random", 5, comb(52, 5)), ("******", 6, comb(52, 6)),
        ("A*****, AA****:0", 6, 4 * comb(48, 5)), ("as ks qd 10d; 2c 2d 2h 2s", 4, 2),
    ],
)  # fmt: skip
def test_a_pattern_holds_at_least_its_symbols(api, pattern, size, count):
    reply = api.answer(
        EQUITY, game="omaha", hole_cards=size, players=[pattern, "random"], trials=100
    )
    assert reply["players"][0]["combos_count"] == count


SAMPLED = {
    "random": {"game": "omaha", "players": ["AsKsQdJd", "random"], "board": "Ts9d2c"},
    "crowded": {
        "game": "omaha_hi_lo",
        "players": ["AA2*", "A233,KKQQ:0.3", "A2Ks3h"],
        "board": "4s5d9cTh",
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("spot", SAMPLED.values(), ids=SAMPLED)
def test_a_samples_interval_covers_the_exact_value_95_times_in_100(api, spot):
    truth = api.answer(EQUITY, method="exact", **spot)["players"][0]["equity"]
    body, covered = spot | {"method": "sampled", "trials": 1500}, 0
    for seed in range(1000):
        player = api.client.post(EQUITY, json=body | {"seed": seed}).json["players"][0]
        covered += abs(player["equity"] - truth) <= 1.96 * player["std_error"]
    assert 930 <= covered <= 970
    [large, *_] = api.answer(EQUITY, **body | {"trials": 2_000_000})["players"]
    assert abs(large["equity"] - truth) < 4 * large["std_error"] < 0.003


@pytest.mark.parametrize(
    ("size", "players"),
    [(4, ["random"] * 10), (5, ["random"] * 9), (6, [f"{rank * 2}****" for rank in "AKQJT98"])],
)
def test_a_full_table_is_sampled(api, size, players):
    reply = api.answer(EQUITY, game="omaha", hole_cards=size, players=players, trials=20_000)
    assert sum(player["equity"] for player in reply["players"]) == pytest.approx(1)
    assert all(0 < player["std_error"] < 0.01 for player in reply["players"])


def test_one_entry_serves_every_renaming_and_order(api):
    def ask(suits, order):
        texts = [twins.rename_suits(text, suits) for text in ("As2sKdJd", "Ah3c**", "5s6h7c")]
        body = {"game": "omaha_hi_lo", "players": texts[:2][::order], "board": texts[2]}
        response = api.post(EQUITY, body)
        return response.headers["X-Cache"], response.json["players"][::order]

    _, expected = ask("shdc", 1)
    for place, suits in enumerate(permutations("shdc")):
        assert ask(suits, (-1) ** place) == ("HIT", expected)


def test_the_best_hand_uses_two_and_three(api):
    reply = api.answer(EQUITY, game="omaha", players=["AhKsQd3c", "9c9d4s4d"], board="2h7hJhTh9h")
    assert [player["best_hand"] for player in reply["players"]] == [
        {"category": "straight", "cards": ["Ks", "Qd", "Jh", "Th", "9h"]},
        {"category": "three_of_a_kind", "cards": ["9h", "9d", "9c", "Jh", "Th"]},
    ]


@pytest.mark.parametrize("seed", range(18))
def test_delta_odds_equals_the_twin(api, seed):
    rng, game, board_size = random.Random(seed), GAMES[seed % 2], (3, 4, 0)[seed % 3]
    live, dead = thinned_deck(rng, 8 + board_size + (5 if board_size else 6))
    hand, board = live[:4], live[4 : 4 + board_size]
    pool = live[4 + board_size :]
    text, weights = (
        random_patterns(rng, pool, 4) if seed % 4 < 2 else ("".join(pool[:4]), {tuple(pool[:4]): 1})
    )

    def share(hands, cards, _):
        return sum(twins.omaha_shares(hands, cards, game == "omaha_hi_lo")[0][:2])

    streets = twins.outlook(hand, [weights], board, dead, twins.HOLDEM, share).values()
    name = {0: "preflop", 3: "flop", 4: "turn"}[board_size]
    spot = {"game": game, "hand": hand, "board": board, "dead": dead, "opponent": text}
    [street] = api.answer(DELTA, pot=9, streets=[{"street": name, "bet": 5}], **spot)["streets"]
    assert street["equity"] == pytest.approx(sum(chance * own for chance, _, own in streets))
    held = sum(chance * own for chance, _, own in streets if 2 * own >= 1)
    assert street["probability"] == pytest.approx(held)


def test_delta_odds_is_sampled_against_two_wide_ranges_and_draws_its_chart(api):
    spot = {"game": "omaha", "board": "9s8d2c"}
    line = spot | {"hand": "JsTd7c6h", "opponents": ["AA**", "random"], "pot": 30, "stack": 900}
    line["streets"] = [{"street": "flop", "bet": 90}]
    reply = api.answer(DELTA, **line)
    truth = api.answer(EQUITY, players=["JsTd7c6h", "AA**", "random"], **spot)["players"][0]
    assert reply["method"] == "sampled"
    assert (
        abs(reply["streets"][0]["equity"] - truth["equity"]) < 3 * reply["streets"][0]["std_error"]
    )
    assert "<svg" in api.answer(
        f"{DELTA}/charts/debt",
        call_curve=[{"bet": 0, "probability": 1}, {"bet": 99, "probability": 0}],
        **line,
    )


@pytest.mark.parametrize("seed", range(30))
def test_outs_follow_the_twin(api, seed):
    rng = random.Random(seed)
    deck = rng.sample(twins.HOLDEM.deck[16:], 36)
    hand, board = deck[: 4 + seed % 3], deck[6 : 9 + seed % 2]
    unseen = [card for card in twins.HOLDEM.deck if card not in hand + board]
    now = twins.omaha_hands(hand, board)[0][0]
    made = {card: twins.omaha_hands(hand, [*board, card])[0] for card in unseen}
    reply = api.answer(OUTS, game="omaha", hand=hand, board=board)
    assert set(reply["outs"]) == {card for card, score in made.items() if score[0] > max(now, 3)}
    for card in reply["outs"][::7]:
        rivals = combinations([each for each in unseen if each != card], 2)
        is_nuts = all(twins.omaha_hands(two, [*board, card])[0] <= made[card] for two in rivals)
        assert (card in reply["nut_outs"]) == is_nuts


@pytest.mark.parametrize(
    ("hand", "board", "draws"),
    [
        ("AhKsQd3c", "2h7hJs", []),  # one heart is no flush draw
        ("AhKh3d3c", "2h7hJs", ["flush_draw"]),
        ("JsTs2d2c", "9s8d3h", ["backdoor_flush_draw", "open_ended"]),
        ("Ts2d2c2h", "9s8d7h6c", []),  # one card makes no straight
    ],
)
def test_two_hole_cards_take_part_in_every_draw(api, hand, board, draws):
    assert api.answer(OUTS, game="omaha", hand=hand, board=board)["draws"] == draws


@pytest.mark.parametrize(
    ("hand", "board", "is_made"),
    [
        ("Kh9hQdJc", "Ks9d2h", True),
        ("9h8h7d6c", "KsKh9d", False),  # the second pair is the board's
        ("AhAd7h6c", "KsKh9h", True),
        ("Kd8h7h6c", "KsKh9h", True),
        ("AhQd7h6c", "KsKhKd", False),
        ("AhAd7h6c", "Ks2h9h", False),
    ],
)
def test_a_made_hand_is_two_pair_or_better_of_its_own(api, hand, board, is_made):
    streets = [{"street": "flop", "bet": 5}]
    reply = api.answer(
        DELTA, game="omaha", pot=9, hand=hand, board=board, streets=streets, count_pair_outs=True
    )
    assert (reply["streets"][0]["verdict"] == "made_hand") == is_made


@pytest.mark.parametrize(
    ("body", "code", "pointer", "mentions"),
    [
        ({"players": ["AsKs", "random"]}, "invalid_request", "/players/0", "Has 2 cards"),
        ({"players": ["AsKsQdJd2c", "AA**"]}, "invalid_request", "/players/1", "have 5"),
        (
            {"players": ["AsKsQdJd", "random"], "hole_cards": 5},
            "invalid_request",
            "/players/0",
            "have 5",
        ),
        (
            {"players": ["AAAAA*", "random"], "hole_cards": 6},
            "invalid_request",
            "/players/0",
            "four of rank A",
        ),
        ({"players": ["AAAKds", "random"]}, "invalid_request", "/players/0", "impossible"),
        ({"players": ["AsAs**", "random"]}, "invalid_request", "/players/0", "twice"),
        (
            {"players": ["AA***ds", "random"], "hole_cards": 5},
            "invalid_request",
            "/players/0",
            "four cards only",
        ),
        ({"players": ["TT+", "random"]}, "invalid_request", "/players/0", "not an Omaha pattern"),
        ({"players": ["random"] * 8, "hole_cards": 6}, "invalid_request", "/players", "seats 7"),
        (
            {"players": ["AA", "KK"], "game": "holdem", "hole_cards": 4},
            "invalid_request",
            "/hole_cards",
            "Omaha",
        ),
        ({"ranking": {}}, "invalid_request", "/ranking", "short deck"),
        ({"include": ["combos"]}, "invalid_request", "/include", "too many"),
        ({"players": ["AA**"] * 3}, "no_legal_deal", "/players", "twice"),
        ({"board": "AsAhAd"}, "no_legal_deal", "/players/0", "board"),
        ({"method": "exact"}, "too_expensive", "/method", "five seconds"),
        ({"trials": 50_000_000}, "too_expensive", "/trials", "fewer"),
        (
            {
                "players": [",".join(f"{card}*****" for card in twins.HOLDEM.deck[:30]), "random"],
                "hole_cards": 6,
            },
            "invalid_request",
            "/players/0",
            "too many kinds",
        ),
    ],
)
def test_bad_input_names_the_cause(api, body, code, pointer, mentions):
    spot = {"game": "omaha", "players": ["AA**", "random"]}
    assert mentions in api.faults(EQUITY, code, **spot | body)[pointer]


@pytest.mark.parametrize(("path", "field"), [("/v1/ranges", "range"), ("/v1/odds/flop", "hand")])
def test_a_route_without_omaha_says_so(api, path, field):
    assert "does not take omaha" in api.faults(path, game="omaha", **{field: "AA**"})["/game"]
