import gzip
import json
import zlib

import pytest

from service.api.http.body import MOST_BODY_BYTES
from service.api.http.json_body import MOST_NESTING

POT, DRAW, CALL_EV = "/v1/odds/pot", "/v1/odds/draw", "/v1/caribbean/call-ev"


def post_bytes(api, body, content_type="application/json"):
    return api.client.post(POT, data=body, content_type=content_type)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_json_is_read_in_the_encodings_that_windows_tools_send(api, encoding):
    body = '{"pot": 10, "bet": 5}'.encode(encoding)
    assert post_bytes(api, body, "application/json; charset=utf-8").json["pot_odds"] == 3


@pytest.mark.parametrize(
    ("body", "mentions"),
    [
        (b"", "empty"),
        (b'{"pot": 10,}', "line 1"),
        (b'{"pot": 1, "pot": 2}', "'pot' appears twice"),
        (b'{"pot": NaN}', "NaN"),
        (b'{"pot": "\xff"}', "UTF-8"),
        (b'{"pot": ' + b"9" * 5000 + b"}", "digits"),
        (b"[" * (MOST_NESTING + 1) + b"]" * (MOST_NESTING + 1), "nested"),
        (b"[" * 100_000, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_that_is_not_json_says_why(api, body, mentions):
    response = post_bytes(api, body)
    assert (response.status_code, response.json["code"]) == (400, "invalid_json")
    assert mentions in response.json["detail"]


@pytest.mark.parametrize(
    "body", [b"null", b"[]", b'"pot"', b"[" * MOST_NESTING + b"]" * MOST_NESTING]
)
def test_a_body_must_be_an_object(api, body):
    assert post_bytes(api, body).json["errors"] == [
        {"pointer": "", "code": "wrong_type", "detail": "Must be a JSON object."}
    ]


def test_the_body_limit_is_exact(api):
    largest = b'{"pot": 10, "bet": 5}'.ljust(MOST_BODY_BYTES)
    assert post_bytes(api, largest).status_code == 200
    response = post_bytes(api, largest + b" ")
    assert (response.status_code, response.json["code"]) == (413, "too_large")


def test_errors_of_http_itself_are_problems_too(api):
    form = post_bytes(api, b"pot=1", "application/x-www-form-urlencoded")
    assert (form.status_code, form.json["code"]) == (415, "unsupported_media_type")
    missing = api.client.get("/v1/nothing")
    assert (missing.status_code, missing.json["code"]) == (404, "not_found")
    wrong = api.client.get(POT)
    assert (wrong.status_code, wrong.json["code"]) == (405, "method_not_allowed")
    assert "POST" in wrong.headers["Allow"]
    assert {each.mimetype for each in (form, missing, wrong)} == {"application/problem+json"}


def test_every_wrong_field_is_named_at_once(api):
    streets = [{"street": "fifth", "bet": "$5", "outs": True}, {"street": "turn", "bett": 1}]
    faults = api.faults("/v1/delta-odds", stack=-1, streets=streets, **{"a/b~": 1})
    assert set(faults) == {
        "/pot", "/stack", "/a~1b~0", "/streets/0/street", "/streets/0/bet", "/streets/0/outs",
        "/streets/1/bet", "/streets/1/bett",
    }  # fmt: skip
    assert "Did you mean 'bet'?" in faults["/streets/1/bett"]
    assert "5.50" in faults["/streets/0/bet"]


@pytest.mark.parametrize(
    "amount", ["5,50", "1e3", "", True, [], -1, 1e-10, 1e16, 10**400, "9" * 99]
)
def test_what_is_not_an_amount_is_refused(api, amount):
    assert set(api.faults(POT, pot=amount, bet=1)) == {"/pot"}


def test_a_number_too_large_for_a_double_is_refused(api):
    assert post_bytes(api, b'{"pot": 1e999, "bet": 1}').json["errors"][0]["pointer"] == "/pot"


def test_a_whole_number_may_have_a_zero_fraction_and_no_other(api):
    assert api.answer(POT, pot=1, bet=1, callers=2.0)["pot_odds"] == 4
    for callers in (1.5, True):
        assert set(api.faults(POT, pot=1, bet=1, callers=callers)) == {"/callers"}


def test_untidy_input_gives_the_answer_of_tidy_input(api):
    tidy = api.answer(DRAW, outs=8, street="flop", game="short_deck")
    assert api.answer(DRAW, outs=" 8 ", street="FLOP ", game="Short Deck", unseen=None) == tidy


def test_null_does_not_stand_for_a_required_or_unknown_field(api):
    assert set(api.faults(POT, pot=None, bet=1, other=None)) == {"/pot", "/other"}


def test_long_input_is_not_echoed_whole(api):
    body = {"x" * 100_000: 1, "street": "y" * 100_000} | {str(key): 0 for key in range(20_000)}
    assert len(api.post(DRAW, body).data) < 20_000


def test_a_hit_has_the_body_of_the_miss_and_no_timing(api):
    requests = {
        CALL_EV: {"hand": "AKJ83", "explain": True},
        "/v1/caribbean/game": {"strategy": "akj83"},
        "/v1/caribbean/chart": {},
        "/v1/odds/flop": {"hand": "88"},
        "/v1/odds/equity": {
            "players": ["AK", "77+:0.3"],
            "method": "sampled",
            "include": ["combos"],
        },
    }
    for path, body in requests.items():
        miss, hit = api.post(path, body), api.post(path, body)
        assert (miss.headers["X-Cache"], hit.headers["X-Cache"]) == ("MISS", "HIT")
        assert float(miss.headers["Server-Timing"].removeprefix("compute;dur=")) > 0
        assert "Server-Timing" not in hit.headers
        assert hit.data == miss.data


def test_a_request_id_is_echoed_only_if_it_is_plain(api):
    def id_for(offered):
        return api.client.get("/healthz", headers={"X-Request-ID": offered}).headers["X-Request-ID"]

    assert id_for("abc-123") == "abc-123"
    assert id_for('"><script>').isalnum()


def test_nothing_to_call_has_no_pot_odds(api):
    assert json.dumps(api.answer(POT, pot=10, bet=2, invested=2)) == json.dumps(
        {"to_call": 0.0, "pot_odds": None, "required_equity": 0.0, "ev": None}
    )
    assert "/invested" in api.faults(POT, pot=10, bet=2, invested=3)


def test_a_draw_is_certain_or_hopeless_at_the_extremes(api):
    hopeless = api.answer(DRAW, outs=0, street="turn")["by_river"]
    assert hopeless == {"probability": 0, "odds_against": None, "ways": 0, "total": 46}
    certain = api.answer(DRAW, outs=46.5, street="flop")
    assert certain["by_river"]["probability"] == certain["rule_of_thumb"]["by_river"] == 1
    assert "/unseen" in api.faults(DRAW, outs=1, street="preflop", unseen=4)


@pytest.mark.parametrize(
    ("key", "hint"),
    [
        ("3 of a kind", "'three_of_a_kind'?"),
        ("4 of a kind", "'four_of_a_kind'?"),
        ("one pair", "'pair'?"),
        ("1 pair", "'pair'?"),
        ("2 pairs", "'two_pair'?"),
        ("trips", "'three_of_a_kind'?"),
        ("five of a kind", "Use one of"),
        ("three pair", "Use one of"),
    ],
)
def test_a_hint_never_names_another_hand(api, key, hint):
    assert hint in api.faults(CALL_EV, hand="AKJ83", paytable={key: 2})[f"/paytable/{key}"]


@pytest.mark.parametrize(
    ("compress", "header", "named"),
    [
        (gzip.compress, "gzip", "gzip"),
        (gzip.compress, "", "gzip"),
        (zlib.compress, "deflate", "deflate"),
    ],
)
def test_a_compressed_body_is_told_so(api, compress, header, named):
    headers = {"Content-Type": "application/json", "Content-Encoding": header}
    response = api.client.post(POT, data=compress(b'{"pot": 10, "bet": 5}'), headers=headers)
    assert (response.status_code, response.json["code"]) == (400, "invalid_json")
    assert f"compressed ('{named}')" in response.json["detail"]


def test_each_fault_has_its_own_code(api):
    body = {"players": ["AsKs", "AsQd", "AX+-"], "trials": "many", "method": "fast", "bord": ""}
    codes = {e["pointer"]: e["code"] for e in api.post("/v1/odds/equity", body).json["errors"]}
    assert codes == {
        "/players/2": "bad_range",
        "/trials": "bad_number",
        "/method": "unknown_value",
        "/bord": "unknown_field",
    }
    [twice] = api.post("/v1/odds/equity", {"players": ["AsKs", "AsQd"]}).json["errors"]
    [absent] = api.post("/v1/odds/equity", {}).json["errors"]
    assert (twice["code"], absent["code"]) == ("duplicate_card", "missing")
