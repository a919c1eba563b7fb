"""gunicorn's threaded worker, mended where it would stall, fail or answer in HTML."""

import tempfile
import time
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from selectors import EVENT_READ
from socket import SHUT_WR, socket
from typing import Any

from gunicorn import util
from gunicorn.workers.gthread import _DEFER, ThreadWorker

from service.api.http.problems import PROBLEM_JSON, http_problem
from service.api.replies import to_json

_FIRST_BYTE_SECONDS = 0.01  # in a thread; after that a silent connection waits in the poller
_SILENCE_SECONDS = 5


class Worker(ThreadWorker):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        # A worker's heartbeat is a file there, and a cleaner may have taken the folder.
        with suppress(OSError):
            Path(tempfile.gettempdir()).mkdir(mode=0o700, parents=True, exist_ok=True)
        super().__init__(*arguments)

    def init_process(self) -> None:
        util.write_error = _write_problem  # gunicorn has no hook for the errors of its parser
        super().init_process()

    def handle(self, connection: Any) -> Any:
        if not (connection.initialized or connection.wait_for_data(_FIRST_BYTE_SECONDS)):
            return _DEFER
        return super().handle(connection)

    def finish_request(self, connection: Any, outcome: Future[Any]) -> None:
        if not (outcome.cancelled() or outcome.exception() or outcome.result()):
            self._start_closing(connection)
            return
        super().finish_request(connection, outcome)
        if self.pending_conns and self.pending_conns[-1] is connection:
            connection.timeout += _SILENCE_SECONDS

    def _start_closing(self, connection: Any) -> None:
        """Wait in the poller for the client to close. gunicorn would wait on the main loop.

        Closing first, with bytes unread, would reset the connection and could lose the reply.
        """
        try:
            connection.sock.shutdown(SHUT_WR)
            connection.sock.setblocking(False)
        except OSError:
            self._close(connection)
            return
        # The same wait as a silent connection's, since the queue must stay in order.
        connection.timeout = time.monotonic() + self.cfg.keepalive + _SILENCE_SECONDS
        self.pending_conns.append(connection)
        self.poller.register(connection.sock, EVENT_READ, partial(self._drain, connection))

    def _drain(self, connection: Any, client: socket) -> None:
        with suppress(OSError):
            if client.recv(1 << 16):
                return
        self.poller.unregister(client)
        self.pending_conns.remove(connection)
        self._close(connection)

    def _close(self, connection: Any) -> None:
        self.nr_conns -= 1
        connection.close()


def _write_problem(client: socket, status: int, _reason: str, message: str) -> None:
    problem = http_problem(status, message)
    body = to_json(problem.body)
    head = (
        f"HTTP/1.1 {status} {problem.body['title']}\r\nConnection: close\r\n"
        f"Content-Type: {PROBLEM_JSON}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    util.write_nonblock(client, (head + body).encode())
