"""Put the calculations and the operational routes on an application."""

import time
from collections.abc import Callable
from functools import cache

from flask import Flask, Response, request
from prometheus_client import CONTENT_TYPE_LATEST

from service.api.batch import batch
from service.api.calculation import JSON, SVG, Calculation
from service.api.catalogue import CALCULATIONS
from service.api.http.body import read_request
from service.api.http.compression import LARGE_BYTES, compressed
from service.api.http.jobs import start_job, wants_job
from service.api.http.specification import specification
from service.api.http.streaming import stream, wants_stream
from service.api.replies import Json, to_json
from service.api.resources.caribbean.table_rules import list_paytables
from service.cache.store import Cache, CacheState
from service.jobs.board import Jobs
from service.jobs.errors import JobsUnavailableError
from service.jobs.record import Status
from service.runtime.metrics import Gauge, Metrics
from service.runtime.settings import Settings
from service.workspace.keeping import cache_of_tables
from service.workspace.served import HeavyGate, ServedWorkspace

_HEAVY_BODY_BYTES = 32 << 10  # past this, reading the request can itself be heavy work
_INERT_IMAGE = "default-src 'none'; style-src 'unsafe-inline'"


def add_calculations(
    app: Flask, store: Cache, jobs: Jobs, metrics: Metrics, settings: Settings
) -> None:
    gate = HeavyGate(settings.heavy_slots)
    tables = cache_of_tables(settings.cache_dir, settings) if settings.cache_dir else store

    def view_of(calculation: Calculation) -> Callable[[], Response]:
        def view() -> Response:
            current = request._get_current_object()  # type: ignore[attr-defined]
            workspace = ServedWorkspace(store, gate, jobs.solution)
            if calculation.can_be_a_job and wants_job(current):
                return start_job(calculation, current, workspace, tables, jobs, settings)
            if calculation.over_hands and wants_stream(current):
                return stream(calculation, current, workspace, tables, settings.most_streamed_hands)
            size, parse = read_request(current, calculation.upload)
            try:
                if size > _HEAVY_BODY_BYTES:
                    workspace.take_slot()
                reply = calculation.answer(parse(), workspace)
            finally:
                workspace.close()
                metrics.count_lookups(
                    calculation.path, workspace.hits, workspace.misses, workspace.compute_seconds
                )
            headers = _headers(calculation, workspace)
            response = Response(reply, headers=headers, content_type=calculation.media_type)
            return compressed(response) if len(reply) >= LARGE_BYTES else response

        return view

    for calculation in (*CALCULATIONS, batch):
        app.add_url_rule(calculation.path, calculation.path, view_of(calculation), methods=["POST"])
    app.add_url_rule("/v1/caribbean/paytables", "paytables", lambda: _json(list_paytables()))


def add_operations(app: Flask, store: Cache, jobs: Jobs, metrics: Metrics) -> None:
    described = cache(specification)

    @app.get("/healthz")
    def health() -> Response:
        return _json({"status": "ok"})

    @app.get("/readyz")
    def readiness() -> Response:
        return _json({"status": "ready", "cache": store.state()})

    @app.get("/metrics")
    def scrape() -> Response:
        state = {(each,): float(each is now) for now in [store.state()] for each in CacheState}
        gauges = [
            Gauge("oddsmith_cache_state", "1 for the cache's present state.", ["state"], state)
        ]
        return Response(
            metrics.render([*gauges, *_gauges_of(jobs)]), content_type=CONTENT_TYPE_LATEST
        )

    @app.get("/openapi.json")
    def openapi() -> Response:
        return compressed(_json(described()))


def _gauges_of(jobs: Jobs) -> list[Gauge]:
    """There are none while their store is down."""
    try:
        unfinished = jobs.unfinished()
    except JobsUnavailableError:
        return []
    waits = [time.time() - job.created_at for job, status in unfinished if status is Status.QUEUED]
    counts = {(Status.QUEUED,): len(waits), (Status.RUNNING,): len(unfinished) - len(waits)}
    longest = {(): max(waits, default=0)}
    return [
        Gauge("oddsmith_jobs", "Jobs that have not ended.", ["status"], counts),
        Gauge("oddsmith_job_wait_seconds", "The longest wait of a queued job.", [], longest),
    ]


def _json(reply: Json) -> Response:
    return Response(to_json(reply), content_type=JSON)


def _headers(calculation: Calculation, workspace: ServedWorkspace) -> list[tuple[str, str]]:
    if calculation.media_type == SVG:
        return [("Content-Security-Policy", _INERT_IMAGE)]
    if not calculation.cached:
        return []
    if not workspace.misses:
        return [("X-Cache", "HIT")]
    return [
        ("X-Cache", "MISS"),
        ("Server-Timing", f"compute;dur={1000 * workspace.compute_seconds:.3f}"),
    ]
