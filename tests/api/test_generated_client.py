"""A client generated from the specification outlives a later release's new values."""

import importlib
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.histories import history
from tests.support.servers import ROOT


@pytest.mark.slow
def test_a_generated_client_reads_a_room_and_a_verdict_that_it_has_never_seen(
    api, tmp_path, monkeypatch
):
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
    monkeypatch.syspath_prepend(tmp_path)
    models = importlib.import_module("generated.models")

    reply = api.answer("/v1/hands/review", history=history(range(1, 40)), include=["ranges"])
    hand = next(hand for hand in reply["hands"] if hand["calls"] and hand["decisions"])
    hand["room"], hand["game"] = "a_new_room", "a_new_game"
    hand["calls"][0]["verdict"], hand["decisions"][0]["advice"] = "a_new_verdict", "raise"
    read = models.ReviewReply.from_dict(reply).hands[reply["hands"].index(hand)]
    assert (read.room, read.calls[0].verdict) == ("a_new_room", "a_new_verdict")
    assert read.decisions[0].advice == "raise"
