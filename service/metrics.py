"""Prometheus metrics. Under gunicorn each worker writes to files, which a scrape adds up."""

import os
from collections.abc import Iterable
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Metrics:
    def __init__(self) -> None:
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
        self._requests(route, status).inc()
        self._latency(route).observe(seconds)

    def count_lookups(self, route: str, hits: int, misses: int, compute_seconds: float) -> None:
        if hits:
            self._lookups(route, "hit").inc(hits)
        if misses:
            self._lookups(route, "miss").inc(misses)
            self._compute(route).inc(compute_seconds)

    def render(self, cache_state: str, cache_states: Iterable[str]) -> bytes:
        registry = self._registry
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            registry = CollectorRegistry()
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry) + generate_latest(_CacheState(cache_state, cache_states))


class _CacheState:
    """Found out at each scrape, so it is in no worker's files."""

    def __init__(self, current: str, states: Iterable[str]) -> None:
        self._family = GaugeMetricFamily(
            "oddsmith_cache_state", "1 for the cache's present state.", labels=["state"]
        )
        for state in states:
            self._family.add_metric([state], state == current)

    def collect(self) -> list[GaugeMetricFamily]:
        return [self._family]
