"""Get-or-compute over memory, files and Redis. Values are JSON or plain bytes, never pickles."""

import json
import threading
import time
import zlib
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from cachetools import TTLCache

from service.cache.folder import FolderStore
from service.runtime.sources import digest_of_package

if TYPE_CHECKING:  # the commands keep files, and need not load Redis's client
    from service.cache.shared import SharedStore

KEY_PREFIX = f"oddsmith:{digest_of_package()}:"
_CHECKSUM_LENGTH = 8
_ENTRY_OVERHEAD = 800  # bytes for an entry's key and bookkeeping in memory
_POLL_SECONDS = 0.02
_KEPT_AS_FILES = "solve:"
_RAW = b"\0"  # no JSON starts so

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class CacheState(StrEnum):
    REDIS = "redis"
    MEMORY = "memory"
    DEGRADED = "degraded"


class Cache:
    """`files` keep the solvers' results, which may be large, for all of a server's workers."""

    def __init__(
        self,
        memory_bytes: int,
        ttl_seconds: int,
        shared: "SharedStore | None",
        files: FolderStore | None = None,
    ) -> None:
        self._files = files
        self._memory: TTLCache[str, bytes] = TTLCache(memory_bytes, ttl_seconds, getsizeof=_size)
        self._ttl_seconds = ttl_seconds
        self._shared = shared
        self._lock = threading.Lock()
        self._flights: dict[str, Future[Any]] = {}

    def state(self) -> CacheState:
        if self._shared is None:
            return CacheState.MEMORY
        return CacheState.REDIS if self._shared.is_working() else CacheState.DEGRADED

    def get(self, key: str, *, ask_redis: bool = True) -> Any:
        """None on a miss."""
        with self._lock:
            try:
                return _decode(self._memory[key])
            except KeyError:
                pass
        if (
            self._files
            and key.startswith(_KEPT_AS_FILES)
            and (entry := self._files.get(KEY_PREFIX + key))
        ):
            self._remember(key, entry)
            return _decode(entry)
        stored = self._shared.get(KEY_PREFIX + key) if self._shared and ask_redis else None
        if not stored or stored[:_CHECKSUM_LENGTH] != _checksum(key, stored[_CHECKSUM_LENGTH:]):
            return None
        self._remember(key, entry := stored[_CHECKSUM_LENGTH:])
        return _decode(entry)

    def put(self, key: str, value: object) -> None:
        entry = self.put_in_memory(key, value)
        if self._files and key.startswith(_KEPT_AS_FILES):
            self._files.put(KEY_PREFIX + key, entry)
        self.share({key: entry})

    def put_in_memory(self, key: str, value: object) -> bytes:
        """Keep a value in this process, and return it encoded for `share`."""
        entry = _RAW + value if isinstance(value, bytes) else _encode(value).encode()
        self._remember(key, entry)
        return entry

    def share(self, entries: Mapping[str, bytes]) -> None:
        if self._shared and entries:
            sealed = {
                KEY_PREFIX + key: _checksum(key, entry) + entry for key, entry in entries.items()
            }
            self._shared.put(sealed, self._ttl_seconds)

    def compute_once(self, key: str, compute: Callable[[], Any], patience: float) -> Any:
        """Compute and store a missing value, unless another thread or process is doing so.

        Threads share one outcome, be it a value or an error. Another process gets `patience`
        seconds to deliver.
        """
        ours: Future[Any] = Future()
        with self._lock:
            flight = self._flights.setdefault(key, ours)
        if flight is ours:
            try:
                ours.set_result(self._lead(key, compute, patience))
            except BaseException as error:
                ours.set_exception(error)
            finally:
                with self._lock:
                    del self._flights[key]
        return flight.result()

    def _lead(self, key: str, compute: Callable[[], Any], patience: float) -> Any:
        deadline = time.monotonic() + patience
        release = None
        while self._shared and time.monotonic() < deadline:
            if release := self._shared.claim(f"{KEY_PREFIX}claim:{key}", patience):
                break
            time.sleep(_POLL_SECONDS)
        try:
            value = self.get(key)
            if value is None:
                value = compute()
                self.put(key, value)
            return value
        finally:
            if release:
                release()

    def _remember(self, key: str, entry: bytes) -> None:
        if _size(entry) <= self._memory.maxsize:
            with self._lock:
                self._memory[key] = entry


def _decode(entry: bytes) -> Any:
    return entry[len(_RAW) :] if entry.startswith(_RAW) else json.loads(entry.decode())


def _size(entry: bytes) -> int:
    return len(entry) + _ENTRY_OVERHEAD


def _checksum(key: str, payload: bytes) -> bytes:
    """Covers the key too, so that a sound value under the wrong key is also a miss."""
    return b"%08x" % zlib.crc32(payload, zlib.crc32(key.encode()))
