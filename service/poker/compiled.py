"""How kernels are declared, compiled and kept on disk.

Kernels are serial and release the GIL: Numba's parallel mode does not survive a fork. Each has
one signature, so that no request can set off a second compilation.
"""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Strengths = NDArray[np.uint16]
Array = NDArray[Any]

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_kernels: defaultdict[str, list[tuple[Any, str]]] = defaultdict(list)


def kernel(*argument_types: str, brief: bool = False) -> Callable[[Function], Function]:
    """Declare a compiled function that Python calls, with its arguments' Numba types.

    A `brief` one keeps the GIL, since getting it back would take longer than the work.
    """

    def declare(function: Function) -> Function:
        dispatcher = numba.njit(function, nogil=not brief, **_OPTIONS)
        _kernels[function.__module__].append((dispatcher, f"({', '.join(argument_types)},)"))
        return cast(Function, dispatcher)

    return declare


def routine(function: Function) -> Function:
    """Declare a compiled function that only kernels call."""
    return cast(Function, numba.njit(function, no_cpython_wrapper=True, **_OPTIONS))


def step(function: Function) -> Function:
    """Declare a routine for inner loops. It is inlined, and cannot allocate.

    Without `_nrt=False`, each call would count references to its arrays with atomic operations.
    """
    options = {"no_cpython_wrapper": True, "forceinline": True, "_nrt": False, **_OPTIONS}
    return cast(Function, numba.njit(function, **options))


def compile_kernels(folder: Path, module: ModuleType) -> None:
    """Compile the kernels that `module` declares, or load them from `folder`."""
    numba.config.CACHE_DIR = str(folder)
    for dispatcher, signature in _kernels.pop(module.__name__, []):
        dispatcher.enable_caching()
        try:
            dispatcher.compile(signature)
        except Exception:
            # A damaged file fails in as many ways as unpickling can. A real fault fails again.
            dispatcher.recompile()
            dispatcher.compile(signature)
        dispatcher.disable_compile()


def _population_count(_typing_context: Any, _bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), generate


# One processor instruction, for use inside kernels only.
count_bits: Callable[[int], int] = intrinsic(_population_count)


@step
def lowest_bit(bits: int) -> int:
    return count_bits(~bits & bits - 1)
