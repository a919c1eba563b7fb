"""No accepted job is lost, whatever dies."""

import json
import os
import signal
import subprocess
import sys
import time
import zlib

import psutil
import pytest

from tests.support.histories import history
from tests.support.jobs import ASYNC, LONG_FLOP, RIVER, result_of, start, wait_for
from tests.support.servers import ROOT, environment_with, wait_until

REVIEW = "/v1/hands/review"


@pytest.fixture(scope="module")
def review():
    return {"history": history(range(1, 2100)), "include": ["decisions"]}


def test_a_job_outlasts_its_worker_its_server_and_its_redis(
    start_service, start_worker, jobs_redis, review
):
    service = start_service(jobs_url=jobs_redis.url)
    plain = service.post(REVIEW, review).body

    def restart_worker():
        worker.kill()
        return service, start_worker()

    def restart_server():
        service.kill()
        return start_service(jobs_url=jobs_redis.url), worker

    def restart_redis():
        jobs_redis.kill()
        time.sleep(1)
        jobs_redis.start()
        wait_until(lambda: service.get(job).status == 200)
        return service, worker

    worker = start_worker()
    for fault in (restart_worker, restart_server, restart_redis):
        wait_for(service, job := start(service, REVIEW, review), "running")
        service, worker = fault()
        assert result_of(service, job).body == plain, fault.__name__


def test_workers_share_a_review(start_service, start_worker, jobs_redis):
    review = {"history": history(range(1, 4900)), "include": ["decisions"]}  # several pieces
    service, workers = start_service(jobs_url=jobs_redis.url), [start_worker(), start_worker()]
    wait_until(lambda: jobs_redis.client.zcard("oddsmith-jobs:queue:__heartbeats__") == 4, 120)
    assert (
        result_of(service, start(service, REVIEW, review)).body == service.post(REVIEW, review).body
    )
    assert min(max(lane.cpu_times().user for lane in each.lanes()) for each in workers) > 0.25


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_local_job_outlasts_a_restart(start_service, tmp_path, review, how):
    service = start_service(jobs_dir=tmp_path)
    server = psutil.Process(service.process.pid)
    wait_until(lambda: len(server.children(recursive=True)) == 4)  # a busy machine forks them late
    wait_for(service, job := start(service, REVIEW, review), "running")
    others = psutil.Process(service.process.pid).children(recursive=True)
    assert [each.nice() for each in others].count(19) == 3
    service.process.send_signal(how)
    wait_until(lambda: not any(map(is_running, others)))
    service = start_service(jobs_dir=tmp_path)
    assert result_of(service, job).body == service.post(REVIEW, review).body


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_piece_that_kills_three_workers_fails_its_job(start_service):
    service = start_service()
    job = start(service, "/v1/solve", LONG_FLOP)
    [supervisor] = {*psutil.Process(service.process.pid).children()} - {*service.workers()}
    for number in range(3):
        wait_until(lambda n=number: any(service.jobs_folder.glob(f"*/work.tried.long.{n}")), 60)
        for lane in supervisor.children():
            os.kill(lane.pid, signal.SIGKILL)
    problem = result_of(service, job)
    assert (problem.status, problem.json["code"]) == (500, "job_failed")
    assert "3 workers died" in problem.json["detail"]
    assert result_of(service, start(service, "/v1/solve", RIVER)).status == 200


def test_after_an_upgrade_a_solve_runs_and_a_review_fails_clearly(
    start_app, start_service, tmp_path
):
    app = start_app(jobs_dir=tmp_path)
    jobs = start(app, "/v1/solve", RIVER), start(app, REVIEW, {"history": history(range(1, 9))})
    for path in tmp_path.glob("*/record"):
        record = json.loads(zlib.decompress(path.read_bytes())) | {"code": "older"}
        path.write_bytes(zlib.compress(json.dumps(record).encode()))
    service = start_service(jobs_dir=tmp_path)
    assert result_of(service, jobs[0]).status == 200
    assert "upgraded" in result_of(service, jobs[1]).json["detail"]


@pytest.mark.parametrize("fault", ["kill", "freeze"])
def test_without_its_redis_a_job_is_refused_and_the_rest_answers(start_app, jobs_redis, fault):
    app = start_app(jobs_url=jobs_redis.url)
    job = start(app, "/v1/solve", RIVER)
    getattr(jobs_redis, fault)()
    for refusal in (app.post("/v1/solve", RIVER, ASYNC), app.get(job)):
        assert (refusal.status, refusal.json["code"]) == (503, "jobs_unavailable")
    plain = app.post("/v1/solve", RIVER), app.post("/v1/solve/preflop", {"stacks": [9, 9]})
    assert [each.status for each in (*plain, app.get("/metrics"))] == [200] * 3


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_redis_that_evicts_is_refused_at_the_start(jobs_redis, filled_folder, command):
    jobs_redis.client.config_set("maxmemory-policy", "volatile-lru")
    environment = environment_with(jobs_url=jobs_redis.url, cache_dir=filled_folder)
    done = subprocess.run(
        [sys.executable, "-m", "service", command],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, "noeviction" in done.stderr) == (1, True)
