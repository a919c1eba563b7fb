"""The application factory: wiring, and nothing else."""

from pathlib import Path

from flask import Flask

from service.api.http.access import guard
from service.api.http.observation import observe
from service.api.http.pages import add_pages
from service.api.http.problems import answer_errors_as_problems
from service.api.http.routes import add_calculations, add_operations
from service.cache.folder import FolderStore
from service.cache.shared import SharedStore
from service.cache.store import Cache
from service.runtime.folders import scratch_folder
from service.runtime.metrics import Metrics
from service.runtime.settings import Settings
from service.workspace.served import HeavyGate


def create_app(settings: Settings, metrics_folder: Path | None = None) -> Flask:
    """Processes that are forked from this one add their metrics up in `metrics_folder`."""
    app = Flask(__name__, static_folder=None)
    app.url_map.strict_slashes = False
    shared = SharedStore(settings.redis_url) if settings.redis_url else None
    files = FolderStore(scratch_folder(), settings.disk_cache_mb << 20, settings.cache_ttl_seconds)
    cache = Cache(settings.memory_cache_mb << 20, settings.cache_ttl_seconds, shared, files)
    metrics = Metrics(metrics_folder)

    add_calculations(
        app, cache, HeavyGate(settings.heavy_slots), metrics, settings.most_streamed_hands
    )
    add_operations(app, cache, metrics)
    add_pages(app)
    answer_errors_as_problems(app)
    guard(app, settings, shared)
    observe(app, settings, metrics)
    return app
