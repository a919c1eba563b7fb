"""Run the service under gunicorn.

Modules that read the environment when they load are imported inside functions, after it is set.
"""

import atexit
import ctypes
import gc
import logging.config
import os
import platform
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from service.logs import log_config
from service.settings import SettingError, Settings

THREADS = 32
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from glibc's malloc.h

logger = logging.getLogger(__name__)


class Gunicorn(BaseApplication):  # type: ignore[misc]
    """Threaded workers, forked from one process that has already loaded the application."""

    def __init__(
        self, application: Callable[..., Any], bind: str, workers: int, log_level: str
    ) -> None:
        self.application = application
        self.options = {
            "bind": bind,
            "workers": workers,
            "worker_class": "gthread",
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
    folder = _cache_folder(settings)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(_scratch_folder())
    os.environ["MPLCONFIGDIR"] = str(folder / "matplotlib")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"

    gc.disable()  # imports make many objects and little garbage: searching them slows the start
    from service.warmup import fill_cache_folder, timed_step, warm_up

    with timed_step("Loading the application"):
        from service.app import create_app

        application = create_app(settings)
    gc.freeze()
    gc.enable()
    fill_cache_folder(folder)
    warm_up(folder)
    _keep_workers_small()
    Gunicorn(application, bind, workers, settings.log_level).run()


def specification() -> str:
    from service.api.specification import specification_yaml

    return specification_yaml()


def _keep_workers_small() -> None:
    gc.collect()
    gc.freeze()  # keeps the collector off the pages that workers share
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)  # or each thread's arena would hold on to its own peak
        libc.mallopt(_M_MMAP_THRESHOLD, 1 << 20)  # large arrays go straight back when freed


def _cache_folder(settings: Settings) -> Path:
    try:
        home = os.environ.get("XDG_CACHE_HOME")
        folder = settings.cache_dir or (Path(home) if home else Path.home() / ".cache") / "oddsmith"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError) as error:
        if settings.cache_dir:
            raise SettingError(f"ODDSMITH_CACHE_DIR must be a writable folder: {error}.") from None
        logger.warning("No cache folder is writable. Set ODDSMITH_CACHE_DIR for quicker starts.")
        return _scratch_folder()
    return folder


def _scratch_folder() -> Path:
    """A new private folder that lasts as long as this process."""
    folder, owner = tempfile.mkdtemp(prefix="oddsmith-"), os.getpid()

    def remove() -> None:
        if os.getpid() == owner:  # workers inherit the exit handlers
            shutil.rmtree(folder, ignore_errors=True)

    atexit.register(remove)
    return Path(folder)
