import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from service.cache.store import KEY_PREFIX
from tests.support import twins
from tests.support.servers import REDIS_PASSWORD, wait_until

CALL_EV, EQUITY = "/v1/caribbean/call-ev", "/v1/odds/equity"
SLOW = {"players": ["22+", "random"], "method": "sampled", "trials": 20_000_000}
WINS = {"6h": 5_303, "6d": 5_346}


def ask(service, upcard, suits="shdc"):
    """Check the answer, and return X-Cache."""
    hand, shown = (twins.rename_suits(text, suits) for text in ("AdKdQdTd2c", upcard))
    reply = service.post(CALL_EV, {"hand": hand, "upcard": shown})
    assert (reply.status, reply.json["outcomes"]["win"]["ways"]) == (200, WINS[upcard])
    assert reply.json["action"] == {"6h": "fold", "6d": "call"}[upcard]
    return reply.headers["X-Cache"]


def entries(redis_server):
    return redis_server.client.keys(f"{KEY_PREFIX}*")


def test_with_no_redis_set_the_cache_is_memory(service):
    assert service.cache_state() == "memory"


def test_a_spot_asked_of_one_server_is_a_hit_on_another_under_any_renaming(
    start_service, redis_server
):
    first, second = (start_service(redis_url=redis_server.url) for _ in range(2))
    assert ask(first, "6h") == "MISS"
    assert {ask(second, "6h", suits) for suits in permutations("shdc")} == {"HIT"}
    assert (ask(second, "6d"), ask(first, "6d", "cdhs")) == ("MISS", "HIT")
    assert [redis_server.client.ttl(key) > 0 for key in entries(redis_server)] == [True, True]


@pytest.mark.parametrize(
    ("fail", "mend", "from_the_start"),
    [("kill", "start", True), ("kill", "start", False), ("freeze", "thaw", False)],
    ids=["absent at start", "killed", "frozen"],
)
def test_the_service_answers_through_an_outage_and_goes_back_to_redis(
    start_service, redis_server, fail, mend, from_the_start
):
    if from_the_start:
        getattr(redis_server, fail)()
    service = start_service(redis_url=redis_server.url, rate_limit="1000/minute")
    if not from_the_start:
        assert service.cache_state() == "redis"
        getattr(redis_server, fail)()

    assert (ask(service, "6h"), ask(service, "6h")) == ("MISS", "HIT")
    assert service.post(EQUITY, SLOW | {"trials": 2_000_000}).status == 200
    assert service.cache_state() == "degraded"
    assert service.metric("oddsmith_cache_state", state="degraded") == 1

    getattr(redis_server, mend)()
    wait_until(lambda: service.cache_state() == "redis")
    assert ask(service, "6d") == "MISS"
    assert entries(redis_server)
    assert "Redis is out of use" in service.log
    assert REDIS_PASSWORD not in service.log


def test_a_full_redis_is_reported_and_still_read(start_app, redis_server):
    first, second = (
        start_app(redis_url=redis_server.url, rate_limit="1000/minute") for _ in range(2)
    )
    ask(first, "6h")
    redis_server.client.config_set("maxmemory", 1)
    assert (ask(second, "6h"), ask(second, "6d"), second.cache_state()) == (
        "HIT",
        "MISS",
        "degraded",
    )
    assert second.post(EQUITY, SLOW | {"trials": 2_000_000}).status == 200
    redis_server.client.config_set("maxmemory", 0)
    assert second.cache_state() == "redis"


def test_a_wrong_password_degrades_the_cache_and_is_not_logged(start_service, redis_server):
    service = start_service(redis_url=redis_server.url.replace(REDIS_PASSWORD, "not-the-password"))
    assert (ask(service, "6h"), service.cache_state()) == ("MISS", "degraded")
    assert "not-the-password" not in service.log


@pytest.mark.parametrize(
    "corruption", ["garbage", "a changed digit", "another key's value", "a list"]
)
def test_a_corrupt_entry_is_a_miss_and_is_replaced(start_app, redis_server, corruption):
    writer, reader = (start_app(redis_url=redis_server.url) for _ in range(2))
    client = redis_server.client
    ask(writer, "6h")
    [key] = entries(redis_server)
    sound = client.get(key)
    ask(writer, "6d")
    [other_key] = set(entries(redis_server)) - {key}
    values = {
        "garbage": b"\x80\x04\xff",
        "a changed digit": sound.replace(b"5303", b"5304"),
        "another key's value": client.get(other_key),
    }
    client.delete(key)
    client.set(key, values[corruption]) if corruption in values else client.rpush(key, "item")
    assert ask(reader, "6h") == "MISS"
    assert client.get(key) == sound


def test_sixteen_identical_requests_over_two_servers_compute_once(start_service, redis_server):
    services = [start_service(redis_url=redis_server.url, workers=2) for _ in range(2)]
    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(lambda service: service.post(EQUITY, SLOW), services * 8))
    assert sorted(reply.headers["X-Cache"] for reply in replies) == ["HIT"] * 15 + ["MISS"]
    assert len({reply.body for reply in replies}) == 1
    assert sum(each.metric("oddsmith_cache_lookups_total", result="miss") for each in services) == 1


def test_what_a_batch_computes_is_shared(start_app, redis_server):
    first, second = (start_app(redis_url=redis_server.url) for _ in range(2))
    items = [{"path": CALL_EV, "body": {"hand": "AdKdQdTd2c", "upcard": card}} for card in WINS]
    assert first.post("/v1/batch", {"requests": items}).status == 200
    assert [ask(second, card) for card in WINS] == ["HIT", "HIT"]


def test_a_cheap_miss_takes_no_lock(start_app, redis_server):
    service = start_app(redis_url=redis_server.url)
    ask(service, "6h")
    assert redis_server.client.info("commandstats")["cmdstat_set"]["calls"] == 1


def test_a_url_that_asks_for_decoded_replies_still_hits(start_app, redis_server):
    first, second = (start_app(redis_url=f"{redis_server.url}?decode_responses=True") for _ in "12")
    assert (ask(first, "6h"), ask(second, "6h")) == ("MISS", "HIT")


def test_a_wrong_database_is_logged_once(start_app, redis_server, caplog):
    service = start_app(redis_url=redis_server.url.removesuffix("0") + "99")
    assert (ask(service, "6h"), ask(service, "6d"), service.cache_state()) == (
        "MISS",
        "MISS",
        "degraded",
    )
    assert caplog.text.count("DB index is out of range") == 1


def test_an_account_without_scripts_is_degraded(start_app, redis_server, caplog):
    redis_server.client.execute_command("ACL", "SETUSER", "default", "-@scripting")
    service = start_app(redis_url=redis_server.url, rate_limit="1000/minute")
    assert (ask(service, "6h"), service.cache_state()) == ("MISS", "degraded")
    assert "NoPermissionError" in caplog.text


def test_a_connection_to_a_replica_is_dropped(start_app, redis_server, caplog):
    service, client = (
        start_app(redis_url=f"{redis_server.url}?client_name=ours"),
        redis_server.client,
    )

    def connections():
        return {each["id"] for each in client.client_list() if each["name"] == "ours"}

    assert service.cache_state() == "redis"
    before = connections()
    with socket.create_server(("127.0.0.1", 0)) as silent_primary:
        client.replicaof(*silent_primary.getsockname())
        assert (ask(service, "6h"), service.cache_state()) == ("MISS", "degraded")
        assert "ReadOnlyError" in caplog.text
        wait_until(lambda: before and not before & connections(), 5)
        client.replicaof("NO", "ONE")
    assert service.cache_state() == "redis"
