"""A record's shape is declared once, in its annotations: `name: Annotated[type, description]`.

The plain form that every door writes, and the schemas in the specification, both follow from it.
"""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from service.histories.hand import CENTS

IN_CENTS, ON_REQUEST = object(), object()

Cents = Annotated[int, IN_CENTS]  # hundredths of the currency
CentsValue = Annotated[float, IN_CENTS]  # an expectation, which need not be whole


class Shape(NamedTuple):
    name: str
    description: str
    kind: Any  # the type, without None and annotations
    values: tuple[str, ...]  # those known, for a text that is one of a set
    is_money: bool
    may_be_null: bool
    is_on_request: bool  # left out when it is None


@cache
def shapes_of(record: type) -> list[Shape]:
    shapes = []
    for name, hint in get_type_hints(record, include_extras=True).items():
        kind, *notes = get_args(hint)
        may_be_null = get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind)
        if may_be_null:
            kind = get_args(kind)[0]
        if get_origin(kind) is Annotated:
            kind, note = get_args(kind)
            notes.append(note)
        [description] = (note for note in notes if isinstance(note, str))
        values = next((note for note in notes if isinstance(note, tuple)), ())
        flags = IN_CENTS in notes, may_be_null, ON_REQUEST in notes
        shapes.append(Shape(name, description, kind, values, *flags))
    return shapes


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
    if isinstance(kind, type) and is_dataclass(kind):
        return _writer_of(kind)
    if not (get_args(kind) and (write := _inner_writer(get_args(kind)[-1]))):
        return None
    if get_origin(kind) is list:
        return lambda items: list(map(write, items))
    return lambda items: {key: write(item) for key, item in items.items()}
