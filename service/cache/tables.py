"""Derived tables, kept as files."""

import logging
import os
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_UNREADABLE = (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error)

logger = logging.getLogger(__name__)


def load_or_build(path: Path, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    """A file that is missing, cut short or fails its checksum is built again."""
    table: NDArray[Any]
    try:
        with path.open("rb") as file:
            table = np.load(file, allow_pickle=False)["table"]
    except _UNREADABLE:
        table = build()
        try:
            _save(path, table)
        except OSError as error:
            logger.warning("Could not keep %s: %s", path.name, error)
    return table


def _save(path: Path, table: NDArray[Any]) -> None:
    """The file appears whole or not at all, however many processes write it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(".part", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            np.savez_compressed(file, table=table)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
