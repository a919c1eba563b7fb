import importlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from openapi_spec_validator import OpenAPIV31SpecValidator

from service.api.http.specification import SAMPLES_FILE, specification_yaml
from tests.support.api import check_against
from tests.support.samples import collect
from tests.support.servers import ROOT

FILE = ROOT / "openapi.yaml"
SPECIFICATION = yaml.safe_load(FILE.read_text())
POSTS = {path: item["post"] for path, item in SPECIFICATION["paths"].items() if "post" in item}


def run_tool(name, *arguments, folder):
    tools = Path(sys.executable).parent
    environment = os.environ | {
        "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}",
        "NO_PROXY": "127.0.0.1",
    }
    result = subprocess.run(
        [tools / name, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def test_the_file_is_not_stale():
    assert FILE.read_text() == specification_yaml(), "Run `make openapi`."


def test_the_file_is_valid_openapi():
    assert list(OpenAPIV31SpecValidator(SPECIFICATION).iter_errors()) == []
    released = yaml.safe_load((ROOT / "tests/api/releases/471d74f.yaml").read_text())
    assert not OpenAPIV31SpecValidator(released).is_valid()


def test_the_served_description_is_the_file(api):
    assert api.client.get("/openapi.json").json == SPECIFICATION


def test_every_route_of_the_api_is_described(api):
    rules = api.client.application.url_map.iter_rules()
    routes = {rule.rule.replace("<id>", "{id}") for rule in rules}
    pages = {
        route
        for route in routes
        if route == "/" or route.startswith(("/docs", "/static", "/openapi"))
    }
    assert routes - pages == set(SPECIFICATION["paths"])


def test_every_field_is_described():
    for name, schema in SPECIFICATION["components"]["schemas"].items():
        assert [
            field for field, about in schema["properties"].items() if "description" not in about
        ] == [], name


@pytest.mark.slow
@pytest.mark.parametrize("path", POSTS)
def test_each_example_fits_its_schema_and_works(api, path):
    request = POSTS[path]["requestBody"]["content"]["application/json"]
    check_against(request["schema"], request["example"])
    assert api.post(path, request["example"]).status_code == 200


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_schema(service, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    checks += ",response_schema_conformance"
    output = run_tool(
        "schemathesis", "run", FILE, "--url", service.url, "--checks", checks, "--seed", "1",
        "--max-examples", os.environ.get("SCHEMATHESIS_EXAMPLES", "25"),
        "--phases", "examples,coverage,fuzzing", "--suppress-health-check", "all", "--no-color",
        "--request-timeout", "120",  # a whole game takes seconds, and other tests share the cores
        folder=tmp_path,
    )  # fmt: skip
    assert f"Tested: {sum(map(len, SPECIFICATION['paths'].values()))}" in output


def test_a_generated_client_calls_all_three_families(service, tmp_path, monkeypatch):
    options = ["--path", FILE, "--meta", "none", "--output-path", "generated"]
    run_tool("openapi-python-client", "generate", *options, folder=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    models = importlib.import_module("generated.models")

    with importlib.import_module("generated").Client(
        service.url, httpx_args={"trust_env": False}
    ) as client:

        def call(operation, body):
            return importlib.import_module(f"generated.api.{operation}").sync(
                client=client, body=body
            )

        odds = call("odds.equity", models.EquityRequest(players=["AsKs", ["Qh", "Qd"]]))
        flop = models.StreetRequest(street=models.StreetRequestStreet.FLOP, bet="5.50", outs=9)
        ledger = call("delta_odds.delta_odds", models.DeltaOddsRequest(pot=7.5, streets=[flop]))
        hand = call("caribbean_stud.call_ev", models.CallEvRequest(hand="AdKdQdTd2c", upcard="6h"))
    assert odds.players[0].win.ways == 787_966
    assert ledger.total_debt == pytest.approx(10.2222222222)
    assert (hand.action, hand.outcomes.win.ways) == ("fold", 5_303)


@pytest.mark.slow
def test_the_sample_replies_are_what_the_service_answers(filled_folder):
    assert json.loads(SAMPLES_FILE.read_bytes()) == collect(), "Run `make openapi`."
