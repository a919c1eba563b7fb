import json
import os
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.api.http.body import MOST_BODY_BYTES
from service.cache.store import Cache
from service.commands.serve import THREADS
from service.poker.caribbean import enumeration
from service.workspace import served
from tests.support.servers import send, wait_until

EQUITY, POT = "/v1/odds/equity", "/v1/odds/pot"
SLOW = {"players": ["random"] * 6, "trials": 45_000_000}


@pytest.fixture
def held_work(monkeypatch):
    """Heavy work stops when it starts, until it is let go: no test depends on how long it takes."""
    started, let_go = threading.Event(), threading.Event()

    def hold(compute):
        started.set()
        assert let_go.wait(60)
        return compute()

    monkeypatch.setattr(served, "at_low_priority", hold)
    yield started, let_go
    let_go.set()


def test_past_the_slots_heavy_work_gets_503_while_cheap_work_is_answered(start_app, held_work):
    service, (started, let_go) = start_app(heavy_slots=1), held_work
    heavy = SLOW | {"trials": 2_000_000}
    with ThreadPoolExecutor(41) as pool:
        running = pool.submit(service.post, EQUITY, heavy)
        assert started.wait(60)
        crowd = [pool.submit(service.post, EQUITY, heavy | {"seed": seed}) for seed in range(1, 41)]
        assert service.get("/healthz").status == 200
        assert service.post("/v1/caribbean/call-ev", {"hand": "AKJ83"}).status == 200
        assert service.post(EQUITY, {"players": ["AK", "QQ"]}).status == 200
        refusals = {
            (reply.status, reply.json["code"], reply.headers["Retry-After"])
            for reply in (each.result() for each in crowd)
        }
        let_go.set()
    assert refusals == {(503, "overloaded", "1")}
    assert running.result().status == 200
    assert service.post(EQUITY, heavy | {"seed": 1}).status == 200


def test_heavy_requests_cannot_take_every_thread():
    assert served.MOST_HEAVY_REQUESTS < THREADS
    gate = served.HeavyGate(slots=THREADS)
    for _ in range(served.MOST_HEAVY_REQUESTS):
        served.ServedWorkspace(None, gate).take_slot()
    with pytest.raises(served.OverloadedError):
        served.ServedWorkspace(None, gate).take_slot()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux gives each thread a priority")
def test_only_heavy_work_runs_at_a_lower_priority():
    workspace, usual = served.ServedWorkspace(Cache(1, 1, None), served.HeavyGate(1)), os.nice(0)
    assert workspace.fetch("heavy", 2 * served.HEAVY_WORK, lambda: os.nice(0)) > usual
    assert workspace.fetch("cheap", served.HEAVY_WORK, lambda: os.nice(0)) == usual


def test_the_worker_answers_while_it_enumerates_the_whole_game(start_app, held_work):
    service, (started, let_go) = start_app(), held_work
    with ThreadPoolExecutor(1) as pool:
        game = pool.submit(service.post, "/v1/caribbean/game", {})
        assert started.wait(60)
        assert service.post(POT, {"pot": 10, "bet": 5}).status == 200
        let_go.set()
    assert game.result().status == 200
    assert enumeration._count_situations.dispatcher.targetoptions["nogil"]


def test_sigterm_lets_a_running_request_finish(start_service):
    service = start_service()
    body = json.dumps({"pot": 10, "bet": 5}).encode()
    head = f"POST {POT} HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
    head += f"Content-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n"
    with socket.create_connection(("127.0.0.1", service.port), timeout=30) as connection:
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 100")  # the request is now running
        service.process.terminate()
        wait_until(lambda: "Handling signal: term" in service.log)
        connection.sendall(body)
        assert connection.recv(100).startswith(b"HTTP/1.1 200")
    assert service.process.wait(30) == 0


@pytest.mark.parametrize(("size", "status"), [(MOST_BODY_BYTES, 200), (MOST_BODY_BYTES + 1, 413)])
@pytest.mark.parametrize("chunked", [False, True])
def test_the_body_limit_holds_with_or_without_a_stated_length(service, chunked, size, status):
    body = json.dumps({"pot": 10, "bet": 5}).encode().ljust(size)
    chunks = (body[start : start + 50_000] for start in range(0, size, 50_000))
    assert send(service.port, "POST", POT, chunks if chunked else body).status == status


def test_a_body_far_past_the_limit_still_gets_its_refusal(service):
    assert send(service.port, "POST", POT, b" " * (8 * MOST_BODY_BYTES)).json["code"] == "too_large"


def test_a_stated_length_past_the_limit_is_refused_before_the_body_comes(service):
    assert send(service.port, "POST", POT, headers={"Content-Length": "999999999"}).status == 413


@pytest.mark.parametrize(
    "rest",
    [b"Transfer-Encoding: chunked\r\n\r\nxyz\r\n", b'Content-Length: 99\r\n\r\n{"pot":1,"bet":1}'],
)
def test_a_broken_body_is_a_400(service, rest):
    with socket.create_connection(("127.0.0.1", service.port), timeout=10) as connection:
        connection.sendall(
            b"POST /v1/odds/pot HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n" + rest
        )
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(100).startswith(b"HTTP/1.1 400")
