"""Sixteen float32 values at once, for use inside kernels.

Numba vectorises a loop only when it can prove that to be safe, and never a transposition. These
say so outright, and LLVM splits them to fit whatever registers the processor has. An array is read
as rows of 16, and no row is checked against its length.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, Self

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from service.poker.core.arrays import Singles

WIDTH = 16
_BYTES = 4 * WIDTH
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_PLACES = ir.VectorType(ir.IntType(32), WIDTH)


class Vector(Protocol):
    def __add__(self, other: Self) -> Self: ...
    def __sub__(self, other: Self) -> Self: ...
    def __mul__(self, other: Self) -> Self: ...
    def __truediv__(self, other: Self) -> Self: ...


def padded(count: int) -> int:
    return -(-count // WIDTH) * WIDTH


def new_rows(rows: int) -> Singles:
    """Return rows of zeros, each of which fills one cache line."""
    room = np.zeros((rows + 1) * WIDTH, np.float32)
    start = -room.ctypes.data % _BYTES // room.itemsize
    return room[start : start + rows * WIDTH]


_VectorType: Any = type("VectorType", (numba.types.Type,), {})
_vector = _VectorType("vector")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define(operations: tuple[Any, Any], instruction: str) -> None:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments, flags=["contract"])

    for operation in operations:
        type_callable(operation)(lambda _: lambda a, b: _vector if a == b == _vector else None)
        lower_builtin(operation, _VectorType, _VectorType)(generate)


_define((operator.add, operator.iadd), "fadd")
_define((operator.sub, operator.isub), "fsub")
_define((operator.mul, operator.imul), "fmul")
_define((operator.truediv, operator.itruediv), "fdiv")


def _row(context: Any, builder: Any, kind: Any, array: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


def _load(_typing: Any, array: Any, _index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(_row(context, builder, array, *arguments), align=4)

    return _vector(array, numba.int64), generate


def _store(_typing: Any, array: Any, _index: Any, _value: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row(context, builder, array, *arguments[:2]), align=4)

    return numba.void(array, numba.int64, _vector), generate


def _spread(_typing: Any, _number: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(ir.Undefined), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, _PLACES([0] * WIDTH))

    return _vector(numba.float32), generate


def _if_above(_typing: Any, _left: Any, _right: Any, _then: Any, _otherwise: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments[:2]), *arguments[2:])

    return _vector(_vector, _vector, _vector, _vector), generate


def _add_lanes(_typing: Any, _value: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        [sums] = arguments
        for size in (8, 4, 2, 1):
            others = _PLACES([lane ^ size for lane in range(WIDTH)])
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, others))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return numba.float32(_vector), generate


def _transpose(_typing: Any, source: Any, _first: Any, target: Any, _target_first: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        def rows_of(kind: Any, array: Any, first: Any) -> list[Any]:
            start = _row(context, builder, kind, array, first)
            return [builder.gep(start, [first.type(row)]) for row in range(WIDTH)]

        rows = [builder.load(row, align=4) for row in rows_of(source, *arguments[:2])]
        for size in (1, 2, 4, 8):  # swap the two off-diagonal corners of each square
            low = [WIDTH + lane - size if lane & size else lane for lane in range(WIDTH)]
            for top in (row for row in range(WIDTH) if not row & size):
                pair = rows[top], rows[top + size]
                rows[top] = builder.shuffle_vector(*pair, _PLACES(low))
                rows[top + size] = builder.shuffle_vector(*pair, _PLACES([n + size for n in low]))
        for row, pointer in zip(rows, rows_of(target, *arguments[2:]), strict=True):
            builder.store(row, pointer, align=4)

    return numba.void(source, numba.int64, target, numba.int64), generate


load: Callable[[Singles, int], Vector] = intrinsic(_load)
store: Callable[[Singles, int, Vector], None] = intrinsic(_store)
spread: Callable[[float], Vector] = intrinsic(_spread)
add_lanes: Callable[[Vector], float] = intrinsic(_add_lanes)
# For each lane: the third if the first is above the second, else the fourth.
if_above: Callable[[Vector, Vector, Vector, Vector], Vector] = intrinsic(_if_above)
# From the 16 rows that start at one place, to those that start at another.
transpose: Callable[[Singles, int, Singles, int], None] = intrinsic(_transpose)
