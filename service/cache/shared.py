"""Redis, for a service that must answer without it.

One failure takes Redis out of use, and a background thread brings it back. So an outage costs the
requests in flight one short timeout each, and later requests nothing.
"""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar, cast

import redis
from redis.backoff import NoBackoff
from redis.lock import Lock
from redis.retry import Retry

from service.cache.addresses import limit_name_lookups
from service.runtime.settings import SettingError

TIMEOUT_SECONDS = 0.05
_PIECE = 1 << 18  # bytes
_RETRY_SECONDS = 1.0
_COMPLAINT_SECONDS = 60
_PROBE_KEY = "oddsmith:probe"
_PROBE_SCRIPT = "return redis.call('exists', KEYS[1])"

Result = TypeVar("Result")

logger = logging.getLogger(__name__)


class SharedStore:
    def __init__(self, url: str) -> None:
        try:
            self.pool = redis.ConnectionPool.from_url(
                url,
                socket_timeout=TIMEOUT_SECONDS,
                socket_connect_timeout=TIMEOUT_SECONDS,
                retry=Retry(NoBackoff(), 0),
                protocol=2,
            )
            self.pool.connection_kwargs["decode_responses"] = False  # whatever the URL says
            self.pool.connection_class(**self.pool.connection_kwargs)  # does not connect
        except (TypeError, ValueError, redis.RedisError):
            raise SettingError("ODDSMITH_REDIS_URL has an option that is not valid.") from None
        limit_name_lookups(self.pool, TIMEOUT_SECONDS)
        self._client = redis.Redis(connection_pool=self.pool)
        self._outage = threading.Lock()  # held for as long as Redis is out of use
        self._probe = self._client.register_script(_PROBE_SCRIPT)
        self._next_complaint: dict[str, float] = {}

    def attempt(self, command: Callable[[], Result]) -> Result | None:
        """The command's result, or None if Redis cannot give it."""
        if self._outage.locked():
            return None
        try:
            return command()
        except redis.exceptions.LockError:
            return None  # the claim had run out
        except redis.ResponseError as refusal:
            self._note(refusal)
            return None
        except (redis.RedisError, OSError) as error:
            if self._outage.acquire(blocking=False):
                # Only the error's class: its text can hold parts of the URL.
                logger.warning("Redis is out of use (%s)", type(error).__name__)
                threading.Thread(target=self._wait_for_recovery, daemon=True).start()
            return None

    def get(self, key: str) -> bytes | None:
        """A large entry may have lost a piece, which its checksum shows."""
        pieces = [cast(bytes | None, self.attempt(lambda: self._client.get(key))) or b""]
        with suppress(redis.RedisError, OSError):
            while len(pieces[-1]) == _PIECE:
                pieces.append(cast(bytes, self._client.get(f"{key}:{len(pieces)}") or b""))
        return b"".join(pieces) or None

    def put(self, entries: Mapping[str, bytes], seconds: int) -> bool:
        """In one round trip, and one more for each further piece of a large entry.

        Whole, such an entry would outlast the timeout. Failing to send it says little of Redis.
        """
        pipeline = self._client.pipeline(transaction=False)
        for key, value in entries.items():
            pipeline.set(key, value[:_PIECE], ex=seconds)
        if not self.attempt(pipeline.execute):
            return False
        for key, value in entries.items():
            for number, start in enumerate(range(_PIECE, len(value), _PIECE), 1):
                try:
                    self._client.set(f"{key}:{number}", value[start : start + _PIECE], ex=seconds)
                except (redis.RedisError, OSError):
                    return False
        return True

    def is_working(self) -> bool:
        """Tried with a write, which a full Redis refuses, and a script, as rate limits use."""
        is_writable = self.put({_PROBE_KEY: b""}, 10)
        return is_writable and self.attempt(lambda: self._probe([_PROBE_KEY])) is not None

    def claim(self, key: str, seconds: float) -> Callable[[], object] | None:
        """A function that gives the claim up, or None while another process holds it.

        With no Redis to ask, every claim succeeds.
        """
        lock = Lock(self._client, key, timeout=seconds, blocking=False)
        if self.attempt(lock.acquire) is False:
            return None
        return lambda: self.attempt(lock.release)

    def _note(self, refusal: redis.ResponseError) -> None:
        """Redis is there, so it stays in use for whatever it still does."""
        if isinstance(refusal, redis.ReadOnlyError):
            # After a failover these lead to the old primary. New ones look the name up again.
            self.pool.disconnect(inuse_connections=False)
        kind, now = type(refusal).__name__, time.monotonic()
        if now >= self._next_complaint.get(kind, now):
            self._next_complaint[kind] = now + _COMPLAINT_SECONDS
            reason = str(refusal).rpartition("caused error: ")[2]  # without a pipeline's command
            logger.warning("Redis refused a command (%s): %s", kind, reason)

    def _wait_for_recovery(self) -> None:
        while True:
            time.sleep(_RETRY_SECONDS)
            try:
                self.pool.disconnect(inuse_connections=False)
                self._client.ping()
            except (redis.RedisError, OSError):
                continue
            logger.info("Redis is back in use")
            self._outage.release()
            return
