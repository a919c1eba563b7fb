"""Entries as files, for those too large for memory or wanted by a later process."""

import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from service.runtime.sealed_files import read_sealed, write_sealed

_TIDYINGS_PER_FILLING = 50


class FolderStore:
    """Any number of processes may share the folder. The least recently used files go first."""

    def __init__(self, folder: Path, most_bytes: int, ttl_seconds: float) -> None:
        self._folder, self._most_bytes, self._ttl_seconds = folder, most_bytes, ttl_seconds
        self._bytes_until_tidying = 0

    def get(self, key: str) -> bytes | None:
        path = self._path(key)
        with suppress(OSError):
            if time.time() - (written := path.stat().st_mtime) < self._ttl_seconds:
                os.utime(path, (time.time(), written))
                return read_sealed(path)
        return None

    def put(self, key: str, entry: bytes) -> None:
        write_sealed(self._path(key), entry)
        self._bytes_until_tidying -= len(entry)
        if self._bytes_until_tidying < 0:  # listing every file takes far longer than a small solve
            self._bytes_until_tidying = self._most_bytes // _TIDYINGS_PER_FILLING
            self._tidy()

    def _tidy(self) -> None:
        with suppress(OSError):  # another process may be tidying too
            files = [(each.stat(), each) for each in self._folder.glob("*.entry")]
            room = self._most_bytes
            for status, path in sorted(files, key=lambda each: -each[0].st_atime):
                if (room := room - status.st_size) < 0:
                    path.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / f"{sha256(key.encode()).hexdigest()[:32]}.entry"
