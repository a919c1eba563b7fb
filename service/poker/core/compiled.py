"""How kernels are declared.

Kernels are serial and release the GIL: Numba's parallel mode does not survive a fork. Each has
one signature, read from its annotations, so that no request can set off a second compilation.
"""

import threading
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
from numba.core.sigutils import normalize_signature
from numba.extending import intrinsic

from service.poker.core import keeping

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_SCALARS = {int: numba.int64, float: numba.float64, bool: numba.boolean}

_loading = threading.Lock()


class Kernel:
    """A compiled function that is loaded, or compiled, when it is first called."""

    def __init__(self, dispatcher: Any) -> None:
        self.dispatcher = dispatcher
        self._is_loaded = False

    def __call__(self, *arguments: Any) -> Any:
        if not self._is_loaded:
            self.load()
        return self.dispatcher(*arguments)

    def load(self) -> None:
        with _loading:
            if not self._is_loaded:
                keeping.keeper.attach(self.dispatcher)
                self.dispatcher.compile(argument_types(self.dispatcher.py_func))
                self.dispatcher.disable_compile()
                self._is_loaded = True


KERNELS: list[Kernel] = []


def kernel(function: Function) -> Function:
    """Declare a compiled function that Python calls.

    Its arguments are scalars, the types of `arrays`, or tuples and NamedTuples of those.
    """
    return _declare(function, nogil=True)


def brief_kernel(function: Function) -> Function:
    """Declare a kernel that keeps the GIL: getting it back would take longer than the work."""
    return _declare(function, nogil=False)


def _declare(function: Function, *, nogil: bool) -> Function:
    KERNELS.append(Kernel(numba.njit(function, nogil=nogil, **_OPTIONS)))
    return cast(Function, KERNELS[-1])


def routine(function: Function) -> Function:
    """Declare a compiled function that only kernels call."""
    return cast(Function, numba.njit(function, no_cpython_wrapper=True, **_OPTIONS))


def stage(function: Function) -> Function:
    """Declare a `step` that is too large to inline."""
    return cast(Function, numba.njit(function, no_cpython_wrapper=True, _nrt=False, **_OPTIONS))


def step(function: Function) -> Function:
    """Declare a routine for inner loops. It is inlined, and cannot allocate.

    Without `_nrt=False`, each call would count references to its arrays with atomic operations.
    So it must never return an array: its caller would give up a reference that was never taken.
    """
    options = {"no_cpython_wrapper": True, "forceinline": True, "_nrt": False, **_OPTIONS}
    return cast(Function, numba.njit(function, **options))


def argument_types(annotated: object) -> tuple[Any, ...]:
    """The Numba types of a function's arguments, or of a NamedTuple's fields."""
    hints = get_type_hints(annotated, include_extras=True)
    return tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        [array], _ = normalize_signature(f"({get_args(hint)[1]},)")
        return array
    if hint in _SCALARS:
        return _SCALARS[hint]
    if get_origin(hint) is tuple:
        return numba.types.BaseTuple.from_types(list(map(_numba_type, get_args(hint))))
    return numba.types.BaseTuple.from_types(argument_types(hint), hint)


def _population_count(_typing_context: Any, _bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), generate


# One processor instruction, for use inside kernels only.
count_bits: Callable[[int], int] = intrinsic(_population_count)


def _as_signed(_typing_context: Any, _number: Any) -> Any:
    return numba.int64(numba.int64), lambda _context, _builder, _signature, arguments: arguments[0]


# Numba's `int` leaves a number unsigned, and a mix of signed and unsigned becomes a float.
signed: Callable[[Any], int] = intrinsic(_as_signed)


@step
def lowest_bit(bits: int) -> int:
    return count_bits(~bits & (bits - 1))
