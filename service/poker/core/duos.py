"""A *duo* is two doubles in one vector register, so that one instruction works on both.

Duos exist inside kernels only, and take `+`, `-` and `*`. Numba would not form them by itself:
it vectorises loops, never neighbouring statements.
"""

import operator
from collections.abc import Callable
from typing import Any, SupportsIndex

import numba
from llvmlite import ir
from numba.core.cgutils import do_boundscheck, unpack_tuple
from numba.extending import intrinsic, models, overload, register_model

from service.poker.core.arrays import FloatRows

Duo = Any

_VECTOR = ir.VectorType(ir.DoubleType(), 2)
_ROWS = numba.float64[:, ::1]
_DOUBLE_BYTES = 8  # NumPy promises no better alignment


class _DuoType(numba.types.Type):  # type: ignore[misc]
    pass


_DUO = _DuoType("duo")
register_model(_DuoType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(signature: Any, build: Callable[..., Any]) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return build(builder, *arguments)

    return intrinsic(lambda _typing_context, _first, _second: (signature, generate))


def _row_address(context: Any, builder: Any, rows: Any, row: Any) -> Any:
    array = context.make_array(_ROWS)(context, builder, rows)
    if context.enable_boundscheck:
        height, width = unpack_tuple(builder, array.shape)
        do_boundscheck(context, builder, row, height, axis=0)
        do_boundscheck(context, builder, width.type(1), width, axis=1)
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [row])


def _load(_typing_context: Any, _rows: Any, _row: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(_row_address(context, builder, *arguments), align=_DOUBLE_BYTES)

    return _DUO(_ROWS, numba.int64), generate


def _store(_typing_context: Any, _rows: Any, _row: Any, _duo: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        *place, duo = arguments
        builder.store(duo, _row_address(context, builder, *place), align=_DOUBLE_BYTES)

    return numba.void(_ROWS, numba.int64, _DUO), generate


def _join(builder: Any, *doubles: Any) -> Any:
    duo = _VECTOR(None)
    for side, double in enumerate(doubles):
        duo = builder.insert_element(duo, double, ir.IntType(32)(side))
    return duo


def _teach(operation: Callable[[Any, Any], Any], build: Callable[..., Any]) -> None:
    instruction = _instruction(_DUO(_DUO, _DUO), build)

    def on_duos(left: Duo, right: Duo) -> Any:
        return instruction(left, right)

    def choose(left: Any, right: Any) -> Any:
        return on_duos if left == right == _DUO else None

    overload(operation)(choose)


_teach(operator.add, ir.IRBuilder.fadd)
_teach(operator.sub, ir.IRBuilder.fsub)
_teach(operator.mul, ir.IRBuilder.fmul)

make_duo: Callable[[float, float], Duo] = _instruction(_DUO(numba.float64, numba.float64), _join)
side_of: Callable[[Duo, int], float] = _instruction(
    numba.float64(_DUO, numba.int64), ir.IRBuilder.extract_element
)
# These two take an array of shape (rows, 2), and a row.
duo_at: Callable[[FloatRows, SupportsIndex], Duo] = intrinsic(_load)
put_duo: Callable[[FloatRows, SupportsIndex, Duo], None] = intrinsic(_store)
