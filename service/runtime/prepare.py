"""Keep kernels and tables in the cache folder. A command loads each at its first use, and the
server loads them all before it forks.
"""

import logging
import signal
import sys
from collections.abc import Callable, Iterable
from functools import partial
from hashlib import sha256
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from pkgutil import walk_packages
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core.registry import cpu_target

from service import poker
from service.poker.core import keeping
from service.poker.core.arrays import Array
from service.poker.core.compiled import KERNELS
from service.poker.core.evaluator import evaluator_for
from service.poker.core.variants import TWO_CARD_RULES
from service.poker.holdem.class_matchups import against_random_hands, class_matchups
from service.poker.holdem.equity import matchups
from service.poker.omaha.tables import tables_for
from service.runtime.kept_files import KernelFile, load_or_build
from service.runtime.logs import timed_step
from service.runtime.sources import digest_of_module

logger = logging.getLogger(__name__)


class FolderKeeper(keeping.Keeper):
    """A file's name holds a hash of all that shapes it. Numba alone misses edits to a callee."""

    def __init__(self, cache_folder: Path) -> None:
        processor = cpu_target.target_context.codegen().magic_tuple()
        tools = sys.version_info[:2], numba.__version__, np.__version__, numba.config.BOUNDSCHECK
        machine = sha256(repr((processor, tools)).encode()).hexdigest()[:16]
        self._folder = cache_folder / f"kernels-{machine}"

    def attach(self, dispatcher: Any) -> None:
        dispatcher._cache = KernelFile(self.kernel_path(dispatcher))

    def table(self, name: str, module: str, build: Callable[[], Array]) -> Array:
        return load_or_build(self.table_path(name, module), build)

    def kernel_path(self, dispatcher: Any) -> Path:
        module, name = dispatcher.py_func.__module__, dispatcher.py_func.__name__
        return self._folder / f"{module}.{name}-{digest_of_module(module)}.kernel"

    def table_path(self, name: str, module: str) -> Path:
        return self._folder / f"{name}-{digest_of_module(module)}.table"

    def is_empty(self) -> bool:
        return not self._folder.exists()


class _Job(NamedTuple):
    file: Path
    load: Callable[[], object]


def use_cache_folder(cache_folder: Path) -> FolderKeeper:
    """From now on, load kernels and tables from this folder, and save new ones there."""
    keeping.keeper = keeper = FolderKeeper(cache_folder)
    return keeper


def prepare_all(cache_folder: Path) -> None:
    """A first start's work is done in children, which take the compiler's memory with them."""
    jobs = _every_job(use_cache_folder(cache_folder))
    if missing := [job for job in jobs if not job.file.exists()]:
        logger.info("First start: compiling kernels and deriving tables into %s", cache_folder)
        _do_in_children(missing)
    with timed_step("Loading kernels and tables"):
        for job in jobs:
            job.load()
        for rules in TWO_CARD_RULES:
            _ = evaluator_for(rules).tables
        matchups.matchup_index()
        tables_for(False)
        class_matchups()
        against_random_hands()


def _every_job(keeper: FolderKeeper) -> list[_Job]:
    """Tables first, and then hold'em's kernels, which share compiled routines with them."""
    for module in walk_packages(poker.__path__, f"{poker.__name__}."):
        import_module(module.name)
    tables = [
        _Job(keeper.table_path(rules.name, matchups.__name__), partial(matchups.table_for, rules))
        for rules in TWO_CARD_RULES
    ]
    kernels = [_Job(keeper.kernel_path(each.dispatcher), each.load) for each in KERNELS]
    return tables + sorted(kernels, key=lambda job: (".holdem." not in job.file.name, job.file))


def _do_in_children(jobs: list[_Job]) -> None:
    """Two children start from opposite ends of the list, and stop where they meet."""
    fork = get_context("fork")
    is_taken = fork.RawArray("b", len(jobs))

    def work(places: Iterable[int]) -> None:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
        for place in places:
            if is_taken[place]:
                return
            is_taken[place] = True
            jobs[place].load()

    forward = range(len(jobs))
    children = [fork.Process(target=work, args=[places]) for places in (forward, forward[::-1])]
    # By default SIGTERM would end this process alone, and leave the children compiling.
    usual_handler = signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        # A signal between a fork and its return would lose track of that child.
        usual_mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
        for child in children:
            child.start()
        signal.pthread_sigmask(signal.SIG_SETMASK, usual_mask)
        for child in children:
            child.join()
    finally:
        for child in children:
            if child.is_alive():
                child.kill()
                child.join()
        signal.signal(signal.SIGTERM, usual_handler)
