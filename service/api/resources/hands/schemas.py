"""Describe the review's records for the specification."""

from collections.abc import Callable
from dataclasses import is_dataclass
from enum import StrEnum
from functools import cache
from typing import Any, get_args, get_origin

from marshmallow import fields

from service.api import replies
from service.api.replies import Reply
from service.poker.core.variants import Street
from service.queries.questions import Question
from service.review.records.shapes import Shape, shapes_of

_SCALARS: dict[type, Callable[[str], fields.Field[Any]]] = {
    str: replies.text,
    int: replies.count,
    float: replies.number,
    bool: replies.flag,
}


@cache
def schema_of(record: type) -> type[Reply]:
    described = {shape.name: _field_of(shape) for shape in shapes_of(record)}
    return type(record.__name__, (Reply,), described)


def _field_of(shape: Shape) -> fields.Field[Any]:
    if shape.values:
        field: fields.Field[Any] = replies.open_set(shape.values, shape.description)
    else:
        field = _field_for(float if shape.is_money else shape.kind, shape.description)
    field.required = not shape.is_on_request
    field.allow_none = shape.may_be_null and not shape.is_on_request
    return field


def _field_for(kind: Any, description: str) -> fields.Field[Any]:
    if kind in get_args(Question):
        return replies.part(replies.ExplainingRequest, description)
    if get_origin(kind) in (list, dict):
        item = get_args(kind)[-1]
        holder = replies.list_of if get_origin(kind) is list else replies.map_of
        inner = schema_of(item) if is_dataclass(item) else _field_for(item, "One of them.")  # type: ignore[arg-type]
        return holder(inner, description)
    if issubclass(kind, StrEnum):
        return (replies.one_of if kind is Street else replies.open_set)(kind, description)
    if kind in _SCALARS:
        return _SCALARS[kind](description)
    return replies.part(schema_of(kind), description)
