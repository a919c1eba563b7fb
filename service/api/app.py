"""The application factory: wiring, and nothing else."""

from pathlib import Path

from flask import Flask

from service.api.http.access import guard
from service.api.http.compression import set_up_compression
from service.api.http.jobs import add_jobs
from service.api.http.observation import observe
from service.api.http.pages import add_pages
from service.api.http.problems import answer_errors_as_problems
from service.api.http.routes import add_calculations, add_operations
from service.cache.folder import FolderStore
from service.cache.shared import SharedStore
from service.cache.store import Cache
from service.jobs.board import Jobs
from service.runtime.folders import scratch_folder
from service.runtime.metrics import Metrics
from service.runtime.settings import Settings


def create_app(settings: Settings, metrics_folder: Path | None = None) -> Flask:
    """Processes that are forked from this one add their metrics up in `metrics_folder`."""
    app = Flask(__name__, static_folder=None)
    app.url_map.strict_slashes = False
    shared = SharedStore(settings.redis_url) if settings.redis_url else None
    files = FolderStore(scratch_folder(), settings.disk_cache_mb << 20, settings.cache_ttl_seconds)
    cache = Cache(settings.memory_cache_mb << 20, settings.cache_ttl_seconds, shared, files)
    jobs, metrics = Jobs(settings), Metrics(metrics_folder)

    add_calculations(app, cache, jobs, metrics, settings)
    add_jobs(app, jobs)
    add_operations(app, cache, jobs, metrics)
    set_up_compression(app)
    add_pages(app)
    answer_errors_as_problems(app)
    guard(app, settings, shared)
    observe(app, settings, metrics)
    return app
