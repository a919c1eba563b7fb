"""Files that carry a checksum, so that a damaged one counts as missing."""

import logging
import os
import tempfile
from hashlib import sha256
from pathlib import Path

_DIGEST_BYTES = sha256().digest_size

logger = logging.getLogger(__name__)


def read_sealed(path: Path) -> bytes | None:
    try:
        sealed = path.read_bytes()
    except OSError:
        return None
    digest, content = sealed[:_DIGEST_BYTES], sealed[_DIGEST_BYTES:]
    return content if digest == sha256(content).digest() else None


def write_sealed(path: Path, content: bytes) -> None:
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
