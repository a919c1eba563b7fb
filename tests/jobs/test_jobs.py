"""A job gives the reply that its request would have had, from a local store and from Redis."""

import gzip
import json
import time
import zlib

import pytest

from tests.support import rooms
from tests.support.api import check_against
from tests.support.dealer import deal_hand
from tests.support.histories import history
from tests.support.jobs import ASYNC, LONG_FLOP, RIVER, result_of, start, wait_for
from tests.support.servers import send, wait_until

REVIEW = "/v1/hands/review"


def requests():
    text = history(range(1, 1200)) + history(range(5, 9)) + "PokerStars Hand #7777: cut short\n"
    objects = [json.loads(rooms.write(deal_hand(number), "ohh")) for number in range(1, 30)]
    items = [{"path": "/v1/solve", "body": RIVER}, {"path": "/v1/odds/pot", "body": {}}]
    return [
        ("/v1/solve", RIVER),
        ("/v1/solve/preflop", {"stacks": [20, 20], "line": ["call"]}),
        ("/v1/tournament/push-fold", {"stacks": [10, 10]}),
        ("/v1/batch", {"requests": items}),
        (REVIEW, {"history": text, "include": ["decisions"]}),
        (REVIEW, {"history": text, "since": "2026-02-01T12:00"}),
        (REVIEW, {"history": history(range(1, 4)), "solve": "all"}),
        (REVIEW, {"history": history(range(1, 300), "pokernow", extras=["no rake"])}),
        (REVIEW, {"hands": [*objects, 7]}),
        ("/v1/hands/leaks", {"history": text}),
        ("/v1/hands/stats", {"history": text}),
    ]


def test_a_job_gives_the_bytes_of_the_plain_reply(start_either):
    service = start_either(most_waiting_jobs=20)
    jobs = [start(service, *each) for each in requests()]
    for job, (path, body) in zip(jobs, requests(), strict=True):
        result, plain = result_of(service, job), service.post(path, body)
        if plain.status == 422:  # its tables are too much work for one request
            stream = service.post(path, body, {"Accept": "application/x-ndjson"}).body.splitlines()
            lines = result_of(service, job, {"Accept": "application/x-ndjson"}).body.splitlines()
            assert lines == [each for each in stream if not each.startswith(b'{"progress"')]
        else:
            assert (result.status, result.body) == (200, plain.body), service.log[-3000:]
        check_against({"$ref": "#/components/schemas/JobReply"}, described := service.get(job).json)
        assert described["progress"]["done"] == described["progress"]["total"]
    assert not [each for each in service.stored() if "work." in str(each)]


def test_a_review_of_a_file_comes_as_lines_too_and_compressed(start_either):
    service, text = start_either(), history(range(1, 600))
    job = send(service.port, "POST", REVIEW, text.encode(), ASYNC | {"Content-Type": "text/plain"})
    plain = result_of(service, job.headers["Location"]).json
    packed = result_of(
        service,
        job.headers["Location"],
        {"Accept": "application/x-ndjson", "Accept-Encoding": "gzip"},
    )
    *hands, last = map(json.loads, gzip.decompress(packed.body).splitlines())
    assert {"hands": [each["hand"] for each in hands], "skipped": [], **last["result"]} == plain


def test_a_deleted_job_stops_and_a_short_one_never_waited_for_it(start_either):
    service = start_either()
    long = start(service, "/v1/solve", LONG_FLOP)
    wait_until(lambda: service.get(long).json["progress"]["done"], 120)
    assert service.get(long).headers["Retry-After"] == "1"
    assert service.get(f"{long}/result").json["code"] == "not_finished"
    short = start(service, "/v1/solve", RIVER)
    assert result_of(service, short).status == 200
    assert service.metric("oddsmith_jobs", status="running") == 1

    after = start(service, "/v1/solve", LONG_FLOP | {"pot": 11}, {"X-Request-ID": "a"})
    wait_until(lambda: service.metric("oddsmith_job_wait_seconds") > 1.5)
    assert service.delete(long).status == 204
    wait_for(service, after, "running", seconds=5)  # so the first has stopped
    for job in (short, after):
        assert (service.delete(job).status, service.get(job).status) == (204, 404)
    wait_until(lambda: not service.stored(), 5)


def test_after_a_solve_as_a_job_its_other_lines_are_plain_requests(start_either):
    service = start_either()
    body = LONG_FLOP | {"ranges": ["7%", "10%"], "bets": [0.5], "most_raises": 1}
    refusal = service.post("/v1/solve", body).json
    assert (refusal["code"], "respond-async" in refusal["detail"]) == ("too_expensive", True)
    result = result_of(service, start(service, "/v1/solve", body))
    assert result.json["exploitability"] < 0.005
    assert service.post("/v1/solve", body).body == result.body
    assert service.post("/v1/solve", body | {"line": ["check"]}).headers["X-Cache"] == "HIT"


def test_a_job_is_its_own_keys_and_a_repeat_is_the_same_job(start_either):
    service = start_either(api_keys="ann,bob", most_waiting_jobs=2)
    ann, bob = ({"Authorization": f"Bearer {key}", "X-Request-ID": "1"} for key in ("ann", "bob"))
    job = start(service, "/v1/solve", LONG_FLOP, ann)
    assert start(service, "/v1/solve", LONG_FLOP, ann) == job
    assert start(service, "/v1/solve", LONG_FLOP | {"pot": 9}, ann) != job
    refusal = service.post("/v1/solve", RIVER, ann | ASYNC)
    assert (refusal.status, refusal.json["code"]) == (429, "too_many_jobs")
    assert start(service, "/v1/solve", LONG_FLOP, bob) != job
    asked = service.get(job, bob), service.get(f"{job}/result", bob), service.delete(job, bob)
    assert [each.status for each in (*asked, service.get(job, ann))] == [404, 404, 404, 200]
    assert job.rpartition("/")[2] not in service.log


def test_a_result_is_removed_when_it_expires(start_either):
    service = start_either(job_ttl_seconds=2)
    job = start(service, REVIEW, {"history": history(range(1, 9))}, {"X-Request-ID": "a"})
    assert result_of(service, job).status == 200
    time.sleep(2)
    assert service.get(job).status == 404
    wait_until(lambda: not service.stored(), 5)


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("/v1/solve", RIVER | {"pot": -1}, "invalid_request"),
        ("/v1/solve", LONG_FLOP | {"line": ["call"]}, "invalid_request"),
        ("/v1/solve", LONG_FLOP, "too_expensive"),
        ("/v1/solve/preflop", {"line": ["check"]}, "invalid_request"),
        (REVIEW, {"history": "Dear diary"}, "unknown_format"),
        (REVIEW, {"history": history(range(1, 102))}, "too_large"),
        (REVIEW, {"history": history(range(1, 100)), "solve": "all"}, "too_expensive"),
    ],
    ids=range(7),
)
def test_a_wrong_request_is_refused_before_it_is_queued(start_app, tmp_path, path, body, code):
    app = start_app(jobs_dir=tmp_path, job_seconds=10, most_job_hands=100)
    assert app.post(path, body, ASYNC).json["code"] == code
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["0" * 32, "..", "%2e%2e%2fx", "short.lock"])
def test_an_unknown_id_is_not_found(start_app, tmp_path, name):
    assert start_app(jobs_dir=tmp_path).get(f"/v1/jobs/{name}").status == 404


def test_a_large_reply_is_compressed_only_where_that_is_accepted(start_app):
    app, body = start_app(), {"history": history(range(1, 40))}
    packed = app.post(REVIEW, body, {"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.body) == app.post(REVIEW, body).body
    assert "Content-Encoding" not in app.post(REVIEW, body, {"Accept-Encoding": "gzip;q=0"}).headers


def test_a_result_in_format_1_opens(start_app, tmp_path):
    """The parts are written out here, so that no change to the code can change them too."""
    record = {"id": "a" * 32, "path": REVIEW, "owner": None, "created_at": 1.0, "ttl_seconds": 9}
    record |= {"most_work": 1, "most_memory": 1, "code": "old", "request_id": None, "hands": 2}
    record |= {"pieces": 1, "status": "done", "ended_at": 2.0, "http_status": 200}
    parts = {"record": json.dumps(record | {"lists": {"hand": 1}, "format": 1})}
    parts |= {"result": '{"summary":[]}', "hand.0": '{"id":"1"}\n{"id":"2"}'}
    (folder := tmp_path / record["id"]).mkdir()
    (folder / "expires").write_text(str(time.time() + 99))
    for name, text in parts.items():
        (folder / name).write_bytes(zlib.compress(text.encode()))
    result = start_app(jobs_dir=tmp_path).get(f"/v1/jobs/{folder.name}/result").json
    assert result == {"summary": [], "skipped": [], "hands": [{"id": "1"}, {"id": "2"}]}
