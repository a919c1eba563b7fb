"""Settings, read from ODDSMITH_* environment variables."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from limits import RateLimitItem

PREFIX = "ODDSMITH_"
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
MOST_HEAVY_SLOTS = 16


class SettingError(Exception):
    """Names the variable. It never quotes the value of a secret one."""


@dataclass(frozen=True)
class Settings:
    redis_url: str | None = field(default=None, repr=False)
    cache_dir: Path | None = None
    cache_ttl_seconds: int = 7 * 24 * 3600
    memory_cache_mb: int = 16
    disk_cache_mb: int = 1024
    heavy_slots: int = 2
    most_streamed_hands: int = 100_000
    jobs_url: str | None = field(default=None, repr=False)
    jobs_dir: Path | None = None
    job_seconds: int = 3600
    job_memory_mb: int = 4096
    most_job_hands: int = 100_000
    most_waiting_jobs: int = 10
    job_ttl_seconds: int = 24 * 3600
    api_keys: tuple[str, ...] = field(default=(), repr=False)
    rate_limit: tuple["RateLimitItem", ...] = ()
    cors_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    log_level: str = "INFO"


def read_settings(environment: Mapping[str, str]) -> Settings:
    """A variable that is empty counts as unset."""
    names = {PREFIX + setting.upper(): setting for setting in _READERS}
    for name in environment:
        # Only near misses: orchestrators set ODDSMITH_PORT and the like on their own.
        if name.startswith(PREFIX) and name not in names:
            for meant in get_close_matches(name.removeprefix(PREFIX).lower(), _READERS, 1, 0.75):
                raise SettingError(
                    f"{name} is not a setting. Did you mean {PREFIX}{meant.upper()}?"
                )
    values = {}
    for name, setting in [*names.items(), ("REDIS_URL", "redis_url")]:
        text = environment.get(name, "").strip()
        if text and setting not in values:
            reader, expected = _READERS[setting]
            try:
                values[setting] = reader(text)
            except (ValueError, RuntimeError):
                raise SettingError(f"{name} must be {expected}.") from None
    return Settings(**values)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _items(text: str) -> list[str]:
    items = text.replace(",", " ").split()
    _require(items)
    return items


def _whole_number(lowest: int, highest: int) -> tuple[Callable[[str], int], str]:
    def read(text: str) -> int:
        _require(lowest <= int(text) <= highest)
        return int(text)

    return read, f"a whole number from {lowest} to {highest:,}"


def _redis_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme == "unix":
        _require(url.path)
    else:
        _require(url.scheme in ("redis", "rediss") and url.hostname and url.port != 0)
        _require(re.fullmatch(r"/?\d*", url.path) and not url.fragment)
    return text


def _api_keys(text: str) -> tuple[str, ...]:
    _require(all(key.isascii() and key.isprintable() for key in _items(text)))
    return tuple(_items(text))


def _rate_limit(text: str) -> tuple["RateLimitItem", ...]:
    from limits import parse_many  # slow to load, so only where a limit is set

    limits = tuple(parse_many(text))
    _require(all(limit.amount > 0 for limit in limits))
    return limits


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.lower().removesuffix("/") for origin in _items(text))
    pattern = r"\*|[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d+)?"
    _require(all(re.fullmatch(pattern, origin) for origin in origins))
    # Browsers leave a scheme's own port out.
    return tuple(re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", each) for each in origins)


def _log_level(text: str) -> str:
    _require(text.upper() in LOG_LEVELS)
    return text.upper()


_FOLDER = lambda text: Path(text).expanduser().absolute(), "the path of a folder"
_READERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "redis_url": (_redis_url, "a URL such as redis://localhost:6379/0"),
    "cache_dir": _FOLDER,
    "cache_ttl_seconds": _whole_number(1, 365 * 24 * 3600),
    "memory_cache_mb": _whole_number(1, 65_536),
    "disk_cache_mb": _whole_number(1, 1 << 20),
    "heavy_slots": _whole_number(1, MOST_HEAVY_SLOTS),
    "most_streamed_hands": _whole_number(1, 10_000_000),
    "jobs_url": (_redis_url, "a URL such as redis://localhost:6380/0"),
    "jobs_dir": _FOLDER,
    "job_seconds": _whole_number(10, 24 * 3600),
    "job_memory_mb": _whole_number(256, 1 << 20),
    "most_job_hands": _whole_number(1, 10_000_000),
    "most_waiting_jobs": _whole_number(1, 100_000),
    "job_ttl_seconds": _whole_number(1, 365 * 24 * 3600),
    "api_keys": (_api_keys, "keys of printable ASCII, separated by commas"),
    "rate_limit": (_rate_limit, "a rate such as 100/minute, or several: 10/second,1000/hour"),
    "cors_origins": (_origins, "origins such as https://example.com, separated by commas, or *"),
    "trusted_proxies": (
        lambda text: tuple(map(ip_network, _items(text))),
        "addresses or networks such as 127.0.0.1,10.0.0.0/8",
    ),
    "log_level": (_log_level, f"one of {', '.join(LOG_LEVELS)}"),
}
