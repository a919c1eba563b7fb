"""No caller holds up another, or leaves a worker larger than it was."""

import gc
import json
import socket
import threading
import tracemalloc

import pytest

from service.queries import engines
from service.workspace.served import ServedWorkspace
from tests.support.histories import history, read
from tests.support.hogs import HOGS

POT = json.dumps({"pot": 10, "bet": 5})


STATUSES = {
    "2,999 exclusions": 200,
    "8 MB of empty rows": 200,
    "1,000 items of unknown keys": 200,
    "2.7 million empty hands": 413,
}


@pytest.mark.slow
@pytest.mark.parametrize("name", HOGS)
def test_a_hog_is_answered_or_refused_in_little_memory(api, name):
    path, body, media_type = HOGS[name]
    api.client.post(path, data=body, content_type=media_type)  # loads its kernels
    tracemalloc.start()
    response = api.client.post(path, data=body, content_type=media_type)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert response.status_code == STATUSES.get(name, 422)
    assert (peak < 100e6, len(response.data) < 2e6) == (True, True), (peak, len(response.data))


def test_exclusions_count_as_entries(api):
    assert "3,000 entries" in api.faults("/v1/ranges", range="AA" + "!*" * 3000)["/range"]


def test_a_range_is_charged_before_it_is_read(api, monkeypatch):
    events, spend = [], ServedWorkspace.spend
    reader = engines._OMAHA.read_player
    noting = engines._OMAHA._replace(
        read_player=lambda *given: events.append("read") or reader(*given)
    )
    monkeypatch.setattr(engines, "_OMAHA", noting)
    monkeypatch.setattr(
        ServedWorkspace, "spend", lambda *given: events.append("spend") or spend(*given)
    )
    api.answer("/v1/odds/equity", game="omaha", players=["AsKsQhJh", "9c8c7d6d"])
    assert events[:4] == ["spend", "read"] * 2


def test_no_cache_keeps_a_long_piece_of_a_request():
    hand = history([1])
    places = "Hold'em No Limit", "Lyra", "Dealt to Hero [", "posts small blind $", "Total pot $"
    read(hand)
    tracemalloc.start()
    for number in range(10):
        for place in places:
            read(hand.replace(place, place + f"{number}" * 200_000))
            read(hand.replace(place, place + f"x{number}" * 100_000))
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 500_000


def test_clients_that_are_slow_to_close_do_not_stop_the_worker(service):
    """gunicorn would wait two seconds for each, so the last reply would miss its socket's limit."""
    head = "POST /v1/odds/pot HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
    request = f"{head}Connection: close\r\nContent-Length: {len(POT)}\r\n\r\n{POT}".encode()
    clients = [socket.create_connection(("127.0.0.1", service.port), 10) for _ in range(20)]
    for client in clients:
        client.sendall(request)
    replies = [client.recv(12) for client in clients]
    with socket.create_connection(("127.0.0.1", service.port), 10) as last:
        last.sendall(request)
        replies.append(last.recv(12))
    for client in clients:
        client.close()
    assert replies == [b"HTTP/1.1 200"] * 21


def test_a_name_lookup_that_hangs_does_not_hold_a_request(start_app, monkeypatch):
    answered = threading.Event()

    def hang(*_, **__):
        assert answered.wait(30)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", hang)
    service = start_app(redis_url="redis://redis.invalid:6379/0")
    assert service.post("/v1/caribbean/call-ev", {"hand": "AKJ83"}).status == 200
    assert service.cache_state() == "degraded"
    answered.set()
