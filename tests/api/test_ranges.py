import random
from itertools import combinations

import pytest

from tests.support import twins

RANGES = "/v1/ranges"


def weights(api, text, **body):
    combos = api.answer(RANGES, range=text, **body)["combos"]
    return {"".join(combo["hand"]): combo["weight"] for combo in combos}


@pytest.mark.parametrize(
    ("written", "spelled_out"),
    [
        ("TT+", "TT,JJ,QQ,KK,AA"),
        ("AJo+", "AJo,AQo,AKo"),
        ("KJ+", "KJs,KQs,KJo,KQo"),
        ("22-44", "22,33,44"),
        ("A2s - A4s", "A4s,A3s,A2s"),
        ("86o\u2013T8o", "T8o,97o,86o"),
        ("5xs", "54s,53s,52s"),
        ("A10s 1010; 109o", "ATs,TT,T9o"),
        ("10s9s,k♥a♥\r\nKAo", "Ts9s,AhKh,AKo"),
        ("AKs@50, QQ : .5, JJ:50%", "AKs:0.5,QQ:0.5,JJ:0.5"),
        ("[50.0]AhKs[/50.0], [25] AA, KK:1 [/25]", "AhKs:0.5,AA:0.25,KK"),
        ("QQ+,KK:0.5,AA:0", "QQ,KK:0.5"),
        ("KK:0.5,QQ+", "QQ,KK,AA"),
        ("AA:5e-2", "AA:0.05"),
        ("100%", "random"),
        ("2.3%", "TT+"),
        ("7.1%, 22+ AKs AKo", "22+,AK"),
        ("Qxs+ Any Two:0", "random:0"),
        ("Qxs+", "Qxs,Kxs,Axs"),
        ("100:AA,50:55,44,12.5:76s", "AA,55:0.5,44:0.5,76s:0.125"),
        ("75:55-33,75:0.5", "55:0.75,44:0.75,33:0.75,75:0.5"),
        ("{AA, [50]KK[/50]}", "AA,KK:0.5"),
        ("\ufeffAA\r\n1.0;25.0\r\n22\r\n5.0E-1;-1.0E3\r\n", "AA,22:0.5"),
        ("xx", "random"),
        ("A?", "AA,Ax"),
        ("As*!AA!Axo", "AsKs-As2s"),
        ("TcA", "AsTc,AhTc,AdTc,AcTc"),
        ("AcA", "AcAs,AcAh,AcAd"),
        ("AhJd+", "AhJd,AhQd,AhKd"),
        ("KhKs-:1", "KsKh-2s2h"),
        ("AhQh-AhTh", "AhQh,AhJh,AhTh"),
        ("99- 77", "99,88,77"),
        ("44- K3s-", "44,33,22,K3s,K2s"),
        ("1%-2.3%", "QQ,JJ,TT"),
        ("A♥ K♥\n10s 10d: 0.5", "AhKh,TsTd:0.5"),
    ],
)
def test_each_form_means_what_it_spells_out(api, written, spelled_out):
    assert weights(api, written) == weights(api, spelled_out)


def test_short_deck_ranges_stop_at_the_six(api):
    assert weights(api, "9xs", game="short_deck") == weights(api, "98s,97s,96s")
    reply = api.answer(RANGES, range="random", game="short_deck")
    assert (reply["combos_count"], reply["share"], reply["grid"]) == (630, 1, [[1] * 9] * 9)
    reply = api.answer(RANGES, range="22+,A2s+,T9s-54s", game="short_deck")
    assert reply["text"] == "66+,Axs,T9s-76s"
    assert [warning["code"] for warning in reply["warnings"]] == ["stops_at_six"] * 3
    for token in ("22", "A5s", "22-55", "As5s", "5x"):
        assert "short deck" in api.faults(RANGES, range=f"AA,{token}", game="short_deck")["/range"]


@pytest.mark.parametrize(
    ("token", "mentions"),
    [
        ("10s", "'10s'"), ("AAs", "'AAs'"), ("AKs-QJo", "'AKs-QJo'"), ("AKs-Q9s", "'AKs-Q9s'"),
        ("AA-AKs", "'AA-AKs'"), ("AKs:50", "@"), ("AKs@101", "100"), ("AKs:", "'AKs:'"),
        ("AKs:-1", "'AKs:-1'"), ("[50]KK", "never closed"), ("KK[/50]", "not open"),
        ("[50]KK[/25]", "not open"), ("120%", "'120%'"), ("2x", "'2x'"),
        ("KK -QQ", "'-QQ'"), ("As", "As?"), ("AKh", "'AKh'"), ("77:55", "@"), ("AhKh-QsJs", "span"),
        ("10%-5%", "above 10%"), ("AKs@37,5", "decimal comma"),
        ("[37,5]KK[/37,5]", "decimal comma"),
        ("7,1%", "decimal comma"), ("12,5:KK", "decimal comma"),
         ("AsKs++", "'AsKs++'"),
        ("KK," * 3000 + "KK", "3,000 entries"), ("K" * 40_000, "40,000 characters"),
    ],
    ids=lambda value: value[:12],
)  # fmt: skip
def test_a_token_that_is_not_understood_is_refused_and_never_dropped(api, token, mentions):
    assert mentions in api.faults(RANGES, range=f"AA,{token}")["/range"]


@pytest.mark.parametrize(
    ("text", "code", "combos"),
    [
        ("T9s+", "ambiguous_plus", 4),
        ("1%", "percent_order", 12),
        ("AKs:0,75", "decimal_comma", 16),
        ("QQ+,KK:0.5", "weights_overlap", 18),
        ("0.9%, KK+", "size_label", 12),
    ],
)
def test_forms_on_which_tools_disagree_come_with_a_warning(api, text, code, combos):
    reply = api.answer(RANGES, range=text)
    assert ([warning["code"] for warning in reply["warnings"]], reply["combos_count"]) == (
        [code],
        combos,
    )


@pytest.mark.parametrize("text", ["QQ+,KK", "AKs@50,55+", "AKs:0.5,22", "100:22,33,50:44"])
def test_a_range_on_which_tools_agree_has_no_warning(api, text):
    assert api.answer(RANGES, range=text)["warnings"] == []


def test_the_grid_has_suited_hands_above_the_diagonal(api):
    reply = api.answer(RANGES, range="AKs:0.5,AQo,KK", dead="Ks")
    assert [row[:3] for row in reply["grid"][:3]] == [[0, 0.375, 0], [0, 0.5, 0], [1, 0, 0]]
    assert (reply["combos_count"], reply["weight"], reply["share"]) == (18, 16.5, 16.5 / 1326)


@pytest.mark.parametrize(
    ("text", "normal_form"),
    [
        ("AA,QQ,KK,55,44,33", "QQ+,55-33"),
        ("AKs,AKo,AQs,AQo", "AQ+"),
        ("87s,T9s,98s,A2s+", "Axs,T9s-87s"),
        ("random:0.5", "random:0.5"),
        ("AA:0", "random:0"),
    ],
)
def test_text_is_the_normal_form(api, text, normal_form):
    assert api.answer(RANGES, range=text)["text"] == normal_form


@pytest.mark.parametrize("seed", range(40))
def test_a_ranges_text_reads_back_as_the_same_range(api, seed):
    rng, variant = random.Random(seed), twins.VARIANTS[seed % 2]
    ranks, game = twins.RANKS[4 * variant.short :], variant.request.get("game")
    entries = [rank * 2 for rank in ranks] + [
        f"{high}x{kind}" for high in ranks[1:] for kind in "so"
    ]
    entries += [
        high + low + kind for low, high in combinations(ranks, 2) for kind in ("s", "o", "", "s+")
    ]
    entries += ["".join(rng.sample(variant.deck, 2)) for _ in range(20)]
    chosen = rng.sample(entries, rng.choice([3, 20, 100]))
    text = ",".join(
        entry + rng.choice(["", "", "", ":0.5", ":0", ":0.123456789"]) for entry in chosen
    )
    reply = api.client.post(
        RANGES, json={"range": text, "game": game, "dead": "Qd" * (seed % 3 == 0)}
    ).json
    assert api.client.post(RANGES, json={"range": reply["text"], "game": game}).json == reply | {
        "warnings": []
    }
