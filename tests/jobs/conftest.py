from contextlib import ExitStack

import pytest

from tests.support.servers import RedisServer, Worker


@pytest.fixture
def jobs_redis(need, tmp_path):
    program = need("redis-server", "redis-server")
    with RedisServer(program, tmp_path, "--appendonly", "yes") as server:
        yield server


@pytest.fixture
def start_worker(filled_folder, jobs_redis):
    with ExitStack() as running:
        yield lambda: running.enter_context(
            Worker(cache_dir=filled_folder, jobs_url=jobs_redis.url)
        )


@pytest.fixture(params=["local", "redis"])
def start_either(request, start_service):
    """A service with a worker, of each kind. Its `stored` lists what it keeps of jobs."""

    def start(**settings):
        if request.param == "local":
            service = start_service(**settings)
            service.stored = lambda: list(service.jobs_folder.glob("*/*"))
            return service
        server = request.getfixturevalue("jobs_redis")
        service = start_service(jobs_url=server.url, **settings)
        request.getfixturevalue("start_worker")()
        service.stored = lambda: [
            key for key in server.client.scan_iter() if b"heartbeats" not in key
        ]
        return service

    return start
