"""Jobs in Redis, for any number of machines. Each is one hash."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import Any

import redis
from dramatiq import Broker, Message
from dramatiq.brokers.redis import MAINTENANCE_SCALE, RedisBroker
from redis.backoff import ConstantBackoff, NoBackoff
from redis.retry import Retry

from service.cache.addresses import limit_name_lookups
from service.jobs.errors import EvictingRedisError, JobGoneError, JobsUnavailableError
from service.jobs.record import WORK, Lane
from service.jobs.store import ACTOR, LINKS
from service.runtime.settings import SettingError

_PREFIX = "oddsmith-jobs:"
_WAITING, _OPEN = f"{_PREFIX}waiting", f"{WORK}open"
_REQUEST_TIMEOUT, _WORKER_TIMEOUT = 1, 10  # in seconds
_SILENT_WORKER_MILLISECONDS = 15_000  # after which its pieces are given to others

_IF_OPEN = f"if redis.call('hexists', KEYS[1], '{_OPEN}') == 0 then return 0 end "
_PUT = _IF_OPEN + "redis.call('hset', KEYS[1], unpack(ARGV)) return 1"
# ARGV: the job, the seconds, then the parts. It frees memory first, so a full Redis still runs it.
_CLOSE = f"""{_IF_OPEN}
for _, name in ipairs(redis.call('hkeys', KEYS[1])) do
    if name:sub(1, {len(WORK)}) == '{WORK}' then redis.call('hdel', KEYS[1], name) end
end
redis.call('hdel', KEYS[2], ARGV[1])
redis.call('hset', KEYS[1], unpack(ARGV, 3))
return redis.call('expire', KEYS[1], ARGV[2])
"""


class RedisJobStore:
    """A worker waits for Redis however long it is away. A request does not."""

    def __init__(self, url: str, *, is_worker: bool) -> None:
        timeout = _WORKER_TIMEOUT if is_worker else _REQUEST_TIMEOUT
        # One more try lets a request replace a connection that a restart of Redis has closed.
        retry = Retry(NoBackoff(), 1, (redis.ConnectionError,))
        try:
            pool = redis.ConnectionPool.from_url(
                url,
                socket_timeout=timeout,
                socket_connect_timeout=timeout,
                retry=Retry(ConstantBackoff(1), -1) if is_worker else retry,
                protocol=2,
            )
            pool.connection_kwargs["decode_responses"] = False  # whatever the URL says
            pool.connection_class(**pool.connection_kwargs)  # does not connect
        except (TypeError, ValueError, redis.RedisError):
            raise SettingError("ODDSMITH_JOBS_URL has an option that is not valid.") from None
        limit_name_lookups(pool, timeout)
        self._client = client = redis.Redis(connection_pool=pool)
        self._put, self._close = client.register_script(_PUT), client.register_script(_CLOSE)
        self._broker = RedisBroker(  # type: ignore[no-untyped-call]
            client=client,
            namespace=f"{_PREFIX}queue",
            middleware=[],
            heartbeat_timeout=_SILENT_WORKER_MILLISECONDS,
            maintenance_chance=MAINTENANCE_SCALE // 20,
        )

    @contextmanager
    def _redis(self) -> Iterator[Any]:
        try:
            yield self._client
        except (redis.RedisError, OSError) as error:
            # Only the error's class: its text can hold parts of the URL.
            raise JobsUnavailableError(type(error).__name__) from None

    def check(self) -> None:
        with self._redis() as client:
            policy = client.info("memory").get("maxmemory_policy", "noeviction")
        if policy != "noeviction":
            raise EvictingRedisError(policy)

    def create(self, job: str, seconds: int) -> None:
        with self._redis() as client:
            client.pipeline().hset(_key(job), _OPEN, "").expire(_key(job), seconds).execute()

    def put(self, job: str, parts: Mapping[str, bytes]) -> None:
        with self._redis():
            if not self._put([_key(job)], _flat(parts)):
                raise JobGoneError

    def get(self, job: str, name: str) -> bytes | None:
        with self._redis() as client:
            part: bytes | None = client.hget(_key(job), name)
        return part

    def parts(self, job: str, prefix: str) -> dict[str, bytes]:
        with self._redis() as client:
            names = [
                each
                for each in map(bytes.decode, client.hkeys(_key(job)))
                if each.startswith(prefix)
            ]
            found = zip(names, client.hmget(_key(job), names) if names else (), strict=True)
        return {name: part for name, part in found if part is not None}

    def admit(self, job: str, caller: str, seconds: int) -> None:
        with self._redis() as client:
            client.hset(_WAITING, job, caller)
            self._keep(job, seconds)

    def waiting(self) -> dict[str, str]:
        with self._redis() as client:
            callers = {
                job.decode(): each.decode() for job, each in client.hgetall(_WAITING).items()
            }
            asked = client.pipeline(transaction=False)
            for job in callers:
                asked.exists(_key(job))
            if expired := [
                job for job, is_kept in zip(callers, asked.execute(), strict=True) if not is_kept
            ]:
                client.hdel(_WAITING, *expired)
        return {job: caller for job, caller in callers.items() if job not in expired}

    def close(self, job: str, parts: Mapping[str, bytes], seconds: int) -> None:
        with self._redis():
            if self._close([_key(job), _WAITING], [job, seconds, *_flat(parts)]):
                self._keep(job, seconds)

    def delete(self, job: str) -> None:
        with self._redis() as client:
            client.pipeline().unlink(_key(job), *self._links_to(job)).hdel(_WAITING, job).execute()

    def link(self, name: str, job: str, *, replace: bool) -> str:
        self.put(job, {LINKS + name: b""})
        with self._redis() as client:
            seconds = max(1, client.ttl(_key(job)))
            client.set(_key(LINKS + name), job, ex=seconds, nx=not replace)
        return self.follow(name) or job

    def follow(self, name: str) -> str | None:
        with self._redis() as client:
            job = client.get(_key(LINKS + name))
        return job.decode() if job else None

    def send(self, lane: Lane, job: str, piece: str) -> None:
        with self._redis():
            self._broker.enqueue(Message(lane, ACTOR, (job, piece), {}, {}))

    def broker(self) -> Broker:
        return self._broker

    def _links_to(self, job: str) -> list[str]:
        names = self.parts(job, LINKS)
        return [_key(name) for name in names if self.follow(name.removeprefix(LINKS)) == job]

    def _keep(self, job: str, seconds: int) -> None:
        for key in (_key(job), *self._links_to(job)):
            self._client.expire(key, seconds)


def _flat(parts: Mapping[str, bytes]) -> list[Any]:
    return [*chain.from_iterable(parts.items())]


def _key(name: str) -> str:
    return _PREFIX + name
