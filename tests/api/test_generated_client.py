"""A client generated from the specification runs a job, and outlives a release's new values."""

import importlib
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.histories import history
from tests.support.servers import ROOT, wait_until


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """Imports a module of the client."""
    tmp_path = tmp_path_factory.mktemp("client")
    (tmp_path / "config.yaml").write_text("post_hooks: []")
    command = [
        Path(sys.executable).with_name("openapi-python-client"),
        "generate",
        "--meta",
        "none",
    ]
    command += [
        "--path",
        ROOT / "openapi.yaml",
        "--config",
        "config.yaml",
        "--output-path",
        "generated",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(tmp_path)
        yield lambda name: importlib.import_module(f"generated.{name}")


def test_a_generated_client_starts_a_job_waits_for_it_and_reads_its_result(generated, service):
    body = {"board": "Kh7c2d4s9h", "ranges": ["AA,QJs", "KQ"], "pot": 10, "stack": 10}
    with generated("client").Client(service.url, httpx_args={"trust_env": False}) as client:
        request = generated("models").SolveRequest.from_dict(body)
        job = generated("api.solver.solve").sync(
            client=client, body=request, prefer="respond-async"
        )
        wait_until(
            lambda: generated("api.jobs.get_job").sync(job.id, client=client).status == "done"
        )
        result = generated("api.jobs.get_job_result").sync(job.id, client=client)
    assert result.to_dict() == service.post("/v1/solve", body).json


@pytest.mark.slow
def test_a_generated_client_reads_a_room_and_a_verdict_that_it_has_never_seen(api, generated):
    models = generated("models")
    reply = api.answer("/v1/hands/review", history=history(range(1, 40)), include=["ranges"])
    hand = next(hand for hand in reply["hands"] if hand["calls"] and hand["decisions"])
    hand["room"], hand["game"] = "a_new_room", "a_new_game"
    hand["calls"][0]["verdict"], hand["decisions"][0]["advice"] = "a_new_verdict", "raise"
    read = models.ReviewReply.from_dict(reply).hands[reply["hands"].index(hand)]
    assert (read.room, read.calls[0].verdict) == ("a_new_room", "a_new_verdict")
    assert read.decisions[0].advice == "raise"
