"""Requests that could hold up a worker's other callers, as a path, a body and a media type."""

import json
from itertools import combinations

JSON, TEXT = "application/json", "text/plain"


def _omaha_patterns():
    """Each is one that can be dealt, or the reading would stop at it."""
    fours, threes = (map("".join, combinations("AKQJT98765432", size)) for size in (4, 3))
    patterns = [ranks + suits for ranks in fours for suits in ("", "ds", "ss", "r")]
    return ",".join([*patterns, *(ranks + "*" for ranks in threes)][:3000])


def _json(path, **body):
    return path, json.dumps(body).encode(), JSON


_UNKNOWN = {"path": "/v1/odds/pot", "body": {f"{key:x}": 0 for key in range(100)}}
HOGS = {
    "16,000 exclusions": _json("/v1/ranges", range="AA" + "!*" * 16_000),
    "2,999 exclusions": _json("/v1/ranges", range="AA" + "!*" * 2_999),
    "3,000 Omaha patterns": _json(
        "/v1/odds/equity", game="omaha", players=["AsKsQhJh", _omaha_patterns()]
    ),
    "1,000 items of unknown keys": _json("/v1/batch", requests=[_UNKNOWN] * 1000),
    "a tree of too many nodes": _json(
        "/v1/solve",
        board="Td9d6hQc",
        ranges=["AA", "KK"],
        pot=1,
        stack=1e3,
        raises=[0.2, 0.3, 0.4],
        most_raises=9,
    ),
    "8 MB of stars": ("/v1/hands/review", b"***** " * 1_390_000, TEXT),
    "8 MB of empty rows": (
        "/v1/hands/review",
        b"-- ending hand #1 --\n" + b",,\n" * 2_700_000,
        TEXT,
    ),
    "2.7 million empty hands": (
        "/v1/hands/review",
        b'{"hands":[' + b"[]," * 2_700_000 + b"[]]}",
        JSON,
    ),
}
