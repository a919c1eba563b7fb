"""The workspace of long work on hands: solved tables are kept, and there may be a limit in all."""

from collections.abc import Callable
from typing import Any, cast

from service.cache.store import Cache
from service.poker.core.errors import TooExpensiveError
from service.workspace.work import SECOND, TABLE_KEYS, LocalWorkspace, Value


class KeepingWorkspace(LocalWorkspace):
    """Other results seldom come up twice, and would only push the rest out of the `cache`."""

    def __init__(self, cache: Cache, most_work: int | None = None, other_ways: str = "") -> None:
        super().__init__()
        self._cache, self._most_work, self._other_ways, self._spent = (
            cache,
            most_work,
            other_ways,
            0,
        )

    def recall(self, key: str) -> Any:
        return self._cache.get(key) if key.startswith(TABLE_KEYS) else super().recall(key)

    def fetch(
        self, key: str, work: int, compute: Callable[[], Value], *, needs_slot: bool = True
    ) -> Value:
        if (value := self.recall(key)) is not None:
            return cast(Value, value)
        self.spend(work)
        if key.startswith(TABLE_KEYS):
            return cast(
                Value, self._cache.compute_once(key, compute, patience=2 + 4 * work / SECOND)
            )
        return super().fetch(key, work, compute)

    def expect(self, work: int) -> None:
        if self._most_work is not None and self._spent + work > self._most_work:
            minutes = self._most_work / (60 * SECOND)
            raise TooExpensiveError(
                f"These hands would take over {minutes:.3g} minutes. {self._other_ways}"
            )

    def spend(self, work: int) -> None:
        self.expect(work)
        self._spent += work

    def record(self, work: int) -> None:
        self._spent += work
