"""Answer in JSON lines, as the work goes on.

The work runs in a thread of its own. So a `progress` line goes out on time whatever a hand costs,
and that write is also how a caller who has left is noticed.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from contextvars import copy_context
from queue import Empty, Full, Queue
from tempfile import TemporaryFile
from threading import Event, Thread
from time import monotonic
from typing import Any

from flask import Request, Response

from service.api.calculation import JSON, NDJSON, Calculation
from service.api.http.body import read_request
from service.api.http.observation import FINAL_STATUS
from service.api.http.problems import problem_for
from service.api.http.spooled_body import spool_request
from service.api.replies import to_json
from service.cache.store import Cache
from service.jobs.routes import Lines
from service.review.reading.limits import STREAMED_JSON_HINT
from service.review.reading.passes import Progress, Reading
from service.workspace.keeping import KeepingWorkspace
from service.workspace.served import ServedWorkspace
from service.workspace.work import JOB_HINT, SECOND

_PROGRESS_SECONDS, _GATHERING_SECONDS = 0.4, 0.05
_LINES_IN_HAND = 512
_LEAST_QUALITY = 0.001
_CALLER_LEFT = 499  # as nginx logs it
_SILENCE_SECONDS = 60  # a caller who neither sends nor reads for so long has left
_MOST_WORK = 600 * SECOND


class _CallerLeftError(Exception):
    pass


def wants_stream(request: Request) -> bool:
    """A caller who names the stream gets it, unless they rank plain JSON higher."""
    quality = {name.partition(";")[0].lower(): each for name, each in request.accept_mimetypes}
    return quality.get(NDJSON, 0) >= max(quality.get(JSON, 0), _LEAST_QUALITY)


def read_many_hands(
    calculation: Calculation,
    request: Request,
    workspace: ServedWorkspace,
    most_hands: int,
    held: ExitStack,
) -> Any:
    """Return a stream's or a job's body. Once all has come, a slot is taken until `held` ends."""
    assert calculation.upload
    held.callback(workspace.close)
    if connection := request.environ.get("gunicorn.socket"):
        connection.settimeout(_SILENCE_SECONDS)
    if request.is_json:
        _, parse = read_request(
            request, calculation.upload._replace(hint=lambda _: STREAMED_JSON_HINT)
        )
        workspace.take_slot()
        return parse()
    file = held.enter_context(TemporaryFile())  # noqa: SIM115
    body = spool_request(request, calculation.upload, file, most_hands)
    workspace.take_slot()
    return body


def stream(
    calculation: Calculation,
    request: Request,
    workspace: ServedWorkspace,
    cache: Cache,
    most_hands: int,
) -> Response:
    steps = calculation.over_hands
    assert steps
    with ExitStack() as held:
        fields = calculation.read(
            read_many_hands(calculation, request, workspace, most_hands, held), workspace
        )
        work, scratch = _Work(), held.enter_context(TemporaryFile())

        def lines() -> Lines:
            limited = KeepingWorkspace(cache, _MOST_WORK, JOB_HINT)
            files = steps.files(fields, most_hands, work)
            return steps.prepare(
                fields, Reading(limited, files, scratch=scratch, progress=work)
            ).lines()

        work.start(lines)
        held.callback(work.stop)
        request.environ[FINAL_STATUS] = lambda: work.status
        response = Response(work.text(), content_type=NDJSON, headers={"X-Accel-Buffering": "no"})
        response.call_on_close(held.pop_all().close)
    return response


class _Work(Progress):
    def __init__(self) -> None:
        self._done, self._total = 0.0, 0
        self._lines: Queue[str] = Queue(_LINES_IN_HAND)
        self._has_left, self._has_ended = Event(), Event()
        self._last, self._last_status = "", 200
        self.status = _CALLER_LEFT  # until the last line has been sent

    def expect(self, hands: int) -> None:
        self._total = hands

    def advance(self, hands: float) -> None:
        self._done += hands

    def checkpoint(self) -> None:
        if self._has_left.is_set():
            raise _CallerLeftError

    def start(self, lines: Callable[[], Lines]) -> None:
        Thread(target=copy_context().run, args=(self._work, lines), daemon=True).start()

    def stop(self) -> None:
        self._has_left.set()
        self._has_ended.wait()

    def text(self) -> Iterator[str]:
        due = 0.0
        while True:
            has_ended = self._has_ended.wait(_GATHERING_SECONDS)
            lines: list[str] = []
            with suppress(Empty):
                while len(lines) <= _LINES_IN_HAND:
                    lines.append(self._lines.get_nowait())
            if has_ended or monotonic() >= due:
                due = monotonic() + _PROGRESS_SECONDS
                lines.append(
                    json_line("progress", to_json({"done": int(self._done), "total": self._total}))
                )
            if lines:
                yield "".join(lines) + self._last * has_ended
            if has_ended:
                self.status = self._last_status
                return

    def _work(self, lines: Callable[[], Lines]) -> None:
        try:
            for key, value in lines():
                if key == "result":
                    self._last = json_line(key, value)
                else:
                    self._put(json_line(key, value))
        except _CallerLeftError:
            pass
        except Exception as error:
            problem = problem_for(error)
            self._last, self._last_status = (
                json_line("problem", to_json(problem.body)),
                problem.status,
            )
        finally:
            self._has_ended.set()

    def _put(self, line: str) -> None:
        while True:
            self.checkpoint()
            with suppress(Full):
                return self._lines.put(line, timeout=_GATHERING_SECONDS)


def json_line(key: str, value: str) -> str:
    return f'{{"{key}":{value}}}\n'
