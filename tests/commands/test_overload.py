import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed

import psutil
import pytest

from service.api.body import MOST_BODY_BYTES
from tests.support.servers import send, wait_until

EQUITY, POT = "/v1/odds/equity", "/v1/odds/pot"
SLOW = {"players": ["random"] * 6, "trials": 45_000_000}


def processor_seconds(service):
    return sum(worker.cpu_times().user for worker in psutil.Process(service.process.pid).children())


def start_slow_request(pool, service):
    before = processor_seconds(service)
    running = pool.submit(service.post, EQUITY, SLOW)
    wait_until(lambda: processor_seconds(service) > before + 0.1)
    return running


def test_past_the_slots_heavy_work_gets_503_while_cheap_work_is_answered(start_service):
    service = start_service(heavy_slots=1)
    with ThreadPoolExecutor(41) as pool:
        running = start_slow_request(pool, service)
        # More of them than the worker has threads.
        crowd = [pool.submit(service.post, EQUITY, SLOW | {"seed": seed}) for seed in range(1, 41)]
        refused = next(as_completed(crowd)).result()
        assert service.get("/healthz").status == 200
        assert service.post("/v1/caribbean/call-ev", {"hand": "AKJ83"}).status == 200
        assert service.post(EQUITY, {"players": ["AK", "QQ"]}).status == 200
        assert not running.done()
    assert (refused.status, refused.json["code"], refused.headers["Retry-After"]) == (
        503,
        "overloaded",
        "1",
    )
    assert running.result().status == 200
    assert service.post(EQUITY, SLOW | {"trials": 2_000_000}).status == 200


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux gives each thread a priority")
def test_only_heavy_work_runs_at_a_lower_priority(start_service):
    service = start_service()
    with ThreadPoolExecutor(1) as pool:
        start_slow_request(pool, service)
        [worker] = psutil.Process(service.process.pid).children()
        usual = psutil.Process().nice()
        lowered = sum(psutil.Process(thread.id).nice() > usual for thread in worker.threads())
    assert lowered == 1


def test_the_worker_answers_while_it_enumerates_the_whole_game(start_service):
    service, answered = start_service(), 0
    with ThreadPoolExecutor(1) as pool:
        game = pool.submit(service.post, "/v1/caribbean/game", {})
        while not game.done():
            answered += service.post(POT, {"pot": 10, "bet": 5}).status == 200
    assert game.result().status == 200
    assert answered > 20


def test_sigterm_lets_a_running_request_finish(start_service):
    service = start_service()
    with ThreadPoolExecutor(1) as pool:
        running = start_slow_request(pool, service)
        service.process.terminate()
        assert not running.done()
    assert running.result().json["deals"] == SLOW["trials"]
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
