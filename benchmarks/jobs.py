"""Jobs, with a real Redis and real workers."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psutil

from benchmarks.report import Row, costs, duration, faster, race, seconds
from benchmarks.review import Run, compare_memory
from service.api.calculation import NDJSON
from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.jobs import ASYNC, start
from tests.support.servers import RedisServer, Service, Worker, send

_FEW, _MONTH = 4000, 40_000
_LEAKS, _TEXT = "/v1/hands/leaks", {"Content-Type": "text/plain"}
_THREE_BET_POT = ["fold", "fold", "fold", {"raise": 2.5}, "fold", {"raise": 11}, "call"]


def _wait(service: Service, job: str) -> None:
    while (status := service.get(job).json["status"]) in ("queued", "running"):
        time.sleep(0.25)
    assert status == "done", service.get(f"{job}/result").body


def _peak_bytes(worker: Worker) -> int:
    def peak(process: psutil.Process) -> int:
        return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0])

    return 1024 * max(map(peak, worker.lanes()))


def _review(service: Service, hands: bytes) -> None:
    _wait(service, send(service.port, "POST", _LEAKS, hands, _TEXT | ASYNC).headers["Location"])


def _stream(service: Service, hands: bytes) -> None:
    reply = send(service.port, "POST", _LEAKS, hands, _TEXT | {"Accept": NDJSON})
    assert b'{"result":' in reply.body


def _exact_flop(service: Service, worker: Worker) -> Row:
    body = service.post("/v1/solve/preflop", {"line": _THREE_BET_POT}).json["next"]["body"]
    job = start(service, "/v1/solve", body | {"board": "Td9s6h", "method": "exact"})
    elapsed, reply = seconds(_wait, service, job), service.get(f"{job}/result").json
    figures = f"{duration(elapsed)}, {_peak_bytes(worker) / 1e9:.1f} GB"
    gain, name = reply["exploitability"], "An exact default flop in a three-bet pot"
    return Row(name, figures, f"exploitability {gain:.2%}", "", "0.5%", gain <= 0.005)


def measure(cache_folder: Path) -> Iterator[Row]:
    texts = [rooms.write(deal_hand(number, seats=6)) for number in range(1, _MONTH + 1)]
    few, month = ("".join(texts[:count]).encode() for count in (_FEW, _MONTH))
    with ExitStack() as running:
        folder = running.enter_context(tempfile.TemporaryDirectory())
        redis = running.enter_context(RedisServer("redis-server", folder))
        settings = {"cache_dir": cache_folder, "jobs_url": redis.url}
        service = running.enter_context(Service(**settings))
        worker = running.enter_context(Worker(**settings))
        small, large = (
            Run(seconds(_review, service, hands), _peak_bytes(worker)) for hands in (few, month)
        )
        alone, streamed = race(partial(_review, service), partial(_stream, service), [month], 2)
        yield costs(f"{_MONTH:,} hands on one worker", alone, streamed, "a stream", 1.2)
        yield compare_memory(small, large, _FEW, _MONTH)
        with Worker(**settings):
            _review(service, few)  # the second worker has started by its end
            shared = seconds(_review, service, month)
        yield faster("The same on two workers", shared, alone, "one", 1.6)
    with ExitStack() as running:
        folder = running.enter_context(tempfile.TemporaryDirectory())
        settings["jobs_url"] = running.enter_context(RedisServer("redis-server", folder)).url
        service = running.enter_context(Service(**settings))
        yield _exact_flop(service, running.enter_context(Worker(**settings)))
