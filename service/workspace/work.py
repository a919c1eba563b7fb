"""What a query may use: a cache, and work.

A unit of work stands for about a nanosecond on one core. It is estimated from the size of the
question and never timed, so a question always gets the same method.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from cachetools import FIFOCache

from service.poker.core.tally import Budget

SECOND = 10**9
MILLISECOND = SECOND // 1000
AUTO_WORK = SECOND  # an exact answer, unless one is asked for
MOST_WORK = 5 * SECOND  # any one calculation

Value = TypeVar("Value")


class Limits(NamedTuple):
    """Of one solve."""

    work: int
    memory: int


REQUEST_LIMITS = Limits(MOST_WORK, 256 << 20)
TABLE_KEYS = "solve:preflop:"
JOB_HINT = "Send `Prefer: respond-async` to run it as a job, which may take far longer."


class Workspace(Protocol):
    limits: Limits

    def watch(self, done: int, total: int) -> None:
        """Long work says how far it has come. This stops it by raising."""

    def start_item(self, number: int, items: int) -> None:
        """A batch goes on to its next item."""

    def recall(self, key: str) -> Any:
        """What `fetch` kept under `key`, or None."""

    def fetch(
        self, key: str, work: int, compute: Callable[[], Value], *, needs_slot: bool = True
    ) -> Value:
        """The cached value, or a new one. Tuples may come back as lists."""

    def expect(self, work: int) -> None:
        """Raise `TooExpensiveError` now, if so much more work would be refused."""

    def spend(self, work: int) -> None:
        """Call this before doing work that is not cached."""

    def spend_in_turn(self, work: int) -> AbstractContextManager[object]:
        """The same, around work that holds the GIL."""

    def record(self, work: int) -> None:
        """Count work that is already done."""


def budget_of(workspace: Workspace) -> Budget:
    return Budget(AUTO_WORK, MOST_WORK, workspace.record)


class LocalWorkspace:
    """For a command or a script: one thread, a cache in memory, and no limit on the total work."""

    limits = REQUEST_LIMITS

    def __init__(self, entries: int = 1024) -> None:
        self._values: FIFOCache[str, Any] = FIFOCache(entries)

    def watch(self, done: int, total: int) -> None:
        pass

    def start_item(self, number: int, items: int) -> None:
        pass

    def recall(self, key: str) -> Any:
        return self._values.get(key)

    def fetch(
        self, key: str, work: int, compute: Callable[[], Value], *, needs_slot: bool = True
    ) -> Value:
        if key in self._values:
            return cast(Value, self._values[key])
        value = self._values[key] = compute()
        return value

    def expect(self, work: int) -> None:
        pass

    def spend(self, work: int) -> None:
        pass

    def spend_in_turn(self, work: int) -> AbstractContextManager[object]:
        return nullcontext()

    def record(self, work: int) -> None:
        pass
