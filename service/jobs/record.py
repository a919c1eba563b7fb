"""What is stored of a job, in format 1.

A job is a set of named parts. Those under `WORK` go when it ends. `RECORD` is a `Job` as JSON.
`RESULT` is the reply, or its problem. A review's lists are apart from it, in numbered parts that
hold a JSON value on each line. All are compressed with zlib.
"""

import json
import zlib
from enum import StrEnum
from typing import Any, NamedTuple

FORMAT = 1
RECORD, RESULT, WORK = "record", "result", "work."
REQUEST, PROGRESS = f"{WORK}request", f"{WORK}progress"
LONGEST_WAIT = 7 * 24 * 3600  # in seconds. A job that no worker takes is then removed
_QUICKLY = 1  # zlib's level


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Lane(StrEnum):
    """Each has a queue and processes of its own, so a short job never waits for a long one."""

    SHORT = "short"
    LONG = "long"


class Job(NamedTuple):
    """Times are seconds since 1970."""

    id: str
    path: str
    owner: str | None  # the name of an API key
    created_at: float
    ttl_seconds: int
    most_work: int
    most_memory: int
    code: str  # the version that split it: no other can merge its pieces
    request_id: str | None = None
    hands: int = 0
    pieces: int = 0  # in each pass over the hands. 0 if it is not split
    status: str = Status.QUEUED  # until it ends: see `Jobs.progress_of`
    ended_at: float | None = None
    http_status: int = 0
    lists: dict[str, int] | None = None  # the parts of each
    format: int = FORMAT

    @property
    def has_ended(self) -> bool:
        return self.ended_at is not None

    def pack(self) -> bytes:
        return pack(self._asdict())

    @classmethod
    def unpack(cls, packed: bytes | None) -> "Job | None":
        fields = unpack(packed) if packed else {}
        return cls(**fields) if fields.get("format") == FORMAT else None


def pack(value: Any) -> bytes:
    return pack_text(json.dumps(value, separators=(",", ":")))


def unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))


def pack_text(text: str) -> bytes:
    return zlib.compress(text.encode(), _QUICKLY)


def unpack_text(packed: bytes) -> str:
    return zlib.decompress(packed).decode()
