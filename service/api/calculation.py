"""A calculation is declared once. Its route, its place in a batch and its specification follow."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from marshmallow import Schema

from service.api.fields.base import READING_IN, Fields, Request
from service.api.replies import Json, to_json
from service.histories.files import FileHands
from service.jobs.routes import Prepared
from service.review.reading.limits import SentFile
from service.review.reading.passes import Progress, Reading
from service.workspace.work import Workspace

JSON = "application/json"
SVG = "image/svg+xml"
NDJSON = "application/x-ndjson"
FORM = "multipart/form-data"
FILE_TYPES = (
    "text/plain",
    "text/csv",
    "application/octet-stream",
    "application/zip",
    "application/x-zip-compressed",
)


class Upload(NamedTuple):
    """For a calculation whose body may be a file's own bytes, or a form with `files`."""

    as_fields: Callable[[Iterable[SentFile]], Json]
    most_bytes: int
    most_files: int
    hint: Callable[[bytes], str]  # for a larger body, from the start of its first file
    options: dict[str, str]  # the fields that a query string or form may set, and their JSON types


class OverHands(NamedTuple):
    """The steps of a route for hands, which a stream and a job run in their own ways."""

    files: Callable[[Fields, int, Progress], Iterable[FileHands]]  # given the most hands
    prepare: Callable[[Fields, Reading], Prepared]
    lists: Sequence[str]  # the keys whose lines the plain reply gathers


@dataclass(frozen=True)
class Calculation:
    """The view's name is the operation's id, and its docstring the summary and description."""

    view: Callable[[Fields, Workspace], Json | str]
    path: str
    request: type[Request]
    reply: type[Schema] | None  # None for a chart
    example: Json
    cached: bool
    upload: Upload | None
    over_hands: OverHands | None = None
    can_be_a_job: bool = False

    @property
    def media_type(self) -> str:
        return JSON if self.reply else SVG

    @cached_property
    def _schema(self) -> Request:
        return self.request()

    def read(self, body: Any, workspace: Workspace) -> Fields:
        token = READING_IN.set(workspace)
        try:
            request: Fields = self._schema.load(body)
        finally:
            READING_IN.reset(token)
        return request

    def answer(self, body: Any, workspace: Workspace) -> str:
        reply = self.view(self.read(body, workspace), workspace)
        return reply if isinstance(reply, str) else to_json(reply)

    def prepare(self, body: Any, reading: Reading) -> Prepared:
        assert self.over_hands
        return self.over_hands.prepare(self.read(body, reading.workspace), reading)


def calculation(
    path: str,
    request: type[Request],
    reply: type[Schema] | None,
    example: Json,
    *,
    cached: bool = False,
    upload: Upload | None = None,
    can_be_a_job: bool = False,
) -> Callable[[Callable[[Fields, Workspace], Json | str]], Calculation]:
    return lambda view: Calculation(
        view, path, request, reply, example, cached, upload, None, can_be_a_job
    )
