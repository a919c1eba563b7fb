"""A record's shape is declared once, in its annotations: `name: Annotated[type, description]`.

The plain form that every door writes, and the schemas in the specification, both follow from it.
"""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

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
