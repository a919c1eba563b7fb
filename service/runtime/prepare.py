"""Compile kernels and derive tables ahead of use, family by family.

A kernel that was not prepared still works: it is compiled at its first call, and not kept.
"""

import logging
import signal
import sys
from collections.abc import Iterable
from enum import Enum
from functools import cache, partial
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

import numba
import numpy as np
from numba.core.registry import cpu_target

from service.poker.core.compiled import KERNELS, argument_types
from service.poker.core.evaluator import evaluator_for
from service.poker.core.variants import TWO_CARD_RULES
from service.poker.holdem.equity import matchups
from service.poker.omaha.tables import tables_for
from service.runtime.kept_files import KernelFile, load_or_build
from service.runtime.logs import timed_step
from service.runtime.sources import digest_of

logger = logging.getLogger(__name__)


class Family(Enum):
    """Each is a package or module of `poker`, and needs the core."""

    CORE = "core"
    HOLDEM = "holdem"
    MATCHUPS = "holdem.equity.matchups"  # the tables behind ranges before the flop
    OMAHA = "omaha"
    CARIBBEAN = "caribbean"
    MONEY = "money"


# Two shares of a first start that take about as long as each other.
_SHARES = ([Family.MATCHUPS, Family.CARIBBEAN, Family.MONEY], [Family.HOLDEM, Family.OMAHA])


@cache
def prepare(family: Family, cache_folder: Path) -> None:
    """Load what `cache_folder` holds for the family, and make and keep the rest."""
    if family is not Family.CORE:
        prepare(Family.CORE, cache_folder)
    folder = _folder_of(family, cache_folder)
    with timed_step(f"Preparing {family.name.lower()}"):
        for dispatcher in _kernels_of(family):
            if dispatcher._can_compile:
                dispatcher._cache = KernelFile(_kernel_path(folder, dispatcher))
                dispatcher.compile(argument_types(dispatcher.py_func))
                dispatcher.disable_compile()
        if family is Family.MATCHUPS:
            _prepare_matchups(folder)
        elif family is Family.OMAHA:
            tables_for(False)


def is_prepared(family: Family, cache_folder: Path) -> bool:
    folder = _folder_of(family, cache_folder)
    files = [_kernel_path(folder, dispatcher) for dispatcher in _kernels_of(family)]
    if family is Family.MATCHUPS:
        files += [folder / f"{rules.name}.table" for rules in TWO_CARD_RULES]
    return all(path.exists() for path in files)


def prepare_all(cache_folder: Path) -> None:
    """A first start's work is done in children, which take the compiler's memory with them."""
    if not all(is_prepared(family, cache_folder) for family in Family):
        logger.info("First start: compiling kernels and deriving tables into %s", cache_folder)
        _prepare_in_children(cache_folder)
    _prepare_each(Family, cache_folder)


def _prepare_each(families: Iterable[Family], cache_folder: Path) -> None:
    for family in families:
        prepare(family, cache_folder)


def _prepare_in_children(cache_folder: Path) -> None:
    fork = get_context("fork")
    children = [fork.Process(target=_prepare_each, args=[each, cache_folder]) for each in _SHARES]
    # By default SIGTERM would end this process alone, and leave the children compiling.
    usual_handler = signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        for child in children:
            child.start()
        for child in children:
            child.join()
    finally:
        for child in children:
            if child.is_alive():
                child.kill()
                child.join()
        signal.signal(signal.SIGTERM, usual_handler)


def _prepare_matchups(folder: Path) -> None:
    matchups.matchup_index()
    for rules in TWO_CARD_RULES:
        table = load_or_build(folder / f"{rules.name}.table", partial(matchups.build_table, rules))
        matchups.adopt_table(rules, table)
        _ = evaluator_for(rules).tables


def _kernels_of(family: Family) -> list[Any]:
    top = import_module(f"service.poker.{family.value}")
    inner = walk_packages(getattr(top, "__path__", []), f"{top.__name__}.")
    modules = [top, *(import_module(module.name) for module in inner)]
    return [dispatcher for module in modules for dispatcher in KERNELS[module.__name__]]


def _kernel_path(folder: Path, dispatcher: Any) -> Path:
    return folder / f"{dispatcher.py_func.__module__}.{dispatcher.py_func.__name__}.kernel"


def _folder_of(family: Family, cache_folder: Path) -> Path:
    """Named for all that shapes the machine code. Numba alone misses edits to a callee."""
    package = family.value.partition(".")[0]
    processor = cpu_target.target_context.codegen().magic_tuple()
    tools = sys.version_info[:2], numba.__version__, np.__version__, numba.config.BOUNDSCHECK
    digest = digest_of("poker/core", f"poker/{package}", context=(processor, tools))
    return cache_folder / f"{package}-{digest}"
