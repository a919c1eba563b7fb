"""What the pieces of a review hand on, as JSON. Nothing that is stored is ever unpickled."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, get_args, get_origin

from cattrs import Converter

from service.histories.room import Found
from service.histories.rooms import pokernow_log
from service.jobs.record import pack, unpack

_converter = Converter(detailed_validation=False)


def encode(value: Any, kind: Any) -> bytes:
    return pack(_converter.unstructure(value, kind))


def decode(packed: bytes, kind: Any) -> Any:
    return _converter.structure(unpack(packed), kind)


def _is_mapping(kind: Any) -> bool:
    return get_origin(kind) in (dict, defaultdict, Counter)


def _kinds_in(mapping: Any) -> tuple[Any, ...]:
    return (*get_args(mapping), int)[:2]


@_converter.register_unstructure_hook_factory(_is_mapping)
def _to_pairs(kind: Any) -> Callable[[Any], Any]:
    """JSON's own keys can only be text."""
    key, value = map(_converter.get_unstructure_hook, _kinds_in(kind))
    return lambda mapping: [(key(name), value(item)) for name, item in mapping.items()]


@_converter.register_structure_hook_factory(_is_mapping)
def _from_pairs(kind: Any) -> Callable[[Any, Any], Any]:
    (keys, values), holder = _kinds_in(kind), get_origin(kind)
    key, value = map(_converter.get_structure_hook, (keys, values))
    default = [get_origin(values) or values] * (holder is defaultdict)
    return lambda pairs, _: holder(
        *default, {key(name, keys): value(item, values) for name, item in pairs}
    )


@_converter.register_unstructure_hook
def _from_found(found: Found) -> Any:
    if found.room == pokernow_log.NAME:
        return found._replace(context=_converter.unstructure(found.context))
    return found


@_converter.register_structure_hook
def _to_found(plain: list[Any], _: Any) -> Found:
    found = Found(*plain)
    if found.room == pokernow_log.NAME:
        return found._replace(context=_converter.structure(found.context, pokernow_log.Context))
    return found
