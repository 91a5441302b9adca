"""Machine instructions that Numba has no name for, in portable LLVM."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 32
CEILING = 8191

Generated = tuple[Any, Callable[..., Any]]


def _data(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    return context.make_array(array_type)(context, builder, array).data


def address_in(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    return builder.gep(_data(context, builder, array_type, array), [index])


def _lowest_bit(_typing: Any, _bits: Any) -> Generated:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return types.int64(types.int64), generate


def _bytes_at_least(_typing: Any, array: Any, _start: Any, _level: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        vector, lanes = ir.VectorType(ir.IntType(8), 32), ir.VectorType(ir.IntType(32), 32)
        address = address_in(context, builder, array, *arguments[:2])
        row = builder.load(builder.bitcast(address, vector.as_pointer()), align=1)
        level = builder.trunc(arguments[2], ir.IntType(8))
        levels = builder.insert_element(vector(None), level, ir.IntType(32)(0))
        levels = builder.shuffle_vector(levels, vector(None), lanes(None))
        bits = builder.bitcast(builder.icmp_signed(">=", row, levels), ir.IntType(32))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(array, types.int64, types.int64), generate


def _words_differ(_typing: Any, first: Any, _start: Any, second: Any, _other: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pointer = ir.VectorType(ir.IntType(32), 32).as_pointer()
        addresses = (
            address_in(context, builder, first, *arguments[:2]),
            address_in(context, builder, second, *arguments[2:]),
        )
        rows = (builder.load(builder.bitcast(each, pointer), align=4) for each in addresses)
        bits = builder.bitcast(builder.icmp_signed("!=", *rows), ir.IntType(32))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(first, types.int64, second, types.int64), generate


def _lanes(context: Any, builder: Any, array_type: Any, array: Any, start: Any, width: int) -> Any:
    """A pointer to so many 16-bit numbers of an array, as one vector."""
    address = address_in(context, builder, array_type, array, start)
    return builder.bitcast(address, ir.VectorType(ir.IntType(16), width).as_pointer())


def _add_changes(
    _typing: Any, sums: Any, _to: Any, _at: Any, rows: Any, changes: Any, _count: Any
) -> Generated:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def lanes(array: int, start: Any) -> Any:
            return _lanes(
                context, builder, signature.args[array], arguments[array], start, 2 * LANES
            )

        total = cgutils.alloca_once_value(builder, builder.load(lanes(0, arguments[2]), align=2))
        pairs = _data(context, builder, changes, arguments[4])
        with cgutils.for_range(builder, arguments[5]) as loop:
            pair = builder.load(builder.gep(pairs, [loop.index]))
            starts = builder.lshr(pair, pair.type(32)), builder.and_(pair, pair.type(0xFFFFFFFF))
            plus, minus = (builder.load(lanes(3, start), align=2) for start in starts)
            builder.store(builder.sub(builder.add(builder.load(total), plus), minus), total)
        builder.store(builder.load(total), lanes(0, arguments[1]), align=2)
        return context.get_dummy_value()

    return types.void(sums, types.int64, types.int64, rows, changes, types.int64), generate


def _rectified_dot(
    _typing: Any, sums: Any, _first: Any, _second: Any, rows: Any, _row: Any
) -> Generated:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def load(array: int, start: int) -> Any:
            where = signature.args[array], arguments[array], arguments[start]
            return builder.load(_lanes(context, builder, *where, LANES), align=2)

        first, second, weights = load(0, 1), load(0, 2), load(3, 4)
        units = builder.add(first, second)
        for comparison, bound in (("<", 0), (">", CEILING)):
            bounds = units.type([bound] * LANES)
            units = builder.select(builder.icmp_signed(comparison, units, bounds), bounds, units)
        wide = ir.VectorType(ir.IntType(32), LANES)
        products = builder.mul(builder.sext(units, wide), builder.sext(weights, wide))
        kind = ir.FunctionType(ir.IntType(32), [wide])
        total = cgutils.get_or_insert_function(
            builder.module, kind, f"llvm.vector.reduce.add.v{LANES}i32"
        )
        return builder.sext(builder.call(total, [products]), ir.IntType(64))

    return types.int64(sums, types.int64, types.int64, rows, types.int64), generate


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

words_differ: Callable[[Any, int, Any, int], int] = intrinsic(_words_differ)
"""One bit for each of 32 four-byte words, from a start in each of two arrays."""

add_changes: Callable[[Any, int, int, Any, Any, int], None] = intrinsic(_add_changes)
"""`sums[to:] = sums[at:]`, with `rows[high:] - rows[low:]` added for the halves of each change.

It works on `2 * LANES` numbers at once, and they stay in registers meanwhile.
"""

rectified_dot: Callable[[Any, int, int, Any, int], int] = intrinsic(_rectified_dot)
"""`clip(sums[first:] + sums[second:], 0, CEILING) @ rows[row:]`, for `LANES` numbers at once."""

read_shared: Callable[[Any], int] = intrinsic(_read_shared)
"""The first element, which another thread may change. A plain read is hoisted out of loops."""

take_shared: Callable[[Any, int], int] = intrinsic(_take_shared)
"""Add to the first element in one step, and give what it was."""

publish: Callable[[], None] = intrinsic(_publish)
"""Other threads will see every write before this one ahead of any write after it."""
