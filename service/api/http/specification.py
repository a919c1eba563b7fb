"""The OpenAPI description, generated from the schemas."""

import json
from collections.abc import Callable
from inspect import cleandoc
from pathlib import Path
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls
from marshmallow import Schema

from service import __version__
from service.api.batch import BatchItem, batch
from service.api.calculation import FILE_TYPES, FORM, JSON, NDJSON, Calculation
from service.api.catalogue import CALCULATIONS
from service.api.fields.base import Request
from service.api.http.jobs import JOB_PATH, PREFERENCE, RESULT_PATH, JobReply
from service.api.http.problems import PROBLEM_JSON, STATUS_OF_CODE
from service.api.replies import Json, ProblemSchema, Reply, one_of, open_set
from service.api.resources.caribbean.bonus_bet import JackpotPrize
from service.api.resources.caribbean.table_rules import PaytablesReply, list_paytables
from service.cache.store import CacheState
from service.poker.opponent.typical import TYPICAL

SAMPLES_FILE = Path(__file__).with_name("samples.json")

_INTRODUCTION = """\
Exact poker mathematics: odds, delta odds, hand review, solving, ICM and Caribbean Stud.

- Every calculation is a `POST` of a JSON object. Probabilities run from 0 to 1. Nothing is \
rounded unless asked, and what is undefined is `null`.
- Cards may be `"AsKd"`, `"As Kd"`, `"[As, Kd]"` or `["As", "Kd"]`, with `10` or `T`, suit letters \
or symbols, in any letter case. They come back as lists, in the caller's own suits.
- Amounts are numbers or plain decimal strings: 0, or 1e-9 to 1e15.
- Names from a fixed list are read in any letter case, with `-` or `_`. An optional field set to \
`null` is absent. An unknown field is refused.
- Replies may gain fields, and fixed lists may gain values. Clients should accept both.
- Errors are RFC 9457 problem details with a stable `code`.
- Sample replies are real answers to the sample requests, with long lists and texts cut short.
"""
_TAGS = {
    "odds": "Odds",
    "ranges": "Odds",
    "delta-odds": "Delta odds",
    "hands": "Hand review",
    "tournament": "Tournaments",
    "solve": "Solver",
    "caribbean": "Caribbean Stud",
    "drills": "Drills",
    "play": "Drills",
    "jobs": "Jobs",
}
_KEY_IF_CONFIGURED: list[Json] = [{}, {"apiKey": []}]
_TEXT = {"schema": {"type": "string"}}
_FILE = {"type": "string", "format": "binary"}
_FORM_WITH_FILES = {
    "type": "object",
    "properties": {"files": {"type": "array", "items": _FILE, "minItems": 1}},
    "required": ["files"],
}
_LIST_WITH_COMMAS = {"schema": {"type": "array", "items": {"type": "string"}}, "explode": False}
_STREAM = {
    "schema": {
        "type": "string",
        "description": "With this in `Accept`: JSON lines, each with one key. `progress` is "
        "`{done, total}` in hands, where `total` is 0 until all are found. `hand` and `skipped` "
        "are the items of the usual lists. The last is `result`, the rest of the usual reply, or "
        "`problem`.",
    }
}
_PREFER = {
    "name": "Prefer",
    "in": "header",
    "description": f"With `{PREFERENCE}`, the request becomes a job.",
    **_TEXT,
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", **_TEXT}}
_CACHE_HEADERS = {
    "X-Cache": {"description": "`HIT` or `MISS`. The body is the same either way.", **_TEXT},
    "Server-Timing": {"description": "On a miss: `compute;dur=<milliseconds>`.", **_TEXT},
}


class HealthReply(Reply):
    status = one_of(["ok"], "The process is alive.")


class ReadinessReply(Reply):
    status = one_of(["ready"], "The service answers in every state of the cache.")
    cache = open_set(
        CacheState, "`memory`: no Redis is set. `degraded`: it is set, but unreachable or full."
    )


def specification() -> Json:
    request_schemas: set[str] = set()

    def name_of(schema: Any) -> str:
        schema_class = resolve_schema_cls(schema)
        assert isinstance(schema_class, type)
        if issubclass(schema_class, Request):
            request_schemas.add(schema_class.__name__)
        return schema_class.__name__.removesuffix("Schema")

    spec = APISpec(
        "Oddsmith",
        __version__,
        "3.1.0",
        [MarshmallowPlugin(name_of)],
        info={"description": _INTRODUCTION},
    )
    bearer = {
        "type": "http",
        "scheme": "bearer",
        "description": "Only if the server has API keys set.",
    }
    spec.components.security_scheme("apiKey", bearer)
    for status in sorted(set(STATUS_OF_CODE.values())):
        spec.components.response(f"Problem{status}", _problem(status))
    for referred_to in (BatchItem, JackpotPrize):
        spec.components.schema(name_of(referred_to), schema=referred_to)
    for calculation in (*CALCULATIONS, batch):
        spec.path(calculation.path, operations={"post": _calculation(calculation)})
    for path, operation in _plain_operations().items():
        spec.path(path, operations={"get": operation})
    for path, operations in _job_operations().items():
        spec.path(path.replace("<id>", "{id}"), operations=operations)

    document: Json = json.loads(json.dumps(spec.to_dict()))  # plain values, with nothing shared
    _add_samples(document)
    delta_odds = document["components"]["schemas"]["DeltaOddsRequest"]["properties"]
    delta_odds["call_curve"] = _or_word(delta_odds["call_curve"], TYPICAL)
    for name in request_schemas:
        document["components"]["schemas"][name]["additionalProperties"] = False
    return {"openapi": None, "info": None} | document


def _add_samples(document: Json) -> None:
    """Real replies, by path or by status. `make openapi` collects them, and a test checks them."""
    responses = document["components"]["responses"] | {
        path: operation["responses"]["200"]
        for path, operations in document["paths"].items()
        for operation in operations.values()
        if "200" in operation["responses"]
    }
    for name, sample in json.loads(SAMPLES_FILE.read_bytes()).items():
        for media_type, content in responses.get(name, {}).get("content", {}).items():
            if media_type != NDJSON:
                content["example"] = sample


def specification_yaml() -> str:
    heading = "# Generated by `make openapi`. Change the schemas, not this file.\n"
    return heading + yaml.safe_dump(specification(), sort_keys=False, width=100)


def _described_by(view: Callable[..., object], path: str) -> Json:
    summary, description = cleandoc(view.__doc__ or "").split("\n\n")
    return {
        "operationId": view.__name__,
        "tags": [_TAGS.get(path.split("/")[2], "Service")],
        "summary": summary,
        "description": " ".join(description.split()),
        "security": _KEY_IF_CONFIGURED,
    }


def _responses(media_type: str, schema: type[Schema] | None, *problems: int) -> dict[str, Any]:
    answer = {
        "description": "The answer.",
        "content": {media_type: {"schema": schema or {"type": "string"}}},
    }
    return {"200": answer} | {str(status): f"Problem{status}" for status in problems}


def _calculation(calculation: Calculation) -> Json:
    responses = _responses(
        calculation.media_type, calculation.reply, 400, 401, 413, 415, 422, 429, 503
    )
    if calculation.over_hands:
        responses["200"]["content"][NDJSON] = _STREAM
        responses["507"] = "Problem507"
    if calculation.cached:
        responses["200"]["headers"] = _CACHE_HEADERS
    content: Json = {JSON: {"schema": calculation.request, "example": calculation.example}}
    operation = _described_by(calculation.view, calculation.path)
    if calculation.upload:
        content |= {kind: {"schema": _FILE} for kind in FILE_TYPES}
        content[FORM] = {"schema": _FORM_WITH_FILES}
        operation["parameters"] = [
            {"name": name, "in": "query", "description": "As the field.", "schema": {"type": kind}}
            | (_LIST_WITH_COMMAS if kind == "array" else {})
            for name, kind in calculation.upload.options.items()
        ]
    if calculation.can_be_a_job:
        operation.setdefault("parameters", []).append(_PREFER)
        responses["202"] = {
            "description": "The job that was asked for.",
            "headers": {"Location": {"description": "The job's path.", **_TEXT}, **_RETRY_AFTER},
            "content": {JSON: {"schema": JobReply}},
        }
    return operation | {
        "requestBody": {"required": True, "content": content},
        "responses": responses,
    }


def _plain_operations() -> dict[str, Json]:
    def service(name: str, summary: str, description: str, responses: Json) -> Json:
        described = {"operationId": name, "tags": ["Service"], "summary": summary}
        return described | {"description": description, "responses": responses}

    paytables = "/v1/caribbean/paytables"
    return {
        paytables: _described_by(list_paytables, paytables)
        | {"responses": _responses(JSON, PaytablesReply, 401, 429)},
        "/healthz": service(
            "health",
            "Liveness",
            "Answers while the process is alive.",
            _responses(JSON, HealthReply),
        ),
        "/readyz": service(
            "readiness",
            "Readiness",
            "Tells the state of the cache.",
            _responses(JSON, ReadinessReply),
        ),
        "/metrics": service(
            "metrics",
            "Metrics",
            "For Prometheus, summed over the workers.",
            _responses("text/plain", None, 401, 429),
        )
        | {"security": _KEY_IF_CONFIGURED},
    }


def _job_operations() -> dict[str, Json]:
    def operation(name: str, summary: str, description: str, responses: Json) -> Json:
        return {
            "operationId": name,
            "tags": [_TAGS["jobs"]],
            "summary": summary,
            "description": description,
            "security": _KEY_IF_CONFIGURED,
            "parameters": [{"name": "id", "in": "path", "required": True, **_TEXT}],
            "responses": responses | {str(each): f"Problem{each}" for each in (401, 404, 429, 503)},
        }

    job, result = _responses(JSON, JobReply), _responses(JSON, None, 409, 422, 500)
    job["200"]["headers"] = _RETRY_AFTER
    result["200"]["content"] = {JSON: {"schema": {"type": "object"}}, NDJSON: _STREAM}
    return {
        JOB_PATH: {
            "get": operation(
                "get_job", "A job", "It has `Retry-After` while it is `queued` or `running`.", job
            ),
            "delete": operation(
                "delete_job",
                "Delete a job",
                "Stops the work, and removes the upload and the result.",
                {"204": {"description": "It is gone."}},
            ),
        },
        RESULT_PATH: {
            "get": operation(
                "get_job_result",
                "A job's result",
                "The reply that the request would have had, or its problem.",
                result,
            )
        },
    }


def _problem(status: int) -> Json:
    codes = (f"`{code}`" for code, its_status in STATUS_OF_CODE.items() if its_status == status)
    response: Json = {
        "description": ", ".join(codes),
        "content": {PROBLEM_JSON: {"schema": ProblemSchema}},
    }
    if status in (409, 429, 503):
        response["headers"] = _RETRY_AFTER
    return response


def _or_word(schema: Json, word: str) -> Json:
    description = schema.pop("description")
    return {"description": description, "oneOf": [schema, {"type": "string", "enum": [word]}]}
