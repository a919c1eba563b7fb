"""What a job needs of the route whose own code it runs."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol

from service.review.reading.passes import Reading, Study
from service.workspace.work import Workspace

Lines = Iterator[tuple[str, str]]  # each a key, and its value as JSON


class Prepared(NamedTuple):
    study: Study[Any]
    lines: Callable[[], Lines]  # the last has the key `result`


class Route(Protocol):
    def answer(self, body: Any, workspace: Workspace) -> str: ...

    def prepare(self, body: Any, reading: Reading) -> Prepared:
        """For a route for hands. It sets the reading's filters."""
