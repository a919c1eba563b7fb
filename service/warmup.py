"""Compile the kernels and derive the tables, so that no request has to."""

import logging
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from pkgutil import walk_packages

import numba

from service import poker
from service.cache.tables import load_or_build
from service.poker.compiled import compile_kernels
from service.poker.evaluator import evaluator_for
from service.poker.holdem.equity import matchups
from service.poker.rules import ALL_RULES, Rules

_SLOW_STEP_SECONDS = 1

logger = logging.getLogger(__name__)


@contextmanager
def timed_step(name: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    seconds = time.perf_counter() - started
    if seconds > _SLOW_STEP_SECONDS:
        logger.info("%s took %.1f s", name, seconds)


def fill_cache_folder(cache_folder: Path) -> None:
    """Do a first start's work in a child process, which takes the compiler's memory with it."""
    folder = cache_folder / _fingerprint()
    filled = folder / "filled"
    if not filled.exists():
        logger.info("First start: compiling kernels and deriving tables into %s", folder)
        child = get_context("fork").Process(target=warm_up, args=[cache_folder], daemon=True)
        child.start()
        child.join()
        if child.exitcode == 0:
            filled.touch()


def warm_up(cache_folder: Path) -> None:
    folder = cache_folder / _fingerprint()
    # Compiling holds the GIL and deriving tables does not, so the two can use a core each.
    with ThreadPoolExecutor(1) as helper:
        with timed_step("Preparing the kernels"):
            compile_kernels(folder / "kernels", matchups)
            tables = helper.submit(_prepare_tables, folder)
            for module in walk_packages(poker.__path__, f"{poker.__name__}."):
                compile_kernels(folder / "kernels", import_module(module.name))
        tables.result()


def _prepare_tables(folder: Path) -> None:
    for rules in ALL_RULES:
        with timed_step(f"Preparing the tables for {rules.name}"):
            path = _table_path(folder, rules)
            matchups.adopt_table(rules, load_or_build(path, partial(matchups.build_table, rules)))
            _ = evaluator_for(rules).tables, matchups.matchup_index()


def _table_path(folder: Path, rules: Rules) -> Path:
    return folder / f"matchups-{rules.name}.npz"


def _fingerprint() -> str:
    """Changes with any source of the maths: Numba alone misses edits to a kernel's callees."""
    digest = sha256(f"{sys.version_info[:2]} {numba.__version__}".encode())
    for source in sorted(Path(poker.__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
