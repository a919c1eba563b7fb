"""Write the review's records as JSON's own types, for the routes and the command alike."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, get_args, get_origin

from service.api.questions import request_for
from service.histories.hand import CENTS
from service.queries.questions import Question
from service.review.records.shapes import shapes_of


def to_plain(record: Any) -> dict[str, Any]:
    """Return a record as JSON's own types, with its money in the currency's units."""
    kind: type = type(record)
    return _writer_of(kind)(record)


@cache
def _writer_of(record: type) -> Callable[[Any], dict[str, Any]]:
    shapes = shapes_of(record)
    names = [shape.name for shape in shapes]
    values_of = attrgetter(*names)
    money = [shape.name for shape in shapes if shape.is_money]
    inner = [(shape.name, write) for shape in shapes if (write := _inner_writer(shape.kind))]
    on_request = [shape.name for shape in shapes if shape.is_on_request]

    def write_record(value: Any) -> dict[str, Any]:
        plain = dict(zip(names, values_of(value), strict=True))
        for name in money:
            if plain[name] is not None:
                plain[name] /= CENTS
        for name, write in inner:
            if plain[name]:
                plain[name] = write(plain[name])
        for name in on_request:
            if plain[name] is None:
                del plain[name]
        return plain

    return write_record


def _inner_writer(kind: Any) -> Callable[[Any], Any] | None:
    """Return None for a type that is plain already."""
    if kind in get_args(Question):
        return request_for
    if isinstance(kind, type) and is_dataclass(kind):
        return _writer_of(kind)
    if not (get_args(kind) and (write := _inner_writer(get_args(kind)[-1]))):
        return None
    if get_origin(kind) is list:
        return lambda items: list(map(write, items))
    return lambda items: {key: write(item) for key, item in items.items()}
