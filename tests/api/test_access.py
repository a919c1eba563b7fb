import re
import subprocess
import time

import pytest

from service.api.app import create_app
from service.runtime.settings import read_settings
from tests.support.servers import ROOT, free_port, is_listening, send, wait_until

POT, BODY = "/v1/odds/pot", {"pot": 10, "bet": 5}


def client_with(**settings):
    environment = {f"ODDSMITH_{name.upper()}": value for name, value in settings.items()}
    return create_app(read_settings(environment)).test_client()


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def test_everything_is_open_by_default(api):
    response = api.client.post(POT, json=BODY, headers={"Origin": "https://example.com"})
    assert response.status_code == 200
    assert "Access-Control-Allow-Origin" not in response.headers


def test_keys_guard_the_api_and_the_metrics_but_not_health_or_the_pages():
    client = client_with(api_keys="first, second")
    for headers in (
        {},
        bearer("firs"),
        bearer("fírst"),
        bearer(""),
        {"Authorization": "Basic first"},
    ):
        response = client.post(POT, json=BODY, headers=headers)
        assert (response.status_code, response.json["code"]) == (401, "unauthorized")
        assert response.headers["WWW-Authenticate"] == "Bearer"
    for headers in (bearer("first"), {"Authorization": "bearer  second"}):
        assert client.post(POT, json=BODY, headers=headers).status_code == 200
    assert [client.get(path).status_code for path in ("/metrics", "/v1/caribbean/paytables")] == [
        401,
        401,
    ]
    for path in ("/healthz", "/readyz", "/", "/docs", "/openapi.json"):
        with client.get(path) as response:
            assert response.status_code == 200


def test_only_listed_origins_may_call_and_their_preflight_needs_no_key():
    client = client_with(cors_origins="https://trainer.example/", api_keys="first")
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    preflight = client.options(POT, headers={"Origin": "https://trainer.example", **asking})
    assert preflight.status_code == 200
    assert preflight.headers["Access-Control-Allow-Headers"] == "authorization"
    refusal = client.post(POT, json=BODY, headers={"Origin": "https://trainer.example"})
    assert refusal.headers["Access-Control-Allow-Origin"] == "https://trainer.example"
    for origin in ("https://trainer.example.org", "https://trainerxexample"):
        assert (
            "Access-Control-Allow-Origin"
            not in client.options(POT, headers={"Origin": origin, **asking}).headers
        )


def test_each_key_has_a_rate_of_its_own():
    client = client_with(api_keys="first,second", rate_limit="2/hour")
    keys = ["first", "first", "first", "second", "wrong", "other", "guess"]
    statuses = [client.post(POT, json=BODY, headers=bearer(key)).status_code for key in keys]
    assert statuses == [200, 200, 429, 200, 401, 401, 429]
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize(
    ("proxies", "statuses"), [("", [200, 429, 429]), ("127.0.0.0/8", [200, 200, 429])]
)
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(proxies, statuses):
    client = client_with(rate_limit="1/hour", trusted_proxies=proxies)
    chains = ["192.0.2.1", "192.0.2.2", "192.0.2.99, 192.0.2.1"]
    assert [
        client.post(POT, json=BODY, headers={"X-Forwarded-For": chain}).status_code
        for chain in chains
    ] == statuses


@pytest.mark.parametrize("peer", ["", "::ffff:127.0.0.1"], ids=["unix socket", "IPv4 on IPv6"])
def test_a_proxy_is_trusted_on_any_kind_of_socket(peer):
    client = client_with(rate_limit="1/hour", trusted_proxies="127.0.0.1")
    assert [
        client.post(
            POT, json=BODY, headers={"X-Forwarded-For": caller}, environ_base={"REMOTE_ADDR": peer}
        ).status_code
        for caller in ("192.0.2.1", "192.0.2.2", "::ffff:192.0.2.1")
    ] == [200, 200, 429]


@pytest.mark.parametrize(
    ("setting", "origin"),
    [
        ("https://example.com:443", "https://example.com"),
        ("http://example.com:80/", "http://example.com"),
        ("https://example.com:80", "https://example.com:80"),
    ],
)
def test_an_origin_matches_as_browsers_write_it(setting, origin):
    response = client_with(cors_origins=setting).post(POT, json=BODY, headers={"Origin": origin})
    assert response.headers["Access-Control-Allow-Origin"] == origin


def test_retry_after_covers_every_limit_that_is_used_up():
    client = client_with(rate_limit="2/second,2/minute")
    *_, refusal = [client.post(POT, json=BODY) for _ in range(3)]
    assert 50 < int(refusal.headers["Retry-After"]) <= 60


def test_waiting_for_retry_after_is_enough(start_app, redis_server):
    service = start_app(redis_url=redis_server.url, rate_limit="1/2 seconds")
    service.post(POT, BODY)
    [key] = redis_server.client.keys("oddsmith:rate*")
    redis_server.client.pexpire(key, 1490)  # which Redis reports as 1 s
    time.sleep(int(service.post(POT, BODY).headers["Retry-After"]))
    assert service.post(POT, BODY).status == 200


def test_replicas_share_the_rate_limit_and_keep_one_without_redis(start_app, redis_server):
    services = [start_app(redis_url=redis_server.url, rate_limit="3/hour") for _ in range(2)]
    replies = [service.post(POT, BODY) for service in services * 2]
    assert [reply.status for reply in replies] == [200, 200, 200, 429]
    assert replies[-1].json["code"] == "rate_limited"
    assert 3500 < int(replies[-1].headers["Retry-After"]) <= 3600
    redis_server.kill()
    assert [services[0].post(POT, BODY).status for _ in range(4)] == [200, 200, 200, 429]


@pytest.fixture
def proxied(need, start_service, redis_server, tmp_path):
    """Two replicas behind the nginx example of the docs, moved to free ports."""
    program, port = need("nginx", "nginx-light"), free_port()
    services = [
        start_service(redis_url=redis_server.url, trusted_proxies="127.0.0.1") for _ in range(2)
    ]
    [example] = re.findall(
        r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL
    )
    for written, actual in (("8001", services[0].port), ("8002", services[1].port)):
        example = example.replace(f":{written} ", f":{actual} ")
    example = example.replace("listen 8080", f"listen 127.0.0.1:{port}")
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    config = tmp_path / "nginx.conf"
    one_process = "daemon off; master_process off; pid pid; events {}"
    config.write_text(f"{one_process} http {{ access_log off; {folders}\n{example} }}")
    with subprocess.Popen([program, "-p", tmp_path, "-c", config, "-e", "error.log"]) as nginx:
        try:
            wait_until(lambda: is_listening(port))
            yield port, services
        finally:
            nginx.kill()


def test_the_nginx_example_spreads_requests_and_outlives_a_replica(proxied):
    port, services = proxied

    def ask():
        return send(port, "POST", "/v1/odds/flop", '{"hand": "T9s"}')

    replies = [ask(), ask()]
    assert [reply.headers["X-Cache"] for reply in replies] == ["MISS", "HIT"]
    assert [
        service.metric("oddsmith_requests_total", route="/v1/odds/flop") for service in services
    ] == [1, 1]
    for path in ("/metrics", "/metrics/", "//metrics", "/%6detrics?x"):
        assert send(port, "GET", path).status == 403
    assert (
        send(port, "GET", "/healthz", headers={"X-Request-ID": "mine"}).headers["X-Request-ID"]
        == "mine"
    )
    redirect = send(port, "GET", "/v1//caribbean/paytables")
    assert redirect.headers["Location"] == f"http://127.0.0.1:{port}/v1/caribbean/paytables"
    assert send(port, "POST", POT, b" " * 1_100_000).json["code"] == "too_large"
    services[0].kill()
    assert [ask().status for _ in range(3)] == [200] * 3


@pytest.mark.parametrize("path", ["/", "/docs", "/docs/", "/docs/oauth2-redirect.html"])
def test_no_page_may_load_anything_from_elsewhere(api, path):
    with api.client.get(path) as reply:
        assert reply.status_code == 200
        assert reply.headers["Content-Security-Policy"].startswith("default-src 'self'")
