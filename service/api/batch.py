"""Many calculations in one request."""

from collections.abc import Mapping
from typing import Any

from marshmallow import fields

from service.api.calculation import calculation
from service.api.catalogue import CALCULATIONS
from service.api.fields.base import Fields, Input, Items, Request, Text
from service.api.fields.hints import nearest_name_hint
from service.api.http.problems import ProblemError, problem_for
from service.api.replies import Reply, count, list_of, map_of, text, to_json
from service.poker.core.errors import quote
from service.workspace.work import Workspace

MOST_ITEMS = 1000
LONGEST_ID = 200
# Reading an item and writing its reply are work too. The second also bounds the batch's reply.
_WORK_PER_ITEM, _WORK_PER_BYTE_READ, _WORK_PER_BYTE_WRITTEN = 50_000, 3_000, 200

_BATCHABLE = {each.path: each for each in CALCULATIONS if each.reply}


class Unread(Input):
    """Read later, so that a fault in it fails one item and not the batch."""

    def deserialize(self, value: Any, *context: Any, **options: Any) -> Any:
        return None if value is None else super().deserialize(value, *context, **options)

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        return value


class Identifier(Text):
    def __init__(self) -> None:
        super().__init__("Text or a number. It is echoed in the response.", LONGEST_ID)
        self.metadata = {**self.metadata, "type": ["string", "number"]}

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        return value if _is_number(value) else super().read(value, siblings)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 10**LONGEST_ID


class BatchItem(Request):
    id = Identifier()
    path = Text(
        "A calculation that replies in JSON, such as `/v1/odds/draw`.", LONGEST_ID, required=True
    )
    body = Unread("That calculation's request.", required=True, type="object")


class BatchRequest(Request):
    requests = Items(
        Unread("A calculation.", allOf=[{"$ref": "#/components/schemas/BatchItem"}]),
        "The calculations.",
        0,
        MOST_ITEMS,
    )


class BatchResponse(Reply):
    id = fields.Raw(
        required=True,
        allow_none=True,
        metadata={
            "description": "The request's id, as it was sent.",
            "type": ["string", "number"],
        },
    )
    path = text("The request's path.", null=True)
    status = count("The HTTP status that the request would have had alone.")
    body = map_of(fields.Raw(allow_none=True), "Its reply, or its problem.")


class BatchReply(Reply):
    responses = list_of(BatchResponse, "In the order of the requests.")


_ITEM = BatchItem()
_EXAMPLE = {
    "requests": [
        {"id": "flush draw", "path": "/v1/odds/draw", "body": {"outs": 9, "street": "turn"}},
        {
            "id": "hand 17",
            "path": "/v1/caribbean/call-ev",
            "body": {"hand": "AKJ83", "upcard": "8"},
        },
    ]
}


@calculation("/v1/batch", BatchRequest, BatchReply, _EXAMPLE, can_be_a_job=True)
def batch(request: Fields, workspace: Workspace) -> str:
    """Many calculations at once

    A bad item fails alone. The items share about five seconds of work; those past it get
    `batch_budget_exhausted`, and can be sent again. A batch that runs as a job has a job's limits.
    """
    responses = []
    for number, item in enumerate(request["requests"]):
        workspace.start_item(number, len(request["requests"]))
        responses.append(_respond(item, workspace))
    return f'{{"responses":[{",".join(responses)}]}}'


def _respond(given: Any, workspace: Workspace) -> str:
    """Each reply is turned to text at once, which takes a fraction of the memory."""
    read = 0
    try:
        workspace.spend(_WORK_PER_ITEM)
        read = len(repr(given))
        item = _ITEM.load(given)
        if item["path"] not in _BATCHABLE:
            hint = nearest_name_hint(item["path"], _BATCHABLE)
            raise ProblemError(
                "not_found", f"{quote(item['path'])} is not a JSON calculation. {hint}"
            )
        status, body = 200, _BATCHABLE[item["path"]].answer(item["body"], workspace)
    except Exception as error:
        problem = problem_for(error)
        status, body = problem.status, to_json(problem.body)
    workspace.record(_WORK_PER_BYTE_READ * read + _WORK_PER_BYTE_WRITTEN * len(body))
    identifier, path = _echo(given, "id"), _echo(given, "path")
    return f'{{"id":{identifier},"path":{path},"status":{status},"body":{body}}}'


def _echo(given: Any, name: str) -> str:
    value = given.get(name) if isinstance(given, dict) else None
    is_echoed = isinstance(value, str) or (name == "id" and _is_number(value))
    return to_json(value) if is_echoed else "null"
