import os
import shutil
import subprocess
import sys

import psutil
import pytest

from tests.support.servers import ROOT, Service, wait_until

EQUITY, SPOT = "/v1/odds/equity", {"players": ["AsKs", "QhQd"]}
PREPARE_CORE = """
from service.runtime.prepare import *
use_cache_folder(Path(sys.argv[1]))
print(evaluator_for(TWO_CARD_RULES[0]).strength(0x1F00) >> 12)
"""


def prepare_core(folder, before="", **variables):
    result = subprocess.run(
        [sys.executable, "-c", before + PREPARE_CORE, folder],
        cwd=ROOT,
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout) == (0, "9\n"), result.stderr
    return result.stderr


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def copied_folder(filled_folder, tmp_path):
    return shutil.copytree(filled_folder, tmp_path / "cache")


def test_starts_that_race_after_one_was_stopped_half_way_both_serve(copied_folder, start_service):
    for kernel in copied_folder.rglob("*caribbean*.kernel"):
        kernel.unlink()
    stopped = Service(cache_dir=copied_folder)
    try:
        master = psutil.Process(stopped.process.pid)
        wait_until(lambda: "First start" in stopped.log and master.children(), 120)
        compilers = master.children()
        master.terminate()
        stopped.process.wait(30)
        assert not any(compiler.is_running() for compiler in compilers)
    finally:
        stopped.kill()
    racing = [Service(cache_dir=copied_folder), Service(cache_dir=copied_folder)]
    try:
        for service in racing:
            with service:
                assert service.post(EQUITY, SPOT).json["players"][0]["win"]["ways"] == 787_966
                assert "First start" in service.log
    finally:
        racing[1].kill()

    before = files_in(copied_folder)
    assert start_service(cache_dir=copied_folder).post(EQUITY, SPOT).status == 200
    assert files_in(copied_folder) == before


def test_damaged_kernels_are_compiled_again(copied_folder, start_service):
    cut, zeroed = (
        max(copied_folder.rglob(f"*{name}*"), key=lambda file: file.stat().st_size)
        for name in ("_strengths", "_sum_matchups")
    )
    cut.write_bytes(cut.read_bytes()[:40])
    sound = zeroed.read_bytes()
    zeroed.write_bytes(sound[:1024] + bytes(4096) + sound[5120:])
    service = start_service(cache_dir=copied_folder)
    assert service.post(EQUITY, SPOT).json["players"][0]["win"]["ways"] == 787_966


def test_another_processor_gets_kernels_of_its_own(tmp_path):
    prepare_core(tmp_path)
    ours = files_in(tmp_path)
    prepare_core(tmp_path, NUMBA_CPU_NAME="generic")
    assert ours.items() <= files_in(tmp_path).items()
    assert len(files_in(tmp_path)) == 2 * len(ours)


def test_a_folder_that_takes_no_writes_costs_only_time_and_spares_the_install(tmp_path):
    install = files_in(ROOT / "service").keys()
    disk_full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert "Could not keep" in prepare_core(tmp_path, disk_full, PYTHONDONTWRITEBYTECODE="1")
    [subfolder] = tmp_path.iterdir()
    subfolder.rmdir()
    subfolder.touch()  # read-only even for root
    assert "Could not keep" in prepare_core(tmp_path, PYTHONDONTWRITEBYTECODE="1")
    assert files_in(ROOT / "service").keys() == install


def test_a_kernels_name_follows_all_that_it_imports_or_loads_and_nothing_else(tmp_path):
    shutil.copytree(ROOT / "service", tmp_path / "service")
    script = "from service.runtime.sources import *\n"
    script += "print(digest_of_module('service.poker.holdem.labels'), digest_of_package())"
    names = []
    for edited in ("poker/money/icm.py", "poker/core/multisets.py", "poker/core/a.json", "a.json"):
        with (tmp_path / "service" / edited).open("a") as file:
            file.write("\n")
        names.append(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).split())
    kernel, results = zip(*names, strict=True)
    assert (len(set(kernel)), kernel[2] == kernel[3], len(set(results))) == (3, True, 4)
