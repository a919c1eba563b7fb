"""Who may call: API keys, a rate limit, CORS origins and trusted proxies, all off by default."""

import hmac
import re
from collections.abc import Mapping
from hashlib import sha256
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from flask import Flask, request
from flask_cors import CORS

from service.api.http.problems import ProblemError
from service.cache.shared import SharedStore
from service.runtime.settings import Settings

_GUARDED = ("/v1/", "/metrics")
KEY_NAME = "oddsmith.key_name"  # in a request's environment
_EXPOSED_HEADERS = ["Location", "Retry-After", "Server-Timing", "X-Cache", "X-Request-ID"]


def guard(app: Flask, settings: Settings, shared: SharedStore | None) -> None:
    if settings.cors_origins:
        # Escaped, since flask-cors would take an origin with brackets for a pattern.
        exact = [re.compile(re.escape(origin) + r"\Z") for origin in settings.cors_origins]
        CORS(
            app,
            origins="*" if "*" in settings.cors_origins else exact,
            methods=["GET", "POST", "DELETE"],
            expose_headers=_EXPOSED_HEADERS,
            max_age=3600,
            always_send=False,
        )
    if not settings.api_keys and not settings.rate_limit:
        return
    digests = [_digest(key) for key in settings.api_keys]
    limiter = None
    if settings.rate_limit:
        from service.cache.rate import RateLimiter  # its library is slow to load

        limiter = RateLimiter(settings.rate_limit, shared)

    @app.before_request
    def check_caller() -> None:
        route = request.url_rule.rule if request.url_rule else ""
        if request.method == "OPTIONS" or not route.startswith(_GUARDED):
            return
        key = _known_key(request.headers.get("Authorization", ""), digests)
        request.environ[KEY_NAME] = key
        # A wrong key counts against its address, which slows guessing.
        if limiter and not (route == "/metrics" and (key or not digests)):
            caller = key or client_address(request.environ, settings)
            if wait := limiter.seconds_to_wait(caller):
                detail = f"The rate limit is used up. Try again in {wait} s."
                raise ProblemError("rate_limited", detail, {"Retry-After": str(wait)})
        if digests and not key:
            detail = "Send a valid API key in the header 'Authorization: Bearer <key>'."
            raise ProblemError("unauthorized", detail, {"WWW-Authenticate": "Bearer"})


def client_address(environ: Mapping[str, Any], settings: Settings) -> str:
    """The nearest address in the chain that is not a trusted proxy's."""
    address: str = environ.get("REMOTE_ADDR", "")
    if not settings.trusted_proxies:
        return address
    hops = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
    try:
        while hops and _is_proxy(address, settings):
            address = str(_unmapped(hops.pop().strip()))
    except ValueError:
        pass  # the last good address stands
    return address


def _is_proxy(address: str, settings: Settings) -> bool:
    """A peer on a Unix socket has no address, and is on this machine."""
    if not address:
        return True
    forms = ip_address(address), _unmapped(address)
    return any(form in proxy for form in forms for proxy in settings.trusted_proxies)


def _unmapped(text: str) -> IPv4Address | IPv6Address:
    """An IPv6 socket names an IPv4 peer as ::ffff:192.0.2.1."""
    address = ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


def _known_key(authorization: str, digests: list[str]) -> str | None:
    """A name for the key. Every digest is compared in full, so timing tells nothing of any key."""
    scheme, _, key = authorization.strip().partition(" ")
    offered = _digest(key.strip())
    matches = sum(hmac.compare_digest(offered, digest) for digest in digests)
    return f"key-{offered[:16]}" if matches and scheme.lower() == "bearer" else None
