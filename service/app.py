"""The application factory: wiring, and nothing else."""

from flask import Flask

from service.api.access import guard
from service.api.observation import observe
from service.api.pages import add_pages
from service.api.problems import answer_errors_as_problems
from service.api.routes import add_calculations, add_operations
from service.cache.shared import SharedStore
from service.cache.store import Cache
from service.metrics import Metrics
from service.queries.workspace import HeavyGate
from service.settings import Settings


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.url_map.strict_slashes = False
    shared = SharedStore(settings.redis_url) if settings.redis_url else None
    cache = Cache(settings.memory_cache_mb << 20, settings.cache_ttl_seconds, shared)
    metrics = Metrics()

    add_calculations(app, cache, HeavyGate(settings.heavy_slots), metrics)
    add_operations(app, cache, metrics)
    add_pages(app)
    answer_errors_as_problems(app)
    guard(app, settings, shared)
    observe(app, settings, metrics)
    return app
