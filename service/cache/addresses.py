"""Connect to Redis by name without waiting long for the name: no socket timeout covers a lookup."""

import socket
import threading
from contextlib import suppress
from typing import Any

import redis


class _Addresses:
    """Looks a host up afresh for each new connection, and falls back on the last answer."""

    def __init__(self, host: str, seconds: float) -> None:
        self._host, self._seconds = host, seconds
        self._known: list[str] = []
        self._lookup: threading.Thread | None = None
        self._lock = threading.Lock()

    def find(self) -> list[str]:
        with self._lock:
            if not (self._lookup and self._lookup.is_alive()):
                self._lookup = threading.Thread(target=self._look_up, daemon=True)
                self._lookup.start()
            lookup = self._lookup
        lookup.join(self._seconds)
        if not self._known:
            raise TimeoutError("The host's address is not known yet.")
        return self._known

    def _look_up(self) -> None:
        with suppress(OSError, UnicodeError):
            found = socket.getaddrinfo(self._host, None, type=socket.SOCK_STREAM)
            self._known = [str(address[0]) for *_, address in found]


def limit_name_lookups(pool: redis.ConnectionPool, seconds: float) -> None:
    """Make the pool's connections wait `seconds` at most for their host's address."""
    if not issubclass(pool.connection_class, redis.Connection):
        return  # a Unix socket
    name = pool.connection_kwargs["host"]
    addresses = _Addresses(name, seconds)

    class ByAddress(redis.Connection):
        def _connect(self) -> Any:
            *others, last = addresses.find()
            for address in others:
                with suppress(OSError):
                    return self._connect_to(address)
            return self._connect_to(last)

        def _connect_to(self, address: str) -> Any:
            self.host = address
            try:
                return super()._connect()  # type: ignore[no-untyped-call]
            finally:
                self.host = name

    class ByAddressWithTls(redis.SSLConnection, ByAddress):
        """TLS wraps the socket afterwards, and checks the certificate against the name."""

    is_secure = issubclass(pool.connection_class, redis.SSLConnection)
    pool.connection_class = ByAddressWithTls if is_secure else ByAddress
