import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from service.app import create_app
from service.settings import Settings
from service.warmup import warm_up
from tests.support.api import Api
from tests.support.servers import RedisServer, Service, find_program

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, a skipped test is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def cache_folder(request):
    """Kernels and tables, prepared once and shared with every server that the tests start."""
    folder = request.config.cache.mkdir("oddsmith")
    warm_up(folder)
    return folder


@pytest.fixture
def api():
    return Api(create_app(Settings()).test_client())


@pytest.fixture(scope="session")
def need():
    def path_of(program, package):
        return find_program(program) or pytest.skip(
            f"{program} is missing. Install it: apt-get install {package} (macOS: use Homebrew)"
        )

    return path_of


@pytest.fixture
def redis_server(need, tmp_path):
    with RedisServer(need("redis-server", "redis-server"), tmp_path) as server:
        yield server


@pytest.fixture
def start_service(cache_folder):
    with ExitStack() as running:
        yield lambda **options: running.enter_context(
            Service(**{"cache_dir": cache_folder} | options)
        )


@pytest.fixture(scope="session")
def service(cache_folder):
    with Service(cache_dir=cache_folder) as running:
        yield running
