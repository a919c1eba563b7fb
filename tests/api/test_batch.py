from itertools import takewhile

import pytest

from service.api.catalogue import CALCULATIONS
from service.workspace import served
from service.workspace import work as workspace

BATCH = "/v1/batch"
DRAW = {"path": "/v1/odds/draw", "body": {"outs": 9, "street": "flop"}}


def outcomes(reply):
    return [(each["status"], each["body"].get("code")) for each in reply["responses"]]


@pytest.mark.slow
def test_each_item_gets_the_reply_that_it_would_get_alone(api):
    items = [
        {"id": f'"{each.path}"', "path": each.path, "body": each.example}
        for each in CALCULATIONS
        if each.reply
    ]
    responses = []
    while rest := items[len(responses) :]:  # together, they pass one batch's budget
        answered = api.answer(BATCH, requests=rest)["responses"]
        responses += takewhile(lambda each: each["status"] != 503, answered)
    assert responses == [
        {
            "id": item["id"],
            "path": item["path"],
            "status": 200,
            "body": api.answer(item["path"], **item["body"]),
        }
        for item in items
    ]


def test_a_bad_item_fails_alone(api):
    items = [
        DRAW | {"body": {"outs": 99}},
        DRAW | {"path": "/v1/batch"},
        DRAW | {"path": "/v1/delta-odds/charts/debt"},
        DRAW | {"id": [7]},
        DRAW | {"id": "x" * 201},
        DRAW | {"ID": "x"},
        DRAW | {"id": "x", "method": "POST"},
        {"body": {}},
        "draw",
        None,
        DRAW,
    ]
    invalid, missing = (422, "invalid_request"), (404, "not_found")
    reply = api.answer(BATCH, requests=items)
    assert outcomes(reply) == [
        invalid,
        missing,
        missing,
        *[invalid] * 7,
        (200, None),
    ]


def test_a_batch_holds_up_to_a_thousand_items(api):
    assert (
        outcomes(api.client.post(BATCH, json={"requests": [DRAW] * 1000}).json)
        == [(200, None)] * 1000
    )
    assert "1,000" in api.faults(BATCH, requests=[DRAW] * 1001)["/requests"]


def test_items_past_the_budget_can_be_sent_again(api, monkeypatch):
    monkeypatch.setattr(served, "REQUEST_BUDGET", 100 * workspace.MILLISECOND)
    body = {"players": ["AA", "KK"], "method": "sampled"}
    items = [{"path": "/v1/odds/equity", "body": body | {"seed": seed}} for seed in range(3)]
    answered, past_it = (200, None), (503, "batch_budget_exhausted")
    assert outcomes(api.answer(BATCH, requests=[*items, DRAW])) == [
        answered,
        answered,
        past_it,
        answered,
    ]
    assert outcomes(api.answer(BATCH, requests=items)) == [answered] * 3


@pytest.mark.slow
def test_the_budget_bounds_the_size_of_the_reply(api):
    item = {"path": "/v1/ranges", "body": {"range": "random"}}
    response = api.client.post(BATCH, json={"requests": [item] * 1000})
    assert len(response.data) < 30 << 20
    assert set(outcomes(response.json)) == {(200, None), (503, "batch_budget_exhausted")}


@pytest.mark.parametrize(
    ("item", "count", "most_tried"),
    [
        ({"path": "/v1/odds/equity", "body": {"players": ["Ax,Kx"] * 9 + ["random"]}}, 400, 140),
        ({"path": "/v1/odds/flop", "body": {"hand": "1%," * 2999 + "ZZ"}}, 100, 20),
    ],
    ids=["refusals", "reading ranges"],
)
def test_work_that_ends_in_a_refusal_uses_up_the_budget(api, monkeypatch, item, count, most_tried):
    if count == 100:  # a body of 1 MiB cannot hold five seconds of reading
        monkeypatch.setattr(served, "REQUEST_BUDGET", workspace.SECOND // 2)
    statuses = [status for status, _ in outcomes(api.answer(BATCH, requests=[item] * count))]
    assert 0 < statuses.count(422) == count - statuses.count(503) < most_tried


def test_an_id_may_be_a_number(api):
    reply = api.answer(BATCH, requests=[DRAW | {"id": 7}, DRAW | {"id": "7"}])
    assert [each["id"] for each in reply["responses"]] == [7, "7"]
