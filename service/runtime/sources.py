"""Name a version of the code by its sources, so that nobody has to remember to raise a number."""

from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def digest_of(*folders: str, context: object = "") -> str:
    """Changes with any Python file under `folders` of the package, and with `context`."""
    digest = sha256(repr(context).encode())
    for folder in folders:
        for source in sorted((_PACKAGE / folder).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
