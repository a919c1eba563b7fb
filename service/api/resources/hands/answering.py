"""A route for hands is one generator of lines. A stream sends them; a plain reply joins them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import wraps

from marshmallow import Schema

from service.api.calculation import Calculation, Streaming, Upload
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
from service.api.resources.hands.request import EXAMPLE, field_of_hands, files_of, streamed_files
from service.histories.hand import Skip
from service.histories.reading import Skipped
from service.review.reading.limits import naming_other_ways
from service.review.reading.passes import Reading
from service.workspace.work import LocalWorkspace, Workspace

HAND, SKIPPED, RESULT = "hand", "skipped", "result"

Lines = Iterator[tuple[str, str]]  # each a key, and its value as JSON
HandsView = Callable[[Fields, Reading], Lines]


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


def lines_of(items: Iterable[str | Skipped]) -> Lines:
    for item in items:
        yield (SKIPPED, to_json(item._asdict())) if isinstance(item, Skipped) else (HAND, item)


def result_line(reading: Reading, result: Json, **warnings: str | None) -> tuple[str, str]:
    """`warnings` go by their codes."""
    if at_fault := reading.filter_at_fault():
        warnings = {"all_filtered_out": at_fault[1]}
    account = {
        "files": [report.account() for report in reading.reports],
        "filtered_out": reading.failures.total(),
        "warnings": warnings_from((code, detail) for code, detail in warnings.items() if detail),
    }
    return RESULT, to_json(result | account)


def plain_reading(request: Fields, workspace: Workspace) -> Reading:
    return Reading(workspace, files_of(request, workspace), filters_of(request))


def hands_calculation(
    path: str, schema: type[Request], reply: type[Schema], upload: Upload
) -> Callable[[HandsView], Calculation]:
    lists = {SKIPPED: "skipped"} | ({HAND: "hands"} if "hands" in reply().fields else {})

    def declare(view: HandsView) -> Calculation:
        @wraps(view)
        def at_once(request: Fields, workspace: Workspace) -> str:
            values = defaultdict[str, list[str]](list)
            with naming_other_ways(field_of_hands(request)):
                for key, value in view(request, plain_reading(request, workspace)):
                    values[key].append(value)
            joined = "".join(f',"{name}":[{",".join(values[key])}]' for key, name in lists.items())
            return f"{values[RESULT][0][:-1]}{joined}}}"

        def streamed(request: Fields, streaming: Streaming) -> Lines:
            files, (scratch, progress, _) = streamed_files(request, streaming), streaming
            filters = filters_of(request)
            return view(request, Reading(LocalWorkspace(), files, filters, map, scratch, progress))

        return Calculation(at_once, path, schema, reply, EXAMPLE, False, upload, streamed)

    return declare
