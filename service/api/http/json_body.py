"""Parse a JSON body, within stated limits."""

import json
from collections import Counter
from typing import Any, NoReturn

from service.api.http.problems import ProblemError
from service.poker.core.errors import quote

MOST_NESTING = 16
# 8 MiB of real hands has far fewer of each. The parser cannot be interrupted, and an empty list
# takes 20 times the memory of its text.
_MOST_MARKS = {b"[": 200_000, b"{": 400_000, b",": 1_000_000}
_COUNTED_AT_ONCE = 1 << 17
_GZIP_START = b"\x1f\x8b"


def parse_json(body: bytes, content_encoding: str = "") -> Any:
    """Return the value of a body in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    if not body or body.isspace():
        raise _invalid("The body is empty. Send a JSON object, even if only {}.")
    containers = _count_containers(body)
    try:
        value = json.loads(
            body, object_pairs_hook=_object_without_repeats, parse_constant=_refuse_constant
        )
    except UnicodeDecodeError:
        if method := "gzip" if body.startswith(_GZIP_START) else content_encoding:
            raise _invalid(f"The body is compressed ({quote(method)}). Send it plain.") from None
        raise _invalid("The body is not text in UTF-8 or UTF-16.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise _invalid(f"The body is not JSON. {error.msg}: {place}.") from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise _invalid("The body holds a number with thousands of digits.") from None
    if containers > MOST_NESTING:
        _check_nesting(value)
    return value


def _count_containers(body: bytes) -> int:
    """Return the most lists and objects that the body can hold. Refuse one with too many parts."""
    counts = dict.fromkeys(_MOST_MARKS, 0)
    for start in range(0, len(body), _COUNTED_AT_ONCE):
        for mark, most in _MOST_MARKS.items():
            counts[mark] += body.count(mark, start, start + _COUNTED_AT_ONCE)
            if counts[mark] > most:
                detail = (
                    f"The JSON has too many parts: it may hold '{mark.decode()}' {most:,} times."
                )
                raise ProblemError("too_large", detail)
    return counts[b"["] + counts[b"{"]


def _check_nesting(value: Any) -> None:
    containers = [value] if isinstance(value, dict | list) else []
    for _ in range(MOST_NESTING):
        containers = [
            inner
            for outer in containers
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    if containers:
        raise _too_deep()


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise _invalid(f"The key {quote(repeated)} appears twice in one object.")
    return members


def _refuse_constant(name: str) -> NoReturn:
    raise _invalid(f"{name} is not JSON. Send a finite number, or null.")


def _too_deep() -> ProblemError:
    return _invalid(f"The JSON is nested more than {MOST_NESTING} levels deep.")


def _invalid(detail: str) -> ProblemError:
    return ProblemError("invalid_json", detail)
