"""Run heavy work at a low priority, so that cheap requests get a core first."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

_QUICK_TURN_SECONDS = 50e-6
_NICENESS = 10  # still gets a tenth of a core that cheap requests would fill

Value = TypeVar("Value")


class QuickTurns:
    """While any request holds this, threads hand the GIL on far sooner than Python's usual 5 ms.

    A cheap request waits one turn after each read or write, so heavy Python would slow it tenfold.
    Without heavy work the usual turn is kept, as short ones cost throughput.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._usual_seconds = sys.getswitchinterval()

    def acquire(self) -> None:
        self._count(1)

    def release(self) -> None:
        self._count(-1)

    def _count(self, change: int) -> None:
        with self._lock:
            self._holders += change
            sys.setswitchinterval(_QUICK_TURN_SECONDS if self._holders else self._usual_seconds)


def at_low_priority(compute: Callable[[], Value]) -> Value:
    """In a thread of its own, since a thread cannot take its priority back."""
    with ThreadPoolExecutor(1, initializer=_lower_priority) as helper:
        return helper.submit(compute).result()


def _lower_priority() -> None:
    # Elsewhere, niceness belongs to the whole process.
    if sys.platform == "linux":
        with suppress(PermissionError):  # some sandboxes forbid it
            os.nice(_NICENESS)
