"""`oddsmith serve`: run the service under gunicorn."""

import ctypes
import gc
import logging.config
import platform
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from service.commands.worker import refuse_evicting_redis, start_local_worker
from service.runtime.folders import open_cache_folder, scratch_folder
from service.runtime.logs import log_config, timed_step
from service.runtime.settings import Settings

THREADS = 32
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h


class Gunicorn(BaseApplication):  # type: ignore[misc]
    """Threaded workers, forked from one process that has already loaded the application."""

    def __init__(
        self, application: Callable[..., Any], bind: str, workers: int, log_level: str
    ) -> None:
        self.application = application
        self.options = {
            "bind": bind,
            "workers": workers,
            "worker_class": "service.commands.serve_worker.Worker",
            "threads": THREADS,
            "graceful_timeout": 30,
            "control_socket_disable": True,
            "logconfig_dict": log_config(log_level),
            "logger_class": _ErrorLogOnly,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Callable[..., Any]:
        return self.application


class _ErrorLogOnly(Logger):  # type: ignore[misc]
    def access(self, *_request: object) -> None:
        """The application writes each request's line, with its id."""


def serve(settings: Settings, bind: str, workers: int) -> None:
    logging.config.dictConfig(log_config(settings.log_level))
    logging.captureWarnings(True)
    folder = open_cache_folder(settings.cache_dir)
    settings = replace(settings, cache_dir=folder)
    refuse_evicting_redis(settings)

    gc.disable()  # imports make many objects and little garbage: searching them slows the start
    with timed_step("Loading the application"):
        from service.api.app import create_app
        from service.runtime.prepare import prepare_all

        application = create_app(settings, metrics_folder=scratch_folder())
    gc.freeze()
    gc.enable()
    prepare_all(folder)
    _keep_workers_small()
    if not settings.jobs_url:
        start_local_worker(settings, folder)
    Gunicorn(application, bind, workers, settings.log_level).run()


def _keep_workers_small() -> None:
    gc.collect()
    gc.freeze()  # keeps the collector off the pages that workers share
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)  # or each thread's arena would hold on to its own peak
        libc.mallopt(_M_MMAP_THRESHOLD, 1 << 20)  # large arrays go straight back when freed
        libc.mallopt(_M_TRIM_THRESHOLD, 4 << 20)  # small ones need no new pages for each request
