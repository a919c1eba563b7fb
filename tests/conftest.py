import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from service.api.app import create_app
from service.runtime.prepare import prepare_all, use_cache_folder
from service.runtime.settings import Settings
from tests.support.api import Api
from tests.support.servers import ROOT, App, RedisServer, Service, find_program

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


def pytest_collection_modifyitems(items):
    """Tests that start a server, a command or a browser are slow. `make quick` leaves them out."""
    for item in items:
        if {"filled_folder", "need"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def cache_folder(request):
    """Kernels and tables, kept from run to run and shared with every server that is started."""
    folder = request.config.cache.mkdir("oddsmith")
    use_cache_folder(folder)
    return folder


@pytest.fixture(scope="session")
def filled_folder(cache_folder):
    """Filled by another process, since this one may have threads and must not fork."""
    script = "from service.runtime.prepare import *; prepare_all(Path(sys.argv[1]))"
    subprocess.run([sys.executable, "-c", script, cache_folder], cwd=ROOT, check=True)
    prepare_all(cache_folder)
    return cache_folder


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
def start_service(filled_folder):
    with ExitStack() as running:
        yield lambda **options: running.enter_context(
            Service(**{"cache_dir": filled_folder} | options)
        )


@pytest.fixture
def start_app():
    """An application in this process, for tests that need no gunicorn."""
    return App


@pytest.fixture(scope="session")
def service(filled_folder):
    with Service(cache_dir=filled_folder) as running:
        yield running
