"""Run heavy work at a low priority, so that cheap requests get a core first."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

_NICENESS = 10  # still gets a tenth of a core that cheap requests would fill

Value = TypeVar("Value")


def at_low_priority(compute: Callable[[], Value]) -> Value:
    """In a thread of its own, since a thread cannot take its priority back."""
    with ThreadPoolExecutor(1, initializer=_lower_priority) as helper:
        return helper.submit(compute).result()


def _lower_priority() -> None:
    # Elsewhere, niceness belongs to the whole process.
    if sys.platform == "linux":
        with suppress(PermissionError):  # some sandboxes forbid it
            os.nice(_NICENESS)
