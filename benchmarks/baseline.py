"""Release 1.2.0, taken from git, as a baseline in the same run."""

import subprocess
import sys
from functools import cache
from pathlib import Path

from tests.support.servers import ROOT

NAME, _COMMIT = "1.2.0", "471d74f"


@cache
def baseline_folder() -> Path:
    folder = ROOT / "build" / _COMMIT
    folder.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", _COMMIT, "service"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    if not (folder / "bs4").exists():  # the one package that it needs and today's release does not
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
        subprocess.run([*install, "beautifulsoup4"], check=True)
    return folder


def baseline_cache() -> Path:
    return baseline_folder() / "cache"
