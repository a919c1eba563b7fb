"""Answers from brute force, OMPEval and published tables, one file in `answers/` for each route.

`expect` maps a dotted path in the reply to its value, with `#` for a list's length. A refusal has
a `status` and a text that it `mentions`.
"""

import json
from pathlib import Path

import pytest

ROUTES = [json.loads(file.read_bytes()) for file in sorted(Path(__file__).parent.glob("answers/*"))]
CASES = [
    pytest.param(route["path"], case, id=f"{route['path']}: {case['name']}")
    for route in ROUTES
    for case in route["answers"]
]


def look_up(value, dotted_path):
    for part in dotted_path.split("."):
        value = len(value) if part == "#" else value[int(part) if isinstance(value, list) else part]
    return value


@pytest.mark.parametrize(("path", "case"), CASES)
def test_the_known_answer(api, path, case):
    response = api.post(path, case["body"])
    assert response.status_code == case.get("status", 200), response.text
    if "mentions" in case:
        assert case["mentions"] in response.text
    for dotted_path, expected in case.get("expect", {}).items():
        wanted = (
            pytest.approx(expected, abs=case.get("within", 1e-8), rel=0)
            if isinstance(expected, float)
            else expected
        )
        assert look_up(response.json, dotted_path) == wanted, dotted_path
