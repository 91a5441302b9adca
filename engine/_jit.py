"""Declares kernels and their records, and compiles or loads them on demand.

A kernel's signature comes from its annotations, so each is compiled exactly once. Left to infer
types, Numba compiles a copy for every literal argument, and a cached recursive copy crashes.
"""

import inspect
import operator
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.extending import intrinsic

from engine._kernel_cache import KernelCache

Array = np.ndarray[Any, Any]
Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")
Row = TypeVar("Row", covariant=True)
Words = Annotated[Array, "i8"]
CompileProgress = Callable[[int, int], None]

i64 = cast(Callable[[Any], int], np.int64)
"""Widens an array element. Mixing unsigned and signed integers would give a float."""

u64 = cast(Callable[[Any], int], np.uint64)
"""For an index: a signed one might count from the end, and that check stops a loop vectorising."""

_CACHE_LINE = 64
"""Vectors that straddle two of them take twice as long."""
_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}


class Rows(Protocol[Row]):
    """An array of records."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int) -> Row: ...


def _field(name: str) -> property:
    return property(
        operator.itemgetter(name), lambda record, value: record.__setitem__(name, value)
    )


@cache
def _dtype(layout: type) -> np.dtype[Any]:
    fields = [
        (name, *get_args(hint)[1:]) if get_origin(hint) is Annotated else (name, _SCALARS[hint])
        for name, hint in get_type_hints(layout, include_extras=True).items()
    ]
    # np.record would do, but it takes ten times as long to reach a field from Python.
    scalar = type(layout.__name__, (np.void,), {name: _field(name) for name, *_ in fields})
    return np.dtype((scalar, np.dtype(fields, align=True)))


class _Memory(Array):
    needs: object


def new_rows(layout: Callable[..., Record], length: int, needs: object = None) -> Rows[Record]:
    """Zeroed records with the fields of a Protocol. Untouched pages take no memory."""
    dtype = _dtype(cast(type, layout))
    memory = np.zeros(length * dtype.itemsize + _CACHE_LINE, np.uint8).view(_Memory)
    memory.needs = needs
    return np.frombuffer(memory.data, dtype, length, -memory.ctypes.data % _CACHE_LINE)


def new_record(layout: Callable[..., Record], needs: object = None) -> Record:
    """What it `needs`, such as a record whose address it holds, lives as long as it does."""
    return new_rows(layout, 1, needs)[0]


def address_of(record: Any) -> int:
    return int(record.base.ctypes.data)


def record_at(layout: Callable[..., Record]) -> Callable[[int], Record]:
    """For kernels: turns `address_of` a record back into it, so that many others can share it."""

    def typed(_typing: Any, _address: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

        return _numba_type(layout)(numba.int64), generate

    return cast(Callable[[int], Record], intrinsic(typed))


@cache
def _numba_type(hint: Any) -> Any:
    if hint is None:
        return numba.void
    if hint == Words:
        return numba.int64[::1]
    if get_origin(hint) is Rows:
        return _numba_type(get_args(hint)[0])[::1]
    return numba.from_dtype(np.dtype(_SCALARS[hint]) if hint in _SCALARS else _dtype(hint))


@dataclass
class _Kernel:
    dispatcher: Any
    is_entry: bool

    @property
    def package(self) -> str:
        return str(self.dispatcher.py_func.__module__).partition(".")[0]

    def build(self) -> None:
        if self.dispatcher.signatures:
            return
        declared = inspect.signature(self.dispatcher.py_func)
        arguments = (_numba_type(each.annotation) for each in declared.parameters.values())
        self.dispatcher.disable_compile(False)
        self.dispatcher.compile(_numba_type(declared.return_annotation)(*arguments))
        if len(self.dispatcher.signatures) > 1:
            raise TypeError(f"{self.dispatcher.__name__} must cast what it passes to itself")
        self.dispatcher.disable_compile()


_kernels: list[_Kernel] = []
_ready: set[str] = set()
_lock = threading.RLock()


def _declare(function: Function, is_entry: bool) -> Function:
    dispatcher = numba.njit(
        function,
        nogil=True,
        error_model="numpy",
        _nrt=False,  # no kernel allocates, so reference counting is pure cost
        no_cpython_wrapper=not is_entry,
        no_cfunc_wrapper=True,
    )
    _kernels.append(_Kernel(dispatcher, is_entry))
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    """Compiled, and called by later kernels only. Calling it from Python would crash."""
    return _declare(function, is_entry=False)


def entry(function: Function) -> Function:
    """Compiled and cached. Python may call it once its package is prepared."""
    return _declare(function, is_entry=True)


def prepare_packages(packages: tuple[str, ...], on_progress: CompileProgress | None) -> None:
    """Load the packages' kernels from the cache, or compile them and fill it."""
    if _ready.issuperset(packages):
        return
    with _lock:
        wanted = [package for package in packages if package not in _ready]
        caches = {package: KernelCache(package) for package in wanted}
        if not all(each.is_whole() for each in caches.values()):
            with caches[wanted[0]].compile_lock():
                _build(caches, on_progress)
        else:
            _build(caches, on_progress)
        _ready.update(wanted)


def _build(caches: dict[str, KernelCache], on_progress: CompileProgress | None) -> None:
    missing = [package for package, each in caches.items() if not each.is_whole()]
    for package in missing:
        caches[package].start_afresh()
    for each in _kernels:
        if each.is_entry and each.package in caches:
            caches[each.package].attach(each.dispatcher)
    # Callees are declared first. A loaded entry already holds the code of its own.
    work = [
        each
        for each in _kernels
        if (each.is_entry and each.package in caches)
        or (missing and each.package in ("engine", *missing))
    ]
    for done, each in enumerate(work):
        if on_progress:
            on_progress(done, len(work))
        try:
            each.build()
        except OSError:
            # The code is compiled before it is saved, so a full disk costs only the cache.
            if not each.dispatcher.signatures:
                raise
            each.dispatcher.disable_compile()
            missing = [package for package in missing if package != each.package]
    for package in missing:
        caches[package].write_checksum()
    if on_progress:
        on_progress(len(work), len(work))
