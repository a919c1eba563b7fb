"""`oddsmith worker`: take jobs from the queue, in one process for each lane."""

import gc
import logging
import logging.config
import os
import signal
import threading
import time
from multiprocessing import get_context, parent_process
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NoReturn

from service.jobs.errors import EvictingRedisError, JobsUnavailableError
from service.runtime.folders import open_cache_folder
from service.runtime.logs import log_config
from service.runtime.settings import SettingError, Settings

_POLL_MILLISECONDS = 40
_SECONDS_TO_STOP, _SECONDS_BETWEEN_STARTS = 2, 1
_TIDY_SECONDS = 60
_LOWEST_PRIORITY = 19

logger = logging.getLogger(__name__)


def work(settings: Settings, workers: int) -> None:
    from service.runtime.prepare import prepare_all

    logging.config.dictConfig(log_config(settings.log_level))
    refuse_evicting_redis(settings)
    folder = open_cache_folder(settings.cache_dir)
    import service.api.batch  # noqa: F401 - once, for every process that is forked

    prepare_all(folder)
    gc.freeze()
    _supervise(settings, folder, workers)


def start_local_worker(settings: Settings, folder: Path) -> None:
    """Fork a process that runs the jobs at the lowest priority, until this one ends."""
    server = os.getpid()
    if not os.fork():
        try:
            os.nice(_LOWEST_PRIORITY)
            _supervise(settings, folder, 1, server)
        finally:
            os._exit(0)


def refuse_evicting_redis(settings: Settings) -> None:
    """One that is down is checked with each new job instead."""
    if settings.jobs_url:
        from service.jobs.redis_store import RedisJobStore

        try:
            RedisJobStore(settings.jobs_url, is_worker=False).check()
        except EvictingRedisError as policy:
            raise SettingError(
                f"ODDSMITH_JOBS_URL is a Redis that evicts keys ({policy}), which would lose jobs. "
                "Give jobs a server of their own, with maxmemory-policy noeviction."
            ) from None
        except JobsUnavailableError as cause:
            logger.warning("The jobs' Redis cannot be reached (%s)", cause)


def _supervise(settings: Settings, folder: Path, workers: int, parent: int | None = None) -> None:
    """Keep a process in each place, until a signal comes or the `parent` ends."""
    from service.jobs.record import Lane

    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    places: dict[tuple[Lane, int], BaseProcess] = {}
    while not stop.is_set() and parent in (None, os.getppid()):
        for place in ((lane, number) for lane in Lane for number in range(workers)):
            if place in places and (code := places[place].exitcode):
                logger.warning("A job's process died (%s)", code)
            if place not in places or not places[place].is_alive():
                process = get_context("fork").Process(
                    target=_serve_lane, args=(settings, folder, place[0])
                )
                process.start()
                places[place] = process
        if wait([each.sentinel for each in places.values()], 0.25):
            time.sleep(_SECONDS_BETWEEN_STARTS)
    for each in places.values():
        each.terminate()
    for each in places.values():
        each.join()


def _serve_lane(settings: Settings, folder: Path, lane_name: str) -> NoReturn:
    import dramatiq

    from service.api.batch import batch
    from service.api.catalogue import CALCULATIONS
    from service.api.http.problems import problem_as_text
    from service.jobs.board import open_store
    from service.jobs.folder_store import FolderJobStore
    from service.jobs.record import Lane
    from service.jobs.runner import Runner, lane_of, unfinished_pieces
    from service.jobs.store import ACTOR
    from service.workspace.keeping import cache_of_tables

    gc.set_threshold(100_000)  # hands make many small objects, and no cycles
    stop, lane = threading.Event(), Lane(lane_name)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    store, routes = (
        open_store(settings, is_worker=True),
        {each.path: each for each in (*CALCULATIONS, batch)},
    )
    runner = Runner(store, cache_of_tables(folder, settings), routes, problem_as_text)
    broker = store.broker()
    actor = dramatiq.actor(actor_name=ACTOR, queue_name=lane, broker=broker)(runner.run_piece)

    def feed(local: FolderJobStore) -> None:
        sent = local.receive(lane)
        for job, piece in unfinished_pieces(local):
            if lane_of(piece) is lane:
                actor.send(job, piece)
        tidy.send()
        for job, piece in sent:
            actor.send(job, piece)

    if isinstance(store, FolderJobStore):

        @dramatiq.actor(queue_name=lane, broker=broker)
        def tidy() -> None:
            tidy.send_with_options(delay=1000 * min(_TIDY_SECONDS, settings.job_ttl_seconds))
            store.remove_expired()

        threading.Thread(target=feed, args=(store,), daemon=True).start()
    worker = dramatiq.Worker(broker, worker_threads=1, worker_timeout=_POLL_MILLISECONDS)
    worker.queue_prefetch = 1  # a piece waits where any worker can take it
    worker.start()
    supervisor = parent_process()
    while supervisor and supervisor.is_alive() and not stop.wait(0.25):
        pass
    (excusing := threading.Thread(target=runner.watchdog.excuse, daemon=True)).start()
    excusing.join(_SECONDS_TO_STOP)
    os._exit(0)
