"""A *pair* is two doubles in one vector register, so that one instruction works on both.

Pairs exist inside kernels only, and take `+`, `-` and `*`. Numba would not form them by itself:
it vectorises loops, never neighbouring statements.
"""

import operator
from collections.abc import Callable
from typing import Any, SupportsIndex

import numba
from llvmlite import ir
from numba.extending import intrinsic, models, overload, register_model

from service.poker.compiled import Floats

Pair = Any

_VECTOR = ir.VectorType(ir.DoubleType(), 2)
_ROWS = numba.float64[:, ::1]
_DOUBLE_BYTES = 8  # NumPy promises no better alignment


class _PairType(numba.types.Type):  # type: ignore[misc]
    pass


_PAIR = _PairType("pair")
register_model(_PairType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(signature: Any, build: Callable[..., Any]) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return build(builder, *arguments)

    return intrinsic(lambda _typing_context, _first, _second: (signature, generate))


def _row_address(context: Any, builder: Any, rows: Any, row: Any) -> Any:
    start = context.make_array(_ROWS)(context, builder, rows).data
    return builder.gep(builder.bitcast(start, _VECTOR.as_pointer()), [row])


def _load(_typing_context: Any, _rows: Any, _row: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(_row_address(context, builder, *arguments), align=_DOUBLE_BYTES)

    return _PAIR(_ROWS, numba.int64), generate


def _store(_typing_context: Any, _rows: Any, _row: Any, _pair: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        *place, pair = arguments
        builder.store(pair, _row_address(context, builder, *place), align=_DOUBLE_BYTES)

    return numba.void(_ROWS, numba.int64, _PAIR), generate


def _join(builder: Any, *doubles: Any) -> Any:
    pair = _VECTOR(None)
    for side, double in enumerate(doubles):
        pair = builder.insert_element(pair, double, ir.IntType(32)(side))
    return pair


def _teach(operation: Callable[[Any, Any], Any], build: Callable[..., Any]) -> None:
    instruction = _instruction(_PAIR(_PAIR, _PAIR), build)

    def on_pairs(left: Pair, right: Pair) -> Any:
        return instruction(left, right)

    def choose(left: Any, right: Any) -> Any:
        return on_pairs if left == right == _PAIR else None

    overload(operation)(choose)


_teach(operator.add, ir.IRBuilder.fadd)
_teach(operator.sub, ir.IRBuilder.fsub)
_teach(operator.mul, ir.IRBuilder.fmul)

make_pair: Callable[[float, float], Pair] = _instruction(_PAIR(numba.float64, numba.float64), _join)
side_of: Callable[[Pair, int], float] = _instruction(
    numba.float64(_PAIR, numba.int64), ir.IRBuilder.extract_element
)
# These two take an array of shape (rows, 2), and a row, which they never check.
pair_at: Callable[[Floats, SupportsIndex], Pair] = intrinsic(_load)
put_pair: Callable[[Floats, SupportsIndex, Pair], None] = intrinsic(_store)
