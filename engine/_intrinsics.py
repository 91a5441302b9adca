"""Machine instructions that Numba has no name for, in portable LLVM."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

Generated = tuple[Any, Callable[..., Any]]


def _data(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    return context.make_array(array_type)(context, builder, array).data


def _lowest_bit(_typing: Any, _bits: Any) -> Generated:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return types.int64(types.int64), generate


def _bytes_at_least(_typing: Any, array: Any, _start: Any, _level: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        vector, lanes = ir.VectorType(ir.IntType(8), 32), ir.VectorType(ir.IntType(32), 32)
        address = builder.gep(_data(context, builder, array, arguments[0]), [arguments[1]])
        row = builder.load(builder.bitcast(address, vector.as_pointer()), align=1)
        level = builder.trunc(arguments[2], ir.IntType(8))
        levels = builder.insert_element(vector(None), level, ir.IntType(32)(0))
        levels = builder.shuffle_vector(levels, vector(None), lanes(None))
        bits = builder.bitcast(builder.icmp_signed(">=", row, levels), ir.IntType(32))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(array, types.int64, types.int64), generate


def _read_shared(_typing: Any, array: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(_data(context, builder, array, arguments[0]), "monotonic", 8)

    return types.int64(array), generate


def _take_shared(_typing: Any, array: Any, _amount: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        counter = _data(context, builder, array, arguments[0])
        return builder.atomic_rmw("add", counter, arguments[1], "monotonic")

    return types.int64(array, types.int64), generate


def _publish(_typing: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        builder.fence("release")
        return context.get_dummy_value()

    return types.void(), generate


lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
"""The index of the lowest set bit."""

bytes_at_least: Callable[[Any, int, int], int] = intrinsic(_bytes_at_least)
"""One bit for each of 32 bytes from `start`: whether it reaches `level`."""

read_shared: Callable[[Any], int] = intrinsic(_read_shared)
"""The first element, which another thread may change. A plain read is hoisted out of loops."""

take_shared: Callable[[Any, int], int] = intrinsic(_take_shared)
"""Add to the first element in one step, and give what it was."""

publish: Callable[[], None] = intrinsic(_publish)
"""Other threads will see every write before this one ahead of any write after it."""
