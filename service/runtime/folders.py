"""The cache folder, and scratch folders."""

import atexit
import logging
import os
import shutil
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from service.runtime.settings import SettingError

logger = logging.getLogger(__name__)


def usual_cache_folder() -> Path:
    return user_cache_path("oddsmith")


def open_cache_folder(chosen: Path | None) -> Path:
    """Return a writable cache folder. Call it before drawing: it points matplotlib there too."""
    try:
        folder = chosen or usual_cache_folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError) as error:
        if chosen:
            raise SettingError(f"ODDSMITH_CACHE_DIR must be a writable folder: {error}.") from None
        logger.warning("No cache folder is writable. Set ODDSMITH_CACHE_DIR for quicker starts.")
        folder = scratch_folder()
    os.environ["MPLCONFIGDIR"] = str(folder / "matplotlib")
    return folder


def scratch_folder() -> Path:
    """A new private folder that lasts as long as this process."""
    folder, owner = tempfile.mkdtemp(prefix="oddsmith-"), os.getpid()

    def remove() -> None:
        if os.getpid() == owner:  # workers inherit the exit handlers
            shutil.rmtree(folder, ignore_errors=True)

    atexit.register(remove)
    return Path(folder)
