"""Kernels and tables, kept as files. One that is missing or damaged is made again."""

import io
import logging
import os
import pickle
import tempfile
import zlib
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numpy.typing import NDArray

_DIGEST_BYTES = sha256().digest_size

logger = logging.getLogger(__name__)


def load_or_build(path: Path, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    if content := _read(path):
        table: NDArray[Any] = np.load(io.BytesIO(zlib.decompress(content)))
        return table
    table, saved = build(), io.BytesIO()
    np.save(saved, table)
    _write(path, zlib.compress(saved.getvalue(), level=1))
    return table


class KernelFile(NullCache):  # type: ignore[misc]
    """Stands in for Numba's own cache, which runs damaged machine code, raises when it cannot
    write, and falls back on writing beside the source.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def load_overload(self, _signature: Any, context: Any) -> Any:
        context.refresh()
        content = _read(self._path)
        return CompileResult._rebuild(context, *pickle.loads(content)) if content else None

    def save_overload(self, _signature: Any, compiled: Any) -> None:
        assert not compiled.library.has_dynamic_globals, "A large global array is only an address"
        _write(self._path, dumps(compiled._reduce()))


def _read(path: Path) -> bytes | None:
    try:
        sealed = path.read_bytes()
    except OSError:
        return None
    digest, content = sealed[:_DIGEST_BYTES], sealed[_DIGEST_BYTES:]
    return content if digest == sha256(content).digest() else None


def _write(path: Path, content: bytes) -> None:
    """The file appears whole or not at all, however many processes write it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(".part", dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(sha256(content).digest() + content)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        logger.warning("Could not keep %s: %s", path.name, error)
