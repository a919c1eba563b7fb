"""Put the calculations and the operational routes on an application."""

from collections.abc import Callable
from functools import cache

from flask import Flask, Response, request
from prometheus_client import CONTENT_TYPE_LATEST

from service.api.batch import batch
from service.api.calculation import JSON, SVG, Calculation
from service.api.catalogue import CALCULATIONS
from service.api.http.body import read_request
from service.api.http.specification import specification
from service.api.http.streaming import stream, wants_stream
from service.api.replies import Json, to_json
from service.api.resources.caribbean.table_rules import list_paytables
from service.cache.store import Cache, CacheState
from service.runtime.metrics import Metrics
from service.workspace.served import HeavyGate, ServedWorkspace

_HEAVY_BODY_BYTES = 32 << 10  # past this, reading the request can itself be heavy work
_INERT_IMAGE = "default-src 'none'; style-src 'unsafe-inline'"


def add_calculations(
    app: Flask, store: Cache, gate: HeavyGate, metrics: Metrics, most_streamed_hands: int
) -> None:
    def view_of(calculation: Calculation) -> Callable[[], Response]:
        def view() -> Response:
            current = request._get_current_object()  # type: ignore[attr-defined]
            workspace = ServedWorkspace(store, gate)
            if calculation.over_hands and wants_stream(current):
                return stream(calculation, current, workspace, store, most_streamed_hands)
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
            return Response(
                reply, headers=_headers(calculation, workspace), content_type=calculation.media_type
            )

        return view

    for calculation in (*CALCULATIONS, batch):
        app.add_url_rule(calculation.path, calculation.path, view_of(calculation), methods=["POST"])
    app.add_url_rule("/v1/caribbean/paytables", "paytables", lambda: _json(list_paytables()))


def add_operations(app: Flask, store: Cache, metrics: Metrics) -> None:
    described = cache(specification)

    @app.get("/healthz")
    def health() -> Response:
        return _json({"status": "ok"})

    @app.get("/readyz")
    def readiness() -> Response:
        return _json({"status": "ready", "cache": store.state()})

    @app.get("/metrics")
    def scrape() -> Response:
        return Response(metrics.render(store.state(), CacheState), content_type=CONTENT_TYPE_LATEST)

    @app.get("/openapi.json")
    def openapi() -> Response:
        return _json(described())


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
