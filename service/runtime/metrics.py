"""Prometheus metrics. Under gunicorn each worker writes to files, which a scrape adds up."""

import logging
import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, values
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


logger = logging.getLogger(__name__)


class _Files:
    """A worker's files, which a cleaner of temporary folders may take away at any time."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._generation, self._lock = folder, 0, threading.Lock()
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
        # The library opens new files whenever this name changes.
        values.ValueClass = values.MultiProcessValue(self._name)  # type: ignore[no-untyped-call]

    def _name(self) -> str:
        return f"{os.getpid()}-{self._generation}"

    def restore(self) -> None:
        """Start afresh if they are gone. To Prometheus that is a restart."""
        if os.access(f"{self._folder}/counter_{self._name()}.db", os.F_OK):
            return
        with self._lock:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self._folder.lstat().st_uid != os.getuid():
                raise PermissionError(f"{self._folder} is now another user's")
            self._generation += 1


class Metrics:
    """Counting never raises: metrics must not cost an answer."""

    def __init__(self, shared_folder: Path | None = None) -> None:
        self._folder = shared_folder
        self._files = _Files(shared_folder) if shared_folder else None
        self._has_complained = False
        self._registry = registry = CollectorRegistry()
        requests = Counter(
            "oddsmith_requests", "Requests answered.", ["route", "status"], registry=registry
        )
        latency = Histogram(
            "oddsmith_request_duration_seconds",
            "Time to answer a request.",
            ["route"],
            buckets=_BUCKETS,
            registry=registry,
        )
        lookups = Counter(
            "oddsmith_cache_lookups",
            "Results asked of the cache: a hit, or a miss that was computed.",
            ["route", "result"],
            registry=registry,
        )
        compute = Counter(
            "oddsmith_compute_seconds", "Time spent on cache misses.", ["route"], registry=registry
        )
        # Finding a series by its labels costs more than updating it.
        self._requests, self._latency = cache(requests.labels), cache(latency.labels)
        self._lookups, self._compute = cache(lookups.labels), cache(compute.labels)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        try:
            if self._files:
                self._files.restore()
            self._requests(route, status).inc()
            self._latency(route).observe(seconds)
        except Exception as error:
            self._complain(error)

    def count_lookups(self, route: str, hits: int, misses: int, compute_seconds: float) -> None:
        try:
            if hits:
                self._lookups(route, "hit").inc(hits)
            if misses:
                self._lookups(route, "miss").inc(misses)
                self._compute(route).inc(compute_seconds)
        except Exception as error:
            self._complain(error)

    def render(self, gauges: Iterable["Gauge"]) -> bytes:
        state = b"".join(map(generate_latest, gauges))
        if not self._folder:
            return generate_latest(self._registry) + state
        try:
            summed = MultiProcessCollector(None, str(self._folder))  # type: ignore[no-untyped-call]
            return generate_latest(summed) + state
        except Exception as error:
            self._complain(error)
            return state

    def _complain(self, error: Exception) -> None:
        if not self._has_complained:
            self._has_complained = True
            logger.warning("Some metrics are lost: %s", error)


class Gauge(NamedTuple):
    """Found out at each scrape, so it is in no worker's files."""

    name: str
    meaning: str
    labels: Sequence[str]
    by_labels: Mapping[Any, float]

    def collect(self) -> list[GaugeMetricFamily]:
        family = GaugeMetricFamily(self.name, self.meaning, labels=self.labels)
        for labels, value in self.by_labels.items():
            family.add_metric(labels, value)
        return [family]
