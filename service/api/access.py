"""Who may call: API keys, a rate limit, CORS origins and trusted proxies, all off by default."""

import hmac
import re
from collections.abc import Mapping
from hashlib import sha256
from ipaddress import ip_address
from typing import Any

from flask import Flask, request
from flask_cors import CORS

from service.api.problems import ProblemError
from service.cache.shared import SharedStore
from service.settings import Settings

_GUARDED = ("/v1/", "/metrics")
_EXPOSED_HEADERS = ["Retry-After", "Server-Timing", "X-Cache", "X-Request-ID"]


def guard(app: Flask, settings: Settings, shared: SharedStore | None) -> None:
    if settings.cors_origins:
        # Escaped, since flask-cors would take an origin with brackets for a pattern.
        exact = [re.compile(re.escape(origin) + r"\Z") for origin in settings.cors_origins]
        CORS(
            app,
            origins="*" if "*" in settings.cors_origins else exact,
            methods=["GET", "POST"],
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
    if settings.trusted_proxies:
        hops = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
        try:
            while hops and any(ip_address(address) in proxy for proxy in settings.trusted_proxies):
                address = str(ip_address(hops.pop().strip()))
        except ValueError:
            pass  # the last good address stands
    return address


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


def _known_key(authorization: str, digests: list[str]) -> str | None:
    """A name for the key. Every digest is compared in full, so timing tells nothing of any key."""
    scheme, _, key = authorization.strip().partition(" ")
    offered = _digest(key.strip())
    matches = sum(hmac.compare_digest(offered, digest) for digest in digests)
    return f"key-{offered[:16]}" if matches and scheme.lower() == "bearer" else None
