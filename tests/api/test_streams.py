"""A stream gives what a plain request gives, for many more hands."""

import io
import json
import socket
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from service.api.app import create_app
from service.runtime.settings import Settings
from tests.support.histories import history
from tests.support.servers import send

REVIEW = "/v1/hands/review"
STREAM = {"Accept": "application/x-ndjson"}
TEXT = history(range(1, 400)) + history([7]) + "PokerStars Hand #9999: cut short\n"


def lines_of(client, path, **body):
    with client.post(path, headers=STREAM, **body) as response:
        assert response.mimetype == STREAM["Accept"]
        return [next(iter(json.loads(line).items())) for line in response.text.splitlines()]


def form():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packing:
        packing.writestr("inner.txt", TEXT)
    files = [(io.BytesIO(archive.getvalue()), "a.zip"), (io.BytesIO(history([500]).encode()), "b")]
    return {"data": {"files": files, "seats": "6,5"}}


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", [f"{REVIEW}?include=decisions", "/v1/hands/stats", "/v1/hands/leaks"]
)
@pytest.mark.parametrize(
    "body",
    [
        form,
        lambda: {"data": TEXT, "content_type": "text/plain"},
        lambda: {"json": {"history": TEXT}},
    ],
)
def test_a_stream_equals_the_plain_reply(api, path, body):
    plain = api.client.post(path, **body()).json
    *lines, (last, result) = lines_of(api.client, path, **body())
    assert [value for key, value in lines if key == "hand"] == plain.pop("hands", [])
    assert [value for key, value in lines if key == "skipped"] == plain.pop("skipped") != []
    assert (last, result) == ("result", plain)
    progress = [value for key, value in lines if key == "progress"]
    total = sum(file["hands"] + file["skipped"] for file in plain["files"])
    assert progress[-1] == {"done": total, "total": total}
    assert progress == sorted(progress, key=lambda each: each["done"])


def test_a_fault_in_the_middle_ends_it_with_a_problem_and_frees_the_slot():
    client = create_app(Settings(heavy_slots=1, most_streamed_hands=300)).test_client()
    for _ in range(2):
        *_, (key, problem) = lines_of(client, REVIEW, data=TEXT, content_type="text/plain")
        assert (key, problem["code"], "300 hands" in problem["detail"]) == (
            "problem",
            "too_large",
            True,
        )


def test_a_bad_option_is_refused_before_the_stream_starts(api):
    response = api.client.post(
        f"{REVIEW}?since=x", data=TEXT, content_type="text/plain", headers=STREAM
    )
    assert (response.status_code, response.json["errors"][0]["pointer"]) == (422, "/since")


def test_a_plain_request_that_is_too_large_names_the_stream(api):
    response = api.client.post(REVIEW, data=b"x" * (9 << 20), content_type="text/plain")
    assert (response.status_code, STREAM["Accept"] in response.json["detail"]) == (413, True)


def test_a_caller_who_leaves_frees_the_slot_and_the_files(start_service):
    service, hand = start_service(heavy_slots=1, workers=1), history(range(1, 200))
    body = "".join(hand.replace("Hand #", f"Hand #{copy}000") for copy in range(1, 300)).encode()
    head = (
        f"POST /v1/hands/leaks HTTP/1.1\r\nHost: x\r\nAccept: {STREAM['Accept']}\r\n"
        f"Content-Type: text/plain\r\nContent-Length: {len(body)}\r\n\r\n"
    )

    def large_temporary_files():
        [worker] = service.workers()
        sizes = []
        for file in Path(f"/proc/{worker.pid}/fd").iterdir():
            with suppress(FileNotFoundError):  # closed since it was listed
                sizes.append(file.stat().st_size)
        return [size for size in sizes if size >= len(body)]

    with socket.create_connection(("127.0.0.1", service.port)) as caller:
        caller.sendall(head.encode() + body)
        while b'"total":59501' not in caller.recv(1 << 16):
            pass
        assert service.post(REVIEW, {"history": hand}).status == 503
        assert large_temporary_files()
    time.sleep(2)
    assert not large_temporary_files()
    assert service.post(REVIEW, {"history": hand}).status == 200


@pytest.mark.parametrize(("most", "key"), [(5001, "result"), (5000, "problem")])
def test_a_streamed_list_of_hands_has_the_streams_limit(most, key):
    client = create_app(Settings(most_streamed_hands=most)).test_client()
    *lines, last = lines_of(client, REVIEW, json={"hands": [{}] * 5001})
    assert last[0] == key
    assert sum(name == "skipped" for name, _ in lines) == 5001 * (key == "result")
    assert STREAM["Accept"] not in str(last)


def test_a_stream_of_too_much_json_is_told_to_send_a_file(api):
    response = api.client.post(REVIEW, json={"history": "x" * (9 << 20)}, headers=STREAM)
    assert response.status_code == 413
    assert response.json["detail"].endswith("as a file or a form, and not inside JSON.")


@pytest.mark.parametrize("headers", [{}, STREAM])
def test_a_long_field_of_a_form_is_refused_and_not_cut(api, headers):
    data = {"files": (io.BytesIO(TEXT.encode()), "a"), "seats": "6" + " " * 20_000 + ",5"}
    response = api.client.post(REVIEW, data=data, headers=headers)
    assert (response.status_code, response.json["errors"][0]["pointer"]) == (422, "/seats")


@pytest.mark.parametrize(
    ("accept", "is_streamed"),
    [
        ("application/x-ndjson; charset=utf-8", True),
        ("application/json, application/x-ndjson; charset=utf-8", True),
        ("Application/X-NDJSON, */*", True),
        ("application/json, application/x-ndjson;q=0.5", False),
        ("application/x-ndjson;q=0", False),
        ("*/*", False),
    ],
)
def test_the_stream_is_asked_for_as_clients_write_it(api, accept, is_streamed):
    with api.client.post(
        REVIEW, json={"history": history([1])}, headers={"Accept": accept}
    ) as sent:
        assert (sent.mimetype == STREAM["Accept"]) == is_streamed


def test_a_form_with_the_wrong_boundary_is_not_held_whole(api):
    body, kind = io.BytesIO(b"--other\r\n" + b"x" * (40 << 20)), "multipart/form-data; boundary=b"
    response = api.client.post(REVIEW, input_stream=body, content_type=kind, headers=STREAM)
    assert (response.status_code, "boundary" in response.text) == (400, True)
    assert body.tell() < 2 << 20


def test_slow_uploads_hold_no_slot(start_service):
    service = start_service(heavy_slots=1, workers=1)
    head = (
        f"POST {REVIEW} HTTP/1.1\r\nHost: x\r\nAccept: {STREAM['Accept']}\r\n"
        "Content-Type: text/plain\r\nContent-Length: 100000\r\n\r\nPokerStars"
    )
    with socket.create_connection(("127.0.0.1", service.port)) as slow:
        slow.sendall(head.encode())
        time.sleep(0.3)
        assert service.post(REVIEW, {"history": TEXT}).status == 200


def test_a_stream_is_logged_and_timed_as_it_ended(start_app, caplog):
    app = start_app(most_streamed_hands=300)
    with caplog.at_level("INFO", "service.requests"):
        started = time.perf_counter()
        lines_of(app.client, REVIEW, json={"history": history(range(1, 300)), "everyone": True})
        elapsed = time.perf_counter() - started
        lines_of(app.client, REVIEW, json={"history": TEXT})
    whole, refused = (record.fields for record in caplog.records)
    assert (whole["status"], refused["status"]) == (200, 413)
    assert whole["duration_ms"] > 500 * elapsed
    assert app.metric("oddsmith_requests_total", route=REVIEW, status="413") == 1


def test_a_full_disk_is_named(start_service):
    service = start_service(workers=1)
    [worker] = service.workers()
    worker.rlimit(psutil.RLIMIT_FSIZE, (200_000, 200_000))
    reply = send(
        service.port, "POST", REVIEW, TEXT.encode(), STREAM | {"Content-Type": "text/plain"}
    )
    assert (reply.status, reply.json["code"]) == (507, "out_of_space")
