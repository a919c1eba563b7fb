"""Rate limits that replicas share through Redis. Without it, each worker counts for itself."""

import time
from collections.abc import Sequence
from functools import partial
from math import ceil

from limits import RateLimitItem
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from service.cache.shared import SharedStore

_ROUNDING_SECONDS = 0.501  # Redis rounds a key's time to live to the nearest second


class RateLimiter:
    def __init__(self, limits: Sequence[RateLimitItem], shared: SharedStore | None) -> None:
        self._limits = limits
        self._shared = shared
        self._local = FixedWindowRateLimiter(MemoryStorage())
        if shared:
            storage = RedisStorage("redis://", shared.pool, key_prefix="oddsmith:rate")
            self._in_redis = FixedWindowRateLimiter(storage)

    def seconds_to_wait(self, caller: str) -> int:
        """Count one request. 0 if it is within every limit."""
        if self._shared:
            wait = self._shared.attempt(partial(self._count, self._in_redis, caller))
            if wait is not None:
                return wait
        return self._count(self._local, caller)

    def _count(self, limiter: FixedWindowRateLimiter, caller: str) -> int:
        if all(limiter.hit(limit, caller) for limit in self._limits):
            return 0
        waits = [1]
        for limit in self._limits:
            window = limiter.get_window_stats(limit, caller)
            if not window.remaining:
                left = ceil(window.reset_time - time.time() + _ROUNDING_SECONDS)
                waits.append(min(left, limit.get_expiry()))
        return max(waits)
