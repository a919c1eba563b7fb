"""The workspace of long work on hands: solved tables are kept, and there may be a limit in all."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from service.cache.folder import FolderStore
from service.cache.store import Cache
from service.poker.core.errors import TooExpensiveError
from service.runtime.settings import Settings
from service.workspace.work import SECOND, TABLE_KEYS, LocalWorkspace, Value

_TABLES_IN_MEMORY, _YEAR = 32 << 20, 365 * 24 * 3600


class KeepingWorkspace(LocalWorkspace):
    """Other results seldom come up twice, and would only push the rest out of the `cache`."""

    def __init__(self, cache: Cache, most_work: int | None = None, other_ways: str = "") -> None:
        super().__init__()
        self._cache, self._most_work, self._other_ways = cache, most_work, other_ways
        self.spent = self.expected = 0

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
        self.expected = max(self.expected, self.spent + work)
        if self._most_work is not None and self.spent + work > self._most_work:
            limit = f"{self._most_work / (60 * SECOND):.3g} minutes"
            raise TooExpensiveError(f"All this would take over {limit}. {self._other_ways}")

    def spend(self, work: int) -> None:
        self.expect(work)
        self.spent += work

    def record(self, work: int) -> None:
        self.spent += work


def cache_of_tables(cache_folder: Path, settings: Settings) -> Cache:
    """For commands, streams and jobs. It outlasts the process."""
    files = FolderStore(cache_folder / "solved", settings.disk_cache_mb << 20, _YEAR)
    return Cache(_TABLES_IN_MEMORY, _YEAR, None, files)
