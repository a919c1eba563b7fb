"""Real gunicorn and real Redis, each on a free loopback port."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import psutil
import redis
from prometheus_client.parser import text_string_to_metric_families

from service.api.app import create_app
from service.runtime.settings import read_settings

ROOT = Path(__file__).parents[2]
REDIS_PASSWORD = "hunter2-never-logged"


def find_program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "Gave up waiting"
        time.sleep(0.02)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def environment_with(**settings):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("ODDSMITH_") and name != "REDIS_URL"
    }
    return inherited | {f"ODDSMITH_{name.upper()}": str(value) for name, value in settings.items()}


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def send(port, method, path, body=None, headers=None):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(
            method, path, body, {"Content-Type": "application/json", **(headers or {})}
        )
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())


class Endpoints:
    """What tests ask of a service, by way of its `get`."""

    def cache_state(self):
        reply = self.get("/readyz")
        assert (reply.status, reply.json["status"]) == (200, "ready")
        return reply.json["cache"]

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.get("/metrics").body.decode())
        samples = (sample for family in families for sample in family.samples)
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )


class App(Endpoints):
    """The application in this process. Keyword arguments become ODDSMITH_* settings."""

    def __init__(self, **settings):
        self.client = create_app(read_settings(environment_with(**settings))).test_client()

    def get(self, path, headers=None):
        return self._reply(self.client.get(path, headers=headers))

    def post(self, path, body, headers=None):
        return self._reply(self.client.post(path, json=body, headers=headers))

    def _reply(self, response):
        return Reply(response.status_code, response.headers, response.data)


class Service(Endpoints):
    """`oddsmith serve`. Keyword arguments become ODDSMITH_* settings."""

    def __init__(
        self, workers=1, command=("service", "serve"), environment=(), folder=ROOT, **settings
    ):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        self.temporary_folder = Path(self._folder.name, "tmp")
        self.temporary_folder.mkdir()
        self.jobs_folder = Path(settings.get("jobs_dir") or Path(self._folder.name, "jobs"))
        variables = {"TMPDIR": str(self.temporary_folder), **dict(environment)}
        options = ["--bind", f"127.0.0.1:{self.port}", "--workers", str(workers)]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", *command, *options],
                cwd=folder,
                env=environment_with(**{"jobs_dir": self.jobs_folder} | settings) | variables,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def __enter__(self):
        try:
            wait_until(lambda: self.process.poll() is not None or is_listening(self.port), 300)
            assert self.process.poll() is None, self.log
            self.get("/healthz")
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self._folder.cleanup()

    def workers(self):
        """gunicorn's, and not the process that runs jobs at a lower priority."""
        master = psutil.Process(self.process.pid)
        return [each for each in master.children() if each.nice() == master.nice()]

    @property
    def log(self):
        return self._log.read_text()

    def get(self, path, headers=None):
        return send(self.port, "GET", path, headers=headers)

    def post(self, path, body, headers=None):
        return send(self.port, "POST", path, json.dumps(body), headers)

    def delete(self, path, headers=None):
        return send(self.port, "DELETE", path, headers=headers)


class Worker:
    """`oddsmith worker`. Keyword arguments become ODDSMITH_* settings."""

    def __init__(self, **settings):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "service", "worker"],
            cwd=ROOT,
            env=environment_with(**settings),
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def lanes(self):
        return psutil.Process(self.process.pid).children()

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


class RedisServer:
    def __init__(self, program, folder, *options):
        self.port = free_port()
        self.url = f"redis://:{REDIS_PASSWORD}@127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self._command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._command += ["--dir", str(folder), "--requirepass", REDIS_PASSWORD, *options]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.client.close()
        self.kill()

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port))

    def kill(self):
        self.process.kill()
        self.process.wait()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)
