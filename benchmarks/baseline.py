"""Release 1.3.0, taken from git, as a baseline in the same run."""

import subprocess
from functools import cache
from pathlib import Path

from tests.support.servers import ROOT

NAME, _COMMIT = "1.3.0", "bf17b23"


@cache
def baseline_folder() -> Path:
    folder = ROOT / "build" / _COMMIT
    folder.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", _COMMIT, "service"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def baseline_cache() -> Path:
    return baseline_folder() / "cache"
