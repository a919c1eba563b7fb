import shutil
import subprocess
import sys

import pytest

from service.settings import SettingError, read_settings
from tests.support.servers import ROOT, Service, environment_with, wait_until

EQUITY, SPOT = "/v1/odds/equity", {"players": ["AsKs", "QhQd"]}


def run_command(*arguments, **settings):
    command = [sys.executable, "-m", "service", *arguments]
    environment = environment_with(**settings)
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ODDSMITH_REDIS_URL", "http://:secret@host"),
        ("REDIS_URL", "redis://:secret@host:port"),
        ("ODDSMITH_API_KEYS", " , "),
        ("ODDSMITH_API_KEY", "secret"),
        ("ODDSMITH_RATE_LIMIT", "fast"),
        ("ODDSMITH_RATE_LIMIT", "0/minute"),
        ("ODDSMITH_CORS_ORIGINS", "example.com"),
        ("ODDSMITH_TRUSTED_PROXIES", "nginx"),
        ("ODDSMITH_HEAVY_SLOTS", "0"),
        ("ODDSMITH_MEMORY_CACHE_MB", "lots"),
        ("ODDSMITH_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(name, value):
    with pytest.raises(SettingError, match=f"^{name} ") as refusal:
        read_settings({name: value})
    assert "secret" not in str(refusal.value)


def test_the_prefixed_redis_url_wins_and_other_variables_are_left_alone():
    plain = {"REDIS_URL": "redis://plain", "ODDSMITH_PORT": "tcp://x", "ODDSMITH_SERVICE_HOST": "x"}
    assert read_settings(plain | {"ODDSMITH_REDIS_URL": ""}).redis_url == "redis://plain"
    assert read_settings(plain | {"ODDSMITH_REDIS_URL": "redis://own"}).redis_url == "redis://own"


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("rate_limit", "fast"),
        ("cache_dir", ROOT / "README.md"),
        ("redis_url", "redis://127.0.0.1?colour=red"),
    ],
)
def test_a_bad_setting_stops_the_start(cache_folder, setting, value):
    result = run_command("serve", **{"cache_dir": cache_folder, setting: value})
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith(f"oddsmith: ODDSMITH_{setting.upper()} ")


@pytest.mark.parametrize("option", [["--bind", "8000"], ["--workers", "0"]])
def test_a_bad_option_stops_the_start(option):
    result = run_command("serve", *option)
    assert result.returncode == 2
    assert f"argument {option[0]}" in result.stderr


def test_starts_that_race_after_one_was_killed_half_way_both_serve(tmp_path, start_service):
    killed = Service(cache_dir=tmp_path)
    try:
        wait_until(lambda: len(list(tmp_path.rglob("*.nbi"))) > 3, 120)
    finally:
        killed.kill()
    racing = [Service(cache_dir=tmp_path), Service(cache_dir=tmp_path)]
    try:
        for service in racing:
            with service:
                assert service.post(EQUITY, SPOT).json["players"][0]["win"]["ways"] == 787_966
                assert "Preparing the kernels took" in service.log
    finally:
        racing[1].kill()

    def files():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*") if path.is_file()}

    before = files()
    assert start_service(cache_dir=tmp_path).post(EQUITY, SPOT).status == 200
    assert files() == before


def test_damaged_kernels_are_compiled_again(cache_folder, tmp_path, start_service):
    shutil.copytree(cache_folder, tmp_path, dirs_exist_ok=True)
    damaged = [*tmp_path.rglob("*_strengths*.nbi"), *tmp_path.rglob("*_sum_matchups*.nbc")]
    assert len(damaged) >= 2
    for file in damaged:
        file.write_bytes(file.read_bytes()[:40])
    service = start_service(cache_dir=tmp_path)
    assert service.post(EQUITY, SPOT).json["players"][0]["win"]["ways"] == 787_966
