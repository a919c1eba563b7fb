import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from service.cache.folder import FolderStore
from service.cache.shared import SharedStore
from service.cache.store import KEY_PREFIX, Cache
from service.runtime.kept_files import load_or_build
from tests.support.servers import wait_until


@pytest.fixture
def shared(redis_server):
    store = SharedStore(redis_server.url)
    yield store
    store.pool.disconnect()


def test_memory_is_bounded_in_bytes_and_drops_the_least_recently_used():
    cache = Cache(50_000, 60, None)
    for key in "abcd":
        cache.put(key, "x" * 10_000)
    cache.get("a")
    cache.put("e", "x" * 10_000)
    cache.put("too big", "x" * 60_000)
    assert [key for key in [*"abcde", "too big"] if cache.get(key)] == list("acde")


def test_entries_expire_in_both_layers(shared, redis_server):
    cache = Cache(50_000, 1, shared)
    cache.put("key", [1])
    assert cache.get("key") == [1]
    assert redis_server.client.ttl(KEY_PREFIX + "key") in (0, 1)
    wait_until(lambda: cache.get("key") is None)


def test_threads_share_one_computation_and_its_failure():
    cache, calls, all_asking = Cache(50_000, 60, None), [], threading.Barrier(8)

    def compute():
        calls.append(1)
        time.sleep(0.5)
        raise LookupError

    def ask():
        all_asking.wait()
        return cache.compute_once("key", compute, 5)

    with ThreadPoolExecutor(8) as pool:
        asking = [pool.submit(ask) for _ in range(8)]
    assert ({type(each.exception()) for each in asking}, len(calls)) == ({LookupError}, 1)
    assert cache.compute_once("key", lambda: 7, 5) == 7


def test_a_claim_whose_holder_died_delays_but_does_not_block(shared):
    assert shared.claim(f"{KEY_PREFIX}claim:key", 600)
    assert Cache(50_000, 60, shared).compute_once("key", lambda: 7, patience=0.1) == 7


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:200], lambda data: data[:150] + b"\0\0\0\0" + data[154:]],
    ids=["empty", "cut short", "altered"],
)
def test_a_damaged_table_is_built_again(tmp_path, damage):
    path, table = tmp_path / "table.npz", np.arange(1000)
    load_or_build(path, lambda: table)
    path.write_bytes(damage(path.read_bytes()))
    assert (load_or_build(path, lambda: table + 1) == table + 1).all()
    assert (load_or_build(path, lambda: table + 2) == table + 1).all()
    assert list(tmp_path.iterdir()) == [path]


def test_a_large_entry_reaches_another_replica_and_leaves_redis_in_use(shared):
    entry, (one, other) = (
        np.random.default_rng(0).bytes(40 << 20),
        (Cache(1, 60, shared) for _ in "ab"),
    )
    one.put("large", entry)
    assert (other.get("large") == entry, other.state()) == (True, "redis")


def test_files_are_bounded_and_drop_the_least_recently_used(tmp_path):
    files = FolderStore(tmp_path, 35_000, 60)
    for key in "abc":
        files.put(key, b"x" * 10_000)
        time.sleep(0.02)
    files.get("a")
    time.sleep(0.02)
    files.put("d", b"x" * 10_000)
    assert [key for key in "abcd" if files.get(key)] == list("acd")
    assert FolderStore(tmp_path, 35_000, 0).get("a") is None
