"""The base of every request schema, and fields for flags, names and lists."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from itertools import islice
from typing import Any, ClassVar, TypeVar

from marshmallow import (
    EXCLUDE,
    Schema,
    ValidationError,
    fields,
    missing,
    pre_load,
    validates_schema,
)

from service.api.fields.hints import nearest_name_hint
from service.api.http.problems import MOST_ERRORS, REQUIRED
from service.poker.core.card_reader import plain_text
from service.poker.core.errors import Cause, InputError, quote
from service.poker.core.variants import Category
from service.workspace.work import Workspace

Value = TypeVar("Value")
Fields = dict[str, Any]

_MOST_UNKNOWN_FIELDS, _MOST_HINTS = 10, 3  # a hint takes longer than most answers do
# Reading a long range is work, so its field asks the budget first.
READING_IN: ContextVar[Workspace] = ContextVar("reading_in")
_OUTER: ContextVar[Mapping[str, Any] | None] = ContextVar("outer", default=None)


class Request(Schema):
    """Null means absent, unknown fields get a hint, and `faults` adds rules that span fields."""

    error_messages: ClassVar[dict[str, str]] = {"type": "Must be a JSON object."}  # type: ignore[misc]

    class Meta:
        unknown = EXCLUDE  # refused in `_check`, with a hint

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        """`read` lacks any field that is itself wrong; `given` is the object as it came."""
        return iter(())

    def complete(self, given: Fields) -> Fields:
        """Add what other fields need in order to be read."""
        return given

    @pre_load
    def _prepare(self, given: Any, **_: Any) -> Any:
        return self.complete(self._drop_nulls(given)) if isinstance(given, dict) else given

    def _drop_nulls(self, given: Fields) -> Fields:
        if None in given.values():
            return {name: value for name, value in given.items() if value is not None}
        return given

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def _check(self, read: Fields, given: Any, **_: Any) -> None:
        if not isinstance(given, dict):
            return
        unknown = (name for name in given if name not in self.fields)
        faults: list[InputError] = []
        for name in islice(unknown, _MOST_UNKNOWN_FIELDS):
            hint = nearest_name_hint(name, self.fields) if len(faults) < _MOST_HINTS else ""
            detail = f"{quote(name)} is not a field. {hint}".strip()
            faults.append(InputError(detail, name, cause=Cause.UNKNOWN_FIELD))
        faults += self.faults(read, self._drop_nulls(given))
        if faults:
            raise ValidationError(faults)


class Input(fields.Field[Any]):
    """A field that documents itself. `default` is written as a client would send it."""

    default_error_messages: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "required": REQUIRED,
        "null": "Must not be null.",
    }

    cause = Cause.WRONG_TYPE  # of a fault that names no other

    def __init__(
        self,
        description: str,
        *,
        required: bool = False,
        default: Any = missing,
        **json_schema: Any,
    ) -> None:
        metadata = {"description": description, **json_schema}
        if default is not missing:
            metadata["default"] = default
            default = self.read(default, {})
        super().__init__(required=required, load_default=default, metadata=metadata)

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        """Raises `InputError`. `siblings` is the object that holds the value, as it came."""
        raise NotImplementedError

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any
    ) -> Any:
        try:
            return self.read(value, _OUTER.get() or data or {})
        except InputError as fault:
            fault.cause = fault.cause or self.cause
            raise ValidationError([fault]) from None


class ListedObject(fields.Nested):
    """An object in a list, whose cards depend on the game that the request names."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **options: Any) -> Any:  # type: ignore[override]
        token = _OUTER.set(data)
        try:
            return super()._deserialize(value, attr, data, **options)
        finally:
            _OUTER.reset(token)


def read_each(items: Iterable[tuple[Any, Any]], read: Callable[[Any, Any], Value]) -> list[Value]:
    """Read every item, given its key and its value, and report all that are wrong."""
    values: list[Value] = []
    faults: list[Any] = []
    for key, item in items:
        try:
            values.append(read(key, item))
        except InputError as fault:
            faults.append(InputError(fault.detail, key, *fault.path, cause=fault.cause))
        except ValidationError as error:
            faults.append({key: error.messages})
        if len(faults) == MOST_ERRORS:
            break
    if faults:
        raise ValidationError(faults)
    return values


class Text(Input):
    def __init__(self, description: str, longest: int, *, required: bool = False) -> None:
        self._longest = longest
        super().__init__(description, required=required, type="string", maxLength=longest)

    def read(self, value: Any, siblings: Mapping[str, Any]) -> str:
        if not isinstance(value, str) or len(value) > self._longest:
            raise InputError(f"Must be text in quotes, of at most {self._longest:,} characters.")
        return value


class Flag(Input):
    def __init__(self, description: str, *, default: Any = missing) -> None:
        super().__init__(description, default=default, type="boolean")

    def read(self, value: Any, siblings: Mapping[str, Any]) -> bool:
        if not isinstance(value, bool):
            raise InputError("Must be true or false, without quotes.")
        return value


def read_name(value: Any, known: Mapping[str, Value]) -> Value:
    """In any letter case, with `-`, `_` or a space between words."""
    if not isinstance(value, str):
        raise InputError(f"Must be one of: {', '.join(known)}.", cause=Cause.WRONG_TYPE)
    name = "_".join(plain_text(value).lower().replace("-", " ").split())
    if name not in known:
        detail = f"{quote(value)} is not known. {nearest_name_hint(name, known)}"
        raise InputError(detail, cause=Cause.UNKNOWN_VALUE)
    return known[name]


class Choice(Input):
    def __init__(self, choices: Iterable[Any], description: str, **options: Any) -> None:
        self._known = {str(choice).lower(): choice for choice in choices}
        names = list(map(str, self._known.values()))
        super().__init__(description, type="string", enum=names, **options)

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        return read_name(value, self._known)


class Items(fields.List[Any]):
    """A list whose length is checked before its items are read."""

    def __init__(
        self,
        item: fields.Field[Any],
        description: str,
        least: int,
        most: int,
        *,
        required: bool = True,
    ) -> None:
        self._least, self._most = least, most
        metadata = {"description": description, "minItems": least, "maxItems": most}
        super().__init__(
            item, required=required, metadata=metadata, error_messages=Input.default_error_messages
        )

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any
    ) -> Any:
        if not isinstance(value, list) or not self._least <= len(value) <= self._most:
            found = f", not {len(value):,}" if isinstance(value, list) else ""
            detail = f"Must be a list of {self._least} to {self._most:,} items{found}."
            cause = Cause.WRONG_COUNT if found else Cause.WRONG_TYPE
            raise ValidationError([InputError(detail, cause=cause)])
        # Items see the list's siblings, since a player's range depends on the game.
        return read_each(enumerate(value), lambda _, item: self.inner.deserialize(item, attr, data))


CATEGORIES = {category.label: category for category in Category}


def read_by_category(value: dict[str, Any], read: Callable[[Any], Value]) -> dict[Category, Value]:
    """An object whose keys are categories. Null stands for a key left out."""
    values: dict[Category, Value] = {}

    def read_entry(name: str, item: Any) -> None:
        category = read_name(name, CATEGORIES)
        if category in values:
            raise InputError(f"{category.label} is given twice.")
        if item is not None:
            values[category] = read(item)

    read_each(value.items(), read_entry)
    return values
