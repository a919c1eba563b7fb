import shutil
import socket
from contextlib import ExitStack

import pytest

from tests.support.servers import send, wait_until

POT, BODY = "/v1/odds/pot", {"pot": 10, "bet": 5}


@pytest.mark.parametrize("what", ["its own folder", "the whole temporary folder"])
def test_a_cleaner_of_temporary_files_costs_no_answer_and_counting_goes_on(start_service, what):
    service = start_service()
    own = list(service.temporary_folder.iterdir())
    for restart in (False, True):
        for folder in own if what == "its own folder" else [service.temporary_folder]:
            shutil.rmtree(folder, ignore_errors=restart)
        if restart:
            [worker] = service.workers()
            worker.kill()
            worker.wait()
        else:
            assert service.get("/metrics").status == 200
        assert service.post(POT, BODY).status == 200
        assert service.metric("oddsmith_requests_total", route=POT) == 1


def test_metrics_that_cannot_be_kept_cost_no_answer(start_service):
    service = start_service()
    for own in list(service.temporary_folder.iterdir()):
        shutil.rmtree(own)
        own.touch()
    assert (service.post(POT, BODY).status, service.get("/metrics").status) == (200, 200)
    assert service.log.count("Some metrics are lost") == 1


def test_silent_connections_hold_no_thread_and_can_speak_later(service):
    with ExitStack() as opened:
        # gunicorn alone would take half a minute to get through these, and close the first.
        silent = [
            opened.enter_context(socket.create_connection(("127.0.0.1", service.port), 20))
            for _ in range(200)
        ]
        assert service.get("/healthz").status == 200
        silent[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        assert silent[0].recv(100).startswith(b"HTTP/1.1 200")
    wait_until(lambda: service.get("/healthz").status == 200)


@pytest.mark.parametrize(
    ("path", "headers", "status", "code"),
    [
        ("/healthz", {"Host": "a..b"}, 400, "bad_request"),
        ("/healthz", {"Connection": "Upgrade", "Upgrade": "websocket"}, 400, "bad_request"),
        ("/healthz", {"Content-Length": "many"}, 400, "bad_request"),
        ("/" + "a" * 9000, {}, 414, "uri_too_long"),
        ("/healthz", {"Cookie": "a" * 9000}, 431, "headers_too_large"),
    ],
    ids=["host", "websocket", "length", "long path", "long header"],
)
def test_a_request_that_is_not_sound_http_gets_a_problem(service, path, headers, status, code):
    reply = send(service.port, "GET", path, headers=headers)
    assert (reply.status, reply.headers["Content-Type"]) == (status, "application/problem+json")
    assert reply.json["code"] == code
