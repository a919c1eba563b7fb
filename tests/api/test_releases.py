"""A program written against a release keeps working.

`releases/` holds each one's specification, and a review of some generated hands as it gave it.
Beside a review, `corrected.txt` lists each value that the changelog has since corrected.
"""

import copy
import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from service.api.replies import KNOWN_VALUES
from tests.support.servers import environment_with

RELEASES = {
    file.stem: yaml.safe_load(file.read_text())
    for file in Path(__file__).parent.glob("releases/*.yaml")
}
REVIEWS = [file.parent for file in Path(__file__).parent.glob("releases/*/review.json")]
LOOSER = {
    **dict.fromkeys(("maximum", "maxItems", "maxLength"), lambda old, new: new >= old),
    **dict.fromkeys(("minimum", "minItems"), lambda old, new: new <= old),
}
_UNTIL_1_2 = {
    "/components/schemas/BonusBetRequest/properties/jackpot/default is gone",
    "/components/schemas/BonusBetRequest/properties/stake_returned/default is gone",
    "/components/schemas/BatchResponse/properties/id has another type",  # only if a number is sent
}
_LOSS = {"/components/schemas/LedgerStreet/properties/loss has another type"}
_SINCE_1_2 = {"/components/schemas/ReviewedPlayer/properties/stack has another type"}
_OUTS = {"/components/schemas/ReviewedCall/properties/outs has another type"}
_OUTS |= {"/components/schemas/ReviewedCall/properties/outs/format has changed"}
_SINCE_1_3 = {
    "/components/schemas/DeltaOddsRequest/properties/in_position/default is gone",  # by positions
    "/components/schemas/SolveReply/properties/exploitability has another type",
}
IN_THE_CHANGELOG = {
    "fb87bbb": _UNTIL_1_2 | _LOSS,
    "6bbe086": _UNTIL_1_2 | _LOSS | _OUTS,
    "471d74f": _SINCE_1_2 | _LOSS | _OUTS,
    "bf17b23": _OUTS | _SINCE_1_3,
}
PROSE = {"summary", "example", "info"}


def kinds(schema):
    named = schema.get("type", [])
    return {named} if isinstance(named, str) else set(named)


def breaks(old, new, path="", is_request=False):
    """Each place where `new` takes back something that `old` offered."""
    if isinstance(old, list):
        for index, item in enumerate(old):
            if all(list(breaks(item, other, path, is_request)) for other in new):
                yield f"{path}/{item if isinstance(item, str) else index} is gone"
    elif not isinstance(old, dict):
        yield from [f"{path} has changed"] * (old != new)
    elif path.endswith("/properties"):
        for name, field in old.items():
            if name in new:
                yield from breaks(field, new[name], f"{path}/{name}", is_request)
            else:
                yield f"{path}/{name} is gone"
    elif is_request and "oneOf" in new and "oneOf" not in old:  # it takes another form too
        yield from min((list(breaks(old, form, path, True)) for form in new["oneOf"]), key=len)
    else:
        is_request = is_request or old.get("additionalProperties") is False
        yield from object_breaks(old, new, path, is_request)


def object_breaks(old, new, path, is_request):
    if is_request and "properties" in old:
        newly = set(new.get("required", ())) - set(old.get("required", ()))
        yield from (f"{path}/{name} is now required" for name in newly)
    for key, value in old.items():
        if (
            key in PROSE
            or (key == "description" and key not in new)
            or (key == "required" and is_request)
        ):
            continue
        if key == "enum" and not is_request and KNOWN_VALUES in new:
            yield from breaks(value, new[KNOWN_VALUES], f"{path}/{key}")
        elif key not in new:
            yield f"{path}/{key} is gone"
        elif key == "description":
            codes = re.findall(r"`\w+`", value) if "/responses/Problem" in path else []
            yield from (f"{path}/{code} is gone" for code in codes if code not in new[key])
        elif key == "type":
            is_kept = kinds(old) <= kinds(new) if is_request else kinds(new) <= kinds(old)
            yield from [f"{path} has another type"] * (not is_kept)
        elif key in LOOSER:
            yield from [f"{path}/{key} is tighter"] * (not LOOSER[key](value, new[key]))
        else:
            yield from breaks(value, new[key], f"{path}/{key}", is_request)


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_that_was_released_is_gone(api, release):
    today = api.client.get("/openapi.json").json
    assert set(breaks(RELEASES[release], today)) == IN_THE_CHANGELOG[release]


SCHEMAS = ("components", "schemas")


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("paths", "/v1/odds/pot"), None),
        ((*SCHEMAS, "Chance"), None),
        ((*SCHEMAS, "PotOddsReply", "properties", "ev"), None),
        ((*SCHEMAS, "PotOddsReply", "properties", "to_call", "type"), ["number", "null"]),
        ((*SCHEMAS, "PotOddsReply", "required"), ["to_call"]),
        ((*SCHEMAS, "LedgerStreet", "properties", "verdict", "enum"), ["direct_odds"]),
        ((*SCHEMAS, "EquityRequest", "properties", "seed", "default"), 1),
        ((*SCHEMAS, "EquityRequest", "properties", "players", "maxItems"), 9),
        ((*SCHEMAS, "EquityRequest", "required"), ["players", "board"]),
        (("components", "responses", "Problem422", "description"), "`invalid_request`"),
    ],
)
def test_the_guard_sees_each_kind_of_break(path, value):
    released = RELEASES["fb87bbb"]
    changed = holder = copy.deepcopy(released)
    for key in path[:-1]:
        holder = holder[key]
    holder.pop(path[-1]) if value is None else holder.update({path[-1]: value})
    assert list(breaks(released, changed))


def lost(old, new, path=""):
    """Each value of a released reply that is missing or different now. New fields are allowed."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            yield from lost(value, new.get(name, "gone"), f"{path}/{name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, f"{path}/{index}")
    elif not path.endswith("/detail") and new != pytest.approx(old):
        yield path


def corrected_in(folder, file):
    rows = map(str.split, (folder / "corrected.txt").read_text().splitlines())
    return [path for name, path in rows if name == file]


@pytest.mark.parametrize("folder", REVIEWS, ids=lambda folder: folder.name)
def test_a_released_review_keeps_every_value(api, folder):
    released = json.loads((folder / "review.json").read_bytes())
    reply = api.answer("/v1/hands/review", history=(folder / "hands.txt").read_text("utf-8"))
    corrected = corrected_in(folder, "review.json")
    assert list(lost(released, reply)) == corrected
    reply["hands"][0]["players"][0]["net"] += 0.01
    assert len(list(lost(released, reply))) == len(corrected) + 1


@pytest.mark.slow
@pytest.mark.parametrize("folder", REVIEWS, ids=lambda folder: folder.name)
def test_a_released_csv_only_gains_columns(cache_folder, folder):
    def cells(text):
        return [
            [float(cell) if re.fullmatch(r"-?\d+\.\d+", cell) else cell for cell in row]
            for row in csv.reader(text.splitlines())
        ]

    released = cells((folder / "review.csv").read_text("utf-8"))
    printed = subprocess.check_output(
        [sys.executable, "-m", "service", "review", "hands.txt", "--format", "csv"],
        cwd=folder,
        env=environment_with(cache_dir=cache_folder),
        encoding="utf-8",
    )
    today = [row[: len(released[0])] for row in cells(printed)]
    assert list(lost(released, today)) == corrected_in(folder, "review.csv")
