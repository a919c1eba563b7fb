"""Kernels and tables, kept as files. One that is missing or damaged is made again."""

import io
import pickle
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numpy.typing import NDArray

from service.runtime.sealed_files import read_sealed, write_sealed


def load_or_build(path: Path, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    if content := read_sealed(path):
        table: NDArray[Any] = np.load(io.BytesIO(zlib.decompress(content)))
        return table
    table, saved = build(), io.BytesIO()
    np.save(saved, table)
    write_sealed(path, zlib.compress(saved.getvalue(), level=1))
    return table


class KernelFile(NullCache):  # type: ignore[misc]
    """Stands in for Numba's own cache, which runs damaged machine code, raises when it cannot
    write, and falls back on writing beside the source.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def load_overload(self, _signature: Any, context: Any) -> Any:
        context.refresh()
        content = read_sealed(self._path)
        return CompileResult._rebuild(context, *pickle.loads(content)) if content else None

    def save_overload(self, _signature: Any, compiled: Any) -> None:
        assert not compiled.library.has_dynamic_globals, "A large global array is only an address"
        write_sealed(self._path, dumps(compiled._reduce()))
