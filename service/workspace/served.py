"""The workspace of one request: the shared cache, a work budget, and a slot for heavy work."""

import gc
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, cast

from service.cache.store import Cache
from service.poker.core.errors import TooExpensiveError
from service.workspace.priority import QuickTurns, at_low_priority
from service.workspace.work import MILLISECOND, MOST_WORK, REQUEST_LIMITS, SECOND, Value

HEAVY_WORK = 25 * MILLISECOND
REQUEST_BUDGET = MOST_WORK + SECOND // 2  # any single calculation fits; a batch's items share it
_ROUND_TRIP_WORK = MILLISECOND // 4
SLOT_WAIT_SECONDS = 0.5
MOST_HEAVY_REQUESTS = 24  # running or waiting: a worker's other threads stay free for cheap ones


class OverloadedError(Exception):
    pass


class BudgetExhaustedError(Exception):
    pass


class HeavyGate:
    """One for each worker."""

    def __init__(self, slots: int) -> None:
        self.slots = threading.BoundedSemaphore(slots)
        self.places = threading.BoundedSemaphore(MOST_HEAVY_REQUESTS)
        self.quick_turns = QuickTurns()
        self._turn = threading.Lock()

    @contextmanager
    def in_turn(self) -> Iterator[None]:
        with self._turn:
            self.quick_turns.acquire()
            gc.disable()  # a growing tree has no garbage, and each search of it stops every thread
            try:
                yield
            finally:
                gc.enable()
                self.quick_turns.release()


class ServedWorkspace:
    """Close it when the request ends: its cheap results then go to Redis together."""

    limits = REQUEST_LIMITS

    def __init__(
        self,
        cache: Cache,
        gate: HeavyGate,
        solved_by_job: Callable[[str], bytes | None] | None = None,
    ) -> None:
        self._cache, self._solved_by_job = cache, solved_by_job
        self._gate = gate
        self._held: list[threading.BoundedSemaphore | QuickTurns] = []
        self._unshared: dict[str, bytes] = {}
        self._turned_away = False
        self._just_missed = ""
        self.in_batch = False
        self._spent = self._spent_on_earlier_items = 0
        self.hits = self.misses = 0
        self.compute_seconds = 0.0

    def close(self) -> None:
        while self._held:
            self._held.pop().release()
        self._cache.share(self._unshared)

    def watch(self, done: int, total: int) -> None:
        pass

    def start_item(self, number: int, items: int) -> None:
        self.in_batch, self._spent_on_earlier_items = True, self._spent

    def spend(self, work: int) -> None:
        self._charge(work)
        self._take_slot_if_heavy()

    def spend_in_turn(self, work: int) -> AbstractContextManager[object]:
        """Unless the work is slight, one request does so at a time.

        Heavy requests are planned before they can be refused. A burst of them, planning all at
        once, would keep the GIL from cheap ones.
        """
        self.spend(work)
        return self._gate.in_turn() if work > MILLISECOND else nullcontext()

    def take_slot(self) -> None:
        self._take(self._gate.places, wait=0)
        self._take(self._gate.slots, wait=SLOT_WAIT_SECONDS)
        if self._gate.quick_turns not in self._held:
            self._gate.quick_turns.acquire()
            self._held.append(self._gate.quick_turns)

    def record(self, work: int) -> None:
        self._spent += work

    def recall(self, key: str) -> Any:
        value = self._cache.get(key, ask_redis=not self.in_batch)
        if value is None and self._solved_by_job and (value := self._solved_by_job(key)):
            self._cache.put_in_memory(key, value)
        self.hits += value is not None
        self._just_missed = key if value is None and not self.in_batch else ""
        return value

    def fetch(
        self, key: str, work: int, compute: Callable[[], Value], *, needs_slot: bool = True
    ) -> Value:
        # A thousand round trips to Redis would take longer than a thousand small enumerations.
        is_worth_asking = not self.in_batch or work > _ROUND_TRIP_WORK
        value = self._cache.get(key, ask_redis=is_worth_asking and key != self._just_missed)
        misses = self.misses

        def compute_here() -> Value:
            if needs_slot:
                self._take_slot_if_heavy()
            started = time.perf_counter()
            result = at_low_priority(compute) if work > HEAVY_WORK else compute()
            self.compute_seconds += time.perf_counter() - started
            self.misses += 1
            return result

        if value is None:
            self._charge(work)
            if work <= HEAVY_WORK:
                value = compute_here()
                self._unshared[key] = self._cache.put_in_memory(key, value)
            else:
                self._take(self._gate.places, wait=0)
                value = self._cache.compute_once(key, compute_here, patience=2 + 4 * work / SECOND)
        self.hits += self.misses == misses
        return cast(Value, value)

    def expect(self, work: int) -> None:
        if self._spent - self._spent_on_earlier_items + work > REQUEST_BUDGET:
            raise TooExpensiveError(
                "All this would take more than about five seconds. Ask for less at once."
            )
        if self._spent + work > REQUEST_BUDGET:
            raise BudgetExhaustedError

    def _charge(self, work: int) -> None:
        self.expect(work)
        self._spent += work

    def _take_slot_if_heavy(self) -> None:
        if self._spent > HEAVY_WORK:
            self.take_slot()

    def _take(self, semaphore: threading.BoundedSemaphore, wait: float) -> None:
        if semaphore in self._held:
            return
        # A batch waits once, not once for each item.
        if not semaphore.acquire(timeout=0 if self._turned_away else wait):
            self._turned_away = True
            raise OverloadedError
        self._held.append(semaphore)
