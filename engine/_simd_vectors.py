"""Vectors of `LANES` numbers as values in kernels, in portable LLVM.

Integers wrap round, and reals are added in a fixed order, so every computer gives the same result.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, Self

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

from engine._intrinsics import LANES, Generated, address_in
from engine._jit import Array

_INDEX = ir.IntType(32)


class SimdVector(Protocol):
    """`+`, `-` and `*` work lane by lane."""

    def __add__(self, other: Self) -> Self: ...

    def __sub__(self, other: Self) -> Self: ...

    def __mul__(self, other: Self) -> Self: ...


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"Vector({element})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        element = manager.lookup(kind.element).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, LANES))


_REALS = _VectorType(types.float32)


def _lane_by_lane(operation: Callable[..., Any], instruction: str) -> None:
    def typed(_typing: Any, first: Any, second: Any) -> Generated:
        def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return getattr(builder, "f" * (first == _REALS) + instruction)(*arguments)

        return first(first, second), generate

    apply = intrinsic(typed)

    def choose(first, second):  # type: ignore[no-untyped-def]
        if isinstance(first, _VectorType) and first == second:
            return lambda first, second: apply(first, second)
        return None

    overload(operation, inline="always")(choose)


_lane_by_lane(operator.add, "add")
_lane_by_lane(operator.sub, "sub")
_lane_by_lane(operator.mul, "mul")


def _row_pointer(context: Any, builder: Any, array: Any, arguments: Any) -> Any:
    start = builder.mul(arguments[1], arguments[1].type(LANES))
    vector = context.get_value_type(_VectorType(array.dtype))
    return builder.bitcast(
        address_in(context, builder, array, arguments[0], start), vector.as_pointer()
    )


def _row(_typing: Any, array: Any, _index: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, array, arguments), align=1)

    return _VectorType(array.dtype)(array, types.int64), generate


def _set_row(_typing: Any, array: Any, _index: Any, _vector: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _row_pointer(context, builder, array, arguments), align=2)
        return context.get_dummy_value()

    return types.void(array, types.int64, _VectorType(array.dtype)), generate


def _filled(_typing: Any, _number: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        blank = context.get_value_type(_REALS)(None)
        first = builder.insert_element(blank, arguments[0], _INDEX(0))
        return builder.shuffle_vector(first, blank, ir.VectorType(_INDEX, LANES)(None))

    return _REALS(types.float32), generate


def _rectified(_typing: Any, vector: Any) -> Generated:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        value, zeros = arguments[0], arguments[0].type(None)
        if vector == _REALS:
            return builder.select(builder.fcmp_ordered(">", value, zeros), value, zeros)
        value = builder.select(builder.icmp_signed(">", value, zeros), value, zeros)
        return builder.sitofp(value, context.get_value_type(_REALS))

    return _REALS(vector), generate


def _widened(_typing: Any, vector: Any) -> Generated:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sext(arguments[0], context.get_value_type(signature.return_type))

    return _VectorType(types.int16)(vector), generate


def _lane_sum(_typing: Any, _vector: Any) -> Generated:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        value = arguments[0]
        while half := value.type.count // 2:
            halves = (ir.VectorType(_INDEX, half)([*range(at, at + half)]) for at in (0, half))
            value = builder.fadd(*[builder.shuffle_vector(value, value, each) for each in halves])
        return builder.extract_element(value, _INDEX(0))

    return types.float32(_REALS), generate


row_of: Callable[[Array, int], SimdVector] = intrinsic(_row)
"""One row of an array whose rows are `LANES` long, counted through all its other dimensions."""

set_row: Callable[[Array, int, SimdVector], None] = intrinsic(_set_row)

filled: Callable[[float], SimdVector] = intrinsic(_filled)
"""One real number in every lane."""

rectified: Callable[[SimdVector], SimdVector] = intrinsic(_rectified)
"""As reals, with 0 in place of what is negative."""

widened: Callable[[SimdVector], SimdVector] = intrinsic(_widened)
"""Bytes as 16-bit integers."""

lane_sum: Callable[[SimdVector], float] = intrinsic(_lane_sum)
