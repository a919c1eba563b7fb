import json
import re
import subprocess
import sys

import pytest
import yaml

from service.runtime.settings import SettingError, read_settings
from tests.support.servers import ROOT, environment_with, free_port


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
    assert f"Invalid value for '{option[0]}'" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has an affinity")
def test_the_default_workers_follow_the_affinity():
    script = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"
    script += "from service.commands.main import serve\n"
    script += "print(serve.make_context('', []).params['workers'])"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "1\n"


def test_the_containers_run_as_a_number_and_check_their_health_past_any_proxy(service):
    dockerfile = (ROOT / "Dockerfile").read_text()
    assert re.search(r"^USER [1-9]\d*$", dockerfile, re.MULTILINE)
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
    checks = [
        json.loads(re.search(r'CMD (\["python".*)', dockerfile)[1])[-1],
        compose["services"]["oddsmith"]["healthcheck"]["test"][-1],
    ]
    behind_a_proxy = {"HTTP_PROXY": f"http://127.0.0.1:{free_port()}"}
    for check in checks:
        for port, exit_code in ((service.port, 0), (free_port(), 1)):
            command = [sys.executable, "-c", check.replace("8000", str(port))]
            assert (
                subprocess.run(command, env=behind_a_proxy, capture_output=True).returncode
                == exit_code
            )
