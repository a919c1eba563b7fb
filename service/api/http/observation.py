"""Give each request an id, a line in the log and its place in the metrics."""

import logging
import re
from collections.abc import Callable, Iterable
from contextvars import copy_context
from functools import partial
from random import getrandbits
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.wsgi import ClosingIterator

from service.api.http.access import client_address
from service.runtime.logs import request_id
from service.runtime.metrics import Metrics
from service.runtime.settings import Settings

# A stream puts a function there, which says how it ended. It is recorded then.
FINAL_STATUS = "oddsmith.final_status"
_PLAIN_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_LONGEST_LOGGED_PATH = 200

logger = logging.getLogger("service.requests")


def chosen_request_id(environ: WSGIEnvironment) -> str | None:
    offered: str = environ.get("HTTP_X_REQUEST_ID", "")
    return offered if _PLAIN_ID.fullmatch(offered) else None


def observe(app: Flask, settings: Settings, metrics: Metrics) -> None:
    inner = app.wsgi_app

    def observed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()
        identifier = chosen_request_id(environ) or f"{getrandbits(64):016x}"
        route = "unmatched"

        def record(code: int) -> None:
            seconds = perf_counter() - started
            metrics.count_request(route, code, seconds)
            fields = {  # a job's id is as good as a key to its hands, so it is not logged
                "method": environ["REQUEST_METHOD"],
                "path": route if "<id>" in route else environ["PATH_INFO"][:_LONGEST_LOGGED_PATH],
                "status": code,
                "duration_ms": round(1000 * seconds, 3),
                "client": client_address(environ, settings),
            }
            if logger.isEnabledFor(logging.INFO):
                # Not `logger.info`, which would walk the stack to find its caller.
                line = logging.LogRecord(logger.name, logging.INFO, "", 0, "request", None, None)
                line.fields = fields
                logger.handle(line)

        def start(
            status: str, headers: list[tuple[str, str]], error: Any = None, /
        ) -> Callable[[bytes], object]:
            nonlocal route
            # The rule and not the path, so that callers cannot multiply the series.
            if rule := environ["werkzeug.request"].url_rule:
                route = rule.rule
            if FINAL_STATUS not in environ:
                record(int(status[:3]))
            headers += [("X-Request-ID", identifier), ("X-Content-Type-Options", "nosniff")]
            return start_response(status, headers, error)

        token = request_id.set(identifier)
        try:
            body = inner(environ, start)
            if FINAL_STATUS not in environ:
                return body
            end = partial(copy_context().run, lambda: record(environ[FINAL_STATUS]()))
            return ClosingIterator(body, end)
        finally:
            request_id.reset(token)

    app.wsgi_app = observed  # type: ignore[method-assign]
