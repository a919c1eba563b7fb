"""Collect the specification's sample replies from the application. `make openapi` runs this."""

import errno
import json
from tempfile import TemporaryDirectory

from service.api.app import create_app
from service.api.batch import batch
from service.api.catalogue import CALCULATIONS
from service.api.http.problems import problem_for
from service.api.http.specification import SAMPLES_FILE
from service.jobs.errors import JobFailedError
from service.runtime.folders import open_cache_folder
from service.runtime.prepare import prepare_all
from service.runtime.settings import Settings
from service.workspace.served import OverloadedError
from tests.support.servers import App

LONGEST_LIST, LONGEST_TEXT, DIGITS = 4, 240, 10
CLASSES = 169
POT = "/v1/odds/pot"


def cut_short(value):
    match value:
        case dict() if len(value) == CLASSES:
            return {name: cut_short(value[name]) for name in ("AA", "A5o", "72o")}
        case {"by_position": {"SB": small_blind, "BB": _}}:
            return cut_short(value | {"by_position": {"SB": small_blind}})
        case dict():
            return {name: cut_short(inner) for name, inner in value.items()}
        case list():
            is_cards = all(isinstance(each, str) for each in value)
            return [cut_short(each) for each in value[: None if is_cards else LONGEST_LIST]]
        case float():
            return float(f"{value:.{DIGITS}g}")
    return value


def _job_samples(result):
    """No worker takes this job. Its id and times change with each run, so they are replaced."""
    with TemporaryDirectory() as folder:
        app = App(jobs_dir=folder)
        job = app.post("/v1/batch", {"requests": []}, {"Prefer": "respond-async"}).json
        waiting = app.get(f"/v1/jobs/{job['id']}/result").json
    job |= {"id": "5f1c" * 8, "created_at": "2026-02-01T20:00:00Z"}
    job |= {"expires_at": "2026-02-02T20:00:00Z"}
    return {"/v1/jobs/{id}": job, "/v1/jobs/{id}/result": result, "waiting": waiting}


def collect():
    client, guarded = create_app(Settings()).test_client(), App(api_keys="k", rate_limit="1/day")
    replies = {
        each.path: client.post(each.path, json=each.example) for each in (*CALCULATIONS, batch)
    }
    replies |= {
        path: client.get(path) for path in ("/v1/caribbean/paytables", "/healthz", "/readyz")
    }
    samples = {
        path: cut_short(reply.json) if reply.is_json else "<svg …>…</svg>"
        for path, reply in replies.items()
    }
    samples["/metrics"] = "\n".join(client.get("/metrics").text.splitlines()[:2])[:LONGEST_TEXT]
    job_samples = _job_samples(samples[POT])
    problems = [
        client.post(POT, data="{", content_type="application/json").json,
        client.post(POT, data=" " * 2**21, content_type="application/json").json,
        client.post(POT, data="{}", content_type="text/html").json,
        client.post(POT, json={"pot": -1, "bet": 5}).json,
        guarded.post(POT, {}).json,
        guarded.post(POT, {}).json | {"detail": "The rate limit is used up. Try again in 12 s."},
        client.get("/v1/jobs/0").json,
        job_samples.pop("waiting"),
        problem_for(JobFailedError("The service was upgraded while this job waited.")).body,
        problem_for(OverloadedError()).body,
        problem_for(OSError(errno.ENOSPC, "No space left on device")).body,
    ]
    return samples | job_samples | {f"Problem{problem['status']}": problem for problem in problems}


if __name__ == "__main__":
    prepare_all(open_cache_folder(None))
    lines = (f"{json.dumps(name)}: {json.dumps(sample)}" for name, sample in collect().items())
    SAMPLES_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
