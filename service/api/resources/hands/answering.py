"""A route for hands is one generator of lines. A stream sends them; a plain reply joins them."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, TypeVar

import orjson
from marshmallow import Schema
from orjson import Fragment

from service.api.calculation import Calculation, OverHands, Upload
from service.api.fields.base import Fields, Request
from service.api.replies import (
    Json,
    Reply,
    WarningSchema,
    count,
    list_of,
    open_set,
    text,
    to_json,
    warnings_from,
)
from service.api.resources.hands.filters import filters_of
from service.api.resources.hands.request import EXAMPLE, field_of_hands, files_of, many_files
from service.histories.hand import Skip
from service.histories.reading import Skipped
from service.jobs.routes import Lines, Prepared
from service.review.reading.limits import naming_other_ways
from service.review.reading.passes import Reading, Study
from service.workspace.work import Workspace

HAND, SKIPPED, RESULT = "hand", "skipped", "result"
_LIST_OF_KEY = {SKIPPED: "skipped", HAND: "hands"}

AnyStudy = TypeVar("AnyStudy", bound=Study[Any])


class SkippedHand(Reply):
    id = text("Null if it could not be read.", null=True)
    file = text("The file that it is in; null if that has no name.", null=True)
    line = count("Where it starts in its file; null for an item of `hands`.", null=True)
    code = open_set(Skip, "Why it was skipped.")
    detail = text("The cause, in words.")


class FileAccount(Reply):
    name = text("As sent, or as in its archive; null for a bare body or text.", null=True)
    hands = count("Those that were read, filtered out or not.")
    skipped = count("Those that were not.")
    problem = text("Null, or what the file did not give, and what to do next.", null=True)


class AccountsForFiles(Reply):
    skipped = list_of(SkippedHand, "Every hand that was not read, with its cause.")
    files = list_of(FileAccount, "Each file, or member of an archive.")
    filtered_out = count("The hands that were read, but did not pass the filters.")
    warnings = list_of(WarningSchema, "What to know before relying on the answer.")


def with_account(reading: Reading, result: Json, **warnings: str | None) -> Json:
    """`warnings` go by their codes."""
    if at_fault := reading.filter_at_fault():
        warnings = {"all_filtered_out": at_fault[1]}
    account = {
        "files": [report.account() for report in reading.reports],
        "filtered_out": reading.failures.total(),
        "warnings": warnings_from((code, detail) for code, detail in warnings.items() if detail),
    }
    return result | account


def plain_reading(request: Fields, workspace: Workspace) -> Reading:
    return Reading(workspace, files_of(request, workspace), filters_of(request))


def as_one_reply(result: Mapping[str, str], lists: Mapping[str, Iterable[str]]) -> str:
    """Return the plain reply, from the JSON of the result's fields, and of each key's lines."""
    fields = {name: Fragment(value) for name, value in result.items()}
    gathered = {_LIST_OF_KEY[key]: list(map(Fragment, values)) for key, values in lists.items()}
    return orjson.dumps(fields | gathered).decode()


def hands_calculation(
    path: str,
    schema: type[Request],
    reply: type[Schema],
    upload: Upload,
    study_of: Callable[[Fields, Reading], AnyStudy],
) -> Callable[[Callable[[Fields, AnyStudy], Json]], Calculation]:
    """The view gives the result, once the study has been through every hand."""
    keys = [key for key, name in _LIST_OF_KEY.items() if name in reply().fields]

    def declare(view: Callable[[Fields, AnyStudy], Json]) -> Calculation:
        def prepare(request: Fields, reading: Reading) -> Prepared:
            reading.filters = filters_of(request)
            study = study_of(request, reading)

            def lines() -> Lines:
                yield from _lines_of(study)
                yield RESULT, to_json(view(request, study))

            return Prepared(study, lines)

        @wraps(view)
        def at_once(request: Fields, workspace: Workspace) -> str:
            lists = {key: list[str]() for key in keys}
            with naming_other_ways(field_of_hands(request)):
                study = study_of(request, plain_reading(request, workspace))
                for key, value in _lines_of(study):
                    lists[key].append(value)
                return as_one_reply(fields_as_json(view(request, study)), lists)

        steps = OverHands(many_files, prepare, keys)
        return Calculation(at_once, path, schema, reply, EXAMPLE, False, upload, steps, True)

    return declare


def fields_as_json(result: Json) -> dict[str, str]:
    return {name: to_json(value) for name, value in result.items()}


def _lines_of(study: Study[Any]) -> Lines:
    for item in study.lines():
        yield (SKIPPED, to_json(item._asdict())) if isinstance(item, Skipped) else (HAND, item)
