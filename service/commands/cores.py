"""Run batches of work on every core. The workers never outlive the command."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from multiprocessing import get_context, parent_process
from typing import Any

_TASKS_IN_HAND = 3  # for each process: enough to keep it busy, and a bound on memory

_work: Callable[[Any], Any]  # in a worker, which inherits it and so needs no copy of its data


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_in_order(jobs: int, work: Callable[[Any], Any], tasks: Iterable[Any]) -> Iterator[Any]:
    """Like `map`, in `jobs` processes."""
    tasks = iter(tasks)
    first = list(islice(tasks, 2))
    if jobs == 1 or len(first) < 2:
        yield from map(work, chain(first, tasks))
        return
    sys.stdout.flush()  # or each worker would write its copy of the buffer again
    pool = ProcessPoolExecutor(jobs, get_context("fork"), _start_worker, (work,))
    try:
        running: deque[Future[Any]] = deque()
        for task in chain(first, tasks):
            running.append(pool.submit(_do, task))
            if len(running) > _TASKS_IN_HAND * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(task: Any) -> Any:
    return _work(task)
