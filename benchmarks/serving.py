"""The running service: two workers and a real Redis, with the load from the same machine."""

import random
import shutil
import socket
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

import psutil

from benchmarks import baseline
from benchmarks.report import MEGABYTE, Row, costs, duration, seconds, timed, times
from benchmarks.traffic import CALL_EV, caribbean_spot, run_wrk, send_all, varied_request
from service.api.calculation import NDJSON
from tests.support.histories import history
from tests.support.hogs import HOGS
from tests.support.jobs import result_of, start
from tests.support.servers import ROOT, RedisServer, Service, send

WORKERS = 2


def measure(cache_folder: Path) -> Iterator[Row]:
    if not (shutil.which("wrk") and shutil.which("redis-server")):
        sys.exit("This part needs wrk and redis-server: apt-get install wrk redis-server")
    with tempfile.TemporaryDirectory() as folder, RedisServer("redis-server", folder) as redis:
        old = _seconds_to_start(Path(folder, "old"), baseline.baseline_folder())
        yield costs("The first start", _seconds_to_start(Path(folder)), old, baseline.NAME, 1.1)
        yield timed("A later start", _seconds_to_start(Path(folder)))
        # A first start, so that any memory that the compiler leaves behind is counted.
        with Service(WORKERS, cache_dir=Path(folder, "fresh"), redis_url=redis.url) as service:
            yield _beside_an_echo(service)
            yield _under_heavy_load(service)
            yield from _batches(service)
            yield from _memory(service)
        with Service(cache_dir=cache_folder, redis_url=redis.url) as service:
            yield from _beside_hogs(service)
            yield _frozen_redis(service, redis)


def _seconds_to_start(cache_folder: Path, source: Path = ROOT) -> float:
    started = time.perf_counter()
    with Service(WORKERS, cache_dir=cache_folder, folder=source):
        return time.perf_counter() - started


def _beside_an_echo(service: Service) -> Row:
    with Service(WORKERS, command=("benchmarks.echo",)) as echo:
        rounds = [[run_wrk(each, 16, 3).rate for each in (service, echo)] for _ in range(7)]
    ours, echoed = map(median, zip(*rounds, strict=True))
    figures = f"{ours:,.0f} a second", f"echo: {echoed:,.0f}", times(ours / echoed)
    return Row("Cached call-ev", *figures, "0.5", ours >= echoed / 2)


def _under_heavy_load(service: Service) -> Row:
    idle, seeds, finished = run_wrk(service, 4, 3), count(), threading.Event()

    def keep_the_slots_full() -> Counter[int]:
        statuses: Counter[int] = Counter()
        while not finished.is_set():
            heavy = {"players": ["random"] * 6, "trials": 10_000_000, "seed": next(seeds)}
            statuses[service.post("/v1/odds/equity", heavy).status] += 1
        return statuses

    with ThreadPoolExecutor(16) as pool:
        callers = [pool.submit(keep_the_slots_full) for _ in range(16)]
        try:
            time.sleep(1)
            p99 = median(run_wrk(service, 4, 10).p99 for _ in range(3))
        finally:
            finished.set()
    assert set(sum((caller.result() for caller in callers), Counter())) == {200, 503}
    return timed(
        "A cheap request's p99, every heavy slot full",
        p99,
        f"idle: {duration(idle.p99)}",
    )


def _p99_beside(service: Service, hog: Callable[[], object]) -> float:
    """One caller sends its request again and again, to a service with one worker."""
    finished = threading.Event()

    def keep_sending() -> None:
        while not finished.is_set():
            hog()

    with ThreadPoolExecutor(1) as pool:
        caller = pool.submit(keep_sending)
        try:
            return median(run_wrk(service, 4, 4).p99 for _ in range(3))
        finally:
            finished.set()
            caller.result()


def _beside_hogs(service: Service) -> Iterator[Row]:
    seeds = count()

    def sample() -> None:
        heavy = {"players": ["random"] * 6, "trials": 10_000_000, "seed": next(seeds)}
        assert service.post("/v1/odds/equity", heavy).status == 200

    def post(path: str, body: bytes, media_type: str) -> None:
        reply = send(service.port, "POST", path, body, {"Content-Type": media_type})
        assert reply.status in (200, 413, 422)

    month = history(range(1, 3000)).encode()

    def stream() -> None:
        headers = {"Content-Type": "text/plain", "Accept": NDJSON}
        reply = send(service.port, "POST", "/v1/hands/review?include=decisions", month, headers)
        assert b'{"result":' in reply.body

    def run_a_job() -> None:
        assert result_of(service, start(service, "/v1/hands/leaks", {"history": month.decode()}))

    def close_slowly() -> None:
        with socket.create_connection(("127.0.0.1", service.port), 10) as client:
            client.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n")
            time.sleep(1)

    usual = _p99_beside(service, sample)
    hogs = {name: partial(post, *request) for name, request in HOGS.items()}
    others = {
        "a stream": stream,
        "a local job": run_a_job,
        "a client that is slow to close": close_slowly,
    }
    for name, hog in (hogs | others).items():
        yield costs(
            f"p99 beside {name}", _p99_beside(service, hog), usual, "beside a heavy sample", 2
        )


def _batches(service: Service) -> Iterator[Row]:
    rng = random.Random(2)

    def time_batch(size: int) -> float:
        items = [
            {"path": path, "body": body}
            for path, body in (caribbean_spot(rng) for _ in range(size))
        ]
        started = time.perf_counter()
        reply = service.post("/v1/batch", {"requests": items})
        elapsed = time.perf_counter() - started
        assert {each["status"] for each in reply.json["responses"]} == {200}
        return elapsed

    large, small = map(
        median, zip(*((time_batch(1000), time_batch(100)) for _ in range(9)), strict=True)
    )
    yield costs("A batch of 1,000 new Caribbean spots", large, small, "100 spots", 13)


def _memory(service: Service) -> Iterator[Row]:
    master, sizes, answered = psutil.Process(service.process.pid), [], 0
    for half in range(2):
        streams = [random.Random(f"{half} {stream}") for stream in range(10)]
        with ThreadPoolExecutor(5) as pool:
            answered += sum(
                pool.map(
                    lambda rng: send_all(service, (varied_request(rng) for _ in range(5000))),
                    streams,
                )
            )
        sizes.append(
            sum(each.memory_full_info().pss for each in (master, *service.workers())) / MEGABYTE
        )
    assert answered > 99_900
    halfway, final = sizes
    figures = f"{final:.0f} MB", f"after 50,000: {halfway:.0f} MB", times(final / halfway)
    yield Row(
        "Memory (PSS) after 100,000 varied requests",
        *figures,
        "at most 1.05",
        final <= 1.05 * halfway,
    )


def _frozen_redis(service: Service, redis: RedisServer) -> Row:
    rng = random.Random(3)
    usual = median(seconds(service.post, *caribbean_spot(rng)) for _ in range(50))
    redis.freeze()
    slowest = max(seconds(service.post, CALL_EV, caribbean_spot(rng)[1]) for _ in range(3000))
    return timed(
        "The slowest of 3,000 misses once Redis freezes",
        slowest,
        f"usually: {duration(usual)}",
    )
